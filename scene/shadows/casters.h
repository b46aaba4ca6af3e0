// Drawing a scene into the maps that shadows and occlusion are read from.
#pragma once

#include "raster/renderer.h"
#include "scene/shading/pass_uniforms.h"

namespace rastrum {

// What a map takes from the scene.
enum class Casting : uint8_t {
  Opaque,     // Depth, and the first two channels of Cascade::outline.
  Glass,      // The other two.
  ForLamp,    // Depth, of all but bulbs.
  Contact,    // Ground::contact, before it is blurred.
  Occluders,  // The normal in the view's axes, with z away from the eye; and the distance along z.
};

// How high the things are that each channel of Ground::contact tells of, in diagonals of the scene.
constexpr glm::vec4 kContactHeights(0.02F, 0.08F, 0.16F, 0.32F);

// A posed scene, with the means to draw it.
struct Casters {
  // Records those that the view can see.
  void draw(Frame& frame, const View& view, Casting casting) const;

  const Bounds& bounds() const { return drawList.framedBounds; }
  double diagonal() const { return std::max(glm::length(bounds().size()), 1e-30); }
  // The ground lies at this distance along the up axis, and the scene is this high above it.
  double floor() const { return bounds().lowestAlong(up); }
  double height() const { return std::max(-bounds().lowestAlong(-up) - floor(), 1e-6 * diagonal()); }
  // For positions measured from `eye`: the height above the ground, in a unit.
  glm::vec4 heightPlane(const glm::dvec3& eye, double unit) const {
    return glm::dvec4(up, glm::dot(eye, up) - floor()) / unit;
  }

  const PassUniforms& picture;  // Of the pass that wants the maps.
  const DrawList& drawList;
  Renderer& renderer;
  glm::dvec3 up = glm::normalize(picture.prepared->settings.up);
};

// Lets some light through.
inline bool isTranslucent(const DrawItem& item) {
  const Material& material = *item.surface->material;
  return material.transmission.factor > 0 || material.alphaMode == AlphaMode::Blend;
}

// From a view's clip space to the u, v and depth of a texture of it, for positions measured from `eye`.
glm::dmat4 toMapOf(const View& view, const glm::dvec3& eye);

struct CasterUniforms {
  Casting casting;
  glm::vec4 heightPlane;
  glm::mat3 toViewAxes;
};

template <Simd>
void drawCaster(Frame& frame, const PassUniforms& pass, const DrawItem& item, const DrawState& state,
                const CasterUniforms& uniforms);

}  // namespace rastrum
