#include "scene/shadows/shadow_map.h"

#include <algorithm>
#include <cmath>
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

void ShadowMap::draw(const Casters& casters, const glm::dvec3& towardsLight, double widthDegrees) {
  const glm::dvec3 other = std::abs(towardsLight.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0);
  lightAxes_ = glm::transpose(glm::lookAt(towardsLight, glm::dvec3(0), other));
  spread_ = std::tan(glm::radians(widthDegrees) / 2);
  hasGlass_ = std::ranges::any_of(casters.drawList.items, isTranslucent);
  radius_ = 0.58 * casters.diagonal();  // With room for the widest penumbra.
  draw(whole_, casters, casters.bounds().center() * lightAxes_, radius_);
}

// `middle` is in the light's axes. Every square is as deep as the scene, since any of it may cast a shadow.
void ShadowMap::draw(Square& square, const Casters& casters, const glm::dvec2& middle,
                     double halfSide) const {
  glm::dmat4 worldToLight(glm::transpose(lightAxes_));
  worldToLight[3] = {-middle, -glm::dot(casters.bounds().center(), lightAxes_[2]) - radius_, 1};
  square.view = {worldToLight, glm::ortho(-halfSide, halfSide, -halfSide, halfSide, 0.0, 2 * radius_)};
  square.halfSide = halfSide;

  const RenderPass pass{.color = {{{square.outline}}},
                        .depth = {.target = square.depth, .clear = kFarDepth},
                        .label = "shadow map"};
  casters.renderer.render(pass, [&](Frame& frame) {
    casters.draw(frame, square.view, Casting::Opaque);
    if (hasGlass_) casters.draw(frame, square.view, Casting::Glass);
  });
  square.outline.generateMipmaps(0, &casters.renderer.threads());
}

Cascade ShadowMap::Square::seenFrom(const glm::dvec3& eye) const {
  return {.toMap = toMapOf(view, eye),
          .texelSize = float(2 * halfSide / Shadows::kMapSide),
          .depth = &depth,
          .outline = {outline, kClampToEdge}};
}

const Shadows* ShadowMap::seenFrom(const Casters& casters, const View& view, const Bounds& ground,
                                   Frame& frame) {
  const glm::dvec3 eye = view.eye();
  const double finest = radius_ / 4096;  // Below this, a texel is lost in the rounding of floats.
  const DepthInterval receiving = receivingStretch(view, casters.drawList.items, ground);

  std::vector<Cascade> cascades{whole_.seenFrom(eye)};
  for (const DepthInterval& slice : slicesOf(receiving, view.isOrthographic(), finest)) {
    const Sphere sphere = sphereAround(view, slice);
    const double halfSide = roundedUp(std::max(sphere.radius / (2 * Shadows::kFadeStart), finest));
    if (!(halfSide < radius_ / 2)) continue;
    // Moving by whole texels, even of the first mip levels, keeps edges from crawling.
    const double step = 16 * (2 * halfSide / Shadows::kMapSide);
    if (finer_.size() < cascades.size()) finer_.emplace_back();
    Square& square = finer_[cascades.size() - 1];
    draw(square, casters, glm::round(glm::dvec2(sphere.centre * lightAxes_) / step) * step, halfSide);
    cascades.push_back(square.seenFrom(eye));
    if (halfSide == roundedUp(finest)) break;
  }
  std::ranges::reverse(cascades);
  const Shadows shadows{
      .toLightAxes = glm::transpose(lightAxes_),
      .towardsLight = lightAxes_[2],
      .spread = float(spread_),
      .depthRange = float(2 * radius_),
      .heightPlane = casters.heightPlane(eye, casters.height()),
      .pathPerHeight = float(casters.height() / std::max(glm::dot(lightAxes_[2], casters.up), 0.1)),
      .hasGlass = hasGlass_,
      .cascades = frame.keep(cascades)};
  return frame.keep(std::array{shadows}).data();
}

}  // namespace rastrum
