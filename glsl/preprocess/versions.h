// The languages that a shader can name in #version, and their extensions.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace rastrum::glsl {

// No number serves both OpenGL ES and desktop OpenGL.
constexpr bool isEs(int version) { return version == 100 || version == 300; }

// For the words after #version, or 0 if they name no language that `highest` admits: see Shader.
int versionNamed(std::string_view words, int highest);
std::string listOfVersions(int highest);

// glslang does not know the first, and gives gl_FragData all its elements without it.
std::span<const std::string_view> extensionsOf(int version);
// Those that glslang needs to be told of before it takes what the language itself has.
std::span<const std::string_view> alwaysEnabledIn(int version);

}  // namespace rastrum::glsl
