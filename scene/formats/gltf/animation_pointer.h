// KHR_animation_pointer: the JSON pointers of the glTF 2.0 Asset Object Model.
#pragma once

#include <optional>
#include <string_view>

#include "scene/model.h"

namespace rastrum::gltf {

// A channel without key frames. Nothing if the model has no such property, or it cannot be animated.
// A texture whose placement is the target is marked as moving.
std::optional<AnimationChannel> followPointer(std::string_view path, Model& model);

}  // namespace rastrum::gltf
