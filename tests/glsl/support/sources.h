// Compiling and linking small shaders, for the tests that run nothing.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "glsl/program.h"
#include "raster/error.h"

namespace rastrum::test {

inline std::string es300(const std::string& code) {
  return "#version 300 es\nprecision highp float;\n" + code;
}

inline glsl::Program linked(const std::string& vertex, const std::string& fragment,
                            const glsl::LinkOptions& options = {}) {
  return {glsl::Shader(glsl::Stage::Vertex, vertex), glsl::Shader(glsl::Stage::Fragment, fragment), options};
}

// The log, or nothing if they link.
inline std::string linkLog(const std::string& vertex, const std::string& fragment,
                           const glsl::LinkOptions& options = {}) {
  try {
    linked(vertex, fragment, options);
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

// The same for a fragment shader in GLSL ES 3.00, with a vertex shader that does nothing.
inline std::string fragmentLog(const std::string& globals, const std::string& body = "") {
  return linkLog(es300("void main() {}"),
                 es300("out vec4 color;\n" + globals + "\nvoid main() {" + body + "}"));
}

// `pattern` for each number from 1 to `last`, which is {0} in it. {1} is the number before.
inline std::string repeated(int last, std::string_view pattern) {
  std::string text;
  for (int i = 1; i <= last; ++i) text += fmt::format(fmt::runtime(pattern), i, i - 1);
  return text;
}

inline void checkSays(const std::string& log, const std::string& words) {
  CHECK_MESSAGE(log.find(words) != std::string::npos, "`", words, "` is not in `", log, "`");
}

}  // namespace rastrum::test
