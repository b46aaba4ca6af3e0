// The benchmark's generated workloads. Each is an ordinary model, so it takes the path that a user's file
// takes, and the OpenGL peer can draw it too.
#pragma once

#include <functional>
#include <glm/vec3.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scene/model.h"
#include "scene/pose.h"
#include "scene/render_settings.h"
#include "scene/view.h"

namespace rastrum::bench {

// A model that has an animation plays one second of it in this many frames, again and again.
constexpr int kFramesInLoop = 60;
// The frame whose picture is known.
constexpr int kCheckedFrame = kFramesInLoop / 2;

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
  // It is unknown only at the soft rim of a shadow.
  std::function<std::optional<glm::dvec3>(glm::dvec2)> expected;
  double tolerance = 3.0 / 255;
  double outliers = 0;  // The share of pixels that may differ by more, such as those on a silhouette.

  uint64_t primitiveCount() const;
  uint64_t drawCount() const;

  bool moves() const { return !model->animations.empty(); }
  Moment momentOf(int frame) const;

  // Throws, with a pixel and its colours, unless the picture is right.
  void check(const Image& picture) const;
};

constexpr int kDefaultSeed = 1;

struct WorkloadEntry {
  // From half the usual side to twice it, so that no cache or fast path is met by one lucky size. Seed 0
  // gives the usual one.
  int textureSide(int seed) const;
  Workload make(int seed) const { return makeWithSide(textureSide(seed)); }

  std::string name, measures;
  std::function<Workload(int textureSide)> makeWithSide;
  int usualTextureSide = 0;  // It has no texture.
};

// Those whose names contain one of `filters`; with none, all. Throws if a filter matches nothing.
std::vector<WorkloadEntry> workloads(std::span<const std::string> filters = {});

}  // namespace rastrum::bench
