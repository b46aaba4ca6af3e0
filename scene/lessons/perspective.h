// Perspective-correct interpolation, on the left, beside affine.
//
// Equal steps across the screen are not equal steps across a slanted surface. The right way blends u/w and
// 1/w, which do change evenly on the screen, and divides at each pixel. Blending u itself kinks the picture
// along each triangle's edge. Early game consoles lived with that by cutting surfaces into smaller pieces.
#pragma once

#include "scene/lessons/textures.h"

namespace rastrum::lessons::perspective {

using textures::Textured;

// The square from -1 to 1 as triangles, in `cuts` by `cuts` pieces.
inline std::vector<vec2> cutSquare(int cuts) {
  std::vector<vec2> corners;
  for (int y = 0; y < cuts; ++y)
    for (int x = 0; x < cuts; ++x)
      for (const int corner : {0, 1, 2, 0, 2, 3})
        corners.push_back((vec2(2 * x + 1, 2 * y + 1) + kSquare[corner]) / float(cuts) - 1.0F);
  return corners;
}

RASTRUM_WIDE_BEGIN

struct Demo : Lesson {
  Slider<> tilt{this, "tilt", {0, 85}, 55, "Leans the square back. At 0 the two agree."};
  Slider<int> cuts{this, "cuts", {1, 16}, 1, "Pieces along each side."};

  void draw(Frame& frame) override {
    const Geometry pieces{.attributes = {frame.keep(cutSquare(cuts))}};
    const Sampler2D picture(media->picture(frame, true),
                            {.wrapU = Wrap::ClampToEdge, .wrapV = Wrap::ClampToEdge});

    for (const bool affine : {false, true}) {
      const Rect viewport = gridCell(frame, {2, 1}, affine);
      const Shot shot = lookAt({0, 0, 2.4F}, kOrigin, fitSquare(aspectOf(viewport)) * perspectiveOf(72, 1));
      frame.label(affine ? "affine" : "perspective-correct");
      frame.draw(pieces, Textured{shot.worldToClip * rotation(-tilt, kAxisX), 1, picture},
                 {.viewport = viewport,
                  .interpolation = affine ? Interpolation::Affine : Interpolation::Perspective});
    }
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::perspective
