#include "scene/model.h"

#include <cmath>

namespace rastrum {

std::vector<uint32_t> triangleIndices(const Primitive& primitive) {
  std::vector<uint32_t> indices(3 * primitiveCount(primitive.topology, primitive.elementCount()));
  for (size_t corner = 0; corner < indices.size(); ++corner)
    indices[corner] = primitive.vertexAt(uint32_t(corner / 3), uint32_t(corner % 3));
  return indices;
}

void TextureUse::place(const UvPlacement& where) {
  const double cosine = std::cos(where.rotationRadians), sine = std::sin(where.rotationRadians);
  uvTransform = glm::dmat3x2(glm::dvec2(cosine, -sine) * where.scale.x,
                             glm::dvec2(sine, cosine) * where.scale.y, where.offset);
  placement = where;
}

glm::dmat4 Transform::matrix() const {
  glm::dmat4 result = glm::mat4_cast(rotation);
  for (int axis = 0; axis < 3; ++axis) result[axis] *= scale[axis];
  result[3] = glm::dvec4(translation, 1);
  return result;
}

}  // namespace rastrum
