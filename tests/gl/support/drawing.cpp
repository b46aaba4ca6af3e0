#include "tests/gl/support/drawing.h"

namespace rastrum::test {

void useFlatColor() {
  useProgram(R"(#version 300 es
    in vec4 position; layout(location = 1) in vec4 given; flat out vec4 passed;
    void main() { gl_Position = position; gl_PointSize = 1.0; passed = given; })",
             R"(#version 300 es
    flat in highp vec4 passed; out highp vec4 color;
    void main() { color = passed; })");
}

void fillViewport(const Rgba& color, float depth) {
  const auto [red, green, blue, alpha] = color;
  const float z = 2 * depth - 1, corners[] = {-1, -1, z, 3, -1, z, -1, 3, z};
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, corners);
  glEnableVertexAttribArray(0);
  glVertexAttrib4f(1, float(red) / 255, float(green) / 255, float(blue) / 255, float(alpha) / 255);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDisableVertexAttribArray(0);
}

GLuint useCapturing(const char* vertexSource, const std::vector<const char*>& varyings, GLenum mode) {
  const GLuint program = makeProgram(vertexSource, "#version 300 es\nvoid main() {}");
  glTransformFeedbackVaryings(program, GLsizei(varyings.size()), varyings.data(), mode);
  glLinkProgram(program);
  glUseProgram(program);
  REQUIRE(glGetError() == GL_NO_ERROR);
  return program;
}

GLuint makeBufferOfBytes(GLenum target, std::span<const std::byte> bytes) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, GLsizeiptr(bytes.size()), bytes.data(), GL_DYNAMIC_DRAW);
  return buffer;
}

}  // namespace rastrum::test
