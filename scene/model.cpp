#include "scene/model.h"

namespace rastrum {

glm::dmat4 Transform::matrix() const {
  glm::dmat4 result = glm::mat4_cast(rotation);
  for (int axis = 0; axis < 3; ++axis) result[axis] *= scale[axis];
  result[3] = glm::dvec4(translation, 1);
  return result;
}

}  // namespace rastrum
