#include "tests/gl/support/drawing.h"

namespace rastrum::test {
namespace {

constexpr GLenum kCaptureTarget = GL_TRANSFORM_FEEDBACK_BUFFER;
constexpr const char* kNumberingShader = R"(#version 300 es
  out float vertex; out vec2 instance;
  void main() { vertex = float(gl_VertexID); instance = vec2(gl_InstanceID, 9); gl_PointSize = 4.0; })";

GLuint bindCaptureBuffer(GLuint index, size_t floats) {
  const GLuint buffer = makeBuffer(kCaptureTarget, std::vector(floats, -1.0F));
  glBindBufferBase(kCaptureTarget, index, buffer);
  return buffer;
}

}  // namespace

TEST_CASE("interleaved varyings fill their range in order, whole primitives only") {
  const TestContext context;
  useCapturing(kNumberingShader, {"instance", "vertex"});
  glBindBufferRange(kCaptureTarget, 0, bindCaptureBuffer(0, 15), 8, 48);
  glBeginTransformFeedback(GL_LINES);
  glDrawArraysInstanced(GL_LINES, 5, 3, 2);
  glEndTransformFeedback();
  CHECK(readBuffer<float>(kCaptureTarget) ==
        std::vector<float>{-1, -1, 0, 9, 5, 0, 9, 6, 1, 9, 5, 1, 9, 6, -1});
}

TEST_CASE("separate varyings go to a buffer each") {
  const TestContext context;
  useCapturing(kNumberingShader, {"gl_PointSize", "vertex"}, GL_SEPARATE_ATTRIBS);
  const GLuint sizes = bindCaptureBuffer(0, 2);
  bindCaptureBuffer(1, 3);
  glBeginTransformFeedback(GL_POINTS);
  glDrawArrays(GL_POINTS, 1, 2);
  glEndTransformFeedback();
  CHECK(readBuffer<float>(kCaptureTarget) == std::vector<float>{1, 2, -1});
  glBindBuffer(kCaptureTarget, sizes);
  CHECK(readBuffer<float>(kCaptureTarget) == std::vector<float>{4, 4});
}

TEST_CASE("draws are captured and counted, except while paused or when they do not fit") {
  const TestContext context;
  useCapturing(kNumberingShader, {"vertex"});
  bindCaptureBuffer(0, 4);
  GLuint query = 0, written = 0;
  glGenQueries(1, &query);
  glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query);
  glBeginTransformFeedback(GL_POINTS);
  glDrawArrays(GL_POINTS, 10, 2);
  glPauseTransformFeedback();
  glDrawArrays(GL_POINTS, 20, 1);
  glResumeTransformFeedback();
  glDrawArrays(GL_POINTS, 30, 3);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glDrawArrays(GL_POINTS, 40, 1);
  glEndTransformFeedback();
  glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
  glGetQueryObjectuiv(query, GL_QUERY_RESULT, &written);
  CHECK(written == 3);
  CHECK(readBuffer<float>(kCaptureTarget) == std::vector<float>{10, 11, 40, -1});
}

TEST_CASE("capturing into a buffer does not change a draw that read it before") {
  const TestContext context(1, 1);
  useFlatColor();
  const GLuint buffer = makeBuffer(GL_ARRAY_BUFFER, std::vector<float>{1, 0, 1});
  glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(1);
  glDrawArrays(GL_POINTS, 0, 1);

  useCapturing(kNumberingShader, {"vertex"});
  glBindBufferBase(kCaptureTarget, 0, buffer);
  glEnable(GL_RASTERIZER_DISCARD);
  glBeginTransformFeedback(GL_POINTS);
  glDrawArrays(GL_POINTS, 0, 3);
  glEndTransformFeedback();
  CHECK(readPixel(0, 0) == Rgba{255, 0, 255, 255});
  CHECK(readBuffer<float>(kCaptureTarget) == std::vector<float>{0, 1, 2});
}

}  // namespace rastrum::test
