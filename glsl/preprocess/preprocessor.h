// GLSL's preprocessor (GLSL ES 3.00, section 3.5). glslang has one too, but it sets no bound on what macros
// expand to, and it defines every extension that glslang knows.
#pragma once

#include <optional>
#include <string>

namespace rastrum::glsl {

// Returns text whose only directives are #version, #extension and #line, or nothing if the source has a
// fault. That and any warnings are added to `log`.
std::optional<std::string> preprocess(std::string source, int highestVersion, std::string& log);

}  // namespace rastrum::glsl
