// The values that stand in for attribute arrays that are disabled (section 2.8).
#include <limits>

#include "gl/vertices/chapters.h"

namespace rastrum::gl {
namespace {

template <int kCount, class Number>
void setCurrentFrom(Context& context, GLuint index, const Number* values) {
  CurrentValue& current = context.vertices.current[checkedAttribute(index)] = {};
  for (int i = 0; i < kCount; ++i) current.value[i] = values[i];
}

template <class... Numbers>
void setCurrent(Context& context, GLuint index, Numbers... values) {
  setCurrentFrom<sizeof...(Numbers)>(context, index, std::array{values...}.data());
}

template <class Integer>
void setNormalizedFrom(Context& context, GLuint index, const Integer* values) {
  const auto unit = [&](int i) {
    return std::max(double(values[i]) / std::numeric_limits<Integer>::max(), -1.0);
  };
  setCurrent(context, index, unit(0), unit(1), unit(2), unit(3));
}

void setNormalizedBytes(Context& context, GLuint index, GLubyte x, GLubyte y, GLubyte z, GLubyte w) {
  setNormalizedFrom(context, index, std::array{x, y, z, w}.data());
}

template <int kCount>
void setPackedFrom(Context& context, GLuint index, GLenum type, GLboolean normalized, const GLuint* word) {
  using enum ComponentType;
  if (type != GL_INT_2_10_10_10_REV && type != GL_UNSIGNED_INT_2_10_10_10_REV)
    refuseEnum("packed type", type);
  const bool isSigned = type == GL_INT_2_10_10_10_REV;
  const ComponentType packed =
      normalized != GL_FALSE ? (isSigned ? PackedSnorm : PackedUnorm) : (isSigned ? PackedSint : PackedUint);
  const glm::vec4 value = Attribute(std::span(word, 1), {.components = 4, .type = packed})[0];
  setCurrentFrom<kCount>(context, index, std::array{value.x, value.y, value.z, value.w}.data());
}

template <int kCount>
void setPacked(Context& context, GLuint index, GLenum type, GLboolean normalized, GLuint word) {
  setPackedFrom<kCount>(context, index, type, normalized, &word);
}

template <CallName kName, auto kFunction, bool kIsDesktopOnly>
EntryPoint attributeCall() {
  return {kName.text, reinterpret_cast<void (*)()>(&Call<kName, kFunction, 0, kIsDesktopOnly>::enter)};
}

#define RASTRUM_FORM(suffix, ...) attributeCall<"glVertexAttrib" #suffix, &__VA_ARGS__, false>()
#define RASTRUM_DESKTOP_FORM(suffix, ...) attributeCall<"glVertexAttrib" #suffix, &__VA_ARGS__, true>()
const EntryPoint kCurrentAttributeCalls[] = {
    RASTRUM_FORM(1f, setCurrent<GLfloat>),
    RASTRUM_FORM(1fv, setCurrentFrom<1, GLfloat>),
    RASTRUM_FORM(2f, setCurrent<GLfloat, GLfloat>),
    RASTRUM_FORM(2fv, setCurrentFrom<2, GLfloat>),
    RASTRUM_FORM(3f, setCurrent<GLfloat, GLfloat, GLfloat>),
    RASTRUM_FORM(3fv, setCurrentFrom<3, GLfloat>),
    RASTRUM_FORM(4f, setCurrent<GLfloat, GLfloat, GLfloat, GLfloat>),
    RASTRUM_FORM(4fv, setCurrentFrom<4, GLfloat>),
    RASTRUM_FORM(I4i, setCurrent<GLint, GLint, GLint, GLint>),
    RASTRUM_FORM(I4iv, setCurrentFrom<4, GLint>),
    RASTRUM_FORM(I4ui, setCurrent<GLuint, GLuint, GLuint, GLuint>),
    RASTRUM_FORM(I4uiv, setCurrentFrom<4, GLuint>),
    RASTRUM_DESKTOP_FORM(1d, setCurrent<GLdouble>),
    RASTRUM_DESKTOP_FORM(1dv, setCurrentFrom<1, GLdouble>),
    RASTRUM_DESKTOP_FORM(2d, setCurrent<GLdouble, GLdouble>),
    RASTRUM_DESKTOP_FORM(2dv, setCurrentFrom<2, GLdouble>),
    RASTRUM_DESKTOP_FORM(3d, setCurrent<GLdouble, GLdouble, GLdouble>),
    RASTRUM_DESKTOP_FORM(3dv, setCurrentFrom<3, GLdouble>),
    RASTRUM_DESKTOP_FORM(4d, setCurrent<GLdouble, GLdouble, GLdouble, GLdouble>),
    RASTRUM_DESKTOP_FORM(4dv, setCurrentFrom<4, GLdouble>),
    RASTRUM_DESKTOP_FORM(1s, setCurrent<GLshort>),
    RASTRUM_DESKTOP_FORM(1sv, setCurrentFrom<1, GLshort>),
    RASTRUM_DESKTOP_FORM(2s, setCurrent<GLshort, GLshort>),
    RASTRUM_DESKTOP_FORM(2sv, setCurrentFrom<2, GLshort>),
    RASTRUM_DESKTOP_FORM(3s, setCurrent<GLshort, GLshort, GLshort>),
    RASTRUM_DESKTOP_FORM(3sv, setCurrentFrom<3, GLshort>),
    RASTRUM_DESKTOP_FORM(4s, setCurrent<GLshort, GLshort, GLshort, GLshort>),
    RASTRUM_DESKTOP_FORM(4sv, setCurrentFrom<4, GLshort>),
    RASTRUM_DESKTOP_FORM(I1i, setCurrent<GLint>),
    RASTRUM_DESKTOP_FORM(I1iv, setCurrentFrom<1, GLint>),
    RASTRUM_DESKTOP_FORM(I2i, setCurrent<GLint, GLint>),
    RASTRUM_DESKTOP_FORM(I2iv, setCurrentFrom<2, GLint>),
    RASTRUM_DESKTOP_FORM(I3i, setCurrent<GLint, GLint, GLint>),
    RASTRUM_DESKTOP_FORM(I3iv, setCurrentFrom<3, GLint>),
    RASTRUM_DESKTOP_FORM(I1ui, setCurrent<GLuint>),
    RASTRUM_DESKTOP_FORM(I1uiv, setCurrentFrom<1, GLuint>),
    RASTRUM_DESKTOP_FORM(I2ui, setCurrent<GLuint, GLuint>),
    RASTRUM_DESKTOP_FORM(I2uiv, setCurrentFrom<2, GLuint>),
    RASTRUM_DESKTOP_FORM(I3ui, setCurrent<GLuint, GLuint, GLuint>),
    RASTRUM_DESKTOP_FORM(I3uiv, setCurrentFrom<3, GLuint>),
    RASTRUM_DESKTOP_FORM(4bv, setCurrentFrom<4, GLbyte>),
    RASTRUM_DESKTOP_FORM(4iv, setCurrentFrom<4, GLint>),
    RASTRUM_DESKTOP_FORM(4ubv, setCurrentFrom<4, GLubyte>),
    RASTRUM_DESKTOP_FORM(4usv, setCurrentFrom<4, GLushort>),
    RASTRUM_DESKTOP_FORM(4uiv, setCurrentFrom<4, GLuint>),
    RASTRUM_DESKTOP_FORM(I4bv, setCurrentFrom<4, GLbyte>),
    RASTRUM_DESKTOP_FORM(I4sv, setCurrentFrom<4, GLshort>),
    RASTRUM_DESKTOP_FORM(I4ubv, setCurrentFrom<4, GLubyte>),
    RASTRUM_DESKTOP_FORM(I4usv, setCurrentFrom<4, GLushort>),
    RASTRUM_DESKTOP_FORM(4Nbv, setNormalizedFrom<GLbyte>),
    RASTRUM_DESKTOP_FORM(4Nsv, setNormalizedFrom<GLshort>),
    RASTRUM_DESKTOP_FORM(4Niv, setNormalizedFrom<GLint>),
    RASTRUM_DESKTOP_FORM(4Nubv, setNormalizedFrom<GLubyte>),
    RASTRUM_DESKTOP_FORM(4Nusv, setNormalizedFrom<GLushort>),
    RASTRUM_DESKTOP_FORM(4Nuiv, setNormalizedFrom<GLuint>),
    RASTRUM_DESKTOP_FORM(4Nub, setNormalizedBytes),
    RASTRUM_DESKTOP_FORM(P1ui, setPacked<1>),
    RASTRUM_DESKTOP_FORM(P1uiv, setPackedFrom<1>),
    RASTRUM_DESKTOP_FORM(P2ui, setPacked<2>),
    RASTRUM_DESKTOP_FORM(P2uiv, setPackedFrom<2>),
    RASTRUM_DESKTOP_FORM(P3ui, setPacked<3>),
    RASTRUM_DESKTOP_FORM(P3uiv, setPackedFrom<3>),
    RASTRUM_DESKTOP_FORM(P4ui, setPacked<4>),
    RASTRUM_DESKTOP_FORM(P4uiv, setPackedFrom<4>),
};
#undef RASTRUM_FORM
#undef RASTRUM_DESKTOP_FORM

}  // namespace

const Chapter kCurrentAttributes{kCurrentAttributeCalls};

}  // namespace rastrum::gl
