// The spheres in motion, so that each frame poses them, skins them or draws their shadows anew. Each is out
// of place at rest, and passes through its place at the checked frame: half-way through the animation.
#include <algorithm>

#include "bench/builders.h"
#include "bench/scene_workloads.h"
#include "scene/model_painter.h"

namespace rastrum::bench {
namespace {

// Moves a node along x, from where it is now, in one second.
void slide(Model& model, int node, double distance) {
  model.animations.resize(1, {.duration = 1});
  const glm::vec3 from = model.nodes[node].transform.translation;
  model.animations[0].channels.push_back(
      {.target = node,
       .times = {0, 1},
       .values = {from.x, from.y, from.z, from.x + float(distance), from.y, from.z}});
}

Workload sliding(const SphereScene& scene) {
  Workload workload = scene.workload();
  Model& model = *workload.model;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    const double way = node % 2 == 0 ? 1 : -1;
    model.nodes[node].transform.translation.x -= way;
    slide(model, node, 2 * way);
  }
  return workload;
}

// Four joints stand evenly from pole to pole. Their weights are the cubic Bernstein polynomials, whose sum
// with the joints' heights is the vertex's own height. So joints that slide by their height undo a shear
// exactly.
Workload skinned(int textureSide) {
  constexpr int kJoints = 4;
  constexpr float kShear = 0.6F;
  Workload workload = SphereScene{textureSide}.workload();
  Model& model = *workload.model;
  Primitive& mesh = model.meshes[0].primitives[0];
  InfluenceSet& influences = mesh.influences.emplace_back();
  for (glm::vec3& position : mesh.positions) {
    const float up = (1 + position.y) / 2, down = 1 - up;
    influences.joints.emplace_back(0, 1, 2, 3);
    influences.weights.emplace_back(down * down * down, 3 * down * down * up, 3 * down * up * up,
                                    up * up * up);
    position.x += kShear * position.y;
    mesh.bounds.include(glm::dvec3(position));
  }

  for (const int sphere : model.scenes[0].roots) {
    model.nodes[sphere].skin = int(model.skins.size());
    Skin& skin = model.skins.emplace_back();
    skin.inverseBindMatrices.assign(kJoints, glm::mat4(1));
    for (int joint = 0; joint < kJoints; ++joint) {
      const double height = 2.0 * joint / (kJoints - 1) - 1;
      skin.joints.push_back(int(model.nodes.size()));
      model.nodes.push_back({.parent = sphere});
      slide(model, skin.joints.back(), -2 * kShear * height);
    }
    model.nodes[sphere].children = skin.joints;
  }
  return workload;
}

// Up is towards the eye, so the ground is behind the spheres. They are small, so that much of it shows.
Workload shadowed(int textureSide) {
  constexpr double kSoftRim = 0.4, kLeftInShadow = 0.6;
  const SphereScene scene{.textureSide = textureSide, .diameter = 0.6, .background = glm::dvec3(0.8)};
  Workload workload = sliding(scene);
  workload.settings.up = {0, 0, 1};
  workload.settings.shadows = true;

  ThreadPool alone(1);
  const glm::dvec3 towardsLight = ModelPainter(workload.model, workload.settings, alone).towardsKeyLight();
  workload.expected = [=, unshadowed = workload.expected,
                       spheres = scene.spheres()](glm::dvec2 at) -> std::optional<glm::dvec3> {
    const auto leastGap = [&](const glm::dvec3& point, const glm::dvec3& direction) {
      double least = INFINITY;
      for (const Sphere& sphere : spheres) least = std::min(least, sphere.gapTo(point, direction));
      return least;
    };
    const glm::dvec3 ray = scene.rayThrough(at);
    if (leastGap({}, ray) < 0) return unshadowed(at);
    const double groundZ = spheres[0].centre.z - spheres[0].radius;
    const double gap = leastGap(ray * (groundZ / ray.z), towardsLight);
    if (std::abs(gap) < kSoftRim) return std::nullopt;
    return scene.background * (gap < 0 ? kLeftInShadow : 1);
  };
  return workload;
}

}  // namespace

std::vector<WorkloadEntry> movingWorkloads() {
  return {
      {"moving-nodes", "68 textured spheres that slide", [](int side) { return sliding({side}); },
       kUsualTextureSide},
      {"moving-skinned", "the same, each bent by four joints", skinned, kUsualTextureSide},
      {"moving-shadows", "smaller ones that slide, with a shadow pass", shadowed, kUsualTextureSide},
  };
}

}  // namespace rastrum::bench
