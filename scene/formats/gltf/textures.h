// Textures, samplers and images (glTF 2.0, section 3.8), KHR_texture_transform, and the extensions that
// give a texture an image in another format.
#pragma once

#include "scene/formats/gltf/parts.h"

namespace rastrum::gltf {

// Adds an image to the model when a material first uses it.
class Textures {
 public:
  Textures(const Source& source, std::vector<ModelImage>& images);

  // Reads a "textureInfo", which may be absent. An image that is missing or damaged gives a warning, and the
  // texture's fallback or no texture.
  TextureUse use(JsonPart info);

 private:
  int chooseImage(JsonPart texture);

  // These give its place in the model, or -1 and the reason.
  int addImage(int index, ImageCheck check, std::string& fault);
  int addFile(JsonPart uri, ImageCheck check, std::string& fault);

  const Source& source_;
  std::vector<ModelImage>& images_;
  std::vector<JsonPart> textureParts_, samplerParts_, imageParts_;
  std::vector<std::optional<int>> added_;  // Per image of the file.
  std::map<std::filesystem::path, int> addedFiles_;
};

}  // namespace rastrum::gltf
