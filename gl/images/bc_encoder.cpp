// A plain encoder of S3TC and RGTC, for a program that gives texels and asks for blocks. The end points are
// the block's two values that lie farthest apart.
#include <algorithm>
#include <cstring>
#include <glm/common.hpp>

#include "gl/images/compression.h"

namespace rastrum::gl {
namespace {

using BlockTexels = std::array<glm::ivec4, size_t{kBlockSide} * kBlockSide>;

// Beyond the edge, the last texels repeat.
BlockTexels texelsOfBlock(const ConstImageView& from, glm::ivec2 corner, bool isSigned) {
  BlockTexels texels;
  for (int index = 0; index < int(texels.size()); ++index) {
    const glm::ivec2 at =
        glm::min(corner + glm::ivec2(index % kBlockSide, index / kBlockSide), from.size - 1);
    for (int channel = 0; channel < 4; ++channel) {
      const std::byte byte = from.at(at.x, at.y)[channel];
      texels[index][channel] = isSigned ? std::max(int(int8_t(byte)), -127) : int(byte);
    }
  }
  return texels;
}

// Gives each texel so many bits.
template <class CodeOf>
uint64_t packCodes(const BlockTexels& texels, int bits, const CodeOf& codeOf) {
  uint64_t codes = 0;
  for (size_t index = 0; index < texels.size(); ++index)
    codes |= uint64_t(codeOf(texels[index])) << bits * index;
  return codes;
}

// From 0 at the first end point to `steps` at the second, which has the code 1.
int codeOfStep(int step, int steps) { return step == 0 ? 0 : step == steps ? 1 : step + 1; }

int nearestStep(int along, int length, int steps) {
  return length == 0 ? 0 : std::clamp((2 * along * steps + length) / (2 * length), 0, steps);
}

uint64_t encodeChannel(const BlockTexels& texels, int channel) {
  const auto [low, high] = std::ranges::minmax(texels, {}, [&](glm::ivec4 texel) { return texel[channel]; });
  const int first = high[channel], second = low[channel];
  const uint64_t codes = packCodes(texels, 3, [&](glm::ivec4 texel) {
    return codeOfStep(nearestStep(first - texel[channel], first - second, 7), 7);
  });
  return codes << 16 | uint64_t{uint8_t(second)} << 8 | uint8_t(first);
}

int dotOfColors(glm::ivec3 a, glm::ivec3 b) { return a.r * b.r + a.g * b.g + a.b * b.b; }

int narrowTo565(glm::ivec3 color) {
  const glm::ivec3 bits = (color * glm::ivec3(31, 63, 31) + 127) / 255;
  return bits.r << 11 | bits.g << 5 | bits.b;
}

uint64_t encodeColors(const BlockTexels& texels, bool hasOneBitOfAlpha) {
  const auto isHole = [&](glm::ivec4 texel) { return hasOneBitOfAlpha && texel.a < 128; };
  int first = 0, second = 0, farthest = -1;
  for (const glm::ivec4 a : texels) {
    for (const glm::ivec4 b : texels) {
      if (isHole(a) || isHole(b) || dotOfColors(a - b, a - b) <= farthest) continue;
      farthest = dotOfColors(a - b, a - b);
      first = narrowTo565(a);
      second = narrowTo565(b);
    }
  }
  const int steps = std::ranges::any_of(texels, isHole) ? 2 : 3;
  if ((first > second) != (steps == 3)) std::swap(first, second);
  const glm::ivec3 start = widen565(first), line = widen565(second) - start;
  const uint64_t codes = packCodes(texels, 2, [&](glm::ivec4 texel) {
    return isHole(texel) ? 3
                         : codeOfStep(nearestStep(dotOfColors(glm::ivec3(texel) - start, line),
                                                  dotOfColors(line, line), steps),
                                      steps);
  });
  return codes << 32 | uint64_t(second) << 16 | uint64_t(first);
}

std::array<uint64_t, 2> encodeBlock(BcFormat format, const BlockTexels& texels) {
  switch (format) {
    case BcFormat::Dxt1:
    case BcFormat::Dxt1Alpha: return {encodeColors(texels, format == BcFormat::Dxt1Alpha)};
    case BcFormat::Dxt3:
      return {packCodes(texels, 4, [](glm::ivec4 texel) { return (texel.a + 8) / 17; }),
              encodeColors(texels, false)};
    case BcFormat::Dxt5: return {encodeChannel(texels, 3), encodeColors(texels, false)};
    default: return {encodeChannel(texels, 0), encodeChannel(texels, 1)};
  }
}

}  // namespace

void encodeBc(BcFormat format, const ConstImageView& from, std::byte* blocks) {
  for (int y = 0; y < from.size.y; y += kBlockSide)
    for (int x = 0; x < from.size.x; x += kBlockSide, blocks += blockBytes(format))
      std::memcpy(blocks, encodeBlock(format, texelsOfBlock(from, {x, y}, isSigned(format))).data(),
                  blockBytes(format));
}

}  // namespace rastrum::gl
