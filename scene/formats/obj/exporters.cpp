#include "scene/formats/obj/exporters.h"

#include <algorithm>
#include <cmath>

#include "scene/text/tokenizer.h"

namespace rastrum::obj {
namespace {

// Blender writes the inputs of its Principled BSDF as they are, and finds a Phong term for each.
// See obj_export_mtl.cc in its source, and export_obj.py in the add-on that came before.
void interpretAsBlender(MtlMaterial& material) {
  material.colorsAreLinear = true;
  if (!material.roughness && material.shininess)
    material.roughness = 1 - std::sqrt(std::max(*material.shininess, 0.0F) / 1000);
  if (!material.metallic && material.ambient && (material.illumination == 3 || material.illumination == 6))
    material.metallic = material.ambient->r;
  if (!material.roughnessMap) material.roughnessMap = material.shininessMap;
  if (!material.metallicMap) material.metallicMap = material.reflectionMap;
  // Its default, 0.5, is an ordinary dielectric.
  if (material.specular) material.specularFactor = 2 * material.specular->g;
  if (material.opacityMap) material.opacity = 1;
}

}  // namespace

Exporter exporterNamedIn(std::string_view line) {
  constexpr std::pair<std::string_view, Exporter> kOpenings[] = {
      {"blender ", Exporter::Blender},
      {"3ds max wavefront", Exporter::Max},
      {"converted by meshlab", Exporter::MeshLab},
      {"exported from sketchup", Exporter::SketchUp}};
  if (!trimmed(line).starts_with('#')) return Exporter::Unknown;
  const std::string comment =
      lowerCase(line.substr(std::min(line.find_first_not_of("# \t"), line.size()))) + ' ';
  for (const auto& [opening, exporter] : kOpenings)
    if (comment.starts_with(opening)) return exporter;
  return Exporter::Unknown;
}

void interpretAs(Exporter exporter, MtlMaterial& material) {
  // Beside a texture, SketchUp writes its mean, MeshLab the face's colour, and the others what it replaced.
  material.colorsTintMaps = exporter == Exporter::Unknown;
  if (exporter == Exporter::Blender) interpretAsBlender(material);
}

}  // namespace rastrum::obj
