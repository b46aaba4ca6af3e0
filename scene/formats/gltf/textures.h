// Textures, samplers and images (glTF 2.0, section 3.8), KHR_texture_transform and EXT_texture_webp.
#pragma once

#include "scene/formats/gltf/parts.h"

namespace rastrum::gltf {

// Adds an image to the model when a material first uses it.
class Textures {
 public:
  Textures(const Source& source, std::vector<ModelImage>& images);

  // Reads a "textureInfo", which may be absent. An image that cannot be found gives a warning and no texture.
  TextureUse use(JsonPart info);

 private:
  int addImage(int index);

  const Source& source_;
  std::vector<ModelImage>& images_;
  std::vector<JsonPart> textureParts_, samplerParts_, imageParts_;
  std::vector<std::optional<int>> added_;  // Per image of the file.
  std::map<std::filesystem::path, int> addedFiles_;
};

}  // namespace rastrum::gltf
