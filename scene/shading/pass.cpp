#include "scene/shading/pass.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace rastrum {
namespace {

// From a clip position's (x, y, 1) to the direction of its ray.
glm::dmat3 clipToRay(const View& view) {
  // Parallel rays would all see one point of the sky, so behind an orthographic view it gets a lens of its
  // own.
  const glm::dmat4& projection = view.viewToClip;
  const double zoom = view.isOrthographic() ? 2 / projection[1][1] : 1;
  const glm::dmat3 toView({1 / (projection[0][0] * zoom), 0, 0}, {0, 1 / (projection[1][1] * zoom), 0},
                          {projection[2][0] / projection[0][0], projection[2][1] / projection[1][1], -1});
  return glm::transpose(glm::dmat3(view.worldToView)) * toView;
}

}  // namespace

glm::dmat3 skyRotation(const glm::dvec3& up) {
  const glm::dvec3 y = glm::normalize(up),
                   hint = std::abs(y.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, -y.x, 0);
  const glm::dvec3 z = glm::normalize(glm::cross(hint, y));
  return glm::transpose(glm::dmat3(glm::cross(y, z), y, z));
}

Pass::Pass(const PreparedModel& prepared, const Bounds& bounds, const View& view)
    : prepared(&prepared),
      eye(view.eye()),
      toClip(view.eyeRelativeToClip()),
      backward(view.backward()),
      orthographic(view.isOrthographic()),
      worldToSky(skyRotation(prepared.look.up)),
      turnsSky(worldToSky != glm::mat3(1)),
      clipToSky(glm::dmat4(glm::dmat3(worldToSky) * clipToRay(view))),
      derivativeScale(float(1000 / glm::length(bounds.size()))) {}

}  // namespace rastrum
