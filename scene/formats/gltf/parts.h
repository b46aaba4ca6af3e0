// The steps of reading a glTF file. Each fills its part of the model and may link to the parts before it.
#pragma once

#include "scene/formats/gltf/data/accessors.h"

namespace rastrum::gltf {

constexpr size_t kMaxNodes = 2'000'000;
constexpr int kMaxVertexSets = 32;  // Of UVs, and of joints, in one primitive.

// What instancing may multiply a file into.
constexpr uint64_t kMaxDraws = 2'000'000;
constexpr uint64_t kMaxDrawnVertices = 4'000'000'000;

struct Source {
  JsonPart root;
  Buffers& buffers;
  Accessors& accessors;
  LoadContext& context;

  // The items of a list, each of which is about to become a T.
  template <class T>
  std::vector<JsonPart> itemsFor(JsonPart list, std::string_view things) const {
    std::vector<JsonPart> items = list.items();
    context.claimMemory(items.size(), sizeof(T), things);
    return items;
  }
};

void readMaterials(const Source& source, Model& model);  // With their images, and the variants' names.
void readMeshes(const Source& source, Model& model);
void readCamerasAndLights(const Source& source, Model& model);
void readNodes(const Source& source, Model& model);  // With skins and scenes.
void readAnimations(const Source& source, Model& model);

}  // namespace rastrum::gltf
