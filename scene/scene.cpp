#include "scene/scene.h"

#include <fmt/format.h>

#include <glm/matrix.hpp>

#include "raster/error.h"

namespace rastrum {
namespace {

void checkPose(const glm::dmat4& pose) {
  const glm::dmat4 rows = glm::transpose(pose);
  if (!std::isfinite(glm::length(rows[0]) + glm::length(rows[1]) + glm::length(rows[2])))
    throw Error("its pose has a number that is not finite");
  // Inverting a matrix leaves some rounding there.
  if (const glm::dvec4 last = rows[3]; !(glm::distance(last, {0, 0, 0, 1}) < 1e-4))
    throw Error("the last row of its pose is {}, {}, {}, {} and not 0, 0, 0, 1; is it transposed?", last.x,
                last.y, last.z, last.w);
}

void checkObject(const SceneObject& object) {
  if (!object.asset) throw Error("it has no model");
  checkPose(object.pose);
  if (!std::isfinite(object.moment.seconds)) throw Error("its time is {}", object.moment.seconds);
  if (object.material &&
      (object.material->model().materials.empty() || !object.material->model().meshes.empty()))
    throw Error("its material must be a model with a material and no meshes");
  const size_t materials = object.asset->model().materials.size();
  for (const auto& [index, factors] : object.factors)
    if (size_t(index) >= materials)
      throw Error("there is no material {}: the model has {}, numbered from 0", index, materials);
}

void checkLight(const SceneLight& placed) {
  checkPose(placed.pose);
  const Light& light = placed.light;
  for (const float value : {light.intensity, light.color.r, light.color.g, light.color.b})
    if (!(value >= 0 && std::isfinite(value)))
      throw Error("its intensity and colour must be finite and at least 0, not {}", value);
  if (!(light.range > 0)) throw Error("its range must be above 0, not {}", light.range);
  if (!(0 <= light.innerConeRadians && light.innerConeRadians <= light.outerConeRadians &&
        light.outerConeRadians <= glm::half_pi<float>()))
    throw Error("its inner and outer cone must rise within 0 to 90 degrees, but are {:g} and {:g}",
                glm::degrees(light.innerConeRadians), glm::degrees(light.outerConeRadians));
}

void checkSettings(const RenderSettings& settings) {
  const auto check = [](const char* name, double value, double least, double most) {
    if (!(value >= least && value <= most))
      throw Error("{} is {:g}, but must be from {:g} to {:g}", name, value, least, most);
  };
  constexpr double kAny = std::numeric_limits<float>::max();
  check("the length of the up axis", glm::length(settings.up), 0.999, 1.001);
  check("the exposure", settings.exposure.value_or(1), 0, kAny);
  check("the environment's intensity", settings.environmentIntensity, 0, kAny);
  check("the environment's rotation", settings.environmentDegrees, -kAny, kAny);
  check("the occlusion", settings.occlusion, 0, 4);
  check("the shadows' softness", settings.keyLightDegrees, 0, 20);
  check("the supersampling", settings.supersample, 1, 8);
  check("the point size", settings.pointSize.value_or(1), 1, 128);
  check("the crease angle", settings.creaseDegrees, 0, 180);
}

template <class Part>
void checkNumbered(const char* kind, size_t number, void (*check)(const Part&), const Part& part) try {
  check(part);
} catch (const Error& fault) {
  throw Error("{} {}: {}", kind, number, fault.what());
}

}  // namespace

void MaterialFactors::applyTo(Material& material) const {
  if (baseColor) {
    material.baseColor = *baseColor;
    material.storedColor.reset();
    if (baseColor->a < 1 && material.alphaMode == AlphaMode::Opaque) material.alphaMode = AlphaMode::Blend;
  }
  material.metallic = metallic.value_or(material.metallic);
  material.roughness = roughness.value_or(material.roughness);
  material.emissive = emissive.value_or(material.emissive);
}

void checkScene(const Scene& scene) {
  checkSettings(scene.settings);
  for (const auto& [id, object] : scene.objects) checkNumbered("object", id, checkObject, object);
  for (size_t i = 0; i < scene.lights.size(); ++i) checkNumbered("light", i, checkLight, scene.lights[i]);
}

}  // namespace rastrum
