// What a scene's surfaces are, pixel by pixel, beside how they look.
#pragma once

#include <functional>
#include <glm/vec3.hpp>
#include <set>

#include "raster/renderer.h"

namespace rastrum {

// Each is also the number of its colour attachment.
enum SurfaceAttachment : uint8_t {
  kDistanceAttachment = 1,
  kIdAttachment,
  kNormalAttachment,
  kBaseColorAttachment,
  kTriangleAttachment,
  kBarycentricsAttachment
};

// Each pixel tells of the nearest surface at its centre that is at least half opaque. Where there is none,
// integers are -1 and the rest 0. An image that is not wanted is empty.
struct SurfaceImages {
  SurfaceImages() = default;
  SurfaceImages(glm::ivec2 size, const std::set<SurfaceAttachment>& wanted);

  // Returns use(the image).
  template <class Use>
  auto visit(SurfaceAttachment which, const Use& use) {
    switch (which) {
      case kDistanceAttachment: return use(distance);
      case kIdAttachment: return use(id);
      case kNormalAttachment: return use(normal);
      case kBaseColorAttachment: return use(baseColor);
      case kTriangleAttachment: return use(triangle);
      default: return use(barycentrics);
    }
  }

  // One of them for the eye. It is black where nothing is hit.
  Image picture(SurfaceAttachment which) const;

  Grid<float> distance;          // Along the view axis, in scene units.
  Grid<int32_t> id;              // In ModelPainter::surfaceSources(). See labels.h for other kinds.
  Grid<glm::vec3> normal;        // The unit shading normal, in world space.
  Image baseColor;               // Before any light, as an image file would hold it.
  Grid<int32_t> triangle;        // Or line, or point: its number within its primitive.
  Grid<glm::vec3> barycentrics;  // The weights of its corners, in their order.
};

// Draws the colour, if there is one, and the surface images. `record` calls ModelPainter::draw().
void drawImages(Renderer& renderer, Framebuffer* color, SurfaceImages& surfaces,
                const std::function<void(Frame&)>& record);

bool hasSurfaceImages(const RenderPass& pass);

// No two ids share a colour, and only -1 is black.
Rgba8 idColor(int32_t id);
Image idPicture(const Grid<int32_t>& ids);

}  // namespace rastrum
