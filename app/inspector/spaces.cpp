#include "app/inspector/spaces.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

// A vertex before and after the model matrix, measured from the draw's first vertex.
struct Move {
  glm::dvec3 from, to;
};

// Three independent moves fix a matrix. A flat shape has only two, so its normal stands in for the third.
std::optional<glm::dmat3> matrixBehind(const std::vector<Move>& moves) {
  const auto furthest = [&](const auto& reach) {
    return *std::ranges::max_element(moves, {}, [&](const Move& move) { return reach(move.from); });
  };
  const Move a = furthest([](const glm::dvec3& from) { return glm::length(from); });
  const Move b = furthest([&](const glm::dvec3& from) { return glm::length(glm::cross(a.from, from)); });
  const glm::dvec3 normal = glm::normalize(glm::cross(a.from, b.from));
  Move c = furthest([&](const glm::dvec3& from) { return std::abs(glm::dot(normal, from)); });
  if (std::abs(glm::dot(normal, c.from)) < 1e-4 * glm::length(a.from))
    c = {normal, glm::normalize(glm::cross(a.to, b.to))};

  const glm::dmat3 matrix = glm::dmat3(a.to, b.to, c.to) * glm::inverse(glm::dmat3(a.from, b.from, c.from));
  const auto fits = [&](const Move& move) {
    return glm::distance(matrix * move.from, move.to) < 1e-3 * glm::length(a.to);
  };
  return std::ranges::all_of(moves, fits) ? std::optional(matrix) : std::nullopt;
}

View projectionOf(const FrameCapture& capture) {
  const View view = capture.view().value_or(View{});
  return hasReversedDepth(capture.draw()) ? view.withReversedDepth() : view;
}

}  // namespace

Spaces::Spaces(const FrameCapture& capture)
    : hasCamera(capture.view()),
      isReversed(hasReversedDepth(capture.draw())),
      view(projectionOf(capture)),
      clipToView(glm::inverse(view.viewToClip)),
      viewToWorld(glm::inverse(view.worldToView)) {
  const auto depthAt = [&](double z) {
    const glm::dvec4 point = clipToView * glm::dvec4(0, 0, z, 1);
    return point.w > 0 ? -point.z / point.w : HUGE_VAL;
  };
  double reach = 2 * std::abs(depthAt(nearZ()));
  for (const trace::Outline& outline : capture.outlines())
    for (const glm::dvec4& corner : capture.clipCorners(outline))
      reach = std::max(reach, std::abs(inView(corner).z));
  frustumIsCut = hasCamera && depthAt(farZ()) > 1.5 * reach;
  const glm::dvec4 cut = view.viewToClip * glm::dvec4(0, 0, -1.15 * reach, 1);

  for (const double z : {double(nearZ()), frustumIsCut ? cut.z / cut.w : farZ()})
    for (const Point corner : Box{{-1, -1}, {1, 1}}.corners()) {
      const glm::dvec4 divided(corner, z, 1);
      frustum.push_back(divided / (clipToView * divided).w);
    }
}

// The fourth coordinate comes back as 1, give or take rounding, unless the shader bypassed the projection, as
// a sky does.
glm::dvec3 Spaces::inView(const glm::dvec4& clip) const {
  const glm::dvec4 point = clipToView * clip;
  return glm::dvec3(point) / (std::abs(point.w - 1) < 0.1 || point.w <= 0 ? 1 : point.w);
}

Solid modelCorners(const Draw& draw, const trace::Outline& outline) {
  Solid corners(draw.corners(), glm::dvec3(0));
  for (size_t i = 0; i < corners.size() && !draw.attributes.empty(); ++i)
    corners[i] = draw.attributes[0][outline.vertices[i]];
  return corners;
}

Solid modelCorners(const trace::Primitive& primitive) {
  Solid corners;
  for (const trace::Vertex& vertex : primitive.vertices)
    corners.emplace_back(vertex.attributes.empty() ? glm::vec4(0) : vertex.attributes[0].value);
  return corners;
}

std::optional<glm::dmat4> modelToWorld(const FrameCapture& capture, const Spaces& spaces) {
  if (const auto known = capture.modelToWorld(capture.followed.draw)) return known;
  std::vector<Move> moves;
  for (const trace::Outline& outline : capture.outlines()) {
    const Solid corners = modelCorners(capture.draw(), outline);
    for (size_t i = 0; i < corners.size(); ++i)
      moves.push_back({corners[i], spaces.inWorld(outline.clipPositions[i])});
  }
  const Move first = moves.front();
  for (Move& move : moves) move = {move.from - first.from, move.to - first.to};
  const std::optional<glm::dmat3> linear = matrixBehind(moves);
  if (!linear) return std::nullopt;
  glm::dmat4 matrix(*linear);
  matrix[3] = {first.to - *linear * first.from, 1};
  return matrix;
}

}  // namespace rastrum::inspector
