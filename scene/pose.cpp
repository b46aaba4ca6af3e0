#include "scene/pose.h"

#include <algorithm>
#include <cfloat>

#include "raster/error.h"
#include "scene/formats/material_members.h"

namespace rastrum {
namespace {

template <class T>
const T& choose(const std::vector<T>& items, int number, const char* what) {
  if (number < 0 || size_t(number) >= items.size())
    throw Error("there is no {} {}: the model has {}, numbered from 0", what, number, items.size());
  return items[number];
}

glm::dvec3 unitOr(const glm::dvec3& vector, const glm::dvec3& fallback) {
  const double length = glm::length(vector);
  return length > 0 ? vector / length : fallback;
}

// Keeps the position, the line of sight and, as far as it is square to that, the up direction.
glm::dmat4 withoutScale(const glm::dmat4& world) {
  const glm::dvec3 back = unitOr(world[2], {0, 0, 1});
  const glm::dvec3 right = unitOr(glm::cross(glm::dvec3(world[1]), back), {1, 0, 0});
  return {glm::dvec4(right, 0), glm::dvec4(glm::cross(back, right), 0), glm::dvec4(back, 0), world[3]};
}

void animateMaterial(const AnimationChannel& channel, std::span<const double> value, Material& material) {
  using enum AnimatedProperty;
  const MaterialMember member = membersOf(material)[channel.member];
  if (channel.property == Factor) {
    std::ranges::copy(value, member.numbers.begin());
    return;
  }
  UvPlacement placement = member.texture->placement;
  switch (channel.property) {
    case UvOffset: placement.offset = {value[0], value[1]}; break;
    case UvRotation: placement.rotationRadians = value[0]; break;
    case UvScale: placement.scale = {value[0], value[1]}; break;
    default: member.texture->scale = float(value[0]);
  }
  member.texture->place(placement);
}

void animateLight(AnimatedProperty property, std::span<const double> value, Light& light) {
  using enum AnimatedProperty;
  switch (property) {
    case LightColor: light.color = {value[0], value[1], value[2]}; break;
    case Intensity: light.intensity = float(value[0]); break;
    case Range: light.range = float(value[0]); break;
    case InnerCone: light.innerConeRadians = float(value[0]); break;
    default: light.outerConeRadians = float(value[0]);
  }
}

void animateCamera(AnimatedProperty property, double value, ModelCamera& camera) {
  using enum AnimatedProperty;
  switch (property) {
    case FieldOfView: camera.fovYRadians = value; break;
    case AspectRatio: camera.aspectRatio = value; break;
    case HalfWidth: camera.halfSize.x = value; break;
    case HalfHeight: camera.halfSize.y = value; break;
    case NearDistance: camera.nearDistance = value; break;
    default: camera.farDistance = value > 0 ? std::optional(value) : std::nullopt;
  }
}

}  // namespace

void Pose::evaluate(const Model& model, const Moment& moment, const glm::dmat4& placement) {
  const ModelScene& scene = choose(model.scenes, moment.scene.value_or(model.defaultScene), "scene");
  rest(model);
  if (moment.animation)
    animate(model, choose(model.animations, *moment.animation, "animation"), moment.seconds);
  placeNodes(model, placement);
  placeSkins(model);
  for (int root : scene.roots) walk(model, root, [&](int node) { collect(model, node); });
}

// Visits parents before their children. It keeps its own stack, so that any depth is safe.
template <class Visit>
void Pose::walk(const Model& model, int root, const Visit& visit) {
  pending_.assign(1, root);
  while (!pending_.empty()) {
    const int node = pending_.back();
    pending_.pop_back();
    visit(node);
    const std::vector<int>& children = model.nodes[node].children;
    pending_.insert(pending_.end(), children.rbegin(), children.rend());
  }
}

void Pose::rest(const Model& model) {
  instances_.clear();
  lights_.clear();
  cameras_.clear();
  animatedLights_ = model.lights;
  animatedCameras_ = model.cameras;
  animatedMaterials_.clear();
  nodes_.resize(model.nodes.size());
  for (size_t i = 0; i < nodes_.size(); ++i) {
    const Node& node = model.nodes[i];
    const bool inherits = node.morphWeights.empty() && node.mesh >= 0;
    nodes_[i].transform = node.transform;
    nodes_[i].moved = false;
    nodes_[i].visible = node.visible;
    nodes_[i].morphWeights = inherits ? model.meshes[node.mesh].morphWeights : node.morphWeights;
  }
}

void Pose::animate(const Model& model, const Animation& animation, double seconds) {
  using enum AnimatedProperty;
  for (const AnimationChannel& channel : animation.channels) {
    std::vector<double>& value = sample_;
    value.resize(channel.width);
    sampleChannel(channel, seconds, value);
    // A value that is no number counts as missing, and the property stays at rest.
    if (!std::ranges::all_of(value, [](double number) { return std::abs(number) <= FLT_MAX; })) continue;
    const int target = channel.target;
    if (channel.property < Factor)
      animateNode(channel, value);
    else if (channel.property < LightColor)
      animateMaterial(channel, value,
                      animatedMaterials_.try_emplace(target, model.materials[target]).first->second);
    else if (channel.property < FieldOfView)
      animateLight(channel.property, value, animatedLights_[target]);
    else
      animateCamera(channel.property, value[0], animatedCameras_[target]);
  }
}

void Pose::animateNode(const AnimationChannel& channel, std::span<const double> value) {
  using enum AnimatedProperty;
  NodeState& node = nodes_[channel.target];
  node.moved |= channel.property < MorphWeights;
  switch (channel.property) {
    case Translation: node.transform.translation = {value[0], value[1], value[2]}; break;
    case Scale: node.transform.scale = {value[0], value[1], value[2]}; break;
    case Rotation:
      node.transform.rotation = glm::normalize(glm::dquat(value[3], value[0], value[1], value[2]));
      break;
    case MorphWeights: node.morphWeights.assign(value.begin(), value.end()); break;
    case OneMorphWeight: node.morphWeights[channel.member] = float(value[0]); break;
    default: node.visible = value[0] != 0;
  }
}

const Material* Pose::animatedMaterial(int index) const {
  const auto found = animatedMaterials_.find(index);
  return found == animatedMaterials_.end() ? nullptr : &found->second;
}

// Places every tree, not only the scene's: exporters sometimes leave a skeleton outside it.
void Pose::placeNodes(const Model& model, const glm::dmat4& placement) {
  const auto place = [&](int number) {
    const Node& node = model.nodes[number];
    NodeState& state = nodes_[number];
    const glm::dmat4 local = node.matrix && !state.moved ? *node.matrix : state.transform.matrix();
    state.world = (node.parent < 0 ? placement : nodes_[node.parent].world) * local;
    if (node.parent >= 0) state.visible &= nodes_[node.parent].visible;
  };
  for (size_t root = 0; root < nodes_.size(); ++root)
    if (model.nodes[root].parent < 0) walk(model, int(root), place);
}

void Pose::placeSkins(const Model& model) {
  skins_.resize(model.skins.size());
  for (size_t i = 0; i < skins_.size(); ++i) {
    const Skin& skin = model.skins[i];
    SkinState& state = skins_[i];
    const glm::dvec4 origin = nodes_[skin.joints.front()].world[3];
    state.joints.resize(skin.joints.size());
    float volume = 0, lengths = 0;
    for (size_t joint = 0; joint < skin.joints.size(); ++joint) {
      glm::dmat4 world = nodes_[skin.joints[joint]].world;
      world[3] -= glm::dvec4(glm::dvec3(origin), 0);
      state.joints[joint] = world * glm::dmat4(skin.inverseBindMatrices[joint]);
      const glm::mat3 linear(state.joints[joint]);
      volume += glm::determinant(linear);
      lengths += glm::length(linear[0]) + glm::length(linear[1]) + glm::length(linear[2]);
    }
    state.meanScale = lengths / float(3 * skin.joints.size());
    // A mirrored skeleton turns its triangles round. Only `world` can tell a draw so.
    state.world = glm::dmat4(1);
    if (volume < 0) {
      state.world[0].x = -1;
      for (glm::mat4& joint : state.joints) joint = glm::mat4(state.world) * joint;
    }
    state.world[3] = origin;
  }
}

void Pose::collect(const Model& model, int number) {
  const Node& node = model.nodes[number];
  const NodeState& state = nodes_[number];
  if (node.camera >= 0) cameras_.push_back({number, node.camera, withoutScale(state.world)});
  if (!state.visible) return;
  if (node.light >= 0)
    lights_.push_back({number, node.light, state.world[3], unitOr(-state.world[2], {0, 0, -1})});
  if (node.mesh < 0) return;

  Instance instance{.node = number, .mesh = node.mesh, .world = state.world};
  if (std::ranges::any_of(state.morphWeights, [](float weight) { return weight != 0; }))
    instance.morphWeights = state.morphWeights;
  if (node.skin >= 0) {
    // The joints alone place a skinned mesh; its node's transform does not count.
    instance.world = skins_[node.skin].world;
    instance.joints = skins_[node.skin].joints;
    instance.jointScale = skins_[node.skin].meanScale;
  }
  if (node.instances.empty()) instances_.push_back(instance);
  for (const glm::dmat4& placement : node.instances) {
    instances_.push_back(instance);
    instances_.back().world = instance.world * placement;
    ++instance.copy;
  }
}

}  // namespace rastrum
