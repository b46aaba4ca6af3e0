// The spheres in motion, so that each frame poses them, skins them or draws their shadows anew. Each is out
// of place at rest, and passes through its place at the checked frame: half-way through the animation.
#include <algorithm>
#include <numbers>

#include "bench/builders.h"
#include "bench/scene_workloads.h"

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

// How narrowly a ray clears the spheres that lie ahead of it. It is negative if it meets one.
double clearance(const std::vector<Sphere>& spheres, const glm::dvec3& start,
                 const glm::dvec3& unitDirection) {
  double least = INFINITY;
  for (const auto& [centre, radius] : spheres)
    if (glm::dot(centre - start, unitDirection) > 0)
      least = std::min(least, glm::length(glm::cross(centre - start, unitDirection)) - radius);
  return least;
}

// Matte spheres that glow a little, under a sun alone. The near ones shadow the far ones.
Workload shadowed(int textureSide) {
  constexpr double kGlow = 0.12, kSoftRim = 0.1;
  const SphereScene scene{textureSide};
  Workload workload = sliding(scene);
  workload.settings.shading = Shading::Pbr;
  workload.settings.exposure = 1;
  workload.settings.environmentIntensity = 0;
  workload.settings.shadows = true;

  Model& model = *workload.model;
  Material& material = model.materials[0];
  material.metallic = material.specular.factor = 0;
  material.emissive = glm::vec3(kGlow);
  // A matte surface gives back its share of the light, divided by pi.
  model.lights.push_back({.intensity = std::numbers::pi_v<float>});
  const glm::dquat turn = glm::angleAxis(0.4, glm::dvec3(-0.6, 0.8, 0));
  model.scenes[0].roots.push_back(int(model.nodes.size()));
  model.nodes.push_back({.transform = {.rotation = turn}, .light = 0});

  workload.expected = [scene, spheres = scene.spheres(),
                       toSun = turn * glm::dvec3(0, 0, 1)](glm::dvec2 at) -> std::optional<glm::dvec3> {
    const std::optional<Hit> hit = firstHit(spheres, scene.rayThrough(at));
    if (!hit) return glm::dvec3(0);
    const double gap = clearance(spheres, hit->position, toSun);
    if (std::abs(gap) < kSoftRim) return std::nullopt;
    return shown(kGlow + decoded(hit->paint()) * (gap > 0 ? std::max(glm::dot(hit->normal, toSun), 0.0) : 0));
  };
  return workload;
}

}  // namespace

std::vector<WorkloadEntry> movingWorkloads() {
  return {
      {"moving-nodes", "68 textured spheres that slide", [](int side) { return sliding({side}); },
       kUsualTextureSide},
      {"moving-skinned", "the same, each bent by four joints", skinned, kUsualTextureSide},
      {"moving-shadows", "the sliding ones under a sun, with a shadow pass", shadowed, kUsualTextureSide},
  };
}

}  // namespace rastrum::bench
