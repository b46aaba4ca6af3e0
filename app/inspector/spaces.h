// The way back from the clip positions that a trace holds to view, world and model space.
#pragma once

#include <glm/mat4x4.hpp>

#include "app/inspector/frame_capture.h"

namespace rastrum::inspector {

using Solid = std::vector<glm::dvec3>;

struct Spaces {
  explicit Spaces(const FrameCapture& capture);

  glm::dvec3 inView(const glm::dvec4& clip) const;
  glm::dvec3 inWorld(const glm::dvec4& clip) const { return viewToWorld * glm::dvec4(inView(clip), 1); }

  // The planes' z after the divide.
  int nearZ() const { return isReversed ? 1 : -1; }
  int farZ() const { return isReversed ? 0 : 1; }
  // Clip z, with the sign that makes it grow towards the eye.
  double nearness(const glm::dvec4& clip) const { return isReversed ? clip.z : -clip.z; }

  // A flat lesson has no camera. Its view and world space are then clip space.
  bool hasCamera;
  bool isReversed;
  View view;  // With the projection that the draw used.
  glm::dmat4 clipToView, viewToWorld;

  // In clip space: the near corners, then the far ones. A far plane that would dwarf the draw is brought in.
  ClipPolygon frustum;
  bool frustumIsCut = false;
};

// The corners of a primitive as its first attribute gives them.
Solid modelCorners(const Draw& draw, const trace::Outline& outline);
Solid modelCorners(const trace::Primitive& primitive);

// The subject's own matrix or, for a lesson, the one that takes the draw's vertices to where its shader put
// them. None if no matrix does.
std::optional<glm::dmat4> modelToWorld(const FrameCapture& capture, const Spaces& spaces);

}  // namespace rastrum::inspector
