// What the workloads are put together from.
#pragma once

#include <glm/common.hpp>

#include "bench/workload.h"

namespace rastrum::bench {

// Each returns the index of what it added.
int addMaterial(Model& model, const Material& material);
int addMesh(Model& model, Primitive primitive);
TextureUse addTexture(Model& model, int side, const std::function<glm::dvec3(glm::dvec2 uv)>& colorAt);
void place(Model& model, int mesh, const glm::dvec3& translation = {}, double scale = 1);

// Two counter-clockwise triangles for each cell. addVertex(primitive, share) is called for each grid point.
Primitive grid(glm::ivec2 cells, const std::function<void(Primitive&, glm::dvec2)>& addVertex);

// From 0 up to 1 and down again, with a period of 1.
inline glm::dvec2 zigzag(glm::dvec2 at) { return 1.0 - glm::abs(2.0 * glm::fract(at) - 1.0); }

constexpr int kUsualTextureSide = 1024;

// Workloads that load one stage each, whole scenes, and scenes in which things move.
std::vector<WorkloadEntry> stageWorkloads();
std::vector<WorkloadEntry> sceneWorkloads();
std::vector<WorkloadEntry> movingWorkloads();

}  // namespace rastrum::bench
