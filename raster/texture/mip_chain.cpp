#include "raster/mip_chain.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec4.hpp>

#include "raster/cube_face.h"

namespace rastrum {
namespace {

// Three faces meet at a corner, so the fourth texel is their mean (OpenGL 4.6, section 8.14.2).
template <class Texel>
void averageCorner(std::byte* corner, const std::array<const std::byte*, 3>& neighbours) {
  glm::vec4 sum(std::is_integral_v<typename Texel::value_type> ? 1 : 0);  // To round, not truncate.
  for (const std::byte* neighbour : neighbours) {
    Texel texel;
    std::memcpy(&texel, neighbour, sizeof texel);
    sum += glm::vec4(texel);
  }
  const Texel mean(sum / 3.0F);
  std::memcpy(corner, &mean, sizeof mean);
}

// Rows that lie about a power of two apart would all compete for the same few places in the cache.
int32_t pitchFor(int width) {
  constexpr int kPeriod = 256, kLeastShift = 24;
  const int least = width + 2;
  return width < kPeriod || least % kPeriod >= kLeastShift ? least : least / kPeriod * kPeriod + kLeastShift;
}

}  // namespace

MipChain::MipChain(glm::ivec2 size, int faces, int levels, TexelFormat format)
    : levelCount_(levels), faceCount_(faces), format_(format) {
  int32_t texels = 0;
  for (int index = 0; index < levels; ++index, size = glm::max(size / 2, 1)) {
    const int32_t pitch = pitchFor(size.x);
    levels_[index] = {.width = float(size.x), .height = float(size.y), .pitch = pitch, .start = texels};
    texels += pitch * (faces == 1 ? size.y + 2 : faces * pitch);
  }
  levels_[levels] = levels_[levels - 1];
  bytes_ = LargeArray<std::byte>(texels * texelSize());
}

int MipChain::fullLevelCount(glm::ivec2 size) { return std::bit_width(unsigned(std::max(size.x, size.y))); }

size_t MipChain::offset(int level, int face, int x, int y) const {
  const MipLevel& mip = levels_[level];
  const int row = face * mip.pitch + y + 1;
  return (mip.start + size_t(row) * mip.pitch + x + 1) * texelSize();
}

void MipChain::fillBorder(int level) {
  if (faceCount_ == 1) {
    fillRepeatingBorder(level);
  } else {
    fillCubeBorder(level);
  }
}

// The other wrap modes never give the border any weight.
void MipChain::fillRepeatingBorder(int level) {
  const int width = size(level).x, height = size(level).y;
  for (int y = 0; y < height; ++y) {
    std::memcpy(texel(level, 0, -1, y), texel(level, 0, width - 1, y), texelSize());
    std::memcpy(texel(level, 0, width, y), texel(level, 0, 0, y), texelSize());
  }
  const size_t rowBytes = (width + 2) * texelSize();
  std::memcpy(texel(level, 0, -1, -1), texel(level, 0, -1, height - 1), rowBytes);
  std::memcpy(texel(level, 0, -1, height), texel(level, 0, -1, 0), rowBytes);
}

void MipChain::fillCubeBorder(int level) {
  const int side = size(level).x;
  for (int face = 0; face < kCubeFaces; ++face) {
    // The centre of a border texel lies over the edge, in the direction of the next face's last texel.
    const auto copyFromNextFace = [&](int x, int y) {
      const CubePoint next = cubePoint(cubeDirection(face, (glm::dvec2(x, y) + 0.5) / double(side)));
      const glm::ivec2 from = glm::clamp(glm::ivec2(next.uv * double(side)), 0, side - 1);
      std::memcpy(texel(level, face, x, y), texel(level, next.face, from.x, from.y), texelSize());
    };
    for (const int edge : {-1, side}) {
      for (int along = 0; along < side; ++along) {
        copyFromNextFace(edge, along);
        copyFromNextFace(along, edge);
      }
    }

    const auto average = format_ == TexelFormat::Bytes   ? averageCorner<glm::u8vec4>
                         : format_ == TexelFormat::Words ? averageCorner<glm::u16vec4>
                                                         : averageCorner<glm::vec4>;
    for (const int y : {-1, side}) {
      for (const int x : {-1, side}) {
        const int innerX = std::clamp(x, 0, side - 1), innerY = std::clamp(y, 0, side - 1);
        average(texel(level, face, x, y), {texel(level, face, innerX, innerY), texel(level, face, x, innerY),
                                           texel(level, face, innerX, y)});
      }
    }
  }
}

}  // namespace rastrum
