// The shaders for what Probe lacks: many outputs, ids, integers, qualifiers and clip distances.
#pragma once

#include "tests/raster/support/harness.h"
#include "tests/raster/support/oracle_canvas.h"

namespace rastrum::test {

// Triangles of one colour each, as the oracle and the product take them.
struct Triangles {
  void add(const oracle::Triangle& triangle, glm::ivec2 size, float w = 1) {
    list.push_back(triangle);
    for (int i = 0; i < 3; ++i) positions.push_back(clipAt(triangle.corners[i], size, triangle.depths[i], w));
    colors.insert(colors.end(), {glm::vec4(0.3F), glm::vec4(0.6F), triangle.color});
  }

  std::vector<oracle::Triangle> list;
  std::vector<glm::vec4> positions, colors;
};

// Its corners are up to `reach` sub-pixels from a point in the picture.
std::array<oracle::Point, 3> randomCorners(Random& random, glm::ivec2 size, int reach);

// Shades them as oracle::Shading says.
void paint(Frame& frame, const Triangles& triangles, const DrawState& state,
           const oracle::Shading& shading = {});

// What the vertex shader read. Its attributes are a position, an offset to that, integers and a value.
struct Inputs {
  explicit Inputs(glm::ivec2 size) : ids(size), integers(size), noPerspective(size), centroid(size) {}

  Grid<glm::ivec4>
      ids;  // The vertex's, the instance's, and the first two integers. -1 where nothing is drawn.
  Grid<glm::ivec4> integers;
  Grid<glm::vec4> noPerspective, centroid;  // The value.
  size_t draws = 0;
};

struct InputOptions {
  glm::ivec2 size{48, 40};
  int samples = 1;
  DrawState state{.depth = kNoDepthTest};
  std::optional<std::array<glm::vec4, kMaxClipDistances>> clipPlanes;
};

Inputs drawInputs(Renderer& renderer, const Geometry& geometry, const InputOptions& options = {});

template <Simd>
struct PipelineShaders {
  static void paint(Frame& frame, const Geometry& geometry, const DrawState& state,
                    const oracle::Shading& shading);
  static void showInputs(Frame& frame, const Geometry& geometry, const InputOptions& options);
  // Passes on 16 attributes as 64 varyings, of which eight attachments show the first half or the second.
  // The first is the position, and points are three pixels wide.
  static void showWidest(Frame& frame, const Geometry& geometry, bool secondHalf);
};

}  // namespace rastrum::test
