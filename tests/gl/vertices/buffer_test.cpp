#include <algorithm>
#include <climits>
#include <cstring>
#include <random>

#include "tests/gl/support/drawing.h"

namespace rastrum::test {
namespace {

// Gives part of the array buffer the bytes that `wanted` has there, in one of five ways.
void updateBuffer(unsigned way, const std::vector<GLubyte>& wanted, GLintptr offset, GLsizeiptr size) {
  if (way == 0) return glBufferData(GL_ARRAY_BUFFER, std::ssize(wanted), wanted.data(), GL_STREAM_DRAW);
  if (way == 1) return glBufferSubData(GL_ARRAY_BUFFER, offset, size, &wanted[offset]);
  if (way == 2) {
    const GLuint source = makeBuffer(GL_COPY_READ_BUFFER, wanted);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, offset, offset, size);
    return glDeleteBuffers(1, &source);
  }
  const GLbitfield access = GL_MAP_WRITE_BIT | (way == 3 ? GL_MAP_READ_BIT : GL_MAP_INVALIDATE_RANGE_BIT);
  std::memcpy(glMapBufferRange(GL_ARRAY_BUFFER, offset, size, access), &wanted[offset], size);
  glUnmapBuffer(GL_ARRAY_BUFFER);
}

}  // namespace

TEST_CASE("a draw sees a buffer as it was at the call, however it is changed or deleted afterwards") {
  constexpr int kSide = 24, kColors = 64;
  const TestContext context(kSide, kSide);
  useFlatColor();
  std::mt19937 random(1);
  std::vector<GLubyte> bytes(size_t{4} * kColors);
  const GLuint buffer = makeBuffer(GL_ARRAY_BUFFER, bytes);
  glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, nullptr);
  glEnableVertexAttribArray(1);

  std::vector<Rgba> expected;
  for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
    if (random() % 3 == 0) {
      const size_t offset = random() % bytes.size(), size = 1 + random() % (bytes.size() - offset);
      for (GLubyte& byte : std::span(bytes).subspan(offset, size)) byte = GLubyte(random());
      updateBuffer(random() % 5, bytes, GLintptr(offset), GLsizeiptr(size));
    }
    const size_t vertex = random() % kColors;
    glViewport(pixel % kSide, pixel / kSide, 1, 1);
    glDrawArrays(GL_POINTS, GLint(vertex), 1);
    std::copy_n(&bytes[4 * vertex], 4, expected.emplace_back().begin());
  }
  CHECK(readBuffer<GLubyte>(GL_ARRAY_BUFFER) == bytes);
  glDeleteBuffers(1, &buffer);
  CHECK(readPixels(kSide, kSide) == expected);
}

TEST_CASE("a buffer without data is zero, even where it had some") {
  const TestContext context;
  makeBuffer(GL_ARRAY_BUFFER, std::vector(100, -1));
  for (const size_t count : {100, 7}) {
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(count * sizeof(int)), nullptr, GL_STATIC_DRAW);
    CHECK(readBuffer<int>(GL_ARRAY_BUFFER) == std::vector(count, 0));
  }
}

TEST_CASE("a range that leaves its buffer is refused") {
  const TestContext context;
  const std::vector<GLubyte> before(16, 5), other(64, 9);
  makeBuffer(GL_COPY_READ_BUFFER, other);
  makeBuffer(GL_ARRAY_BUFFER, before);
  for (const auto& [offset, size] : {std::pair{-1L, 2L}, {0, -1}, {0, 17}, {16, 1}, {LONG_MAX, LONG_MAX}}) {
    glBufferSubData(GL_ARRAY_BUFFER, offset, size, other.data());
    CHECK(glGetError() == GL_INVALID_VALUE);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, offset, size);
    CHECK(glGetError() == GL_INVALID_VALUE);
    CHECK(glMapBufferRange(GL_ARRAY_BUFFER, offset, size, GL_MAP_WRITE_BIT) == nullptr);
    CHECK(glGetError() == GL_INVALID_VALUE);
  }
  CHECK(readBuffer<GLubyte>(GL_ARRAY_BUFFER) == before);
}

TEST_CASE("a mapped buffer can be neither written nor drawn") {
  const TestContext context;
  useFlatColor();
  const std::vector<float> origin{0, 0};
  makeBuffer(GL_ARRAY_BUFFER, origin);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
  glMapBufferRange(GL_ARRAY_BUFFER, 0, 4, GL_MAP_READ_BIT);
  glBufferSubData(GL_ARRAY_BUFFER, 0, 4, origin.data());
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glDrawArrays(GL_POINTS, 0, 1);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

}  // namespace rastrum::test
