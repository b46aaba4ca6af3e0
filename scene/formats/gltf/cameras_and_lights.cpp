// Cameras (glTF 2.0, section 3.10) and KHR_lights_punctual.
#include "scene/formats/gltf/parts.h"

namespace rastrum::gltf {
namespace {

// An optional number for which exporters write 0 when they mean none.
std::optional<double> positive(JsonPart part) {
  return part.number() > 0 ? std::optional(part.number()) : std::nullopt;
}

ModelCamera readCamera(JsonPart part) {
  const bool orthographic = part.required("type").choice({"perspective", "orthographic"}) == 1;
  const JsonPart lens = part.required(orthographic ? "orthographic" : "perspective");
  ModelCamera camera{.name = part.name(),
                     .orthographic = orthographic,
                     .nearDistance = lens.required("znear").number(),
                     .farDistance = positive(lens["zfar"])};
  if (orthographic) {
    camera.halfSize = {lens.required("xmag").number(), lens.required("ymag").number()};
  } else {
    camera.fovYRadians = lens.required("yfov").number();
    camera.aspectRatio = positive(lens["aspectRatio"]);
  }
  return camera;
}

Light readLight(JsonPart part) {
  Light light{.name = part.name(),
              .kind = Light::Kind(part.required("type").choice({"directional", "point", "spot"}))};
  light.color = part["color"].vector(light.color);
  light.intensity = part["intensity"].number(light.intensity);
  light.range = positive(part["range"]).value_or(light.range);
  light.innerConeRadians = part["spot"]["innerConeAngle"].number(light.innerConeRadians);
  light.outerConeRadians = part["spot"]["outerConeAngle"].number(light.outerConeRadians);
  return light;
}

}  // namespace

void readCamerasAndLights(const Source& source, Model& model) {
  for (const JsonPart& part : source.root["cameras"].items()) model.cameras.push_back(readCamera(part));
  for (const JsonPart& part : source.root.extension("KHR_lights_punctual")["lights"].items())
    model.lights.push_back(readLight(part));
}

}  // namespace rastrum::gltf
