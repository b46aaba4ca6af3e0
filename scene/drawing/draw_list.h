// A prepared model at one moment: a flat list of surfaces, each in its place in the world.
#pragma once

#include <deque>
#include <glm/mat3x3.hpp>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "raster/framebuffer.h"
#include "scene/drawing/prepared_model.h"
#include "scene/pose.h"
#include "scene/posing/deform.h"

namespace rastrum {

// One draw.
struct DrawItem {
  glm::dvec3 inWorld(size_t vertex) const {
    return origin + glm::dmat3(linear) * glm::dvec3(positions[vertex]);
  }

  const Surface* surface;
  const Geometry* geometry;              // The surface's own, unless it is morphed or skinned.
  std::span<const glm::vec3> positions;  // The geometry's.
  std::string_view label;
  int node;

  glm::mat3 linear;  // The world matrix without its translation.
  glm::dvec3 origin;
  glm::mat3 normalMatrix;
  bool mirrored;
  float jointScale;  // As in Instance.

  glm::dvec3 centre, halfSize;  // A box around it, in the world.
};

// Tells which boxes a view cannot see.
class Frustum {
 public:
  explicit Frustum(const glm::dmat4& worldToClip);

  bool misses(const DrawItem& item) const;

 private:
  std::array<glm::dvec4, 6> planes_;
};

class DrawList {
 public:
  void setMoment(const PreparedModel& prepared, const Moment& when, ThreadPool& threads);

  Moment moment;
  Pose pose;
  std::vector<DrawItem> items;
  Bounds bounds;        // What worldBounds() gives for the pose.
  Bounds framedBounds;  // The same without stray vertices.

 private:
  struct Deformed {
    DeformedVertices vertices;
    Geometry geometry;
  };

  void deformAll(const PreparedModel& prepared, ThreadPool& threads);
  const Surface& animated(const PreparedModel& prepared, const Surface& surface);

  std::deque<Deformed> deformed_;
  // In place of the prepared ones, for the materials that the pose has changed.
  std::map<int, MaterialMaps> animatedMaps_;
  std::map<const Surface*, Surface> animatedSurfaces_;
};

}  // namespace rastrum
