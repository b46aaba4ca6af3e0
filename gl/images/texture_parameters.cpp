// The parameters of textures and of sampler objects (sections 3.8.2, 3.8.7, 6.1.3 and 6.1.5).
#include <cmath>
#include <cstring>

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

GLenum checkedWrap(const Context& context, double value) {
  if (value == GL_CLAMP && context.api == Api::Compatibility) return GL_CLAMP;
  if ((value == GL_CLAMP_TO_BORDER || value == GL_MIRROR_CLAMP_TO_EDGE) && context.isDesktop())
    return GLenum(value);
  return oneOf(value, "wrap mode", {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT});
}

GLenum checkedSwizzle(double value) {
  return oneOf(value, "swizzle", {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE});
}

int checkedLevelLimit(double value) {
  require(wholeValue(value) >= 0, GL_INVALID_VALUE, "the level, {}, is negative", value);
  return wholeValue(value);
}

void setParameter(const Context& context, SamplerParameters& to, GLenum name, double value) {
  switch (name) {
    case GL_TEXTURE_MIN_FILTER:
      to.minFilter = oneOf(value, "minifying filter",
                           {GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST,
                            GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR});
      break;
    case GL_TEXTURE_MAG_FILTER:
      to.magFilter = oneOf(value, "magnifying filter", {GL_NEAREST, GL_LINEAR});
      break;
    case GL_TEXTURE_WRAP_S: to.wrap[0] = checkedWrap(context, value); break;
    case GL_TEXTURE_WRAP_T: to.wrap[1] = checkedWrap(context, value); break;
    case GL_TEXTURE_WRAP_R: to.wrap[2] = checkedWrap(context, value); break;
    case GL_TEXTURE_COMPARE_MODE:
      to.compareMode = oneOf(value, "comparison mode", {GL_NONE, GL_COMPARE_REF_TO_TEXTURE});
      break;
    case GL_TEXTURE_COMPARE_FUNC:
      to.compareFunction =
          oneOf(value, "comparison",
                {GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS});
      break;
    case GL_TEXTURE_MIN_LOD: to.minLod = float(value); break;
    case GL_TEXTURE_MAX_LOD: to.maxLod = float(value); break;
    case GL_TEXTURE_MAX_ANISOTROPY_EXT:
      require(value >= 1, GL_INVALID_VALUE, "the anisotropy, {}, is less than 1", value);
      to.maxAnisotropy = std::min(float(value), kMaxAnisotropy);
      break;
    case GL_TEXTURE_SRGB_DECODE_EXT:
      to.srgbDecode = oneOf(value, "way to read sRGB", {GL_DECODE_EXT, GL_SKIP_DECODE_EXT});
      break;
    default:
      if (name != GL_TEXTURE_LOD_BIAS || !context.isDesktop()) refuseEnum("parameter that can be set", name);
      to.lodBias = float(value);
  }
}

double getParameter(const Context& context, const SamplerParameters& from, GLenum name) {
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
    case GL_TEXTURE_SRGB_DECODE_EXT: return from.srgbDecode;
    default:
      if (name != GL_TEXTURE_LOD_BIAS || !context.isDesktop()) refuseEnum("parameter", name);
      return from.lodBias;
  }
}

bool isSwizzle(GLenum name) { return name >= GL_TEXTURE_SWIZZLE_R && name <= GL_TEXTURE_SWIZZLE_A; }

// Only a texture that is filtered has the parameters of a sampler.
SamplerParameters& samplerPart(SamplerParameters& parameters) { return parameters; }
SamplerParameters& samplerPart(TextureObject& texture) {
  if (texture.target.isMultisample()) refuseEnum("target that is filtered", texture.target.name);
  return texture.parameters;
}

// A rectangle has one level, and does not repeat.
void checkForRectangle(const SamplerParameters& parameters) {
  if (parameters.usesMipmaps()) refuseEnum("filter of a rectangle", parameters.minFilter);
  for (const GLenum wrap : {parameters.wrap[0], parameters.wrap[1]})
    if (wrap != GL_CLAMP_TO_EDGE && wrap != GL_CLAMP_TO_BORDER && wrap != GL_CLAMP)
      refuseEnum("wrap mode of a rectangle", wrap);
}

void setParameter(const Context& context, TextureObject& texture, GLenum name, double value) {
  const bool isCompatibility = context.api == Api::Compatibility;
  if (isSwizzle(name)) {
    texture.swizzle[name - GL_TEXTURE_SWIZZLE_R] = checkedSwizzle(value);
  } else if (name == GL_TEXTURE_BASE_LEVEL) {
    require(checkedLevelLimit(value) == 0 || texture.target.hasMipmaps(), GL_INVALID_OPERATION,
            "such a texture has only level 0");
    texture.baseLevel = wholeValue(value);
  } else if (name == GL_TEXTURE_MAX_LEVEL) {
    texture.maxLevel = checkedLevelLimit(value);
  } else if (name == GL_DEPTH_TEXTURE_MODE && isCompatibility) {
    texture.depthMode = oneOf(value, "way to read depth", {GL_LUMINANCE, GL_INTENSITY, GL_ALPHA, GL_RED});
  } else if (name == GL_GENERATE_MIPMAP && isCompatibility) {
    texture.generatesMipmaps = value != 0;
  } else {
    SamplerParameters changed = samplerPart(texture);
    setParameter(context, changed, name, value);
    if (texture.target.name == GL_TEXTURE_RECTANGLE) checkForRectangle(changed);
    texture.parameters = changed;
  }
}

double getParameter(const Context& context, const TextureObject& texture, GLenum name) {
  if (isSwizzle(name)) return texture.swizzle[name - GL_TEXTURE_SWIZZLE_R];
  if (name == GL_DEPTH_TEXTURE_MODE && context.api == Api::Compatibility) return texture.depthMode;
  if (name == GL_GENERATE_MIPMAP && context.api == Api::Compatibility)
    return double(texture.generatesMipmaps);
  switch (name) {
    case GL_TEXTURE_BASE_LEVEL: return texture.baseLevel;
    case GL_TEXTURE_MAX_LEVEL: return texture.maxLevel;
    case GL_TEXTURE_IMMUTABLE_FORMAT: return texture.immutableLevels > 0 ? GL_TRUE : GL_FALSE;
    case GL_TEXTURE_IMMUTABLE_LEVELS: return texture.immutableLevels;
    default: return getParameter(context, texture.parameters, name);
  }
}

TextureObject& textureAt(Context& context, GLenum target) {
  if (target == GL_TEXTURE_BUFFER) refuseEnum("target with parameters", target);
  return context.textures.bound(textureTarget(context, target));
}

SamplerParameters& samplerNamed(Context& context, GLuint name) {
  SamplerObject* const sampler = context.shared->samplers.find(name).get();
  require(sampler != nullptr, GL_INVALID_OPERATION, "there is no sampler {}", name);
  return sampler->parameters;
}

// How a call's integers stand for a colour: as fractions of the largest, or as themselves.
enum class Integers : uint8_t { Normalized, Whole };

// kFind is one of those two.
template <auto kFind, class T>
void setValue(Context& context, GLuint owner, GLenum name, T value) {
  setParameter(context, kFind(context, owner), name, value);
}

template <auto kFind, class T, Integers kIntegers = Integers::Normalized>
void setVector(Context& context, GLuint owner, GLenum name, const T* values) {
  auto& object = kFind(context, owner);
  const auto at = [&](int index) { return values != nullptr ? values[index] : 0; };
  if (name == GL_TEXTURE_BORDER_COLOR && context.isDesktop()) {
    const bool isScaled = std::is_integral_v<T> && kIntegers == Integers::Normalized;
    for (int index = 0; index < 4; ++index)
      samplerPart(object).borderColor[index] =
          isScaled ? float(std::max(double(at(index)) / INT32_MAX, -1.0)) : std::bit_cast<float>(at(index));
    return;
  }
  if constexpr (requires { object.swizzle; }) {
    if (name == GL_TEXTURE_SWIZZLE_RGBA && context.isDesktop()) {
      object.swizzle = {checkedSwizzle(at(0)), checkedSwizzle(at(1)), checkedSwizzle(at(2)),
                        checkedSwizzle(at(3))};
      return;
    }
  }
  setParameter(context, object, name, at(0));
}

template <auto kFind, class T, Integers kIntegers = Integers::Normalized>
void getVector(Context& context, GLuint owner, GLenum name, T* out) {
  auto& object = kFind(context, owner);
  if (name == GL_TEXTURE_BORDER_COLOR && context.isDesktop()) {
    const glm::vec4 color = samplerPart(object).borderColor;
    if (kIntegers == Integers::Normalized)
      return StateValue({color.r, color.g, color.b, color.a}, StateValue::Kind::Normalized).writeTo(out);
    if (out != nullptr) std::memcpy(out, &color, sizeof color);
    return;
  }
  if constexpr (requires { object.swizzle; }) {
    if (name == GL_TEXTURE_SWIZZLE_RGBA && context.isDesktop())
      return StateValue(std::vector<double>(object.swizzle.begin(), object.swizzle.end())).writeTo(out);
  }
  StateValue(getParameter(context, object, name)).writeTo(out);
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
constexpr auto& TexParameterIiv = setVector<textureAt, GLint, Integers::Whole>;
constexpr auto& TexParameterIuiv = setVector<textureAt, GLuint, Integers::Whole>;
constexpr auto& GetTexParameterIiv = getVector<textureAt, GLint, Integers::Whole>;
constexpr auto& GetTexParameterIuiv = getVector<textureAt, GLuint, Integers::Whole>;
constexpr auto& SamplerParameterIiv = setVector<samplerNamed, GLint, Integers::Whole>;
constexpr auto& SamplerParameterIuiv = setVector<samplerNamed, GLuint, Integers::Whole>;
constexpr auto& GetSamplerParameterIiv = getVector<samplerNamed, GLint, Integers::Whole>;
constexpr auto& GetSamplerParameterIuiv = getVector<samplerNamed, GLuint, Integers::Whole>;

const EntryPoint kParameterCalls[] = {RASTRUM_CALL(TexParameteri),
                                      RASTRUM_CALL(TexParameterf),
                                      RASTRUM_CALL(TexParameteriv),
                                      RASTRUM_CALL(TexParameterfv),
                                      RASTRUM_CALL(GetTexParameteriv),
                                      RASTRUM_CALL(GetTexParameterfv),
                                      RASTRUM_CALL(SamplerParameteri),
                                      RASTRUM_CALL(SamplerParameterf),
                                      RASTRUM_CALL(SamplerParameteriv),
                                      RASTRUM_CALL(SamplerParameterfv),
                                      RASTRUM_CALL(GetSamplerParameteriv),
                                      RASTRUM_CALL(GetSamplerParameterfv),
                                      RASTRUM_DESKTOP_CALL(TexParameterIiv),
                                      RASTRUM_DESKTOP_CALL(TexParameterIuiv),
                                      RASTRUM_DESKTOP_CALL(GetTexParameterIiv),
                                      RASTRUM_DESKTOP_CALL(GetTexParameterIuiv),
                                      RASTRUM_DESKTOP_CALL(SamplerParameterIiv),
                                      RASTRUM_DESKTOP_CALL(SamplerParameterIuiv),
                                      RASTRUM_DESKTOP_CALL(GetSamplerParameterIiv),
                                      RASTRUM_DESKTOP_CALL(GetSamplerParameterIuiv)};

}  // namespace

const Chapter kTextureParameters{kParameterCalls};

}  // namespace rastrum::gl
