#include "scene/shading/pass_uniforms.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "scene/camera.h"
#include "scene/shading/environment.h"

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

// OpenGL's cube faces are pictures of the cube from outside, so from inside a plain look-up mirrors their
// lettering. The classic shadings keep to the plain one, as OpenGL programs do.
glm::dmat3 skyAxes(const RenderSettings& settings) {
  glm::dmat3 axes = uprightAxes(settings.up);
  if (settings.environmentDegrees != 0)
    axes *= glm::dmat3(glm::rotate(glm::dmat4(1), glm::radians(settings.environmentDegrees), {0, 1, 0}));
  if (settings.shading == Shading::Pbr && settings.sky && !settings.sky->isPanorama()) axes[2] = -axes[2];
  return glm::transpose(axes);
}

glm::dvec3 towardsKeyLight(const PreparedSettings& prepared) {
  const glm::dvec3 inSky = prepared.environment ? prepared.environment->towardsKeyLight : kClassicLight;
  return glm::normalize(inSky * skyAxes(prepared.settings));
}

PassUniforms::PassUniforms(const PreparedSettings& prepared, const Bounds& bounds, const View& view)
    : prepared(&prepared),
      eye(view.eye()),
      toClip(view.withReversedDepth().eyeRelativeToClip()),
      backward(view.backward()),
      orthographic(view.isOrthographic()),
      exposure(prepared.settings.exposure.value_or(1)),
      environmentIntensity(prepared.settings.environmentIntensity),
      worldToSky(skyAxes(prepared.settings)),
      turnsSky(worldToSky != glm::mat3(1)),
      clipToSky(glm::dmat4(glm::dmat3(worldToSky) * clipToRay(view))),
      derivativeScale(float(1000 / glm::length(bounds.size()))) {
  if (prepared.environment)
    albedo = {prepared.environment->albedo,
              {.mip = MipFilter::None, .wrapU = Wrap::ClampToEdge, .wrapV = Wrap::ClampToEdge}};
}

void PassUniforms::refine(const Frame& frame, const View& view, int supersample) {
  const RenderSettings& settings = prepared->settings;
  edgeWidth = pixelWidth = float(supersample);
  // Outlines keep their weight in a large picture.
  if (!settings.edges) edgeWidth = std::max(edgeWidth, float(std::min(frame.size().x, frame.size().y)) / 600);
  if (settings.shading != Shading::Pbr) return;
  sharpensTextures = true;
  filtersHighlights = settings.antialiasesShading;
  coversByAlpha = settings.antialiasesShading && frame.samples() > 1;
  if (!settings.pointSize) pointScale = pixelsPerUnit(view, frame);
}

}  // namespace rastrum
