// Vertex arrays (sections 2.8, 2.9 and 2.11) and transform feedback objects (section 2.15).
#pragma once

#include <vector>

#include "gl/vertices/buffer.h"

namespace rastrum::gl {

// What glVertexAttribPointer sets.
struct AttributeArray {
  std::shared_ptr<Buffer> buffer;
  const void* pointer = nullptr;  // An offset, unless the array is in the program's own memory.
  GLint components = 4;
  GLenum type = GL_FLOAT;
  GLsizei stride = 0;
  GLuint divisor = 0;
  bool isEnabled = false, isNormalized = false, isInteger = false, isInClientMemory = false, isBgra = false;

  // As the pipeline reads it. Without one, it has doubles, or 32-bit integers that stand for `unit` times
  // their value.
  std::optional<ComponentType> componentType = ComponentType::Float;
  double unit = 1;
  int elementSize = sizeof(glm::vec4);
};

struct VertexArray : Object {
  std::array<AttributeArray, kMaxAttributes> attributes;
  std::shared_ptr<Buffer> indices;
};

// What an attribute reads while its array is disabled. Doubles hold any float or 32-bit integer.
struct CurrentValue {
  glm::dvec4 value{0, 0, 0, 1};
};

constexpr int kMaxCaptureBuffers = 4;

struct TransformFeedback : Object {
  std::array<BufferRange, kMaxCaptureBuffers> ranges;
  bool isActive = false, isPaused = false;

  // Since glBeginTransformFeedback.
  GLenum mode = GL_POINTS;
  std::weak_ptr<const Object> program;
  size_t verticesWritten = 0;
};

struct VertexState {
  NameTable<VertexArray> arrays;
  std::shared_ptr<VertexArray> defaultArray = std::make_shared<VertexArray>(), array = defaultArray;
  std::array<CurrentValue, kMaxAttributes> current;

  NameTable<TransformFeedback> feedbacks;
  std::shared_ptr<TransformFeedback> defaultFeedback = std::make_shared<TransformFeedback>(),
                                     feedback = defaultFeedback;
  std::vector<const TransformFeedback*> activeFeedbacks;  // These cannot be deleted.
};

inline GLuint checkedAttribute(GLuint index) {
  require(index < kMaxAttributes, GL_INVALID_VALUE, "there is no attribute {}: the limit is {}", index,
          kMaxAttributes);
  return index;
}

// Whether transform feedback has begun and is not paused.
bool isCapturing(const Context& context);
// Whether a transform feedback object that has begun, paused or not, uses this program.
bool isUsedByTransformFeedback(const Context& context, const Object& program);

// For KHR_debug. Null if there is none.
Object* findVertexArray(Context& context, GLuint name);
Object* findTransformFeedback(Context& context, GLuint name);

}  // namespace rastrum::gl
