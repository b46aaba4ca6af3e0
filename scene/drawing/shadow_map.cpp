#include "scene/drawing/shadow_map.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace rastrum {
namespace {

// Distances along the view axis.
struct DepthInterval {
  double nearest = HUGE_VAL, farthest = -HUGE_VAL;

  bool empty() const { return !(nearest <= farthest); }
};

// The corners of the picture at a distance, measured from the eye.
std::array<glm::dvec3, 4> crossSection(const View& view, double distance) {
  const glm::dmat4& lens = view.viewToClip;
  const glm::dvec4 onAxis = lens * glm::dvec4(0, 0, -distance, 1);
  std::array<glm::dvec3, 4> corners;
  for (int i = 0; i < 4; ++i) {
    const glm::dvec2 clip = glm::dvec2(i % 2 * 2 - 1, (i & 2) - 1) * onAxis.w;
    corners[i] = glm::dvec3((clip - glm::dvec2(onAxis)) / glm::dvec2(lens[0].x, lens[1].y), -distance) *
                 glm::dmat3(view.worldToView);
  }
  return corners;
}

// Finds the distances at which a view may meet boxes. The box around the view's cross-section moves and grows
// evenly with distance, so this is a ray's slab test with a ray that has a width.
class ViewBeam {
 public:
  explicit ViewBeam(const View& view)
      : eye_(view.eye()), forward_(-view.backward()), atEye_(boundsOf(crossSection(view, 0))) {
    const Bounds atOne = boundsOf(crossSection(view, 1));
    growth_ = {atOne.low - atEye_.low, atOne.high - atEye_.high};
  }

  DepthInterval within(const Bounds& inWorld) const {
    const Bounds box{inWorld.low - eye_, inWorld.high - eye_};
    DepthInterval interval{std::max(box.lowestAlong(forward_), 0.0), -box.lowestAlong(-forward_)};
    const auto keepWhere = [&](double slope, double limit) {  // slope * distance <= limit
      if (slope > 0) interval.farthest = std::min(interval.farthest, limit / slope);
      if (slope < 0) interval.nearest = std::max(interval.nearest, limit / slope);
      if (slope == 0 && limit < 0) interval = {};
    };
    for (int axis = 0; axis < 3; ++axis) {
      keepWhere(growth_.low[axis], box.high[axis] - atEye_.low[axis]);
      keepWhere(-growth_.high[axis], atEye_.high[axis] - box.low[axis]);
    }
    return interval;
  }

 private:
  glm::dvec3 eye_, forward_;
  Bounds atEye_, growth_;
};

// Where the view may show a shadow.
DepthInterval receivingStretch(const View& view, std::span<const DrawItem> items, const Bounds& ground) {
  const ViewBeam beam(view);
  DepthInterval all;
  const auto include = [&](const Bounds& box) {
    if (const DepthInterval one = beam.within(box); !one.empty() && std::isfinite(one.farthest))
      all = {std::min(all.nearest, one.nearest), std::max(all.farthest, one.farthest)};
  };
  include(ground);
  for (const DrawItem& item : items) include({item.centre - item.halfSize, item.centre + item.halfSize});
  return all;
}

// Cuts a stretch at the powers of 3, from its far end down to `closest`. Under perspective, the pixels of
// each slice are then of much the same size in the world.
std::vector<DepthInterval> slicesOf(const DepthInterval& interval, bool orthographic, double closest) {
  constexpr double kRatio = 3;
  if (interval.empty()) return {};
  if (orthographic) return {interval};
  double cut = 1;
  while (cut < interval.farthest) cut *= kRatio;
  std::vector<DepthInterval> slices;
  for (; cut > std::max(interval.nearest, closest); cut /= kRatio)
    if (cut / kRatio < interval.farthest)
      slices.push_back({std::max(cut / kRatio, interval.nearest), std::min(cut, interval.farthest)});
  return slices;
}

struct Sphere {
  glm::dvec3 centre;
  double radius;
};

// Unlike a box, it keeps its size as the camera turns.
Sphere sphereAround(const View& view, const DepthInterval& slice) {
  const auto halfway = crossSection(view, (slice.nearest + slice.farthest) / 2);
  const glm::dvec3 centre = (halfway[0] + halfway[3]) / 2.0;
  double radius = 0;
  for (const double distance : {slice.nearest, slice.farthest})
    for (const glm::dvec3& corner : crossSection(view, distance))
      radius = std::max(radius, glm::distance(corner, centre));
  return {view.eye() + centre, radius};
}

// To three significant bits, so that a size changes seldom, and then by little.
double roundedUp(double size) {
  int exponent = 0;
  const double mantissa = std::frexp(size, &exponent);
  return std::ldexp(std::ceil(mantissa * 8) / 8, exponent);
}

}  // namespace

ShadowMap::ShadowMap(const PreparedSettings& prepared, const DrawList& drawList, Renderer& renderer)
    : prepared_(prepared), drawList_(drawList) {
  const glm::dmat3 skyToWorld = glm::transpose(skyAxes(prepared.settings));
  const glm::dvec3 up = skyToWorld[1], towardsLight = towardsKeyLight(prepared);
  lightAxes_ = glm::transpose(glm::lookAt(towardsLight, glm::dvec3(0), skyToWorld[2]));

  // The margin leaves room for the shadow's soft rim.
  const Bounds& bounds = drawList.framedBounds;
  radius_ = std::max(0.54 * glm::length(bounds.size()), 1e-30);
  const double floor = bounds.lowestAlong(up);
  for (int corner = 0; corner < 4; ++corner) {
    const glm::dvec3 start =
        bounds.center() + lightAxes_ * glm::dvec3(corner % 2 * 2 - 1, (corner & 2) - 1, 0) * radius_;
    ground_[corner] = start - towardsLight * ((glm::dot(start, up) - floor) / glm::dot(towardsLight, up));
  }
  draw(whole_, bounds.center() * lightAxes_, radius_, renderer);
}

// `middle` is in the light's axes. Every square is as deep as the model, since any of it may cast a shadow.
void ShadowMap::draw(Square& square, const glm::dvec2& middle, double halfSide, Renderer& renderer) const {
  const Bounds& bounds = drawList_.framedBounds;
  glm::dmat4 worldToLight(glm::transpose(lightAxes_));
  worldToLight[3] = {-middle, -glm::dot(bounds.center(), lightAxes_[2]) - radius_, 1};
  square.view = {worldToLight, glm::ortho(-halfSide, halfSide, -halfSide, halfSide, 0.0, 2 * radius_)};
  square.halfSide = halfSide;

  const PassUniforms pass(prepared_, bounds, square.view);
  const Frustum frustum(square.view.viewToClip * worldToLight);
  renderer.render({.color = {{{square.outline}}},
                   .depth = {.target = square.depth, .clear = kFarDepth},
                   .label = "shadow map"},
                  [&](Frame& frame) {
                    for (const DrawItem& item : drawList_.items) {
                      if (frustum.misses(item)) continue;
                      frame.label(item.label);
                      dispatch(frame.simd(),
                               [&]<Simd target>() { drawShadowCaster<target>(frame, pass, item); });
                    }
                  });
  square.outline.generateMipmaps(0, &renderer.threads());
}

Cascade ShadowMap::Square::seenFrom(const glm::dvec3& eye) const {
  const glm::dmat4 clipToMap = glm::scale(glm::translate(glm::dmat4(1), {0.5, 0.5, 0}), {0.5, 0.5, 1});
  return {.toMap = clipToMap * view.withReversedDepth().eyeRelativeToClip() *
                   glm::translate(glm::dmat4(1), eye - view.eye()),
          .texelSize = float(2 * halfSide / Shadows::kMapSide),
          .depth = {&depth, Compare::GreaterEqual},
          .outline = {outline, kClampToEdge}};
}

const Shadows* ShadowMap::seenFrom(const View& view, Frame& frame) {
  const glm::dvec3 eye = view.eye();
  const double finest = radius_ / 4096;  // Below this, a texel is lost in the rounding of floats.
  const DepthInterval receiving = receivingStretch(view, drawList_.items, boundsOf(ground_));

  std::vector<Cascade> cascades{whole_.seenFrom(eye)};
  for (const DepthInterval& slice : slicesOf(receiving, view.isOrthographic(), finest)) {
    const Sphere sphere = sphereAround(view, slice);
    const double halfSide = roundedUp(std::max(sphere.radius / (2 * Shadows::kFadeStart), finest));
    if (!(halfSide < radius_ / 2)) continue;
    // Moving by whole texels, even of the level that the ground reads, keeps edges from crawling.
    const double step = (1 << Shadows::kSoftLevel) * (2 * halfSide / Shadows::kMapSide);
    if (finer_.size() < cascades.size()) finer_.emplace_back();
    Square& square = finer_[cascades.size() - 1];
    draw(square, glm::round(glm::dvec2(sphere.centre * lightAxes_) / step) * step, halfSide,
         frame.renderer());
    cascades.push_back(square.seenFrom(eye));
    if (halfSide == roundedUp(finest)) break;
  }
  std::ranges::reverse(cascades);
  const Shadows shadows{.towardsLight = lightAxes_[2],
                        .cascades = frame.keep(cascades),
                        .ground = {ground_[0] - eye, ground_[1] - eye, ground_[2] - eye, ground_[3] - eye}};
  return frame.keep(std::array{shadows}).data();
}

}  // namespace rastrum
