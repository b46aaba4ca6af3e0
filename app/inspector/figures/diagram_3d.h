// A figure in three dimensions, seen by the outside camera. Things are added, and then all are fitted into
// view.
#pragma once

#include <functional>

#include "app/inspector/page.h"
#include "app/inspector/spaces.h"

namespace rastrum::inspector {

class Diagram3D {
 public:
  // From clip space to the figure's.
  using Placing = std::function<glm::dvec3(const glm::dvec4&)>;
  using Coloring = std::function<Rgba8(const trace::Outline&)>;

  // The outside camera orbits from `ownAzimuthDegrees`, where the scene's own camera stands.
  explicit Diagram3D(const StageContext& context, double ownAzimuthDegrees = 0);

  void addFace(const Solid& corners, Rgba8 color);
  void addLine(const glm::dvec3& from, const glm::dvec3& to, Rgba8 color);
  void addArrow(const glm::dvec3& from, const glm::dvec3& to, Rgba8 color, std::string name);
  void addName(const glm::dvec3& place, std::string name, Rgba8 color);
  // Arrows from the origin, in proportion to what has been added.
  void addAxes(const std::array<const char*, 3>& names = {"x", "y", "z"},
               const glm::dvec3& signs = glm::dvec3(1));
  void addFollowed(const Solid& corners) { followed_ = project(corners); }

  // The followed draw and primitive. With `trimmed`, only what is within the view.
  void addDraw(const Placing& place, const Coloring& color, bool trimmed = false);
  // The twelve edges between four near corners and four far ones.
  void addCage(const Solid& corners, Rgba8 color);
  void addFrustum(const Spaces& spaces, const Placing& place, bool named = true);
  // The frustum in view space, with the eye.
  void addCamera(const Spaces& spaces);

  void show(std::string_view caption, const Legend& legend);

 private:
  struct Face {
    Polygon corners;
    double nearness;
    Rgba8 color;
  };
  struct Stroke {
    Polygon ends;
    Rgba8 color;
    std::string name;  // Written at the last end. A line with a name is an arrow.
  };

  Polygon project(const Solid& corners);

  const StageContext& context_;
  glm::dmat3 axes_;
  Box extent_;
  std::vector<Face> faces_;
  std::vector<Stroke> strokes_;
  Polygon followed_;
  bool namesCorners_ = true;
};

Solid placed(const ClipPolygon& polygon, const Diagram3D::Placing& place);

inline Rgba8 plainGrey(const trace::Outline&) { return kFaint; }

// Adds to a legend, if a diagram shows only some of the draw's primitives.
Legend withSampleKey(const FrameCapture& capture, Legend legend);

// For the draw in grey, the followed primitive and the frustum.
Legend diagramKeys(const FrameCapture& capture, bool withFrustum = true);

}  // namespace rastrum::inspector
