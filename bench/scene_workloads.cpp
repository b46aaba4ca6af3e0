#include "bench/scene_workloads.h"

#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "bench/builders.h"

namespace rastrum::bench {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kSkyMean = 0.6, kSkySlope = 0.25;  // The sky's light is kSkyMean + kSkySlope y.

glm::dvec3 paintAt(glm::dvec2 uv) { return {0.45 + 0.35 * zigzag(uv * 2.0), 0.6}; }

Primitive unitSphere(int rings) {
  return grid({2 * rings, rings}, [](Primitive& mesh, glm::dvec2 share) {
    const double around = kTurn * share.x, up = kTurn * (share.y - 0.5) / 2;
    const glm::dvec3 point(std::sin(around) * std::cos(up), std::sin(up), std::cos(around) * std::cos(up));
    mesh.positions.emplace_back(point);
    mesh.normals.emplace_back(point);
    mesh.tangents.emplace_back(std::cos(around), 0, -std::sin(around), 1);
    mesh.uvSets[0].emplace_back(share);
  });
}

glm::dvec3 phong(const glm::dvec3& paint, const glm::dvec3& normal, const glm::dvec3& ray) {
  const glm::dvec3 light = glm::normalize(glm::dvec3(0.85, 0.8, 0.75));
  const double highlight = std::pow(std::max(glm::dot(normal, glm::normalize(light - ray)), 0.0), 32);
  return glm::min(paint * (0.25 + 0.75 * std::max(glm::dot(normal, light), 0.0)) + 0.4 * highlight, 1.0);
}

// A matte surface gathers two thirds of the sky's slope. It reflects about 4 % besides.
glm::dvec3 matte(const glm::dvec3& paint, const glm::dvec3& normal) {
  return shown((0.96 * decoded(paint) + 0.04) * (kSkyMean + kSkySlope * normal.y * 2 / 3));
}

void makePhysical(Workload& workload, Material& material, int side) {
  Model& model = *workload.model;
  material.metallicRoughnessTexture =
      addTexture(model, side, [](glm::dvec2 uv) { return glm::dvec3(0, 0.3 + 0.7 * zigzag(uv * 9.0).x, 0); });
  material.normalTexture =
      addTexture(model, side, [](glm::dvec2 uv) { return glm::dvec3(0.45 + 0.1 * zigzag(uv * 30.0), 1); });
  auto sky = std::make_shared<Sky>();
  sky->panorama = Grid<glm::vec3>({side, side / 2});
  for (int y = 0; y < side / 2; ++y)
    for (int x = 0; x < side; ++x)
      sky->panorama(x, y) = glm::vec3(float(kSkyMean + kSkySlope * std::cos(kTurn * (y + 0.5) / side)));
  workload.settings.sky = sky;
  workload.tolerance = 12.0 / 255;
}

}  // namespace

glm::dvec3 decoded(const glm::dvec3& paint) { return glm::pow((paint + 0.055) / 1.055, glm::dvec3(2.4)); }

glm::dvec3 shown(const glm::dvec3& light) {
  return glm::pow(light - 0.04, glm::dvec3(1 / 2.4)) * 1.055 - 0.055;
}

std::optional<Hit> firstHit(const std::vector<Sphere>& spheres, const glm::dvec3& ray) {
  std::optional<Hit> hit;
  double nearest = INFINITY;
  for (const auto& [centre, radius] : spheres) {
    const double along = glm::dot(ray, centre),
                 inside = along * along - glm::dot(centre, centre) + radius * radius;
    if (inside < 0 || along - std::sqrt(inside) > nearest) continue;
    nearest = along - std::sqrt(inside);
    hit = {ray * nearest, (ray * nearest - centre) / radius};
  }
  return hit;
}

glm::dvec3 Hit::paint() const {
  return paintAt({std::atan2(normal.x, normal.z) / kTurn, 0.5 + 2 * std::asin(normal.y) / kTurn});
}

// The far layer sits in the gaps of the near one, and is drawn first.
std::vector<Sphere> SphereScene::spheres() const {
  std::vector<Sphere> all;
  for (const int far : {1, 0}) {
    const double distance = 10 + 5 * far;
    for (int row = 0; row < count.y + far; ++row) {
      for (int column = 0; column < count.x + far; ++column) {
        const glm::dvec2 share = (glm::dvec2(column, row) + 0.5 * (1 - far)) / glm::dvec2(count);
        all.push_back({{(2.0 * share - 1.0) * tanHalfFov() * distance, -distance},
                       0.85 * tanHalfFov().y * distance / count.y});
      }
    }
  }
  return all;
}

glm::dvec3 SphereScene::rayThrough(glm::dvec2 at) const {
  return glm::normalize(glm::dvec3((2.0 * at / glm::dvec2(size) - 1.0) * tanHalfFov(), -1));
}

Workload SphereScene::workload() const {
  Workload workload{
      .size = size, .samples = samples, .tolerance = 5.0 / 255, .outliers = size.y < 500 ? 0.06 : 0.03};
  workload.settings.shading = shading;
  const glm::dvec2 half = tanHalfFov();
  workload.view.viewToClip = glm::frustum(-half.x, half.x, -half.y, half.y, 1.0, 40.0);

  Model& model = *workload.model;
  Material material{.baseColorTexture = addTexture(model, textureSide, paintAt)};
  if (shading == Shading::Pbr) makePhysical(workload, material, textureSide);
  addMaterial(model, material);
  const int mesh = addMesh(model, unitSphere(rings));
  const std::vector<Sphere> all = spheres();
  for (const Sphere& sphere : all) place(model, mesh, sphere.centre, sphere.radius);

  workload.expected = [all, *this](glm::dvec2 at) {
    const glm::dvec3 ray = rayThrough(at);
    const std::optional<Hit> hit = firstHit(all, ray);
    if (!hit)
      return shading == Shading::Pbr ? shown(glm::dvec3(kSkyMean + kSkySlope * ray.y)) : glm::dvec3(0);
    return shading == Shading::Pbr ? matte(hit->paint(), hit->normal) : phong(hit->paint(), hit->normal, ray);
  };
  return workload;
}

std::vector<WorkloadEntry> sceneWorkloads() {
  constexpr int kSide = kUsualTextureSide;
  const auto crowd = [](int samples, Shading shading) {
    return [=](int side) {
      return SphereScene{.textureSide = side, .samples = samples, .shading = shading}.workload();
    };
  };
  const auto few = [](glm::ivec2 size) {
    return [=](int side) {
      return SphereScene{.textureSide = side, .size = size, .count = {2, 2}, .rings = 16}.workload();
    };
  };
  return {
      {"scene-phong", "68 textured spheres", crowd(1, Shading::Phong), kSide},
      {"scene-phong-4x", "the same at 4 samples", crowd(4, Shading::Phong), kSide},
      {"scene-pbr", "the same with three maps and image-based light", crowd(1, Shading::Pbr), kSide},
      {"frame-64", "13 spheres at 64x64", few({64, 64}), kSide},
      {"frame-256", "13 spheres at 256x256", few({256, 256}), kSide},
      {"frame-720p", "13 spheres at 1280x720", few({1280, 720}), kSide},
      {"frame-4k", "13 spheres at 3840x2160", few({3840, 2160}), kSide},
  };
}

}  // namespace rastrum::bench
