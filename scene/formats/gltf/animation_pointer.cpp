#include "scene/formats/gltf/animation_pointer.h"

#include <array>
#include <charconv>

#include "scene/formats/material_members.h"

namespace rastrum::gltf {
namespace {

using enum AnimatedProperty;

struct PointerEnd {
  std::string_view path;
  AnimatedProperty property;
  int width = 1;
};

constexpr PointerEnd kNodeEnds[] = {{"/translation", Translation, 3},
                                    {"/rotation", Rotation, 4},
                                    {"/scale", Scale, 3},
                                    {"/extensions/KHR_node_visibility/visible", Visibility}};
constexpr PointerEnd kTextureEnds[] = {{"/scale", TextureScale},
                                       {"/strength", TextureScale},
                                       {"/extensions/KHR_texture_transform/offset", UvOffset, 2},
                                       {"/extensions/KHR_texture_transform/rotation", UvRotation},
                                       {"/extensions/KHR_texture_transform/scale", UvScale, 2}};
constexpr PointerEnd kLightEnds[] = {{"/color", LightColor, 3},
                                     {"/intensity", Intensity},
                                     {"/range", Range},
                                     {"/spot/innerConeAngle", InnerCone},
                                     {"/spot/outerConeAngle", OuterCone}};
constexpr PointerEnd kPerspectiveEnds[] = {{"/perspective/yfov", FieldOfView},
                                           {"/perspective/aspectRatio", AspectRatio},
                                           {"/perspective/znear", NearDistance},
                                           {"/perspective/zfar", FarDistance}};
constexpr PointerEnd kOrthographicEnds[] = {{"/orthographic/xmag", HalfWidth},
                                            {"/orthographic/ymag", HalfHeight},
                                            {"/orthographic/znear", NearDistance},
                                            {"/orthographic/zfar", FarDistance}};

// What is left of a pointer. A step that does not match leaves it as it was.
struct Pointer {
  bool enter(std::string_view key) {
    const std::string_view step = rest.substr(0, rest.find('/', 1));
    if (!step.starts_with('/') || step.substr(1) != key) return false;
    rest.remove_prefix(step.size());
    return true;
  }

  // `list` ends in a slash, and one of `count` indices must follow it.
  std::optional<int> enterItem(std::string_view list, size_t count) {
    if (!rest.starts_with(list)) return std::nullopt;
    size_t index = 0;
    const auto [end, failure] = std::from_chars(rest.data() + list.size(), rest.data() + rest.size(), index);
    if (failure != std::errc() || index >= count) return std::nullopt;
    rest.remove_prefix(end - rest.data());
    return int(index);
  }

  bool enter(const MaterialMember& member) {
    Pointer inside = *this;
    const bool matches = (!member.isInExtension() || inside.enter("extensions")) &&
                         (*member.owner == 0 || inside.enter(member.owner)) && inside.enter(member.key);
    if (matches) *this = inside;
    return matches;
  }

  std::optional<AnimationChannel> endIn(std::span<const PointerEnd> ends, int target, int member = 0) const {
    for (const PointerEnd& end : ends)
      if (rest == end.path) return AnimationChannel{target, member, end.property, {}, end.width};
    return std::nullopt;
  }

  std::string_view rest;
};

std::optional<AnimationChannel> followIntoNode(Pointer pointer, int node, const Model& model) {
  const int mesh = model.nodes[node].mesh;
  const size_t weights = mesh < 0 ? 0 : model.meshes[mesh].morphWeights.size();
  if (weights > 0 && pointer.rest == "/weights")
    return AnimationChannel{node, 0, MorphWeights, {}, int(weights)};
  if (const auto weight = pointer.enterItem("/weights/", weights))
    return pointer.endIn(std::array{PointerEnd{"", OneMorphWeight}}, node, *weight);
  return pointer.endIn(kNodeEnds, node);
}

std::optional<AnimationChannel> followIntoMaterial(Pointer pointer, int material, Model& model) {
  const std::vector<MaterialMember> members = membersOf(model.materials[material]);
  for (int index = 0; index < std::ssize(members); ++index) {
    const MaterialMember& member = members[index];
    if (!pointer.enter(member)) continue;
    if (member.texture == nullptr)
      return pointer.endIn(std::array{PointerEnd{"", Factor, int(member.numbers.size())}}, material, index);
    std::optional<AnimationChannel> channel = pointer.endIn(kTextureEnds, material, index);
    member.texture->moves |= channel && channel->property != TextureScale;
    return channel;
  }
  return std::nullopt;
}

}  // namespace

std::optional<AnimationChannel> followPointer(std::string_view path, Model& model) {
  Pointer pointer{path};
  if (const auto node = pointer.enterItem("/nodes/", model.nodes.size()))
    return followIntoNode(pointer, *node, model);
  if (const auto material = pointer.enterItem("/materials/", model.materials.size()))
    return followIntoMaterial(pointer, *material, model);
  if (const auto light = pointer.enterItem("/extensions/KHR_lights_punctual/lights/", model.lights.size()))
    return pointer.endIn(kLightEnds, *light);
  if (const auto camera = pointer.enterItem("/cameras/", model.cameras.size()))
    return pointer.endIn(model.cameras[*camera].orthographic ? kOrthographicEnds : kPerspectiveEnds, *camera);
  return std::nullopt;
}

}  // namespace rastrum::gltf
