// A model made from a program's own arrays.
#pragma once

#include <optional>
#include <span>

#include "scene/model.h"

namespace rastrum {

// Any array but the first may be empty.
struct MeshArrays {
  std::span<const glm::dvec3> vertices;
  int corners = 3;                 // 3 for triangles, 2 for lines, and 1 for a point at every vertex.
  std::span<const int64_t> faces;  // So many vertices for each. Points need none.

  // One for each vertex. Colours are sRGB, and UV (0, 0) is an image's top left corner.
  std::span<const glm::vec3> normals;
  std::span<const glm::vec2> uvs;
  std::span<const glm::vec4> colors;
  std::span<const glm::vec4> faceColors;  // In place of those, one for each face.

  // Whether triangles without normals get the mean of the faces at each vertex, or are lit flat. By default
  // they are smooth unless the mesh is angular, as a box is.
  std::optional<bool> smooth;
};

// Copies the arrays into a model of one primitive, or of none if there is nothing to draw. Its material is
// matte and has two sides. Throws if a length or an index is wrong.
Model modelOf(const MeshArrays& arrays);

}  // namespace rastrum
