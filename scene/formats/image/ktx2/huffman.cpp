#include "scene/formats/image/ktx2/huffman.h"

#include <array>

namespace rastrum::ktx2 {
namespace {

constexpr int kLongestCode = 16;

// The lengths of a code are themselves coded. Symbols above 16 stand for runs.
struct LengthRun {
  bool repeatsLast;  // Or else it is a run of zeros.
  int extraBits, shortest;
};
constexpr LengthRun kLengthRuns[] = {{false, 3, 3}, {false, 7, 11}, {true, 2, 3}, {true, 7, 7}};
constexpr uint8_t kLengthSymbolOrder[] = {17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                          11, 4,  12, 3,  13, 2, 14, 1, 15, 16};

uint32_t reversedBits(uint32_t bits, int count) {
  uint32_t reversed = 0;
  for (int i = 0; i < count; ++i) reversed = reversed << 1 | (bits >> i & 1);
  return reversed;
}

}  // namespace

uint64_t BitStream::readChunked(int chunkBits) {
  uint64_t number = 0;
  for (int shift = 0; shift < 32; shift += chunkBits) {
    number |= uint64_t(read(chunkBits)) << shift;
    if (read(1) == 0) return number;
  }
  refuseAsDamaged("a BasisLZ run is too long");
}

HuffmanCode::HuffmanCode(BitStream& stream) : HuffmanCode(readLengths(stream)) {}

HuffmanCode::HuffmanCode(std::span<const uint8_t> lengths) {
  for (const int length : lengths) longest_ = std::max(longest_, length);
  table_.resize(size_t(1) << longest_);
  // Codes count upwards, from the shortest. Their highest bit comes first in the stream.
  uint32_t code = 0;
  for (int length = 1; length <= longest_; ++length, code *= 2)
    for (size_t symbol = 0; symbol < lengths.size(); ++symbol) {
      if (lengths[symbol] != length) continue;
      if (code >> length != 0) refuseAsDamaged("a Huffman table has more codes than their lengths allow");
      for (size_t bits = reversedBits(code++, length); bits < table_.size(); bits += size_t(1) << length)
        table_[bits] = {uint16_t(symbol), uint8_t(length)};
    }
}

std::vector<uint8_t> HuffmanCode::readLengths(BitStream& stream) {
  const size_t symbolCount = stream.read(14);
  if (symbolCount == 0) return {};

  std::array<uint8_t, std::size(kLengthSymbolOrder)> lengthsOfLengths{};
  const size_t given = stream.read(5);
  if (given > lengthsOfLengths.size()) refuseAsDamaged("a Huffman table has too many kinds of length");
  for (size_t i = 0; i < given; ++i) lengthsOfLengths[kLengthSymbolOrder[i]] = uint8_t(stream.read(3));
  const HuffmanCode lengthCode(lengthsOfLengths);

  std::vector<uint8_t> lengths;
  while (lengths.size() < symbolCount) {
    const uint32_t symbol = lengthCode.decode(stream);
    if (symbol <= kLongestCode) {
      lengths.push_back(uint8_t(symbol));
      continue;
    }
    const LengthRun& run = kLengthRuns[symbol - kLongestCode - 1];
    const size_t end = lengths.size() + run.shortest + stream.read(run.extraBits);
    if (end > symbolCount || (run.repeatsLast && lengths.empty()))
      refuseAsDamaged("a Huffman table has a run that does not fit");
    lengths.resize(end, run.repeatsLast ? lengths.back() : uint8_t(0));
  }
  return lengths;
}

}  // namespace rastrum::ktx2
