#include "scene/formats/obj/vertex_colors.h"

#include <algorithm>

#include "scene/formats/obj/mtl.h"
#include "scene/mesh/polygon_mesh.h"

namespace rastrum::obj {
namespace {

// White vertices say nothing, and grey ones on a coloured material are its shading.
bool replacesColorOf(const Material& material, std::span<const glm::vec4> colors) {
  if (hasHue(material.baseColor)) return std::ranges::any_of(colors, hasHue);
  return std::ranges::any_of(colors, [](const glm::vec4& color) { return color != glm::vec4(1); });
}

}  // namespace

void showColorsOnce(Model& model) {
  // With only an opacity map, the texture is white.
  const auto hasColorMap = [&](const Material& material) {
    return material.baseColorTexture && !model.images[material.baseColorTexture.image].source.path.empty();
  };
  std::vector<Primitive*> painted;
  for (Mesh& mesh : model.meshes)
    for (Primitive& primitive : mesh.primitives) {
      const Material& material = model.materials[primitive.material];
      const bool hasColor = hasColorMap(material) || glm::vec3(material.baseColor) != glm::vec3(1);
      if (hasColorMap(material) && !primitive.uvSets.empty())
        primitive.colors = std::vector<glm::vec4>();
      else if (hasColor && replacesColorOf(material, primitive.colors))
        painted.push_back(&primitive);
    }
  changeMaterials(model, painted, [&](Material& material) {
    material.baseColor = {1, 1, 1, material.baseColor.a};
    material.storedColor.reset();
    if (hasColorMap(material)) material.baseColorTexture = {};
  });
}

}  // namespace rastrum::obj
