#include "scene/formats/image/ktx2/uastc.h"

#include <bit>

#include "scene/formats/image/ktx2/blocks.h"
#include "scene/formats/image/ktx2/byte_ranges.h"
#include "scene/formats/image/ktx2/uastc_modes.h"

namespace rastrum::ktx2 {
namespace {

// What is left of a block, whose fields are taken from its lowest bit upwards.
class BlockBits {
 public:
  explicit BlockBits(const uint8_t* block) : bits_(loadUnaligned<__uint128_t>(block)) {}

  uint32_t take(int count) {
    const uint32_t field = uint32_t(bits_) & ((1U << count) - 1);
    bits_ >>= count & 63;  // The mask spares the code for shifts by a whole word.
    return field;
  }

 private:
  __uint128_t bits_;
};

constexpr int kMostEndpointValues = 18;
using EndpointValues = std::array<uint8_t, kMostEndpointValues>;

// Digits are packed in groups, each as one number in just enough bits: five of base 3, or three of base 5.
template <uint32_t kBase, int kGroupSize>
void readDigits(BlockBits& bits, int count, EndpointValues& digits) {
  for (int first = 0; first < count; first += kGroupSize) {
    const int end = std::min(first + kGroupSize, count);
    uint32_t combinations = 1;
    for (int i = first; i < end; ++i) combinations *= kBase;
    uint32_t packed = bits.take(int(std::bit_width(combinations - 1)));
    for (int i = first; i < end; ++i, packed /= kBase) digits[i] = packed % kBase;
  }
}

struct Endpoints {
  Rgba8 low, high;
};

// All the digits come first, and then the low bits: for each subset and channel, the low end and the high.
std::array<Endpoints, 3> readEndpoints(BlockBits& bits, const UastcMode& mode) {
  const EndpointRange& range = *mode.range;
  const int count = 2 * mode.channels * mode.subsets;
  EndpointValues values{};
  if (range.base == 3) readDigits<3, 5>(bits, count, values);
  if (range.base == 5) readDigits<5, 3>(bits, count, values);
  for (int i = 0; i < count; ++i) values[i] = range.values[values[i] << range.bits | bits.take(range.bits)];

  const auto colorAt = [&](int i) {
    if (mode.channels == 2) return Rgba8(values[i], values[i], values[i], values[i + 2]);
    return Rgba8(values[i], values[i + 2], values[i + 4], mode.channels == 4 ? values[i + 6] : 255);
  };
  std::array<Endpoints, 3> endpoints{};
  for (int subset = 0, first = 0; subset < mode.subsets; ++subset, first += 2 * mode.channels)
    endpoints[subset] = {colorAt(first), colorAt(first + 1)};
  return endpoints;
}

// The specification widens the ends to 16 bits, blends them, and keeps the top 8. Widening multiplies by 257,
// so it can come last, and then nothing passes 16 bits. A flat loop over such numbers becomes vector code.
TexelBlock interpolateEndpoints(const TexelBlock& low, const TexelBlock& high, const TexelBlock& weights) {
  const auto channels = [](const TexelBlock& block) {
    return reinterpret_cast<const uint8_t*>(block.data());
  };
  std::array<uint8_t, sizeof(TexelBlock)> blended;
  for (size_t i = 0; i < blended.size(); ++i) {
    const int weight = channels(weights)[i];
    const auto sum = uint16_t(channels(low)[i] * (64 - weight) + channels(high)[i] * weight);
    blended[i] = uint8_t(uint16_t(sum + (uint16_t(sum + 32) >> 8)) >> 6);
  }
  return std::bit_cast<TexelBlock>(blended);
}

TexelBlock solidBlock(BlockBits& bits) {
  Rgba8 color;
  for (int channel = 0; channel < 4; ++channel) color[channel] = uint8_t(bits.take(8));
  TexelBlock block;
  block.fill(color);
  return block;
}

TexelBlock decodeUastcBlock(const uint8_t* block) {
  const int modeIndex = kModeOfFirstBits[block[0] % kModeOfFirstBits.size()];
  if (modeIndex < 0) refuseAsDamaged("a UASTC block has the reserved mode");
  const UastcMode& mode = kUastcModes[modeIndex];
  BlockBits bits(block);
  bits.take(mode.codeBits + mode.hintBits);
  if (modeIndex == kSolidMode) return solidBlock(bits);

  const size_t pattern = bits.take(int(std::bit_width(mode.partitions.size() - 1)));
  if (pattern >= mode.partitions.size()) refuseAsDamaged("a UASTC block has an unknown partition");
  const Partition& partition = mode.partitions[pattern];
  constexpr int kAlpha = 3;
  const int secondPlaneChannel = mode.planes == 2 && mode.channels > 2 ? int(bits.take(2)) : kAlpha;
  const std::array<Endpoints, 3> endpoints = readEndpoints(bits, mode);

  TexelBlock low, high, weights;
  const uint8_t* weightValues = kWeightValues[mode.weightBits - 1];
  for (int texel = 0; texel < 16; ++texel) {
    low[texel] = endpoints[partition.subsets[texel]].low;
    high[texel] = endpoints[partition.subsets[texel]].high;
    const int weightBits = mode.weightBits - (partition.anchors >> texel & 1);
    weights[texel] = Rgba8(weightValues[bits.take(weightBits)]);
    if (mode.planes == 2) weights[texel][secondPlaneChannel] = weightValues[bits.take(weightBits)];
  }
  return interpolateEndpoints(low, high, weights);
}

}  // namespace

void decodeUastc(ByteView blocks, glm::ivec2 size, Rgba8* pixels) {
  const size_t blocksInRow = blockCount(size).x;
  fillWithBlocks(size, pixels, [&](int x, int y) {
    return decodeUastcBlock(&blocks[(y * blocksInRow + x) * kUastcBlockBytes]);
  });
}

}  // namespace rastrum::ktx2
