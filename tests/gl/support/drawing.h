// What the tests of vertices and of drawing have in common.
#pragma once

#include <span>

#include "tests/gl/support/test_context.h"

namespace rastrum::test {

// Puts a program in use that takes a position from location 0 and a flat colour from location 1.
void useFlatColor();

// With that program, covers the viewport at a window depth.
void fillViewport(const Rgba& color, float depth = 0.5F);

// Links a vertex shader whose outputs are captured, and puts it in use.
GLuint useCapturing(const char* vertexSource, const std::vector<const char*>& varyings,
                    GLenum mode = GL_INTERLEAVED_ATTRIBS);

// A new buffer, which is left bound.
GLuint makeBufferOfBytes(GLenum target, std::span<const std::byte> bytes);
template <class T>
GLuint makeBuffer(GLenum target, const std::vector<T>& values) {
  return makeBufferOfBytes(target, std::as_bytes(std::span(values)));
}

// All of the buffer that is bound.
template <class T>
std::vector<T> readBuffer(GLenum target) {
  GLint size = 0;
  glGetBufferParameteriv(target, GL_BUFFER_SIZE, &size);
  const auto* const first = static_cast<const T*>(glMapBufferRange(target, 0, size, GL_MAP_READ_BIT));
  REQUIRE(first != nullptr);
  std::vector<T> values(first, first + size / sizeof(T));
  glUnmapBuffer(target);
  return values;
}

inline const void* bufferOffset(uintptr_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace rastrum::test
