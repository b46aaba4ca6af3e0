#include "app/inspector/figures/diagram_3d.h"

#include <algorithm>

#include "app/inspector/wording.h"

namespace rastrum::inspector {

Diagram3D::Diagram3D(const StageContext& context, double ownAzimuthDegrees) : context_(context) {
  Camera camera;
  camera.lookFrom({ownAzimuthDegrees + context.viewing.orbitDegrees.x, context.viewing.orbitDegrees.y});
  axes_ = camera.axes;
}

// Without perspective of its own, which would be mistaken for the scene's.
Polygon Diagram3D::project(const Solid& corners) {
  Polygon places;
  for (const glm::dvec3& corner : corners)
    places.emplace_back(glm::dot(corner, axes_[0]), -glm::dot(corner, axes_[1]));
  extent_.include(places);
  return places;
}

void Diagram3D::addFace(const Solid& corners, Rgba8 color) {
  double nearness = 0, light = 1;
  for (const glm::dvec3& corner : corners) nearness += glm::dot(corner, axes_[2]) / double(corners.size());
  if (corners.empty() || !std::isfinite(nearness)) return;
  if (corners.size() > 2) {
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (glm::length(normal) > 0) light = 0.6 + 0.4 * std::abs(glm::dot(glm::normalize(normal), axes_[2]));
  }
  faces_.push_back({project(corners), nearness, dimmed(color, light)});
}

void Diagram3D::addLine(const glm::dvec3& from, const glm::dvec3& to, Rgba8 color) {
  addArrow(from, to, color, {});
}

void Diagram3D::addArrow(const glm::dvec3& from, const glm::dvec3& to, Rgba8 color, std::string name) {
  strokes_.push_back({project({from, to}), color, std::move(name)});
}

void Diagram3D::addName(const glm::dvec3& place, std::string name, Rgba8 color) {
  strokes_.push_back({project({place}), color, std::move(name)});
}

void Diagram3D::addAxes(const std::array<const char*, 3>& names, const glm::dvec3& signs) {
  const double length = extent_.empty() || extent_.size() == Point(0) ? 1 : 0.2 * glm::length(extent_.size());
  // An origin that is far away would shrink the figure to a dot.
  const bool showsOrigin = extent_.grown(10 * length).holds({0, 0}) || extent_.empty();
  const glm::dvec3 start =
      showsOrigin ? glm::dvec3(0) : axes_ * glm::dvec3(extent_.low.x, -extent_.high.y, 0);
  for (int axis = 0; axis < 3; ++axis)
    addArrow(start, start + glm::dmat3(length)[axis] * signs, std::array{kRed, kGreen, kBlue}[axis],
             names[axis]);
  if (!showsOrigin) addName(start, "(the origin is far away)", kFaint);
}

void Diagram3D::addDraw(const Placing& place, const Coloring& color, bool trimmed) {
  const FrameCapture& capture = context_.capture;
  const auto solidOf = [&](const ClipPolygon& corners) {
    return placed(trimmed ? withinView(corners, capture.draw()) : corners, place);
  };
  for (const trace::Outline& outline : capture.outlines())
    addFace(solidOf(capture.clipCorners(outline)), color(outline));
  addFollowed(solidOf(capture.clipCorners()));
  namesCorners_ = !trimmed;
}

void Diagram3D::addCage(const Solid& corners, Rgba8 color) {
  for (int i = 0; i < 4; ++i) {
    addLine(corners[i], corners[i + 4], color);
    for (const int end : {0, 4}) addLine(corners[end + i], corners[end + (i + 1) % 4], color);
  }
}

void Diagram3D::addFrustum(const Spaces& spaces, const Placing& place, bool named) {
  const Solid corners = placed(spaces.frustum, place);
  addCage(corners, kCyan);
  if (!named) return;
  addName(corners[1], "near", kCyan);
  addName(corners[6], spaces.frustumIsCut ? "(far lies beyond)" : "far", kCyan);
}

void Diagram3D::addCamera(const Spaces& spaces) {
  addFrustum(spaces, [&](const glm::dvec4& clip) { return spaces.inView(clip); });
  if (!spaces.hasCamera) return;
  addName({0, 0, 0}, "eye", kInk);
  for (int i = 0; i < 4 && !spaces.view.isOrthographic(); ++i)
    addLine({0, 0, 0}, spaces.inView(spaces.frustum[i]), kRule);
}

void Diagram3D::show(std::string_view caption, const Legend& legend) {
  FigureGrid& grid = context_.grid;
  const Box room = grid.figure(caption, faces_.size() > 1 ? withSampleKey(context_.capture, legend) : legend);
  // Zooming closes in on the followed primitive.
  const double zoom = context_.viewing.zoom;
  const Point focus = followed_.empty() || zoom < 1 ? extent_.center() : middleOf(followed_);
  const Plot plot({focus + (extent_.low - focus) / zoom, focus + (extent_.high - focus) / zoom},
                  room.grown(-20));

  std::ranges::stable_sort(faces_, {}, &Face::nearness);
  for (const Face& face : faces_) {
    const Polygon corners = plot(face.corners);
    grid.facet(corners, dimmed(face.color, 0.55), face.color);
  }
  for (const Stroke& stroke : strokes_) {
    const Polygon ends = plot(stroke.ends);
    if (ends.size() == 1 || stroke.name.empty()) {
      grid.outline(ends, stroke.color, 1.2);
    } else {
      grid.arrow(ends[0], ends[1], stroke.color, 1.8);
    }
    if (!stroke.name.empty()) grid.label(ends.back(), stroke.name, stroke.color);
  }
  const Polygon followed = plot(followed_);
  grid.fill(followed, withAlpha(kYellow, 70));
  grid.outline(followed, kYellow, 2);
  constexpr double kEasilySeen = 30, kRoomForNames = 90;
  const double across = glm::length(Box().include(followed).size());
  if (across > kRoomForNames && namesCorners_) nameCorners(grid, followed);
  if (across < kEasilySeen && !followed.empty())
    grid.arrow(middleOf(followed) + Point(26, -26), middleOf(followed) + Point(5, -5), kYellow);
}

Solid placed(const ClipPolygon& polygon, const Diagram3D::Placing& place) {
  Solid corners(polygon.size());
  std::ranges::transform(polygon, corners.begin(), place);
  return corners;
}

Legend withSampleKey(const FrameCapture& capture, Legend legend) {
  const size_t shown = capture.outlines().size(), all = capture.draw().primitiveCount;
  if (shown < all) legend.push_back({kPaper, fmt::format("only {} of {} are shown", shown, all)});
  return legend;
}

Legend diagramKeys(const FrameCapture& capture, bool withFrustum) {
  Legend keys{{kFaint, "the draw"}, followedKeys(capture)[0]};
  if (withFrustum) keys.push_back({kCyan, "what the camera sees"});
  return keys;
}

}  // namespace rastrum::inspector
