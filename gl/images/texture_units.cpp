#include "gl/images/texture_units.h"

#include "gl/images/chapters.h"

namespace rastrum::gl {
namespace {

void ActiveTexture(Context& context, GLenum unit) {
  if (unit - GL_TEXTURE0 >= kTextureUnits) refuseEnum("texture unit", unit);
  context.textures.active = int(unit - GL_TEXTURE0);
}

void GenTextures(Context& context, GLsizei count, GLuint* names) { context.shared->textures.generate(count, names); }

GLboolean IsTexture(Context& context, GLuint name) { return context.shared->textures.find(name) != nullptr; }

void BindTexture(Context& context, GLenum target, GLuint name) {
  const TextureType type = textureTypeOf(target);
  auto texture = name != 0 ? context.shared->textures.findOrMake(name, type) : nullptr;
  require(!texture || texture->type == type, GL_INVALID_OPERATION, "texture {} was first bound to another target",
          name);
  context.textures.units[context.textures.active].textures[size_t(type)] = std::move(texture);
}

void DeleteTextures(Context& context, GLsizei count, const GLuint* names) {
  context.shared->textures.remove(count, names, [&](const std::shared_ptr<TextureObject>& texture) {
    for (TextureUnit& unit : context.textures.units)
      if (auto& bound = unit.textures[size_t(texture->type)]; bound == texture) bound = nullptr;
    context.framebuffers.detach(*texture);
  });
}

// A sampler's name counts as an object from the start (section 3.8.2).
void GenSamplers(Context& context, GLsizei count, GLuint* names) {
  context.shared->samplers.generate(count, names);
  for (const GLuint name : std::span(names, count)) context.shared->samplers.findOrMake(name);
}

GLboolean IsSampler(Context& context, GLuint name) { return context.shared->samplers.find(name) != nullptr; }

void BindSampler(Context& context, GLuint unit, GLuint name) {
  require(unit < kTextureUnits, GL_INVALID_VALUE, "there are only {} texture units", kTextureUnits);
  auto sampler = context.shared->samplers.find(name);
  require(sampler || name == 0, GL_INVALID_OPERATION, "there is no sampler {}", name);
  context.textures.units[unit].sampler = std::move(sampler);
}

void DeleteSamplers(Context& context, GLsizei count, const GLuint* names) {
  context.shared->samplers.remove(count, names, [&](const std::shared_ptr<SamplerObject>& sampler) {
    for (TextureUnit& unit : context.textures.units)
      if (unit.sampler == sampler) unit.sampler = nullptr;
  });
}

std::optional<StateValue> textureUnitState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  const TextureUnit& unit = context.textures.units[context.textures.active];
  const auto bound = [&](TextureType type) { return nameOf(unit.textures[size_t(type)].get()); };
  switch (name) {
    case GL_ACTIVE_TEXTURE: return GL_TEXTURE0 + context.textures.active;
    case GL_TEXTURE_BINDING_2D: return bound(TextureType::TwoD);
    case GL_TEXTURE_BINDING_CUBE_MAP: return bound(TextureType::Cube);
    case GL_TEXTURE_BINDING_2D_ARRAY: return bound(TextureType::Array);
    case GL_TEXTURE_BINDING_3D: return bound(TextureType::ThreeD);
    case GL_SAMPLER_BINDING: return nameOf(unit.sampler.get());
    case GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS: return kTextureUnits;
    case GL_MAX_TEXTURE_SIZE: return maxSide(TextureType::TwoD);
    case GL_MAX_CUBE_MAP_TEXTURE_SIZE: return maxSide(TextureType::Cube);
    case GL_MAX_3D_TEXTURE_SIZE: return maxSide(TextureType::ThreeD);
    case GL_MAX_ARRAY_TEXTURE_LAYERS: return kMaxLayers;
    case GL_MAX_TEXTURE_LOD_BIAS: return kMaxLevels;
    case GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT: return kMaxAnisotropy;
    default: return std::nullopt;
  }
}

const EntryPoint kUnitCalls[] = {RASTRUM_CALL(ActiveTexture), RASTRUM_CALL(GenTextures),    RASTRUM_CALL(IsTexture),
                                 RASTRUM_CALL(BindTexture),   RASTRUM_CALL(DeleteTextures), RASTRUM_CALL(GenSamplers),
                                 RASTRUM_CALL(IsSampler),     RASTRUM_CALL(BindSampler),    RASTRUM_CALL(DeleteSamplers)};

}  // namespace

TextureObject& TextureUnits::bound(int unit, TextureType type) {
  if (const auto& texture = units[unit].textures[size_t(type)]) return *texture;
  std::unique_ptr<TextureObject>& texture = defaults[size_t(type)];
  if (!texture) texture = std::make_unique<TextureObject>(type);
  return *texture;
}

const Chapter kTextureUnitCalls{kUnitCalls, textureUnitState};

}  // namespace rastrum::gl
