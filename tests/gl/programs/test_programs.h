// Small programs for the tests of program objects.
#pragma once

#include <string>

#include "tests/gl/support/test_context.h"

namespace rastrum::test {

inline std::string inEs300(const std::string& source) {
  return "#version 300 es\nprecision highp float;\nprecision highp int;\n" + source;
}

constexpr const char* kPlainVertex = "in vec4 position; void main() { gl_Position = position; }";
constexpr const char* kPlainFragment = "out vec4 color; void main() { color = vec4(1); }";

inline GLint programParameter(GLuint program, GLenum name) {
  GLint value = -2;
  glGetProgramiv(program, name, &value);
  return value;
}

inline GLuint makeEs300(const std::string& vertex, const std::string& fragment = kPlainFragment) {
  return makeProgram(inEs300(vertex).c_str(), inEs300(fragment).c_str());
}

inline bool links(GLuint program) {
  glLinkProgram(program);
  return programParameter(program, GL_LINK_STATUS) == GL_TRUE;
}

// In use, with `color = expression`.
inline GLuint useColor(const std::string& declarations, const std::string& expression) {
  const std::string fragment = declarations + "\nout vec4 color; void main() { color = " + expression + "; }";
  return useProgram(inEs300(kPlainVertex).c_str(), inEs300(fragment).c_str());
}

inline Rgba drawnColor() {
  drawFullViewport();
  return readPixel(0, 0);
}

inline GLuint compileShader(GLenum type, const std::string& source) {
  const GLuint shader = glCreateShader(type);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  return shader;
}

inline GLint shaderParameter(GLuint shader, GLenum name) {
  GLint value = -2;
  glGetShaderiv(shader, name, &value);
  return value;
}

}  // namespace rastrum::test
