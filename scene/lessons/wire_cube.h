// A cube's twelve edges, from each of the three line modes.
//
// Lines takes two indices for each edge: 24. A strip never lifts the pen, and since three edges meet at every
// corner it must go over some twice: 16. A loop closes itself, so four loops of 4 go around the four sides.
// Lower the progress to follow the pen.
#pragma once

#include "scene/lessons/color_cube.h"

namespace rastrum::lessons::wire_cube {

using color_cube::kCornerColors, color_cube::kCorners;

constexpr uint8_t kLines[] = {0, 1, 1, 2, 2, 3, 3, 0, 4, 5, 5, 6, 6, 7, 7, 4, 0, 7, 1, 6, 2, 5, 3, 4};
constexpr uint8_t kStrip[] = {0, 1, 2, 3, 0, 7, 6, 1, 6, 5, 2, 5, 4, 3, 4, 7};
constexpr uint8_t kLoops[] = {0, 1, 2, 3, 3, 2, 5, 4, 4, 5, 6, 7, 7, 6, 1, 0};

enum class Mode { Lines, Strip, Loop };

RASTRUM_WIDE_BEGIN

struct Demo : Lesson {
  Choice<Mode> mode{this, "mode", "lines line-strip line-loop", Mode::Strip, "How indices are joined."};
  Slider<> progress{this, "progress", {0, 1}, 1, "The share of the indices that is drawn."};
  Slider<> width{this, "width", {1, 12}, 3, "Of a line, in pixels."};

  void draw(Frame& frame) override {
    const Shot shot = lookAt({-1.6F, 1.4F, 2.4F}, kOrigin, perspectiveOf(40, frame.aspect()));
    const Painted shader{shot.worldToClip * rotation(25 * time(), kAxisY)};

    // One draw for each run of indices.
    const auto drawRuns = [&](Topology topology, std::span<const uint8_t> indices, size_t run) {
      const size_t end = size_t(float(indices.size()) * progress);
      for (size_t first = 0; first < end; first += run)
        frame.draw({topology, {kCorners, kCornerColors}, indices, first, std::min(run, end - first)}, shader,
                   {.lineWidth = width});
    };
    frame.label("edges");
    if (mode == Mode::Lines) drawRuns(Topology::Lines, kLines, 24);
    if (mode == Mode::Strip) drawRuns(Topology::LineStrip, kStrip, 16);
    if (mode == Mode::Loop) drawRuns(Topology::LineLoop, kLoops, 4);
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::wire_cube
