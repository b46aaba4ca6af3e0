#include "gl/programs/variables.h"

namespace rastrum::gl {
namespace {

GLenum samplerEnum(const glsl::Type& type) {
  struct Row {
    TextureType texture;
    GLenum byScalar[3], shadow;
    glsl::SamplerForm form = glsl::SamplerForm::Plain;
  };
  using enum glsl::SamplerForm;
  static constexpr Row kRows[] = {
      {TextureType::TwoD,
       {GL_SAMPLER_2D, GL_INT_SAMPLER_2D, GL_UNSIGNED_INT_SAMPLER_2D},
       GL_SAMPLER_2D_SHADOW},
      {TextureType::ThreeD, {GL_SAMPLER_3D, GL_INT_SAMPLER_3D, GL_UNSIGNED_INT_SAMPLER_3D}, GL_NONE},
      {TextureType::Cube,
       {GL_SAMPLER_CUBE, GL_INT_SAMPLER_CUBE, GL_UNSIGNED_INT_SAMPLER_CUBE},
       GL_SAMPLER_CUBE_SHADOW},
      {TextureType::Array,
       {GL_SAMPLER_2D_ARRAY, GL_INT_SAMPLER_2D_ARRAY, GL_UNSIGNED_INT_SAMPLER_2D_ARRAY},
       GL_SAMPLER_2D_ARRAY_SHADOW},
      {TextureType::TwoD,
       {GL_SAMPLER_1D, GL_INT_SAMPLER_1D, GL_UNSIGNED_INT_SAMPLER_1D},
       GL_SAMPLER_1D_SHADOW,
       OneD},
      {TextureType::Array,
       {GL_SAMPLER_1D_ARRAY, GL_INT_SAMPLER_1D_ARRAY, GL_UNSIGNED_INT_SAMPLER_1D_ARRAY},
       GL_SAMPLER_1D_ARRAY_SHADOW,
       OneD},
      {TextureType::TwoD,
       {GL_SAMPLER_2D_RECT, GL_INT_SAMPLER_2D_RECT, GL_UNSIGNED_INT_SAMPLER_2D_RECT},
       GL_SAMPLER_2D_RECT_SHADOW,
       Rectangle},
      {TextureType::TwoD,
       {GL_SAMPLER_BUFFER, GL_INT_SAMPLER_BUFFER, GL_UNSIGNED_INT_SAMPLER_BUFFER},
       GL_NONE,
       Buffer},
      {TextureType::Multisample,
       {GL_SAMPLER_2D_MULTISAMPLE, GL_INT_SAMPLER_2D_MULTISAMPLE, GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE},
       GL_NONE},
      {TextureType::Multisample,
       {GL_SAMPLER_2D_MULTISAMPLE_ARRAY, GL_INT_SAMPLER_2D_MULTISAMPLE_ARRAY,
        GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY},
       GL_NONE,
       MultisampleArray}};
  const Row& row = *std::ranges::find_if(
      kRows, [&](const Row& each) { return each.texture == type.sampler && each.form == type.form; });
  return type.isShadow ? row.shadow : row.byScalar[int(type.scalar)];
}

}  // namespace

GLenum typeEnum(const glsl::Type& type) {
  static constexpr GLenum kVectors[4][4] = {
      {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4},
      {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4},
      {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4},
      {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4}};
  static constexpr GLenum kMatrices[3][3] = {{GL_FLOAT_MAT2, GL_FLOAT_MAT2x3, GL_FLOAT_MAT2x4},
                                             {GL_FLOAT_MAT3x2, GL_FLOAT_MAT3, GL_FLOAT_MAT3x4},
                                             {GL_FLOAT_MAT4x2, GL_FLOAT_MAT4x3, GL_FLOAT_MAT4}};
  if (type.sampler) return samplerEnum(type);
  return type.columns > 1 ? kMatrices[type.columns - 2][type.rows - 2]
                          : kVectors[int(type.scalar)][type.rows - 1];
}

std::string listedName(const glsl::Variable& variable) {
  return variable.arraySize > 0 ? variable.name + "[0]" : variable.name;
}

std::string_view givenText(const GLchar* text) {
  require(text != nullptr, GL_INVALID_VALUE, "a string is null");
  return text;
}

void describeVariable(const glsl::Variable& variable, std::string_view listedAs, GLsizei capacity,
                      GLsizei* length, GLint* size, GLenum* type, GLchar* name) {
  copyText(listedAs, capacity, length, name);
  if (size != nullptr) *size = elementCount(variable);
  if (type != nullptr) *type = typeEnum(variable.type);
}

void copyText(std::string_view text, GLsizei capacity, GLsizei* length, GLchar* out) {
  require(capacity >= 0, GL_INVALID_VALUE, "the size of the buffer, {}, is negative", capacity);
  size_t copied = 0;
  if (capacity > 0 && out != nullptr) {
    copied = text.copy(out, capacity - 1);
    out[copied] = 0;
  }
  if (length != nullptr) *length = GLsizei(copied);
}

}  // namespace rastrum::gl
