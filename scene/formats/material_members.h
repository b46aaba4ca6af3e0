// A material's factors and textures under their glTF names: one list for reading, checking and animating
// them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "scene/material.h"

namespace rastrum {

struct MaterialMember {
  bool isInExtension() const { return std::string_view(owner).starts_with("KHR_"); }

  const char*
      owner;  // The object that holds it: an extension, "pbrMetallicRoughness", or "" for the material.
  const char* key;
  std::span<float> numbers;       // Of a factor.
  TextureUse* texture = nullptr;  // Otherwise.
};

// Their order depends only on whether the material has specular and glossiness.
std::vector<MaterialMember> membersOf(Material& material);

}  // namespace rastrum
