// The kinds of texture that a program can bind, and how the pipeline keeps each (see glsl::SamplerForm).
#pragma once

#include "gl/core/api.h"
#include "glsl/program.h"

namespace rastrum::gl {

struct Context;

struct TextureTarget {
  size_t index() const;
  bool isDesktopOnly() const { return form != glsl::SamplerForm::Plain || isMultisample(); }
  bool isMultisample() const { return type == TextureType::Multisample; }
  bool isOneD() const { return form == glsl::SamplerForm::OneD; }
  bool hasMipmaps() const { return !isDesktopOnly() || isOneD(); }
  // A cube's faces do not count.
  bool hasLayers() const { return dimensions == 3 || type == TextureType::Array; }

  // From a call's size or place to the storage's, or back: the rows of a 1D array are its layers.
  glm::ivec3 stored(glm::ivec3 given) const {
    return name == GL_TEXTURE_1D_ARRAY ? glm::ivec3(given.x, given.z, given.y) : given;
  }

  // The longest side that the first level may have.
  int maxSide() const;
  // How many levels there are from this size down to one texel.
  int levelsInChain(glm::ivec3 size) const;
  // Throws GL_INVALID_VALUE unless such a texture can have the level.
  void checkLevel(GLint level) const;

  GLenum name, proxy, binding;
  int dimensions;  // Of the calls that give it images.
  TextureType type;
  glsl::SamplerForm form = glsl::SamplerForm::Plain;
};

// clang-format off
inline constexpr auto kTextureTargets = [] {
  using Type = TextureType;
  using Form = glsl::SamplerForm;
  return std::to_array<TextureTarget>({
    {GL_TEXTURE_2D,        GL_PROXY_TEXTURE_2D,        GL_TEXTURE_BINDING_2D,        2, Type::TwoD},
    {GL_TEXTURE_CUBE_MAP,  GL_PROXY_TEXTURE_CUBE_MAP,  GL_TEXTURE_BINDING_CUBE_MAP,  2, Type::Cube},
    {GL_TEXTURE_2D_ARRAY,  GL_PROXY_TEXTURE_2D_ARRAY,  GL_TEXTURE_BINDING_2D_ARRAY,  3, Type::Array},
    {GL_TEXTURE_3D,        GL_PROXY_TEXTURE_3D,        GL_TEXTURE_BINDING_3D,        3, Type::ThreeD},
    {GL_TEXTURE_1D,        GL_PROXY_TEXTURE_1D,        GL_TEXTURE_BINDING_1D,        1, Type::TwoD,  Form::OneD},
    {GL_TEXTURE_1D_ARRAY,  GL_PROXY_TEXTURE_1D_ARRAY,  GL_TEXTURE_BINDING_1D_ARRAY,  2, Type::Array, Form::OneD},
    {GL_TEXTURE_RECTANGLE, GL_PROXY_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE, 2, Type::TwoD,  Form::Rectangle},
    {GL_TEXTURE_BUFFER,    GL_NONE,                    GL_TEXTURE_BINDING_BUFFER,    0, Type::TwoD,  Form::Buffer},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_PROXY_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE, 2, Type::Multisample},
    {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_PROXY_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY, 3,
     Type::Multisample, Form::MultisampleArray}});
}();
// clang-format on

inline size_t TextureTarget::index() const { return size_t(this - kTextureTargets.data()); }

// For GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP and so on. Throws GL_INVALID_ENUM for any other.
const TextureTarget& textureTarget(const Context& context, GLenum name);

// The one that such a sampler reads.
const TextureTarget& targetReadBy(const glsl::Type& sampler);

// A target that names one image of each level: a cube's face, but not the cube. Or a proxy, which only tells
// whether there would be room for an image.
struct ImageTarget {
  // Throws GL_INVALID_ENUM.
  ImageTarget(const Context& context, GLenum name);

  const TextureTarget* target = nullptr;
  int face = 0;
  bool isProxy = false;
};

}  // namespace rastrum::gl
