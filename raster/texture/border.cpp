#include <algorithm>
#include <cstring>
#include <glm/common.hpp>

#include "raster/texture/derived.h"

namespace rastrum {
namespace {

// The other wrap modes never give the border any weight.
void fillRepeatingBorder(const ImageView& image, glm::ivec2 low, glm::ivec2 high) {
  const int width = image.size.x, height = image.size.y;
  const size_t bytes = layoutOf(image.format).bytes;
  const auto copyColumn = [&](int from, int to) {
    std::byte* texel = image.at(from, low.y);
    const ptrdiff_t shift = (to - from) * ptrdiff_t(bytes);
    // Told the usual size, the compiler makes no call.
    for (int y = low.y; y < high.y; ++y, texel += image.rowPitch)
      bytes == 4 ? std::memcpy(texel + shift, texel, 4) : std::memcpy(texel + shift, texel, bytes);
  };
  if (low.x == 0) copyColumn(0, width);
  if (high.x == width) copyColumn(width - 1, -1);
  if (low.y == 0) std::memcpy(image.at(-1, height), image.at(-1, 0), (width + 2) * bytes);
  if (high.y == height) std::memcpy(image.at(-1, -1), image.at(-1, height - 1), (width + 2) * bytes);
}

using CubeViews = std::array<ImageView, kCubeFaces>;

// The centre of a border texel lies over the edge, in the direction of the next face's last texel.
const std::byte* texelBeyondEdge(const CubeViews& faces, int face, glm::ivec2 texel) {
  const int side = faces[0].size.x;
  const CubePoint next = cubePoint(cubeDirection(face, (glm::dvec2(texel) + 0.5) / double(side)));
  const glm::ivec2 from = glm::clamp(glm::ivec2(next.uv * double(side)), 0, side - 1);
  return faces[next.face].at(from.x, from.y);
}

void fillCubeEdge(const CubeViews& faces, int face, glm::ivec2 start, glm::ivec2 step) {
  const ImageView& to = faces[face];
  const std::byte* const from = texelBeyondEdge(faces, face, start);
  const ptrdiff_t stride = to.size.x > 1 ? texelBeyondEdge(faces, face, start + step) - from : 0;
  for (int along = 0; along < to.size.x; ++along, start += step)
    std::memcpy(to.at(start.x, start.y), from + along * stride, layoutOf(to.format).bytes);
}

// Three faces meet at a corner, so the fourth texel is their mean (OpenGL 4.6, section 8.14.2).
void fillCubeCorner(const ImageView& face, glm::ivec2 corner) {
  const glm::ivec2 inner = glm::clamp(corner, 0, face.size.x - 1);
  const auto texel = [&](int x, int y) { return ImageView{face.at(x, y), 0, {1, 1}, face.format}; };
  glm::vec4 value, mean(0);
  const ImageView ofValue{reinterpret_cast<std::byte*>(&value), 0, {1, 1}, Format::Rgba32f};
  for (const glm::ivec2 from : {inner, {corner.x, inner.y}, {inner.x, corner.y}}) {
    copyPixels(texel(from.x, from.y), ofValue);
    mean += value;
  }
  value = mean / 3.0F;
  copyPixels(ofValue, texel(corner.x, corner.y));
}

void fillCubeBorder(Texture& texture, int level) {
  CubeViews faces;
  for (int face = 0; face < kCubeFaces; ++face) faces[face] = texture.viewToDraw(level, face);
  const int side = texture.size(level).x;
  for (int face = 0; face < kCubeFaces; ++face) {
    for (const int edge : {-1, side}) {
      fillCubeEdge(faces, face, {edge, 0}, {0, 1});
      fillCubeEdge(faces, face, {0, edge}, {1, 0});
    }
    for (const int y : {-1, side})
      for (const int x : {-1, side}) fillCubeCorner(faces[face], {x, y});
  }
}

}  // namespace

void fillBorder(Texture& texture, int level, int layer, glm::ivec2 low, glm::ivec2 high) {
  if (layoutOf(texture.format()).isInteger()) return;  // They are never filtered.
  const glm::ivec2 room = glm::min(low, texture.size(level) - high);
  if (room.x > 0 && room.y > 0) return;
  if (texture.type() == TextureType::Cube) return fillCubeBorder(texture, level);
  fillRepeatingBorder(texture.viewToDraw(level, layer), low, high);
}

}  // namespace rastrum
