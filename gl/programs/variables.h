// How OpenGL names and describes the variables of a program.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gl/core/api.h"
#include "glsl/program.h"

namespace rastrum::gl {

// GL_FLOAT_VEC3 and the like.
GLenum typeEnum(const glsl::Type& type);

inline int elementCount(const glsl::Variable& variable) { return std::max(variable.arraySize, 1); }

// An array is listed as `weights[0]`.
std::string listedName(const glsl::Variable& variable);

// With its final zero, or 0 for no text.
inline GLint storedLength(std::string_view text) { return text.empty() ? 0 : GLint(text.size() + 1); }

// A string that a call was given. Throws GL_INVALID_VALUE if it is null.
std::string_view givenText(const GLchar* text);

struct VariableElement {
  int variable = 0, element = 0;
};

template <class T>
std::optional<VariableElement> findElement(const std::vector<T>& variables, std::string_view name) {
  for (size_t i = 0; i < variables.size(); ++i)
    if (const auto element = variables[i].elementNamed(name)) return VariableElement{int(i), *element};
  return std::nullopt;
}

template <class T>
const T& activeAt(const std::vector<T>& active, GLuint index, std::string_view kind) {
  require(index < active.size(), GL_INVALID_VALUE, "there is no {} {}: the program has {}", kind, index,
          active.size());
  return active[index];
}

// The answer of glGetActiveAttrib and its like.
void describeVariable(const glsl::Variable& variable, std::string_view listedAs, GLsizei capacity,
                      GLsizei* length, GLint* size, GLenum* type, GLchar* name);

// As much of `text` as fits with a final zero. `length`, which may be null, does not count that.
void copyText(std::string_view text, GLsizei capacity, GLsizei* length, GLchar* out);

}  // namespace rastrum::gl
