#include <climits>
#include <string>

#include "tests/gl/support/drawing.h"

namespace rastrum::test {
namespace {

constexpr Rgba kInk{255, 255, 255, 255};

// Vertices 2x and 2x + 1 are the ends of the left edge of pixel x, in a row of eight.
void feedColumns() {
  std::vector<float> positions;
  for (int x = 0; x <= 8; ++x) positions.insert(positions.end(), {float(x) / 4 - 1, -1, float(x) / 4 - 1, 1});
  useFlatColor();
  makeBuffer(GL_ARRAY_BUFFER, positions);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
  glVertexAttrib4f(1, 1, 1, 1, 1);
}

// The row as text, which is then cleared.
std::string takeRow() {
  std::string row;
  for (const Rgba& pixel : readPixels(8, 1)) row += pixel == kInk ? '#' : '.';
  glClear(GL_COLOR_BUFFER_BIT);
  return row;
}

template <class Index>
void checkRestart(GLenum type) {
  const std::vector<Index> indices{0, 2, 3, 4, 5, Index(-1), Index(-1), 10, 11, 14, 15};
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
  glDrawElements(GL_TRIANGLE_STRIP, 10, type, &indices[1]);
  CHECK(takeRow() == ".#...##.");
  makeBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
  glDrawElements(GL_TRIANGLE_STRIP, 10, type, bufferOffset(sizeof(Index)));
  CHECK(takeRow() == ".#...##.");
  glDrawElements(GL_TRIANGLE_STRIP, 2, type, bufferOffset(5 * sizeof(Index)));
  CHECK(takeRow() == "........");
}

}  // namespace

TEST_CASE("the largest index of each type restarts a strip") {
  const TestContext context(8, 1);
  feedColumns();
  glEnable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
  checkRestart<GLubyte>(GL_UNSIGNED_BYTE);
  checkRestart<GLushort>(GL_UNSIGNED_SHORT);
  checkRestart<GLuint>(GL_UNSIGNED_INT);
}

TEST_CASE("indices that change between two draws reach other vertices") {
  const TestContext context(8, 1);
  feedColumns();
  makeBuffer(GL_ELEMENT_ARRAY_BUFFER, std::vector<GLubyte>{0, 1, 2, 3});
  glDrawElements(GL_TRIANGLE_STRIP, 4, GL_UNSIGNED_BYTE, nullptr);
  glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0, 4, std::array<GLubyte, 4>{14, 15, 16, 17}.data());
  glDrawElements(GL_TRIANGLE_STRIP, 4, GL_UNSIGNED_BYTE, nullptr);
  CHECK(takeRow() == "#......#");
}

TEST_CASE("a draw that would read outside a buffer draws nothing, and says so") {
  const TestContext context(8, 1);
  feedColumns();
  glEnable(GL_DEBUG_OUTPUT_KHR);
  makeBuffer(GL_ELEMENT_ARRAY_BUFFER, std::vector<GLuint>{0, 1, 16, 17, 18, UINT_MAX});
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 19);
  glDrawArrays(GL_TRIANGLE_STRIP, INT_MAX, INT_MAX);
  for (const GLsizei count : {5, 6, 7, INT_MAX})
    glDrawElements(GL_TRIANGLE_STRIP, count, GL_UNSIGNED_INT, nullptr);
  glDrawElements(GL_TRIANGLE_STRIP, 4, GL_UNSIGNED_INT, bufferOffset(UINTPTR_MAX - 3));
  CHECK(getInteger(GL_DEBUG_LOGGED_MESSAGES_KHR) == 7);
  CHECK(takeRow() == "........");
  glDrawElements(GL_TRIANGLE_STRIP, 4, GL_UNSIGNED_INT, nullptr);
  CHECK(takeRow() == "########");
}

TEST_CASE("a draw that would take minutes is refused") {
  const TestContext context(8, 1);
  feedColumns();
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 18, INT_MAX);
  CHECK(glGetError() == GL_OUT_OF_MEMORY);
}

TEST_CASE("an occlusion query sees its own draws, even if they write nothing or are cleared away") {
  const TestContext context;
  useFlatColor();
  glEnable(GL_DEPTH_TEST);
  glClearDepthf(0.5F);
  glClear(GL_DEPTH_BUFFER_BIT);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDepthMask(GL_FALSE);
  GLuint queries[2];
  glGenQueries(2, queries);
  for (const int isInFront : {1, 0}) {
    glBeginQuery(GL_ANY_SAMPLES_PASSED, queries[isInFront]);
    fillViewport(kInk, isInFront == 1 ? 0.25F : 0.75F);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
  }
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
  for (const GLuint isInFront : {0, 1}) {
    GLuint result = 2;
    glGetQueryObjectuiv(queries[isInFront], GL_QUERY_RESULT, &result);
    CHECK(result == isInFront);
  }
}

TEST_CASE("an attachment without alpha blends as if it had 1") {
  const TestContext context;
  useFlatColor();
  glBindRenderbuffer(GL_RENDERBUFFER, 1);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGB8, 16, 16);
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 1);
  fillViewport({100, 100, 100, 0});
  glEnable(GL_BLEND);
  glBlendFunc(GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA);
  fillViewport({10, 20, 30, 0});
  CHECK(readPixel(0, 0) == Rgba{10, 20, 30, 255});
}

TEST_CASE("sample coverage and its inverse share out a pixel") {
  const TestContext context(4, 4, 4);
  useFlatColor();
  glEnable(GL_SAMPLE_COVERAGE);
  glSampleCoverage(0.25F, GL_FALSE);
  fillViewport({200, 0, 0, 255});
  glSampleCoverage(0.25F, GL_TRUE);
  fillViewport({0, 200, 0, 255});
  CHECK(readPixel(1, 1) == Rgba{50, 150, 0, 255});
}

}  // namespace rastrum::test
