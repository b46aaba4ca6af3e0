#include "python/native/conversions.h"
#include "python/native/renderer_lease.h"
#include "scene/load_model.h"
#include "scene/mesh_arrays.h"
#include "scene/text/typed_value.h"

namespace rastrum::python {
namespace {

using OptionalArray = std::optional<py::buffer>;

std::shared_ptr<Asset> loadAsset(const std::string& path, const std::optional<std::string>& content,
                                 const std::vector<std::string>& assetRoots) {
  RendererLease renderer;
  const LoadOptions options{{assetRoots.begin(), assetRoots.end()}, &renderer->threads()};
  return std::make_shared<Asset>(content ? readModel(asBytes(*content), path, options)
                                         : loadModel(path, options));
}

std::shared_ptr<Asset> meshAsset(const py::buffer& vertices, int corners, const OptionalArray& faces,
                                 const OptionalArray& normals, const OptionalArray& uvs,
                                 const OptionalArray& colors, const OptionalArray& faceColors,
                                 std::optional<bool> smooth) {
  const MeshArrays arrays{.vertices = elementsOf<glm::dvec3>(vertices),
                          .corners = corners,
                          .faces = elementsOf<int64_t>(faces),
                          .normals = elementsOf<glm::vec3>(normals),
                          .uvs = elementsOf<glm::vec2>(uvs),
                          .colors = elementsOf<glm::vec4>(colors),
                          .faceColors = elementsOf<glm::vec4>(faceColors),
                          .smooth = smooth};
  const WithoutGil withoutGil;
  return std::make_shared<Asset>(modelOf(arrays));
}

std::shared_ptr<Asset> materialAsset(const MaterialFactors& factors,
                                     const std::array<OptionalArray, 5>& textures,
                                     const std::string& alphaMode, float alphaCutoff, bool doubleSided,
                                     bool unlit) {
  constexpr std::string_view kAlphaModes[] = {"opaque", "mask", "blend"};
  constexpr std::array kUses{&Material::baseColorTexture, &Material::metallicRoughnessTexture,
                             &Material::normalTexture, &Material::emissiveTexture,
                             &Material::occlusionTexture};
  Model model{.materials = {{.alphaCutoff = alphaCutoff, .doubleSided = doubleSided, .unlit = unlit}},
              .scenes = {ModelScene()}};
  Material& material = model.materials[0];
  factors.applyTo(material);
  material.alphaMode = AlphaMode(parseChoice(alphaMode, kAlphaModes));
  for (size_t i = 0; i < textures.size(); ++i) {
    if (!textures[i]) continue;
    (material.*kUses[i]).image = int(model.images.size());
    model.images.push_back({.pixels = std::make_shared<Image>(gridOf<Rgba8>(*textures[i]))});
  }
  return std::make_shared<Asset>(std::move(model));
}

template <auto kParts>
py::list namesOf(const Asset& asset) {
  py::list names;
  for (const auto& part : asset.model().*kParts) names.append(textOf(part.name));
  return names;
}

std::vector<double> durationsOf(const Asset& asset) {
  std::vector<double> durations(asset.model().animations.size());
  std::ranges::transform(asset.model().animations, durations.begin(), &Animation::duration);
  return durations;
}

// For each primitive: its positions, the vertices of each face, and how many those are.
py::list primitivesOf(const Asset& asset) {
  py::list all;
  for (const Mesh& mesh : asset.model().meshes)
    for (const Primitive& primitive : mesh.primitives) {
      const int corners = cornerCount(primitive.topology);
      std::vector<uint32_t> faces(corners * primitiveCount(primitive.topology, primitive.elementCount()));
      for (uint32_t i = 0; i < faces.size(); ++i) faces[i] = primitive.vertexAt(i / corners, i % corners);
      all.append(py::make_tuple(bytesOf(primitive.positions), bytesOf(faces), corners));
    }
  return all;
}

bool hasNormals(const Asset& asset) {
  const std::vector<Mesh>& meshes = asset.model().meshes;
  return !meshes.empty() && !meshes[0].primitives.at(0).normals.empty();
}

}  // namespace

void bindModels(py::module_& module) {
  py::class_<MaterialFactors>(module, "Factors")
      .def(py::init<std::optional<glm::vec4>, std::optional<float>, std::optional<float>,
                    std::optional<glm::vec3>>());

  py::class_<Asset, std::shared_ptr<Asset>>(module, "Asset")
      .def("up", [](const Asset& asset) { return asset.model().up; })
      .def("warnings", [](const Asset& asset) { return textsOf(asset.model().warnings); })
      .def("variants", [](const Asset& asset) { return textsOf(asset.model().variants); })
      .def("scenes", namesOf<&Model::scenes>)
      .def("materials", namesOf<&Model::materials>)
      .def("animations", namesOf<&Model::animations>)
      .def("durations", durationsOf)
      .def("primitives", primitivesOf)
      .def("has_normals", hasNormals);

  module.def("load", loadAsset);
  module.def("mesh", meshAsset);
  module.def("material", materialAsset);
}

}  // namespace rastrum::python
