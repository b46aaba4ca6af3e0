// Small programs in desktop GLSL.
#pragma once

#include "tests/glsl/support/kernel.h"
#include "tests/glsl/support/sources.h"

namespace rastrum::test {

// A source that does not start with #version is in 3.30.
inline glsl::Shader desktopShader(glsl::Stage stage, const std::string& source, int highestVersion = 330) {
  return {stage, source.starts_with("#version") ? source : "#version 330\n" + source, highestVersion};
}
inline glsl::Shader vertexShader(const std::string& source = kCoveringTriangle) {
  return desktopShader(glsl::Stage::Vertex, source);
}
inline glsl::Shader geometryShader(const std::string& source) {
  return desktopShader(glsl::Stage::Geometry, source);
}
inline glsl::Shader fragmentShader(const std::string& source) {
  return desktopShader(glsl::Stage::Fragment, source);
}

using Shaders = std::vector<glsl::Shader>;

// The log, or nothing if they link.
inline std::string desktopLinkLog(const Shaders& shaders, const glsl::LinkOptions& options = {}) {
  try {
    const glsl::Program program(shaders, options);
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

// What a fragment shader with `result = ivec4(expression)` gives at the pixel (5, 2) of 8 by 8.
inline glm::ivec4 desktopResult(const std::string& globals, const std::string& expression,
                                const glsl::Bindings& bindings = {}) {
  const glsl::Program program(
      vertexShader(),
      fragmentShader(globals + "\nout ivec4 result; void main() { result = ivec4(" + expression + "); }"));
  return drawGlsl(program, bindings, {8, 8})[2 * 8 + 5];
}

}  // namespace rastrum::test
