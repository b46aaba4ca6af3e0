// Pixel formats. Each is described once, in the table below. Upload, read-back, sampling, blending and vertex
// input all work from that description.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace rastrum {

// How a channel's bits stand for a number (OpenGL 4.6, sections 2.3.4 and 2.3.5).
enum class Encoding : uint8_t {
  Unorm,  // From 0 to 1.
  Snorm,  // From -1 to 1.
  Srgb,   // Light from 0 to 1, in steps that the eye finds even. Alpha is Unorm.
  Float,  // Of 32 or 16 bits; or of 11 or 10, which have no sign.
  Uint,
  Sint,
  // Two of our own, for linear light that is filtered in 16-bit words.
  Unorm15,  // kUnorm15One stands for 1.
  Sqrt,     // The square root, of which kSqrtOne stands for 1. It favours the dark as sRGB does, but one
            // multiplication undoes it. Alpha is Unorm.
  SharedExponent,  // Three mantissas, under the word's top five bits. No Format has it.
};

constexpr int kUnorm15One = 255 * 128;
constexpr int kSqrtOne = 1022;  // Its square, over 32, is kUnorm15One.

struct Channel {
  uint8_t offset = 0, bits = 0;  // From the lowest bit of the first byte.

  bool operator==(const Channel&) const = default;
};

struct PixelLayout {
  Encoding encoding;
  int bytes;
  std::array<Channel, 4> channels;  // Red, green, blue and alpha. Those with no bits read as (0, 0, 0, 1).

  bool operator==(const PixelLayout&) const = default;
  constexpr bool isInteger() const { return encoding == Encoding::Uint || encoding == Encoding::Sint; }
  constexpr int words() const { return (bytes + 3) / 4; }

  // `count` channels of one size, in order and with nothing between them.
  static constexpr PixelLayout of(Encoding encoding, int count, int bits) {
    PixelLayout layout{encoding, count * bits / 8};
    for (int channel = 0; channel < count; ++channel)
      layout.channels[channel] = {uint8_t(channel * bits), uint8_t(bits)};
    return layout;
  }
  static constexpr PixelLayout packed(Encoding encoding, int bytes, Channel red, Channel green, Channel blue,
                                      Channel alpha) {
    return {encoding, bytes, {red, green, blue, alpha}};
  }
  static constexpr PixelLayout tenTenTenTwo(Encoding encoding) {
    return packed(encoding, 4, {0, 10}, {10, 10}, {20, 10}, {30, 2});
  }
  // Three channels in the room of four.
  static constexpr PixelLayout padded(Encoding encoding, int bits) {
    PixelLayout layout = of(encoding, 4, bits);
    layout.channels[3] = {};
    return layout;
  }
};

// clang-format off
#define RASTRUM_FORMATS(ROW)                                                   \
  ROW(Rgba8,        of(Unorm, 4, 8))                                           \
  ROW(Rgb8,         padded(Unorm, 8))                                          \
  ROW(Rg8,          of(Unorm, 2, 8))                                           \
  ROW(R8,           of(Unorm, 1, 8))                                           \
  ROW(Bgra8,        packed(Unorm, 4, {16, 8}, {8, 8}, {0, 8}, {24, 8}))        \
  ROW(Rgba16,       of(Unorm, 4, 16))                                          \
  ROW(Rg16,         of(Unorm, 2, 16))                                          \
  ROW(R16,          of(Unorm, 1, 16))                                          \
  ROW(Rgb565,       packed(Unorm, 2, {11, 5}, {5, 6}, {0, 5}, {}))             \
  ROW(Rgba4,        packed(Unorm, 2, {12, 4}, {8, 4}, {4, 4}, {0, 4}))         \
  ROW(Rgb5A1,       packed(Unorm, 2, {11, 5}, {6, 5}, {1, 5}, {0, 1}))         \
  ROW(Rgb10A2,      tenTenTenTwo(Unorm))                                       \
  ROW(Rgba8Snorm,   of(Snorm, 4, 8))                                           \
  ROW(Rg8Snorm,     of(Snorm, 2, 8))                                           \
  ROW(R8Snorm,      of(Snorm, 1, 8))                                           \
  ROW(Rgba16Snorm,  of(Snorm, 4, 16))                                          \
  ROW(Rg16Snorm,    of(Snorm, 2, 16))                                          \
  ROW(R16Snorm,     of(Snorm, 1, 16))                                          \
  ROW(Srgb8Alpha8,  of(Srgb, 4, 8))                                            \
  ROW(Srgb8,        padded(Srgb, 8))                                           \
  ROW(Rgba15,       of(Unorm15, 4, 16))                                        \
  ROW(Rgb10Sqrt,    packed(Sqrt, 4, {0, 10}, {10, 10}, {20, 10}, {30, 1}))     \
  ROW(Rgba16f,      of(Float, 4, 16))                                          \
  ROW(Rgb16f,       padded(Float, 16))                                         \
  ROW(Rg16f,        of(Float, 2, 16))                                          \
  ROW(R16f,         of(Float, 1, 16))                                          \
  ROW(Rgba32f,      of(Float, 4, 32))                                          \
  ROW(Rgb32f,       of(Float, 3, 32))                                          \
  ROW(Rg32f,        of(Float, 2, 32))                                          \
  ROW(R32f,         of(Float, 1, 32))                                          \
  ROW(R11fG11fB10f, packed(Float, 4, {0, 11}, {11, 11}, {22, 10}, {}))         \
  ROW(Rgba8ui,      of(Uint, 4, 8))                                            \
  ROW(Rg8ui,        of(Uint, 2, 8))                                            \
  ROW(R8ui,         of(Uint, 1, 8))                                            \
  ROW(Rgba16ui,     of(Uint, 4, 16))                                           \
  ROW(Rg16ui,       of(Uint, 2, 16))                                           \
  ROW(R16ui,        of(Uint, 1, 16))                                           \
  ROW(Rgba32ui,     of(Uint, 4, 32))                                           \
  ROW(Rg32ui,       of(Uint, 2, 32))                                           \
  ROW(R32ui,        of(Uint, 1, 32))                                           \
  ROW(Rgb10A2ui,    tenTenTenTwo(Uint))                                        \
  ROW(Rgba8i,       of(Sint, 4, 8))                                            \
  ROW(Rg8i,         of(Sint, 2, 8))                                            \
  ROW(R8i,          of(Sint, 1, 8))                                            \
  ROW(Rgba16i,      of(Sint, 4, 16))                                           \
  ROW(Rg16i,        of(Sint, 2, 16))                                           \
  ROW(R16i,         of(Sint, 1, 16))                                           \
  ROW(Rgba32i,      of(Sint, 4, 32))                                           \
  ROW(Rg32i,        of(Sint, 2, 32))                                           \
  ROW(R32i,         of(Sint, 1, 32))

#define RASTRUM_ROW(name, layout) name,
enum class Format : uint8_t {
  RASTRUM_FORMATS(RASTRUM_ROW)
  // A depth or stencil attachment is an ordinary image.
  Depth = R32f,
  Stencil = R8ui,
};
#undef RASTRUM_ROW

struct FormatInfo {
  std::string_view name;
  PixelLayout layout;
};

inline constexpr auto kFormats = [] {
  using enum Encoding;
#define RASTRUM_ROW(name, layout) FormatInfo{#name, PixelLayout::layout},
  return std::array{RASTRUM_FORMATS(RASTRUM_ROW)};
#undef RASTRUM_ROW
}();
#undef RASTRUM_FORMATS
// clang-format on

constexpr const PixelLayout& layoutOf(Format format) { return kFormats[size_t(format)].layout; }
constexpr std::string_view name(Format format) { return kFormats[size_t(format)].name; }

// The linear light, from 0 to 1, that an sRGB-encoded byte stands for.
float srgbToLinear(uint8_t encoded);
// The same for a value from 0 to 1.
double linearOfSrgb(double encoded);

}  // namespace rastrum
