// A scene at one moment: a flat list of surfaces, each in its place in the world.
#pragma once

#include <glm/mat3x3.hpp>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "raster/framebuffer.h"
#include "scene/drawing/prepared_model.h"
#include "scene/labels.h"
#include "scene/scene.h"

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
  int id;  // Its place in the draw list.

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

struct WorldLight {
  Light light;
  glm::dvec3 position, direction;  // As in PlacedLight.
};

class PosedModel;

class DrawList {
 public:
  // Poses only the objects that have changed. If it throws, the list is empty.
  void update(const Scene& scene, ThreadPool& threads);

  std::map<int, std::shared_ptr<PosedModel>> models;  // The visible objects, by id.
  std::span<const DrawItem> items;
  std::vector<SurfaceSource> sources;  // Of each item.
  std::vector<WorldLight> lights;  // The models' own, as bright as they are to be shown, then the scene's.
  Bounds bounds;                   // Of every vertex.
  Bounds framedBounds;             // The same without stray vertices.

 private:
  void gather(const Scene& scene);

  std::vector<DrawItem> gathered_;  // Unless there is only one model, whose own will do.
};

}  // namespace rastrum
