// The benchmark's generated workloads. Each is an ordinary model, so it takes the path that a user's file
// takes, and the OpenGL peer can draw it too.
#pragma once

#include <functional>
#include <glm/vec3.hpp>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "scene/model.h"
#include "scene/render_settings.h"
#include "scene/view.h"

namespace rastrum::bench {

struct Workload {
  glm::ivec2 size{1920, 1080};
  int samples = 1;
  std::shared_ptr<Model> model = std::make_shared<Model>();
  // Without the effects that the peer does not draw.
  RenderSettings settings{.shading = Shading::Unlit,
                          .background = {0, 0, 0, 1},
                          .anisotropy = 1,
                          .occlusion = 0,
                          .antialiasesShading = false};
  View view;

  // The pixels that its primitives cover, hidden ones too. By default, the picture's.
  double pixels = 0;

  // The colour at a window position, from a formula, and by how much of 1 the picture may differ from it.
  std::function<glm::dvec3(glm::dvec2)> expected;
  double tolerance = 3.0 / 255;
  double outliers = 0;  // The share of pixels that may differ by more, such as those on a silhouette.

  uint64_t primitiveCount() const;
  uint64_t drawCount() const { return model->nodes.size(); }

  // Throws, with a pixel and its colours, unless the picture is right.
  void check(const Image& picture) const;
};

struct WorkloadEntry {
  std::string name, measures;
  std::function<Workload()> make;
};

// Those whose names contain one of `filters`; with none, all. Throws if a filter matches nothing.
std::vector<WorkloadEntry> workloads(std::span<const std::string> filters = {});

}  // namespace rastrum::bench
