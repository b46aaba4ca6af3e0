// The parameters of textures and of sampler objects (sections 3.8.2, 3.8.7, 6.1.3 and 6.1.5).
#include <cmath>

#include "gl/images/chapters.h"

namespace rastrum::gl {
namespace {

// A double holds the value of either type exactly.
GLint wholeValue(double value) {
  GLint whole = 0;
  StateValue(value).writeTo(&whole);
  return whole;
}

GLenum oneOf(double value, std::string_view what, std::initializer_list<GLenum> allowed) {
  const auto given = GLenum(wholeValue(value));
  if (std::ranges::count(allowed, given) == 0) refuseEnum(what, given);
  return given;
}

GLenum checkedWrap(double value) {
  return oneOf(value, "wrap mode", {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT});
}

int checkedLevelLimit(double value) {
  require(wholeValue(value) >= 0, GL_INVALID_VALUE, "the level, {}, is negative", value);
  return wholeValue(value);
}

void setParameter(SamplerParameters& to, GLenum name, double value) {
  switch (name) {
    case GL_TEXTURE_MIN_FILTER:
      to.minFilter = oneOf(value, "minifying filter",
                           {GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST,
                            GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR});
      break;
    case GL_TEXTURE_MAG_FILTER: to.magFilter = oneOf(value, "magnifying filter", {GL_NEAREST, GL_LINEAR}); break;
    case GL_TEXTURE_WRAP_S: to.wrap[0] = checkedWrap(value); break;
    case GL_TEXTURE_WRAP_T: to.wrap[1] = checkedWrap(value); break;
    case GL_TEXTURE_WRAP_R: to.wrap[2] = checkedWrap(value); break;
    case GL_TEXTURE_COMPARE_MODE:
      to.compareMode = oneOf(value, "comparison mode", {GL_NONE, GL_COMPARE_REF_TO_TEXTURE});
      break;
    case GL_TEXTURE_COMPARE_FUNC:
      to.compareFunction = oneOf(value, "comparison",
                                 {GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS});
      break;
    case GL_TEXTURE_MIN_LOD: to.minLod = float(value); break;
    case GL_TEXTURE_MAX_LOD: to.maxLod = float(value); break;
    case GL_TEXTURE_MAX_ANISOTROPY_EXT:
      require(value >= 1, GL_INVALID_VALUE, "the anisotropy, {}, is less than 1", value);
      to.maxAnisotropy = std::min(float(value), kMaxAnisotropy);
      break;
    default: refuseEnum("parameter that can be set", name);
  }
}

double getParameter(const SamplerParameters& from, GLenum name) {
  switch (name) {
    case GL_TEXTURE_MIN_FILTER: return from.minFilter;
    case GL_TEXTURE_MAG_FILTER: return from.magFilter;
    case GL_TEXTURE_WRAP_S: return from.wrap[0];
    case GL_TEXTURE_WRAP_T: return from.wrap[1];
    case GL_TEXTURE_WRAP_R: return from.wrap[2];
    case GL_TEXTURE_COMPARE_MODE: return from.compareMode;
    case GL_TEXTURE_COMPARE_FUNC: return from.compareFunction;
    case GL_TEXTURE_MIN_LOD: return from.minLod;
    case GL_TEXTURE_MAX_LOD: return from.maxLod;
    case GL_TEXTURE_MAX_ANISOTROPY_EXT: return from.maxAnisotropy;
    default: refuseEnum("parameter", name);
  }
}

bool isSwizzle(GLenum name) { return name >= GL_TEXTURE_SWIZZLE_R && name <= GL_TEXTURE_SWIZZLE_A; }

void setParameter(TextureObject& texture, GLenum name, double value) {
  if (isSwizzle(name))
    texture.swizzle[name - GL_TEXTURE_SWIZZLE_R] =
        oneOf(value, "swizzle", {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE});
  else if (name == GL_TEXTURE_BASE_LEVEL)
    texture.baseLevel = checkedLevelLimit(value);
  else if (name == GL_TEXTURE_MAX_LEVEL)
    texture.maxLevel = checkedLevelLimit(value);
  else
    setParameter(texture.parameters, name, value);
}

double getParameter(const TextureObject& texture, GLenum name) {
  if (isSwizzle(name)) return texture.swizzle[name - GL_TEXTURE_SWIZZLE_R];
  switch (name) {
    case GL_TEXTURE_BASE_LEVEL: return texture.baseLevel;
    case GL_TEXTURE_MAX_LEVEL: return texture.maxLevel;
    case GL_TEXTURE_IMMUTABLE_FORMAT: return texture.immutableLevels > 0 ? GL_TRUE : GL_FALSE;
    case GL_TEXTURE_IMMUTABLE_LEVELS: return texture.immutableLevels;
    default: return getParameter(texture.parameters, name);
  }
}

TextureObject& textureAt(Context& context, GLenum target) { return context.textures.bound(textureTypeOf(target)); }

SamplerParameters& samplerNamed(Context& context, GLuint name) {
  SamplerObject* const sampler = context.shared->samplers.find(name).get();
  require(sampler != nullptr, GL_INVALID_OPERATION, "there is no sampler {}", name);
  return sampler->parameters;
}

// kFind is one of those two.
template <auto kFind, class T>
void setValue(Context& context, GLuint owner, GLenum name, T value) {
  setParameter(kFind(context, owner), name, value);
}

template <auto kFind, class T>
void setVector(Context& context, GLuint owner, GLenum name, const T* values) {
  setParameter(kFind(context, owner), name, values != nullptr ? *values : 0);
}

template <auto kFind, class T>
void getVector(Context& context, GLuint owner, GLenum name, T* out) {
  StateValue(getParameter(kFind(context, owner), name)).writeTo(out);
}

constexpr auto& TexParameteri = setValue<textureAt, GLint>;
constexpr auto& TexParameterf = setValue<textureAt, GLfloat>;
constexpr auto& TexParameteriv = setVector<textureAt, GLint>;
constexpr auto& TexParameterfv = setVector<textureAt, GLfloat>;
constexpr auto& GetTexParameteriv = getVector<textureAt, GLint>;
constexpr auto& GetTexParameterfv = getVector<textureAt, GLfloat>;
constexpr auto& SamplerParameteri = setValue<samplerNamed, GLint>;
constexpr auto& SamplerParameterf = setValue<samplerNamed, GLfloat>;
constexpr auto& SamplerParameteriv = setVector<samplerNamed, GLint>;
constexpr auto& SamplerParameterfv = setVector<samplerNamed, GLfloat>;
constexpr auto& GetSamplerParameteriv = getVector<samplerNamed, GLint>;
constexpr auto& GetSamplerParameterfv = getVector<samplerNamed, GLfloat>;

const EntryPoint kParameterCalls[] = {
    RASTRUM_CALL(TexParameteri),      RASTRUM_CALL(TexParameterf),         RASTRUM_CALL(TexParameteriv),
    RASTRUM_CALL(TexParameterfv),     RASTRUM_CALL(GetTexParameteriv),     RASTRUM_CALL(GetTexParameterfv),
    RASTRUM_CALL(SamplerParameteri),  RASTRUM_CALL(SamplerParameterf),     RASTRUM_CALL(SamplerParameteriv),
    RASTRUM_CALL(SamplerParameterfv), RASTRUM_CALL(GetSamplerParameteriv), RASTRUM_CALL(GetSamplerParameterfv)};

}  // namespace

const Chapter kTextureParameters{kParameterCalls};

}  // namespace rastrum::gl
