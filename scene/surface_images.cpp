#include "scene/surface_images.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rastrum {
namespace {

template <class Pixel>
constexpr int kNothing = std::is_integral_v<Pixel> ? -1 : 0;

template <class Pixel>
void attach(RenderPass& pass, SurfaceAttachment number, Grid<Pixel>& image) {
  if (!image.empty()) pass.color[number] = {.target = image, .clear = glm::dvec4(kNothing<Pixel>)};
}

// Calls paint(value) for each pixel that shows a surface.
template <class Pixel, class Paint>
Image paintHits(const Grid<Pixel>& values, const Paint& paint) {
  Image image(values.size());
  std::ranges::transform(values.pixels(), image.pixels().begin(), [&](const Pixel& value) {
    return value == Pixel(kNothing<Pixel>) ? Rgba8(0, 0, 0, 255) : paint(value);
  });
  return image;
}

// A NaN becomes 0.
Rgba8 sharesAsColor(const glm::vec3& shares) {
  Rgba8 color(255);
  for (int i = 0; i < 3; ++i)
    color[i] = uint8_t(std::lround(std::min(std::max(0.0F, shares[i]), 1.0F) * 255));
  return color;
}

// From white at the picture's nearest point to dark grey at its farthest.
Image depthPicture(const Grid<float>& distances) {
  float nearest = std::numeric_limits<float>::max(), farthest = -nearest;
  for (const float distance : distances.pixels()) {
    if (distance == 0) continue;
    nearest = std::min(nearest, distance);
    farthest = std::max(farthest, distance);
  }
  // A wall seen face on must not show its rounding errors.
  const float range = std::max(farthest - nearest, 1e-3F * std::abs(farthest));
  return paintHits(distances, [&](float distance) {
    return sharesAsColor(glm::vec3(1 - 0.8F * (distance - nearest) / range));
  });
}

}  // namespace

SurfaceImages::SurfaceImages(glm::ivec2 size, const std::set<SurfaceAttachment>& wanted) {
  for (const SurfaceAttachment which : wanted)
    visit(which, [&]<class Pixel>(Grid<Pixel>& image) { image = Grid<Pixel>(size); });
}

Image SurfaceImages::picture(SurfaceAttachment which) const {
  switch (which) {
    case kDistanceAttachment: return depthPicture(distance);
    case kIdAttachment: return idPicture(id);
    case kNormalAttachment:
      return paintHits(normal, [](const glm::vec3& unit) { return sharesAsColor(0.5F + 0.5F * unit); });
    case kBaseColorAttachment: return baseColor;
    case kTriangleAttachment: return idPicture(triangle);
    default: return paintHits(barycentrics, sharesAsColor);
  }
}

// Surface images are those of a pixel's centre, where none of four samples lies, so colour has a pass of its
// own. Normals take all of a material's shading. The rest needs only a quick pass without colour.
void drawImages(Renderer& renderer, Framebuffer* color, SurfaceImages& surfaces,
                const std::function<void(Frame&)>& record) {
  if (color != nullptr) renderer.render(color->pass(), record);

  RenderPass pass;
  attach(pass, kDistanceAttachment, surfaces.distance);
  attach(pass, kIdAttachment, surfaces.id);
  if (!surfaces.normal.empty()) {
    Image unused(surfaces.normal.size());
    pass.color[0] = {.target = unused, .store = Store::Discard};
    attach(pass, kNormalAttachment, surfaces.normal);
    renderer.render(std::exchange(pass, {}), record);
  }
  attach(pass, kBaseColorAttachment, surfaces.baseColor);
  attach(pass, kTriangleAttachment, surfaces.triangle);
  attach(pass, kBarycentricsAttachment, surfaces.barycentrics);
  if (hasSurfaceImages(pass)) renderer.render(pass, record);
}

bool hasSurfaceImages(const RenderPass& pass) {
  return std::ranges::any_of(std::span(pass.color).subspan(kDistanceAttachment),
                             [](const ColorAttachment& attachment) { return bool(attachment.target); });
}

// Multiplying by an odd number shuffles the 24-bit numbers.
Rgba8 idColor(int32_t id) {
  const uint32_t bits = (uint32_t(id) + 1) * 0x9e67b5U;
  return Rgba8(bits >> 16, bits >> 8, bits, 255);
}

Image idPicture(const Grid<int32_t>& ids) { return paintHits(ids, idColor); }

}  // namespace rastrum
