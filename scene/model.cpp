#include "scene/model.h"

namespace rastrum {

std::vector<uint32_t> triangleIndices(const Primitive& primitive) {
  const auto count = uint32_t(primitive.elementCount());
  std::vector<uint32_t> indices(3 * size_t(primitiveCount(primitive.topology, count)));
  for (size_t corner = 0; corner < indices.size(); ++corner) {
    const uint32_t position =
        cornerPosition(primitive.topology, uint32_t(corner / 3), uint32_t(corner % 3), count);
    indices[corner] = primitive.indices.empty() ? position : primitive.indices[position];
  }
  return indices;
}

glm::dmat4 Transform::matrix() const {
  glm::dmat4 result = glm::mat4_cast(rotation);
  for (int axis = 0; axis < 3; ++axis) result[axis] *= scale[axis];
  result[3] = glm::dvec4(translation, 1);
  return result;
}

}  // namespace rastrum
