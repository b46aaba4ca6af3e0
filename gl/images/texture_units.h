// Texture and sampler objects, and the units that they are bound to (section 3.8).
#pragma once

#include "gl/core/objects.h"
#include "gl/images/image.h"
#include "glsl/program.h"

namespace rastrum::gl {

struct Context;

constexpr int kTextureUnits = 2 * glsl::kMaxSamplersInStage;

struct TextureObject : Object {};
struct SamplerObject : Object {};

struct TextureUnits {};

struct BoundTexture {
  glsl::SamplerBinding binding;
  std::shared_ptr<ImageStorage> storage;  // To be kept for as long as the binding is in use.
};

// What a sampler of this type reads through a unit. A texture that is incomplete, or does not suit the type,
// gives none. It is the caller who makes sure that the draws into the storage come first.
BoundTexture bindTexture(Context& context, int unit, const glsl::Type& sampler);

}  // namespace rastrum::gl
