#include <algorithm>

#include "glsl/link/steps.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

// Desktop GLSL's versions can be mixed.
void requireCompatible(std::span<const Parse* const> shaders) {
  for (const Parse* shader : shaders)
    if (!shader->isValid) throw Error("the {} shader has faults:\n{}", nameOf(shader->stage), shader->log);
  for (const Parse* other : shaders) {
    const Parse& first = *shaders[0];
    if (other->version != first.version && (isEs(first.version) || isEs(other->version)))
      throw Error("the {} shader is of version {}, and the {} shader of version {}", nameOf(first.stage),
                  first.version, nameOf(other->stage), other->version);
  }
}

// All the shaders of a stage as one, if there are any.
std::optional<Parse> wholeStage(std::span<const Parse* const> shaders, Stage stage) {
  std::vector<const Parse*> parts(shaders.begin(), shaders.end());
  std::erase_if(parts, [&](const Parse* part) { return part->stage != stage; });
  if (parts.empty()) return std::nullopt;
  if (parts.size() > 1 && isEs(parts[0]->version))
    throw Error("GLSL ES allows only one {} shader", nameOf(stage));
  Parse whole = parts.size() == 1 ? *parts[0] : join(parts);
  if (!whole.linkFault.empty())
    throw Error("the {} shader cannot be linked:\n{}", nameOf(stage), whole.linkFault);
  return whole;
}

Parse fragmentStage(std::span<const Parse* const> shaders) {
  if (std::optional<Parse> given = wholeStage(shaders, Stage::Fragment)) return std::move(*given);
  if (isEs(shaders[0]->version)) throw Error("no fragment shader is attached");
  return parse(Stage::Fragment, "#version 330\nvoid main() {}", 330);
}

StageToLink prepare(const Parse& parse, LinkedStage& linked) {
  linked.code = std::make_unique<spirv::Module>(parse.spirv);
  linked.code->checkSize();
  return {parse, linked};
}

}  // namespace

void LinkedStage::requireWords(int first, int count, int source) {
  for (int index = 0; index < count; ++index) requiredWords[first + index] = source + index;
}

spirv::Id house(LinkedStage& stage, spv::StorageClass storage, std::string_view name, const Home& home) {
  const spirv::Id variable = stage.code->find(name, storage);
  if (variable != 0) stage.homes[variable] = home;
  return variable;
}

Linkage link(std::span<const Parse* const> shaders, const LinkOptions& options) {
  requireCompatible(shaders);
  const std::optional<Parse> vertex = wholeStage(shaders, Stage::Vertex),
                             geometry = wholeStage(shaders, Stage::Geometry);
  if (!vertex) throw Error("no vertex shader is attached");
  const Parse fragment = fragmentStage(shaders);

  Linkage linkage{.fragCoord = fragment.fragCoord};
  std::vector stages{prepare(*vertex, linkage.vertex)};
  linkAttributes(linkage, *vertex, options.attributeLocations);
  linkage.builtIns = linkBuiltInOutputs(stages[0]);
  if (geometry) {
    stages.push_back(prepare(*geometry, linkage.geometry));
    linkage.interface.geometry = geometry->geometry;
    linkGeometryInputs(stages[0], stages[1]);
    linkBuiltInInputs(stages[0], stages[1]);
    linkage.builtIns = linkBuiltInOutputs(stages[1]);
  }
  stages.push_back(prepare(fragment, linkage.fragment));
  linkVaryings(linkage, stages[stages.size() - 2], stages.back(), options.captured);
  linkOutputs(linkage, fragment, options.outputLocations);
  linkUniforms(linkage.interface, stages);
  std::ranges::for_each(stages, requireKnownBuiltIns);
  return linkage;
}

}  // namespace rastrum::glsl
