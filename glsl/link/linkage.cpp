#include "glsl/link/steps.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

LinkedStage prepare(const Parse& parse, Stage stage) {
  const std::string_view name = stage == Stage::Vertex ? "vertex" : "fragment";
  if (parse.stage != stage) throw Error("the {} shader was parsed for the other stage", name);
  if (!parse.isValid) throw Error("the {} shader has faults:\n{}", name, parse.log);
  if (!parse.linkFault.empty()) throw Error("the {} shader cannot be linked:\n{}", name, parse.linkFault);
  LinkedStage linked{std::make_unique<spirv::Module>(simplify(parse.spirv))};
  linked.code->checkSize();
  return linked;
}

}  // namespace

spirv::Id house(LinkedStage& stage, std::string_view name, const Home& home) {
  const spirv::Id variable = stage.code->find(name);
  if (variable != 0) stage.homes[variable] = home;
  return variable;
}

Linkage link(const Parse& vertex, const Parse& fragment, const LinkOptions& options) {
  Linkage linkage{.vertex = prepare(vertex, Stage::Vertex), .fragment = prepare(fragment, Stage::Fragment)};
  if (vertex.version != fragment.version)
    throw Error("the vertex shader is of version {}, and the fragment shader of version {}", vertex.version,
                fragment.version);
  linkAttributes(linkage, vertex, options.attributeLocations);
  linkVaryings(linkage, vertex, fragment, options.captured);
  linkOutputs(linkage, fragment);
  linkUniforms(linkage, vertex, fragment);
  return linkage;
}

}  // namespace rastrum::glsl
