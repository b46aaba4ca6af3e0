#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace rastrum {

// Cuts polygons into triangles by clipping ears (Meisters, "Polygons have ears", 1975). A polygon may be
// concave, slightly bent, or joined to its holes by doubled edges. Keep one for all faces of a mesh.
class Triangulator {
 public:
  explicit Triangulator(std::span<const glm::vec3> positions) : positions_(positions) {}

  // Appends n - 2 triangles with the polygon's winding. Throws if a huge concave one takes too long.
  void add(std::span<const uint32_t> polygon, std::vector<uint32_t>& triangles);

 private:
  struct Corner {
    glm::dvec2 point;
    uint32_t previous, next;
    bool clipped = false;
  };

  void flatten(std::span<const uint32_t> polygon);
  double turnAt(uint32_t corner) const;
  bool isEar(uint32_t corner);

  std::span<const glm::vec3> positions_;
  std::vector<Corner> corners_;
  std::vector<uint32_t> inward_;  // The corners that are not convex, from left to right.
  int64_t stepsLeft_ = 100'000'000;
};

}  // namespace rastrum
