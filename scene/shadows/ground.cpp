#include "scene/shadows/ground.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "scene/camera.h"

namespace rastrum {
namespace {

constexpr int kContactSide = 256;
constexpr double kBlurReach = 0.25;  // In diagonals of the scene.

// Each round's taps are twice as far apart as the last one's. A channel that is of low things drops out
// early.
void blurByHeight(Texture& image, Texture& scratch, Renderer& renderer) {
  constexpr glm::vec4 kWidestStride(1, 4, 8, 16);
  for (int stride = 1; float(stride) <= kWidestStride.w; stride *= 2) {
    const glm::vec4 channels = glm::step(float(stride), kWidestStride);
    const auto blur = [&](const Texture& from, Texture& to, glm::vec2 axis) {
      renderer.render({.color = {{{to, Load::Discard}}}, .label = "contact shadow's blur"},
                      [&](Frame& frame) {
                        dispatch(frame.simd(), [&]<Simd target>() {
                          drawBlurred<target>(frame, from, axis * (float(stride) / kContactSide), channels);
                        });
                      });
    };
    blur(image, scratch, {1, 0});
    blur(scratch, image, {0, 1});
  }
}

}  // namespace

void GroundShadow::draw(const Casters& casters, const glm::dvec3& towardsKeyLight) {
  const glm::dmat3 axes = uprightAxes(casters.up);
  const Bounds& box = casters.bounds();
  const double diagonal = casters.diagonal();
  const glm::dvec3 middle =
      box.center() - casters.up * (glm::dot(box.center(), casters.up) - casters.floor());
  const auto halfWidth = [&](const glm::dvec3& axis) { return glm::dot(box.size(), glm::abs(axis)) / 2; };
  const double halfSide = std::max(halfWidth(axes[0]), halfWidth(axes[2])) + kBlurReach * diagonal;

  // Under a light at least 45 degrees up, the top's shadow lies to one side by up to the height.
  const glm::dvec3 slant = casters.up - towardsKeyLight / glm::dot(towardsKeyLight, casters.up);
  const glm::dvec3 shift = slant * (casters.height() / 2);
  for (int corner = 0; corner < 4; ++corner)
    corners_[corner] =
        middle + shift +
        axes * glm::dvec3(corner % 2 * 2 - 1, 0, 1 - (corner & 2)) * (halfSide + glm::length(shift));

  glm::dmat4 worldToView(glm::transpose(glm::dmat3(axes[0], axes[2], -axes[1])));
  worldToView = glm::translate(worldToView, -middle);
  fromBelow_ = {worldToView, glm::ortho(-halfSide, halfSide, -halfSide, halfSide, -diagonal,
                                        kContactHeights.w * diagonal)};
  if (contact_.empty()) {
    contact_ = Texture({.format = Format::Rgba15, .size = glm::ivec2(kContactSide)});
    halfBlurred_ = Texture(contact_.description());
  }
  casters.renderer.render({.color = {{{contact_}}}, .label = "contact shadow"},
                          [&](Frame& frame) { casters.draw(frame, fromBelow_, Casting::Contact); });
  blurByHeight(contact_, halfBlurred_, casters.renderer);
}

Ground GroundShadow::seenFrom(const glm::dvec3& eye) const {
  return {.corners = {corners_[0] - eye, corners_[1] - eye, corners_[2] - eye, corners_[3] - eye},
          .toContactMap = toMapOf(fromBelow_, eye),
          .contact = {contact_, kClampToEdge}};
}

}  // namespace rastrum
