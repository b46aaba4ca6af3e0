// Setting and reading the values of loose uniforms (sections 2.12.6 and 6.1.12). A draw copies them, so a
// call here only writes bytes.
#include <bit>
#include <cstring>

#include "gl/programs/chapters.h"
#include "gl/programs/executable.h"
#include "gl/programs/variables.h"

namespace rastrum::gl {
namespace {

template <class T>
constexpr glsl::Scalar kScalarOf = std::is_same_v<T, GLfloat> ? glsl::Scalar::Float
                                   : std::is_same_v<T, GLint> ? glsl::Scalar::Int
                                                              : glsl::Scalar::Uint;

const UniformLocation& uniformAt(const Executable& executable, GLint location) {
  require(size_t(location) < executable.locations.size(), GL_INVALID_OPERATION,
          "the program has no uniform at location {}", location);
  return executable.locations[location];
}

bool accepts(const glsl::Type& uniform, const glsl::Type& given) {
  if (uniform.sampler) return given.scalar == glsl::Scalar::Int && given.rows == 1;
  return uniform.columns == given.columns && uniform.rows == given.rows &&
         (uniform.scalar == given.scalar || uniform.scalar == glsl::Scalar::Bool);
}

void setSamplers(const Context& context, Executable& executable, int first, std::span<const GLint> units) {
  for (const GLint unit : units)
    require(unit >= 0 && unit < textureUnitCount(context), GL_INVALID_VALUE,
            "there is no texture unit {}: the last is {}", unit, textureUnitCount(context) - 1);
  const auto place = executable.samplerUnits.begin() + first;
  if (std::equal(units.begin(), units.end(), place)) return;
  std::ranges::copy(units, place);
  executable.contestedUnit = findContestedUnit(executable);
}

template <class T>
void setUniform(Context& context, const glsl::Type& given, GLint location, GLsizei count, bool byRows,
                const T* values) {
  require(count >= 0, GL_INVALID_VALUE, "the count, {}, is negative", count);
  Executable* const executable = context.programs.executable.get();
  require(executable != nullptr, GL_INVALID_OPERATION, "no program is in use");
  if (location == -1) return;
  const UniformLocation& uniform = uniformAt(*executable, location);
  if (!uniform.isActive) return;
  if (!accepts(uniform.type, given)) [[unlikely]]
    throw CallError(GL_INVALID_OPERATION, "the uniform at location {} is a {}", location,
                    enumName(typeEnum(uniform.type)));
  require(count <= 1 || uniform.elementsLeft > 0, GL_INVALID_OPERATION,
          "the uniform at location {} is no array", location);
  if (count == 0) return;
  require(values != nullptr, GL_INVALID_VALUE, "the values are null");
  executable->locations[location].wasSet = true;

  const int rows = given.rows, columns = given.columns;
  const size_t scalars = size_t(std::min(count, std::max(uniform.elementsLeft, 1))) * rows * columns;
  if constexpr (std::is_same_v<T, GLint>)
    if (uniform.type.sampler) return setSamplers(context, *executable, uniform.offset, {values, scalars});

  std::byte* const bytes = &executable->uniforms[uniform.offset];
  const auto store = [&](size_t i, auto scalar) {
    std::memcpy(bytes + i * sizeof scalar, &scalar, sizeof scalar);
  };
  if (uniform.type.scalar == glsl::Scalar::Bool) {
    for (size_t i = 0; i < scalars; ++i) store(i, GLint(values[i] != 0));
  } else if (byRows) {
    for (size_t first = 0; first < scalars; first += rows * columns)
      for (int i = 0; i < rows * columns; ++i)
        store(first + i, values[first + i % rows * columns + i / rows]);
  } else {
    std::memcpy(bytes, values, scalars * sizeof(T));
  }
}

// glUniform3f and its like.
template <class T, class... Rest>
void UniformScalars(Context& context, GLint location, T first, Rest... rest) {
  const T values[] = {first, rest...};
  setUniform(context, {kScalarOf<T>, 1, std::size(values)}, location, 1, false, values);
}

// glUniform3fv.
template <class T, int kRows>
void UniformVectors(Context& context, GLint location, GLsizei count, const T* values) {
  setUniform(context, {kScalarOf<T>, 1, kRows}, location, count, false, values);
}

// glUniformMatrix3x2fv.
template <int kColumns, int kRows>
void UniformMatrices(Context& context, GLint location, GLsizei count, GLboolean byRows,
                     const GLfloat* values) {
  setUniform(context, {glsl::Scalar::Float, kColumns, kRows}, location, count, byRows != GL_FALSE, values);
}

StateValue uniformValue(const Executable& executable, GLint location) {
  const UniformLocation& uniform = uniformAt(executable, location);
  require(uniform.isActive, GL_INVALID_OPERATION, "the uniform at location {} is not active", location);
  if (uniform.type.sampler) return executable.samplerUnits[uniform.offset];
  std::vector<double> values(size_t(uniform.type.columns * uniform.type.rows));
  for (size_t i = 0; i < values.size(); ++i) {
    GLuint bits = 0;
    std::memcpy(&bits, &executable.uniforms[uniform.offset + i * sizeof bits], sizeof bits);
    switch (uniform.type.scalar) {
      case glsl::Scalar::Float: values[i] = std::bit_cast<GLfloat>(bits); break;
      case glsl::Scalar::Int: values[i] = GLint(bits); break;
      default: values[i] = bits;
    }
  }
  return values;
}

template <class T>
void GetUniform(Context& context, GLuint program, GLint location, T* out) {
  uniformValue(programNamed(context, program)->linked(), location).writeTo(out);
}

template <CallName kName, auto kFunction>
EntryPoint uniformCall() {
  return {kName.text, reinterpret_cast<void (*)()>(&Call<kName, kFunction>::enter)};
}

const EntryPoint kUniformValueCalls[] = {
    uniformCall<"glUniform1f", &UniformScalars<GLfloat>>(),
    uniformCall<"glUniform2f", &UniformScalars<GLfloat, GLfloat>>(),
    uniformCall<"glUniform3f", &UniformScalars<GLfloat, GLfloat, GLfloat>>(),
    uniformCall<"glUniform4f", &UniformScalars<GLfloat, GLfloat, GLfloat, GLfloat>>(),
    uniformCall<"glUniform1fv", &UniformVectors<GLfloat, 1>>(),
    uniformCall<"glUniform2fv", &UniformVectors<GLfloat, 2>>(),
    uniformCall<"glUniform3fv", &UniformVectors<GLfloat, 3>>(),
    uniformCall<"glUniform4fv", &UniformVectors<GLfloat, 4>>(),
    uniformCall<"glGetUniformfv", &GetUniform<GLfloat>>(),
    uniformCall<"glUniform1i", &UniformScalars<GLint>>(),
    uniformCall<"glUniform2i", &UniformScalars<GLint, GLint>>(),
    uniformCall<"glUniform3i", &UniformScalars<GLint, GLint, GLint>>(),
    uniformCall<"glUniform4i", &UniformScalars<GLint, GLint, GLint, GLint>>(),
    uniformCall<"glUniform1iv", &UniformVectors<GLint, 1>>(),
    uniformCall<"glUniform2iv", &UniformVectors<GLint, 2>>(),
    uniformCall<"glUniform3iv", &UniformVectors<GLint, 3>>(),
    uniformCall<"glUniform4iv", &UniformVectors<GLint, 4>>(),
    uniformCall<"glGetUniformiv", &GetUniform<GLint>>(),
    uniformCall<"glUniform1ui", &UniformScalars<GLuint>>(),
    uniformCall<"glUniform2ui", &UniformScalars<GLuint, GLuint>>(),
    uniformCall<"glUniform3ui", &UniformScalars<GLuint, GLuint, GLuint>>(),
    uniformCall<"glUniform4ui", &UniformScalars<GLuint, GLuint, GLuint, GLuint>>(),
    uniformCall<"glUniform1uiv", &UniformVectors<GLuint, 1>>(),
    uniformCall<"glUniform2uiv", &UniformVectors<GLuint, 2>>(),
    uniformCall<"glUniform3uiv", &UniformVectors<GLuint, 3>>(),
    uniformCall<"glUniform4uiv", &UniformVectors<GLuint, 4>>(),
    uniformCall<"glGetUniformuiv", &GetUniform<GLuint>>(),
    uniformCall<"glUniformMatrix2fv", &UniformMatrices<2, 2>>(),
    uniformCall<"glUniformMatrix2x3fv", &UniformMatrices<2, 3>>(),
    uniformCall<"glUniformMatrix2x4fv", &UniformMatrices<2, 4>>(),
    uniformCall<"glUniformMatrix3x2fv", &UniformMatrices<3, 2>>(),
    uniformCall<"glUniformMatrix3fv", &UniformMatrices<3, 3>>(),
    uniformCall<"glUniformMatrix3x4fv", &UniformMatrices<3, 4>>(),
    uniformCall<"glUniformMatrix4x2fv", &UniformMatrices<4, 2>>(),
    uniformCall<"glUniformMatrix4x3fv", &UniformMatrices<4, 3>>(),
    uniformCall<"glUniformMatrix4fv", &UniformMatrices<4, 4>>()};

}  // namespace

const Chapter kUniformValues{kUniformValueCalls};

}  // namespace rastrum::gl
