#include "gl/images/texture_units.h"

#include "gl/images/chapters.h"

namespace rastrum::gl {
namespace {

void ActiveTexture(Context& context, GLenum unit) {
  if (unit - GL_TEXTURE0 >= GLenum(textureUnitCount(context))) refuseEnum("texture unit", unit);
  context.textures.active = int(unit - GL_TEXTURE0);
}

void GenTextures(Context& context, GLsizei count, GLuint* names) {
  context.shared->textures.generate(count, names);
}

GLboolean IsTexture(Context& context, GLuint name) { return context.shared->textures.find(name) != nullptr; }

void BindTexture(Context& context, GLenum targetName, GLuint name) {
  const TextureTarget& target = textureTarget(context, targetName);
  requireGenerated(context, context.shared->textures, name);
  auto texture = name != 0 ? context.shared->textures.findOrMake(name, target) : nullptr;
  require(!texture || &texture->target == &target, GL_INVALID_OPERATION,
          "texture {} was first bound to another target", name);
  context.textures.units[context.textures.active].textures[target.index()] = std::move(texture);
}

void DeleteTextures(Context& context, GLsizei count, const GLuint* names) {
  context.shared->textures.remove(count, names, [&](const std::shared_ptr<TextureObject>& texture) {
    for (TextureUnit& unit : context.textures.units)
      if (auto& bound = unit.textures[texture->target.index()]; bound == texture) bound = nullptr;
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
  const GLuint units = textureUnitCount(context);
  require(unit < units, GL_INVALID_VALUE, "there are only {} texture units", units);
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
  for (const TextureTarget& target : kTextureTargets)
    if (name == target.binding && (context.isDesktop() || !target.isDesktopOnly()))
      return nameOf(unit.textures[target.index()].get());
  if (name == GL_MAX_RECTANGLE_TEXTURE_SIZE && context.isDesktop()) return kMaxImageSide;
  switch (name) {
    case GL_ACTIVE_TEXTURE: return GL_TEXTURE0 + context.textures.active;
    case GL_SAMPLER_BINDING: return nameOf(unit.sampler.get());
    case GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS: return textureUnitCount(context);
    case GL_MAX_TEXTURE_SIZE: return kMaxImageSide;
    case GL_MAX_CUBE_MAP_TEXTURE_SIZE: return kMaxCubeSide;
    case GL_MAX_3D_TEXTURE_SIZE:
    case GL_MAX_ARRAY_TEXTURE_LAYERS: return kMaxLayers;
    case GL_MAX_TEXTURE_LOD_BIAS: return kMaxLevels;
    case GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT: return kMaxAnisotropy;
    default: return std::nullopt;
  }
}

const EntryPoint kUnitCalls[] = {
    RASTRUM_CALL(ActiveTexture), RASTRUM_CALL(GenTextures),    RASTRUM_CALL(IsTexture),
    RASTRUM_CALL(BindTexture),   RASTRUM_CALL(DeleteTextures), RASTRUM_CALL(GenSamplers),
    RASTRUM_CALL(IsSampler),     RASTRUM_CALL(BindSampler),    RASTRUM_CALL(DeleteSamplers)};

}  // namespace

int textureUnitCount(const Context& context) {
  return kTextureUnits - (context.isDesktop() ? 0 : glsl::kMaxSamplersInStage);
}

TextureObject& TextureUnits::bound(int unit, const TextureTarget& target) {
  if (const auto& texture = units[unit].textures[target.index()]) return *texture;
  std::unique_ptr<TextureObject>& texture = defaults[target.index()];
  if (!texture) texture = std::make_unique<TextureObject>(target);
  return *texture;
}

TextureObject& TextureUnits::named(const ImageTarget& image) {
  if (!image.isProxy) return bound(*image.target);
  std::unique_ptr<TextureObject>& proxy = proxies[image.target->index()];
  if (!proxy) proxy = std::make_unique<TextureObject>(*image.target, true);
  return *proxy;
}

const Chapter kTextureUnitCalls{kUnitCalls, textureUnitState};

}  // namespace rastrum::gl
