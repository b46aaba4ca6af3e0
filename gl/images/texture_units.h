// Texture and sampler objects, and the units that they are bound to (section 3.8).
#pragma once

#include "gl/images/pixel_transfer.h"
#include "gl/images/texture_object.h"
#include "glsl/program.h"

namespace rastrum::gl {

struct Context;

constexpr int kTextureUnits = 3 * glsl::kMaxSamplersInStage;

// OpenGL ES has no geometry shaders, and so fewer.
int textureUnitCount(const Context& context);

struct TextureUnit {
  // By target. Null for the default.
  std::array<std::shared_ptr<TextureObject>, kTextureTargets.size()> textures;
  std::shared_ptr<SamplerObject> sampler;
};

struct TextureUnits {
  TextureObject& bound(int unit, const TextureTarget& target);
  TextureObject& bound(const TextureTarget& target) { return bound(active, target); }
  // That, or a proxy.
  TextureObject& named(const ImageTarget& image);

  std::array<TextureUnit, kTextureUnits> units;
  int active = 0;
  std::array<std::unique_ptr<TextureObject>, kTextureTargets.size()> defaults,
      proxies;  // The first have name 0.
  PixelStore unpack;
};

struct BoundTexture {
  glsl::SamplerBinding binding;
  std::shared_ptr<ImageStorage> storage;  // To be kept for as long as the binding is in use.
  bool isAttached = false;                // To the draw framebuffer.
};

// What a sampler of this type reads through a unit. A texture that is incomplete, or does not suit the type,
// gives none. It is the caller who makes sure that the draws into the storage come first.
BoundTexture bindTexture(Context& context, int unit, const glsl::Type& sampler);

}  // namespace rastrum::gl
