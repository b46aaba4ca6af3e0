#include "scene/shadows/ambient_occlusion.h"

#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <limits>
#include <numbers>

namespace rastrum {
namespace {

constexpr double kReach = 0.14;  // Of the picture's shorter side.
// What is hidden or out of reach occludes too, so the share that is found would look faint.
constexpr float kUsualExponent = 2;

// Occlusion is smooth, so all but a small picture make do with half of their size, or less.
glm::ivec2 mapSizeFor(glm::ivec2 picture) {
  const double shorter = std::min(picture.x, picture.y), longer = std::max(picture.x, picture.y);
  const double scale = std::min({1.0, std::clamp(shorter / 2, 270.0, 720.0) / shorter, 4096 / longer});
  return glm::max(glm::ivec2(glm::round(glm::dvec2(picture) * scale)), 2);
}

// Each row of four turns its directions a little further, and starts its steps elsewhere. Steps grow with
// their distance, since what is near hides most.
void planSearch(HorizonSearch& search) {
  constexpr int kCount = HorizonSearch::kRowPhases * HorizonSearch::kDirections;
  search.steps = std::clamp(search.radius / 4, 2, HorizonSearch::kMostSteps);
  for (int index = 0; index < kCount; ++index) {
    auto& direction = search.directions[index % HorizonSearch::kRowPhases][index / HorizonSearch::kRowPhases];
    const double angle = 2 * std::numbers::pi * (index + 0.5) / kCount;
    direction.unit = glm::dvec2(std::cos(angle), std::sin(angle));
    for (int step = 0; step < search.steps; ++step) {
      const double share = (step + glm::fract(index * std::numbers::phi)) / search.steps;
      direction.offsets[step] =
          glm::round(glm::dvec2(direction.unit) * (1 + (search.radius - 1) * share * share));
    }
  }
}

void resize(HorizonSearch& search, glm::ivec2 size) {
  search.radius = std::max(int(kReach * std::min(size.x, size.y)), 2);
  const glm::ivec2 slack(kLanes, 0), whole = size + 2 * search.margin() + slack;
  search.distances = Grid<float>(whole);
  search.normals = Image(whole);
  search.unblurred = Grid<float>(whole);
  search.result = Grid<glm::vec2>(size + slack);
  search.size = size;
  planSearch(search);
}

// Clip space for a part of the picture that starts at `corner`, in the units of its `size`.
glm::dmat4 clipToPart(glm::dvec2 size, glm::dvec2 corner, glm::dvec2 extent) {
  return glm::scale(glm::translate(glm::dmat4(1), {(size - 2.0 * corner) / extent - 1.0, 0}),
                    {size / extent, 1});
}

}  // namespace

const Occlusion* AmbientOcclusion::seenFrom(const Casters& casters, const View& view,
                                            glm::ivec2 pictureSize) {
  if (const glm::ivec2 size = mapSizeFor(pictureSize); size != search_.size) resize(search_, size);
  const glm::dvec2 size = search_.size, whole = search_.distances.size();
  const View wider{view.worldToView,
                   clipToPart(size, glm::dvec2(-search_.margin()), whole) * view.viewToClip};
  casters.renderer.render({.color = {{{.target = viewOf(search_.normals)},
                                      {.target = viewOf(search_.distances),
                                       .clear = glm::dvec4(std::numeric_limits<double>::infinity())}}},
                           .depth = {.clear = kFarDepth},
                           .label = "occluders"},
                          [&](Frame& frame) { casters.draw(frame, wider, Casting::Occluders); });

  const glm::dmat4& lens = wider.viewToClip;
  const glm::dvec2 zoom(lens[0].x, lens[1].y), texel = 2.0 / (zoom * whole);
  const double perspective = view.isOrthographic() ? 0 : 1;
  search_.firstRay = perspective * ((glm::dvec2(lens[2]) - 1.0) / zoom + texel / 2.0);
  search_.rayStep = perspective * texel;
  search_.texelShape = texel / std::abs(texel.y);
  search_.texelSize = float((1 - perspective) * std::abs(texel.y));
  search_.exponent = kUsualExponent * casters.picture.prepared->settings.occlusion;
  dispatch(casters.renderer.simd(),
           [&]<Simd target>() { searchHorizons<target>(search_, casters.renderer.threads()); });

  const glm::dmat4 toTexels = glm::scale(glm::translate(glm::dmat4(1), {-0.5, -0.5, 0}), {size, 1});
  const glm::mat3 axes = glm::transpose(glm::dmat3(view.worldToView));
  result_ = {toTexels * toMapOf(view, view.eye()),
             &search_.result,
             search_.size,
             search_.texelSize,
             std::abs(search_.rayStep.y),
             axes[0] * search_.texelShape.x,
             axes[1] * search_.texelShape.y};
  return &result_;
}

}  // namespace rastrum
