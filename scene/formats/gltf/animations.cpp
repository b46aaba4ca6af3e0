// Animations (glTF 2.0, section 3.11).
#include <algorithm>
#include <cmath>

#include "scene/formats/gltf/animation_pointer.h"
#include "scene/formats/gltf/parts.h"
#include "scene/text/tokenizer.h"

namespace rastrum::gltf {
namespace {

// A checked channel whose key frames are still in the file.
struct ChannelPlan {
  size_t animation;
  AnimationChannel channel;
  JsonPart sampler;
  Accessor times, values;
};

// The numbers in one element of a channel's output accessor.
int elementWidthOf(const AnimationChannel& channel) {
  return channel.property == AnimatedProperty::MorphWeights ? 1 : channel.width;
}

// Nothing for a target that another extension defines, or for morph weights of a node without morph targets.
std::optional<AnimationChannel> readNodeTarget(JsonPart target, Model& model) {
  if (!target["node"]) return std::nullopt;
  target.required("path").choice({"translation", "rotation", "scale", "weights"});
  return followPointer(
      fmt::format("/nodes/{}/{}", target["node"].link(model.nodes.size(), "nodes"), target["path"].text()),
      model);
}

std::optional<AnimationChannel> readTarget(JsonPart target, JsonPart sampler, const Source& source,
                                           Model& model) {
  if (target["path"].text() != "pointer") return readNodeTarget(target, model);
  const std::string_view pointer = target.extension("KHR_animation_pointer")["pointer"].text();
  std::optional<AnimationChannel> channel = followPointer(pointer, model);
  if (channel &&
      source.accessors.describe(sampler.required("output"), 1, 16).width == elementWidthOf(*channel))
    return channel;
  source.context.warn(fmt::format(
      "the animation of '{}' is left out: {}", printable(pointer.substr(0, 200)),
      channel ? "its key frames are of the wrong type" : "that is no property that can be animated"));
  return std::nullopt;
}

ChannelPlan planChannel(size_t animation, AnimationChannel channel, JsonPart sampler, const Source& source) {
  constexpr KeyInterpolation kInterpolations[] = {KeyInterpolation::Linear, KeyInterpolation::Step,
                                                  KeyInterpolation::CubicSpline};
  channel.interpolation = kInterpolations[sampler["interpolation"].choice({"LINEAR", "STEP", "CUBICSPLINE"})];
  const int elementWidth = elementWidthOf(channel);
  const Accessor times = source.accessors.get(sampler.required("input"), 1);
  const Accessor values = source.accessors.get(sampler.required("output"), elementWidth);

  const size_t valuesPerKey = channel.interpolation == KeyInterpolation::CubicSpline ? 3 : 1;
  const size_t needed = times.count * valuesPerKey * (channel.width / elementWidth);
  if (times.count == 0) throw sampler.error("has no key frames");
  if (values.count != needed)
    throw sampler.error("has {} outputs, but its {} key frames need {}", values.count, times.count, needed);
  source.context.claimMemory(times.count + needed * elementWidth, sizeof(float), "key frames");
  return {animation, std::move(channel), sampler, times, values};
}

void addChannel(ChannelPlan& plan, Animation& animation) {
  AnimationChannel& channel = animation.channels.emplace_back(std::move(plan.channel));
  channel.times = plan.times.readFlat();
  channel.values = plan.values.readFlat();
  if (!std::ranges::all_of(channel.times, [](float time) { return std::isfinite(time); }) ||
      !std::ranges::is_sorted(channel.times))
    throw plan.sampler.error("has key times that are not finite and rising");
  animation.duration = std::max<double>(animation.duration, channel.times.back());
}

}  // namespace

void readAnimations(const Source& source, Model& model) {
  std::vector<ChannelPlan> plans;
  for (const JsonPart& part : source.root["animations"].items()) {
    const std::vector<JsonPart> samplers = part["samplers"].items();
    for (const JsonPart& channelPart : part["channels"].items()) {
      const JsonPart sampler = samplers[channelPart.required("sampler").link(samplers.size(), "samplers")];
      if (std::optional<AnimationChannel> channel =
              readTarget(channelPart.required("target"), sampler, source, model))
        plans.push_back(planChannel(model.animations.size(), std::move(*channel), sampler, source));
    }
    model.animations.push_back({.name = part.name()});
  }
  for (ChannelPlan& plan : plans) addChannel(plan, model.animations[plan.animation]);
}

}  // namespace rastrum::gltf
