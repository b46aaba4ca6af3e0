// Models and lights, each in its place. A scene is plain data, and cheap to copy. Change anything between
// frames: whoever draws it finds out what differs, and prepares only that again.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/asset.h"
#include "scene/pose.h"
#include "scene/render_settings.h"

namespace rastrum {

// New numbers for a material, which keeps its textures.
struct MaterialFactors {
  std::optional<glm::vec4> baseColor;  // An alpha below 1 makes an opaque material blend.
  std::optional<float> metallic, roughness;
  std::optional<glm::vec3> emissive;

  void applyTo(Material& material) const;
  bool operator==(const MaterialFactors&) const = default;
};

struct SceneObject {
  std::shared_ptr<const Asset> asset;  // For new vertices, put another here: see mesh_arrays.h.
  glm::dmat4 pose{1};                  // From the model to the world. It may scale and mirror.
  Moment moment;
  std::optional<int> variant;  // By default, that of the settings.
  // A model with no meshes, whose first material takes the place of all the object's own.
  std::shared_ptr<const Asset> material;
  std::map<int, MaterialFactors> factors;  // For any of the object's Model::materials.
  bool visible = true;
  std::string name;

  bool operator==(const SceneObject&) const = default;
};

struct SceneLight {
  Light light;
  glm::dmat4 pose{1};

  bool operator==(const SceneLight&) const = default;
};

struct Scene {
  // Returns its id. Ids count from 0, and none is given twice.
  int add(SceneObject object) {
    objects[nextId] = std::move(object);
    return nextId++;
  }

  bool operator==(const Scene&) const = default;

  RenderSettings settings;
  std::map<int, SceneObject> objects;  // By id.
  std::vector<SceneLight> lights;      // Beside the environment, and the models' own.
  int nextId = 0;
};

// Throws, naming the value at fault, unless the scene can be drawn.
void checkScene(const Scene& scene);

}  // namespace rastrum
