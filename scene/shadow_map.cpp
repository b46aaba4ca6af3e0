#include "scene/shadow_map.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "scene/environment.h"

namespace rastrum {

ShadowMap::ShadowMap(const PreparedModel& prepared, const Staging& staging, Renderer& renderer)
    : target_(glm::ivec2(Shadows::kMapSide), {.keepDepth = true}) {
  const glm::dmat3 skyToWorld = glm::transpose(skyAxes(prepared.look));
  const glm::dvec3 up = skyToWorld[1];
  const glm::dvec3 towardsLight =
      glm::normalize(skyToWorld * (prepared.environment ? glm::dvec3(prepared.environment->towardsKeyLight)
                                                        : glm::dvec3(kClassicLight)));

  // The margin leaves room for the shadow's soft rim.
  const Bounds& bounds = staging.bounds;
  radius_ = std::max(0.54 * glm::length(bounds.size()), 1e-30);
  view_ = {glm::lookAt(bounds.center() + towardsLight * radius_, bounds.center(), skyToWorld[2]),
           glm::ortho(-radius_, radius_, -radius_, radius_, 0.0, 2 * radius_)};

  double floor = glm::dot(bounds.corner(0), up);
  for (int corner = 1; corner < 8; ++corner) floor = std::min(floor, glm::dot(bounds.corner(corner), up));
  const glm::dmat3 lightToWorld = glm::transpose(glm::dmat3(view_.worldToView));
  for (int corner = 0; corner < 4; ++corner) {
    const glm::dvec3 start =
        bounds.center() + lightToWorld * glm::dvec3(corner % 2 * 2 - 1, (corner & 2) - 1, 0) * radius_;
    ground_[corner] = start - towardsLight * ((glm::dot(start, up) - floor) / glm::dot(towardsLight, up));
  }

  const Pass pass(prepared, bounds, view_);
  renderer.render(target_, {}, [&](Frame& frame) {
    for (const Item& item : staging.items)
      dispatch(frame.simd(), [&]<Simd target>() { drawShadowCaster<target>(frame, pass, item); });
  });
  outline_ = Texture2D(target_.color(), {.flipY = true});
}

Shadows ShadowMap::seenFrom(const glm::dvec3& eye) const {
  const glm::dmat4 clipToMap = glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(0.5)), glm::dvec3(0.5));
  return {.toMap = clipToMap * view_.eyeRelativeToClip() * glm::translate(glm::dmat4(1), eye - view_.eye()),
          .towardsLight = view_.backward(),
          .texelSize = float(2 * radius_ / Shadows::kMapSide),
          .depth = {&target_.depth()},
          .outline = {outline_, {.wrapU = Wrap::ClampToEdge, .wrapV = Wrap::ClampToEdge}},
          .ground = {ground_[0] - eye, ground_[1] - eye, ground_[2] - eye, ground_[3] - eye}};
}

}  // namespace rastrum
