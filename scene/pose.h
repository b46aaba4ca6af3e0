// A model at one moment: its node trees flattened into lists in world space.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "scene/model.h"

namespace rastrum {

class ThreadPool;

struct Moment {
  std::optional<int> scene;      // By default, the file's own choice.
  std::optional<int> animation;  // By default, the rest pose.
  double seconds = 0;            // Past the end, the last key frame holds.

  bool operator==(const Moment&) const = default;
};

// One appearance of a mesh. The spans last until the pose is next evaluated.
struct Instance {
  int node = 0;
  int mesh = 0;
  glm::dmat4 world{1};

  // Empty unless skinned. They lead into the space that `world` starts from, and `world` then only moves to
  // the skeleton and mirrors if it does, so that floats suffice however far it is from the origin.
  std::span<const glm::mat4> joints;
  std::span<const float> morphWeights;  // Empty when all are zero.
  float jointScale = 1;                 // How much larger the joints make it, on average.
  int copy = 0;                         // In Node::instances.
};

struct PlacedLight {
  int node = 0;
  int light = 0;
  glm::dvec3 position{0};
  glm::dvec3 direction{0, 0, -1};  // The way that the light travels; of length 1.
};

struct PlacedCamera {
  int node = 0;
  int camera = 0;
  glm::dmat4 world{1};  // Camera to world, without scale.
};

// Keep one from frame to frame: it reuses its storage.
class Pose {
 public:
  Pose() = default;
  explicit Pose(const Model& model, const Moment& moment = {}) { evaluate(model, moment); }
  Pose(Pose&&) = default;
  Pose& operator=(Pose&&) = default;

  // Throws if the model has no such scene or animation. `placement` takes the model into the world.
  void evaluate(const Model& model, const Moment& moment = {}, const glm::dmat4& placement = glm::dmat4(1));

  // Depth first, in the file's order. A hidden node gives only its camera.
  std::span<const Instance> instances() const { return instances_; }
  std::span<const PlacedLight> lights() const { return lights_; }
  std::span<const PlacedCamera> cameras() const { return cameras_; }

  // The model's own, as the animation has changed them.
  const Light& light(int index) const { return animatedLights_[index]; }
  const ModelCamera& camera(int index) const { return animatedCameras_[index]; }
  // Null unless the animation changes it.
  const Material* animatedMaterial(int index) const;

 private:
  struct NodeState {
    Transform transform;
    bool moved = false, visible = true;
    glm::dmat4 world{1};
    std::vector<float> morphWeights;
  };
  struct SkinState {
    glm::dmat4 world{1};
    std::vector<glm::mat4> joints;
    float meanScale = 1;
  };

  void rest(const Model& model);
  void animate(const Model& model, const Animation& animation, double seconds);
  void animateNode(const AnimationChannel& channel, std::span<const double> value);
  void placeNodes(const Model& model, const glm::dmat4& placement);
  void placeSkins(const Model& model);
  void collect(const Model& model, int node);
  template <class Visit>
  void walk(const Model& model, int root, const Visit& visit);

  std::vector<NodeState> nodes_;
  std::vector<SkinState> skins_;
  std::vector<int> pending_;
  std::vector<double> sample_;
  std::vector<Instance> instances_;
  std::vector<PlacedLight> lights_;
  std::vector<PlacedCamera> cameras_;
  std::vector<Light> animatedLights_;
  std::vector<ModelCamera> animatedCameras_;
  std::map<int, Material> animatedMaterials_;
};

// The box around every vertex of a pose, after morphing and skinning. Empty if there is none.
Bounds worldBounds(const Model& model, const Pose& pose, ThreadPool& threads);

}  // namespace rastrum
