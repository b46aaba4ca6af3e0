// The layouts of UASTC's 19 modes, and the tables that they use.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace rastrum::ktx2 {

// For each texel, the subset whose endpoints it blends.
struct Partition {
  consteval Partition(const char* rows) {
    for (int texel = 0, seen = 0; texel < 16; ++texel) {
      subsets[texel] = uint8_t(rows[texel + texel / 4] - '0');
      if ((seen >> subsets[texel] & 1) == 0) anchors |= 1 << texel;
      seen |= 1 << subsets[texel];
    }
  }

  std::array<uint8_t, 16> subsets{};
  int anchors =
      0;  // A bit for the first texel of each subset. The top bit of its weight is 0, and not stored.
};

constexpr Partition kOneSubset[] = {"0000 0000 0000 0000"};
constexpr Partition kTwoSubsets[] = {
    "0011 0011 0011 0011", "0001 0001 0001 0001", "1000 1000 1000 1000", "0001 0011 0011 0111",
    "1111 1110 1110 1100", "0011 0111 0111 1111", "1110 1100 1000 0000", "1111 1110 1100 1000",
    "0000 0000 0001 0011", "1100 1000 0000 0000", "0000 0001 0111 1111", "1111 1111 1110 1000",
    "1110 1000 0000 0000", "1111 1111 0000 0000", "0000 1111 1111 1111", "1111 1111 1111 0000",
    "1000 1110 1111 1111", "1111 1111 0111 0001", "0111 0011 0001 0000", "0011 0001 0000 0000",
    "0000 1000 1100 1110", "1111 1111 0111 0011", "1000 1100 1100 1110", "0011 0001 0001 0000",
    "1111 0111 0111 0011", "0110 0110 0110 0110", "1111 0000 0000 1111", "1010 1010 1010 1010",
    "1111 0000 1111 0000", "1001 0011 0110 1100"};
constexpr Partition kThreeSubsets[] = {"0000 0000 1122 1122", "1111 1111 0000 2222", "1111 0000 0000 2222",
                                       "1111 2222 0000 0000", "1120 1120 1120 1120", "0112 0112 0112 0112",
                                       "0211 0211 0211 0211", "2000 2000 2111 2111", "2012 2012 2012 2012",
                                       "1111 0000 2222 1111", "0022 0011 0011 0022"};
constexpr Partition kMode7Subsets[] = {
    "0000 1111 0000 0000", "0010 0010 0010 0010", "1100 1100 1000 0000", "0000 0001 0011 0011",
    "1111 1111 0000 1111", "0100 0100 0100 0100", "0001 0011 1111 1111", "0111 0011 0011 0011",
    "1100 0000 0011 1100", "0111 0111 0000 0000", "0000 0000 1110 1110", "1100 0000 0000 1100",
    "0111 0011 0000 0000", "0000 0001 1111 1111", "1111 1111 1111 0110", "1100 1100 1100 1000",
    "1111 1111 1000 1000", "0011 0110 1100 1000", "1111 0111 0000 0000"};

// An endpoint's channel is stored as some low bits, and above them perhaps a digit of base 3 or 5.
struct EndpointRange {
  int base, bits;
  std::array<uint8_t, 256> values{};  // For digit << bits | low bits.
};

// The bits are repeated until they fill a byte.
consteval EndpointRange plainRange(int bits) {
  EndpointRange range{1, bits};
  for (int stored = 0; stored < 1 << bits; ++stored)
    range.values[stored] = uint8_t(stored << (8 - bits) | stored << (8 - bits) >> bits);
  return range;
}

// ASTC's "Endpoint Unquantization", with its parameters B and C. A letter of B is a stored bit, 'a' the
// lowest.
consteval EndpointRange digitRange(int base, int bits, std::string_view b, int c) {
  EndpointRange range{base, bits};
  for (int stored = 0; stored < base << bits; ++stored) {
    int spread = 0;
    for (const char letter : b) spread = spread << 1 | (letter == '0' ? 0 : stored >> (letter - 'a') & 1);
    const int value = ((stored >> bits) * c + spread) >> 2;
    range.values[stored] = uint8_t(stored % 2 == 0 ? value : 255 - value);
  }
  return range;
}

// Named by how many values they have.
constexpr EndpointRange kRange12 = digitRange(3, 2, "b000b0bb0", 93);
constexpr EndpointRange kRange16 = plainRange(4);
constexpr EndpointRange kRange32 = plainRange(5);
constexpr EndpointRange kRange40 = digitRange(5, 3, "cb0000cbc", 26);
constexpr EndpointRange kRange48 = digitRange(3, 4, "dcb000dcb", 22);
constexpr EndpointRange kRange160 = digitRange(5, 5, "edcb0000e", 6);
constexpr EndpointRange kRange192 = digitRange(3, 6, "fedcb000f", 5);
constexpr EndpointRange kRange256 = plainRange(8);

// For weights of 1 to 5 bits, the high endpoint's share in 64ths.
constexpr uint8_t kWeightValues[5][32] = {{0, 64},
                                          {0, 21, 43, 64},
                                          {0, 9, 18, 27, 37, 46, 55, 64},
                                          {0, 4, 8, 12, 17, 21, 25, 29, 35, 39, 43, 47, 52, 56, 60, 64},
                                          {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30,
                                           34, 36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 62, 64}};

struct UastcMode {
  int code, codeBits;  // What the block begins with.
  int hintBits;        // These only help to transcode it to other block formats.
  int channels;        // Luminance and alpha, RGB, or RGBA.
  int subsets;
  std::span<const Partition> partitions;
  int planes;  // A second plane of weights serves one channel.
  const EndpointRange* range;
  int weightBits;
};

constexpr int kSolidMode = 8;

// clang-format off
constexpr UastcMode kUastcModes[] = {
    // code   hints  channels  subsets          planes  endpoints  weights
    {0x01, 4,  15,      3,     1, kOneSubset,     1,    &kRange192,   4},  // 0
    {0x35, 6,  15,      3,     1, kOneSubset,     1,    &kRange256,   2},  // 1
    {0x1D, 5,  15,      3,     2, kTwoSubsets,    1,    &kRange16,    3},  // 2
    {0x03, 5,  15,      3,     3, kThreeSubsets,  1,    &kRange12,    2},  // 3
    {0x13, 5,  15,      3,     2, kTwoSubsets,    1,    &kRange40,    2},  // 4
    {0x0B, 5,  15,      3,     1, kOneSubset,     1,    &kRange256,   3},  // 5
    {0x1B, 5,  15,      3,     1, kOneSubset,     2,    &kRange160,   2},  // 6
    {0x07, 5,  15,      3,     2, kMode7Subsets,  1,    &kRange40,    2},  // 7
    {0x17, 5,   0,      4,     1, kOneSubset,     0,    &kRange256,   0},  // 8
    {0x0F, 5,  23,      4,     2, kTwoSubsets,    1,    &kRange16,    2},  // 9
    {0x02, 3,  17,      4,     1, kOneSubset,     1,    &kRange48,    4},  // 10
    {0x00, 2,  17,      4,     1, kOneSubset,     2,    &kRange48,    2},  // 11
    {0x06, 3,  17,      4,     1, kOneSubset,     1,    &kRange192,   3},  // 12
    {0x1F, 5,  23,      4,     1, kOneSubset,     2,    &kRange256,   1},  // 13
    {0x0D, 5,  23,      4,     1, kOneSubset,     1,    &kRange256,   2},  // 14
    {0x05, 7,  23,      2,     1, kOneSubset,     1,    &kRange256,   4},  // 15
    {0x15, 6,  23,      2,     2, kTwoSubsets,    1,    &kRange256,   2},  // 16
    {0x25, 6,  23,      2,     1, kOneSubset,     2,    &kRange256,   2},  // 17
    {0x09, 4,  15,      3,     1, kOneSubset,     1,    &kRange32,    5},  // 18
};
// clang-format on

// The mode that a block's first 7 bits give, or -1 for the one that is reserved.
constexpr auto kModeOfFirstBits = [] {
  std::array<int, 128> modes{};
  modes.fill(-1);
  for (int mode = 0; mode < int(std::size(kUastcModes)); ++mode)
    for (int bits = kUastcModes[mode].code; bits < 128; bits += 1 << kUastcModes[mode].codeBits)
      modes[bits] = mode;
  return modes;
}();

}  // namespace rastrum::ktx2
