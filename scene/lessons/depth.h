// The depth buffer decides what is in front, whatever the order of drawing.
//
// On the left, the nearest triangle is drawn first, so without the test the farthest covers it. On the right,
// two shapes lie in one plane, and rounding picks the winner at each pixel: z-fighting. A near plane close to
// the eye wastes the buffer's precision and makes it worse. Polygon offset ends the fight.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::depth {

constexpr vec3 kTriangle[] = {{0, 1, 0}, {-0.8F, -0.8F, 0}, {0.8F, -0.8F, 0}};

RASTRUM_WIDE_BEGIN

struct Demo : Lesson {
  Toggle test{this, "test", true, "Off, every fragment is drawn."};
  Choice<Compare> compare{this, "compare", "never less equal lequal greater notequal gequal always",
                          Compare::Less, "A fragment passes if its depth is this, against the stored one."};
  Slider<> clearDepth{this, "clear", {0, 1}, 1, "The depth that the frame starts with. Greater needs 0."};
  Toggle offset{this, "offset", false, "Pull the red triangle slightly towards the eye."};
  Slider<> nearPlane{this, "near", {0.001, 2}, 0.001, "The distance of the near plane."};

  void draw(Frame& frame) override {
    const Shot shot = lookAt({0, 0, 6}, kOrigin, perspectiveOf(40, frame.aspect(), nearPlane, 100));
    frame.setClearDepth(clearDepth);
    DrawState state{.depth = test ? DepthState{.compare = compare} : kNoDepthTest};

    frame.label("triangle, nearest first");
    for (vec3 place(-0.6F, -0.2F, 1); const vec3& color : {kBlue, kYellow, kGreen}) {
      frame.draw({.attributes = {kTriangle, allOver(color)}}, Painted{shot.worldToClip * translation(place)},
                 state);
      place += vec3(-0.5F, 0.2F, -1);
    }

    const Painted slanted{shot.worldToClip * translation({1.6F, 0, 0}) * rotation(-40, {1, 1, 0})};
    frame.label("wall");
    frame.draw(square(allOver(kWhite)), slanted, state);
    if (offset) state.depth.offset = {.factor = -1, .units = -4};
    frame.label("triangle on the wall");
    frame.draw({.attributes = {kTriangle, allOver(kRed)}}, slanted, state);
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::depth
