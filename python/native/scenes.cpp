#include "python/native/conversions.h"
#include "python/native/renderer_lease.h"
#include "scene/text/typed_value.h"

namespace rastrum::python {
namespace {

// Its light is worked out once, however often a scene changes skies.
struct LitSky {
  std::shared_ptr<const Sky> sky;
  std::shared_ptr<const Environment> environment;
};

LitSky litSky(const std::variant<std::string, py::buffer>& source) {
  const std::string* path = std::get_if<std::string>(&source);
  const auto sky = std::make_shared<Sky>();
  if (path == nullptr) sky->panorama = gridOf<glm::vec3>(std::get<py::buffer>(source));
  RendererLease renderer;
  if (path != nullptr) *sky = loadSky(*path, renderer->threads());
  return {sky, environmentOf(sky.get(), renderer->threads())};
}

void bindSettings(py::module_& module) {
  using Settings = RenderSettings;
  py::class_<Settings>(module, "Settings")
      .def(py::init<>())
      .def("set_shading",
           [](Settings& settings, const std::string& name) {
             settings.shading = Shading(parseChoice(name, kShadingNames));
           })
      .def("set_sky",
           [](Settings& settings, const LitSky& lit) {
             settings.sky = lit.sky;
             settings.environment = lit.environment;
           })
      .def_readwrite("background", &Settings::background)
      .def_readwrite("keeps_background", &Settings::keepsBackground)
      .def_readwrite("up", &Settings::up)
      .def_readwrite("exposure", &Settings::exposure)
      .def_readwrite("anisotropy", &Settings::anisotropy)
      .def_readwrite("shadows", &Settings::shadows)
      .def_readwrite("edges", &Settings::edges)
      .def_readwrite("environment_intensity", &Settings::environmentIntensity)
      .def_readwrite("environment_rotation", &Settings::environmentDegrees)
      .def_readwrite("occlusion", &Settings::occlusion)
      .def_readwrite("shadow_softness", &Settings::keyLightDegrees)
      .def_readwrite("shading_antialiasing", &Settings::antialiasesShading)
      .def_readwrite("supersample", &Settings::supersample)
      .def_readwrite("point_size", &Settings::pointSize)
      .def_readwrite("outlines", &Settings::outlines)
      .def_readwrite("crease_angle", &Settings::creaseDegrees)
      .def_readwrite("edge_color", &Settings::edgeColor);
}

void putObject(Scene& scene, int id, std::shared_ptr<Asset> asset, const glm::dmat4& pose,
               std::optional<int> fileScene, std::optional<int> animation, double seconds,
               std::optional<int> variant, std::optional<std::shared_ptr<Asset>> material,
               std::map<int, MaterialFactors> factors, bool visible, std::string name) {
  scene.objects[id] = {.asset = std::move(asset),
                       .pose = pose,
                       .moment = {fileScene, animation, seconds},
                       .variant = variant,
                       .material = std::move(material).value_or(nullptr),
                       .factors = std::move(factors),
                       .visible = visible,
                       .name = std::move(name)};
}

void addLight(Scene& scene, const std::string& kind, const glm::dmat4& pose, const glm::vec3& color,
              float intensity, float range, double innerDegrees, double outerDegrees) {
  constexpr std::string_view kKinds[] = {"directional", "point", "spot"};
  const Light light{.kind = Light::Kind(parseChoice(kind, kKinds)),
                    .color = color,
                    .intensity = intensity,
                    .range = range,
                    .innerConeRadians = float(glm::radians(innerDegrees)),
                    .outerConeRadians = float(glm::radians(outerDegrees))};
  scene.lights.push_back({light, pose});
}

py::list namesOfIds(const Scene& scene, const std::string& kind) {
  py::list rows;
  for (const IdName& row : idNames(scene, IdKind(parseChoice(kind, kIdKindNames))))
    rows.append(py::make_tuple(row.id, row.object, row.index, textOf(row.name)));
  return rows;
}

std::optional<std::pair<glm::dvec3, glm::dvec3>> boundsOfScene(const Scene& scene) {
  const Bounds bounds = RendererLease()->prepare(scene).bounds();
  return bounds.empty() ? std::nullopt : std::optional(std::pair(bounds.low, bounds.high));
}

}  // namespace

void bindScenes(py::module_& module) {
  py::class_<LitSky>(module, "Sky").def(py::init(&litSky));
  bindSettings(module);
  py::class_<Scene>(module, "Scene")
      .def(py::init([](const RenderSettings& settings) { return Scene{settings}; }))
      .def("put_object", putObject)
      .def("add_light", addLight)
      .def("id_names", namesOfIds)
      .def("bounds", boundsOfScene);
}

}  // namespace rastrum::python
