#include "scene/shadows/casters.h"

#include <functional>
#include <glm/ext/matrix_transform.hpp>
#include <vector>

namespace rastrum {
namespace {

bool takesPart(const DrawItem& item, Casting casting) {
  const Material& material = *item.surface->material;
  if (casting == Casting::Glass) return isTranslucent(item);
  if (casting == Casting::Contact) return true;
  if (material.transmission.factor > 0 && !material.transmission.texture) return false;
  // What glows all over is taken for a bulb, with the lamp inside it.
  if (casting == Casting::ForLamp) return material.emissive == glm::vec3(0) || material.emissiveTexture;
  return casting != Casting::Occluders || item.surface->isTriangles;
}

DrawState casterState(const DrawItem& item, Casting casting) {
  constexpr BlendFunction kLarger{.equation = BlendEquation::Max};
  DrawState state = kNearerWins;
  if (casting == Casting::Glass || casting == Casting::Contact) {
    state.depth = kNoDepthTest;
    state.blend = {kLarger, kLarger};
  } else if (casting != Casting::Occluders) {
    state.depth.offset = {.factor = -1.5F, .units = -4};
  }
  // A lamp shines out of a housing, as a camera sees out of it.
  if (casting == Casting::ForLamp || casting == Casting::Occluders) cullBackFaces(item, state);
  return state;
}

}  // namespace

void Casters::draw(Frame& frame, const View& view, Casting casting) const {
  PassUniforms given(*picture.prepared, bounds(), view);
  given.pointScale = pixelsPerUnit(view, frame);
  const PassUniforms& pass = frame.keep(std::array{given})[0];
  const CasterUniforms uniforms{casting,
                                heightPlane(pass.eye, casting == Casting::Contact ? diagonal() : height()),
                                glm::dmat3(glm::scale(glm::dmat4(1), {1, 1, -1}) * view.worldToView)};
  const Frustum frustum(view.viewToClip * view.worldToView);
  std::vector<const DrawItem*> seen;
  for (const DrawItem& item : drawList.items)
    if (takesPart(item, casting) && !frustum.misses(item)) seen.push_back(&item);
  dispatch(frame.simd(), [&]<Simd target>() {
    const auto drawItem = [&](Frame& part, size_t index) {
      const DrawItem& item = *seen[index];
      part.label(item.label);
      drawCaster<target>(part, pass, item, casterState(item, casting), uniforms);
    };
    frame.recordEach(seen.size(), std::ref(drawItem));
  });
}

glm::dmat4 toMapOf(const View& view, const glm::dvec3& eye) {
  const glm::dmat4 clipToMap = glm::scale(glm::translate(glm::dmat4(1), {0.5, 0.5, 0}), {0.5, 0.5, 1});
  return clipToMap * view.withReversedDepth().eyeRelativeToClip() *
         glm::translate(glm::dmat4(1), eye - view.eye());
}

}  // namespace rastrum
