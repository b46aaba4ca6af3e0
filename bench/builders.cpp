#include "bench/builders.h"

#include <glm/ext/vector_uint3_sized.hpp>

namespace rastrum::bench {

int addMaterial(Model& model, const Material& material) {
  model.materials.push_back(material);
  return int(model.materials.size()) - 1;
}

int addMesh(Model& model, Primitive primitive) {
  for (const glm::vec3& position : primitive.positions) primitive.bounds.include(glm::dvec3(position));
  model.meshes.emplace_back().primitives.push_back(std::move(primitive));
  return int(model.meshes.size()) - 1;
}

// A model holds its images as files, and the simplest file is a binary PPM.
TextureUse addTexture(Model& model, int side, const std::function<glm::dvec3(glm::dvec2)>& colorAt) {
  const std::string header = fmt::format("P6 {0} {0} 255\n", side);
  Bytes bytes(header.begin(), header.end());
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const glm::u8vec3 color(colorAt((glm::dvec2(x, y) + 0.5) / double(side)) * 255.0 + 0.5);
      bytes.insert(bytes.end(), {color.r, color.g, color.b});
    }
  }
  model.images.push_back({.source = {.name = "generated", .bytes = std::move(bytes)}});
  return {.image = int(model.images.size()) - 1};
}

void place(Model& model, int mesh, const glm::dvec3& translation, double scale) {
  model.scenes.resize(1);
  model.scenes[0].roots.push_back(int(model.nodes.size()));
  model.nodes.push_back(
      {.transform = {.translation = translation, .scale = glm::dvec3(scale)}, .mesh = mesh});
}

Primitive grid(glm::ivec2 cells, const std::function<void(Primitive&, glm::dvec2)>& addVertex) {
  Primitive primitive;
  primitive.uvSets.resize(1);
  for (int row = 0; row <= cells.y; ++row) {
    for (int column = 0; column <= cells.x; ++column) {
      const auto here = uint32_t(primitive.positions.size()), above = here + cells.x + 1;
      addVertex(primitive, glm::dvec2(column, row) / glm::dvec2(cells));
      if (row < cells.y && column < cells.x)
        primitive.indices.insert(primitive.indices.end(),
                                 {here, here + 1, above + 1, here, above + 1, above});
    }
  }
  return primitive;
}

}  // namespace rastrum::bench
