// Blending combines a fragment with the colour that is already there.
//
// The result is source times one factor plus destination times another. Alpha blending depends on the order,
// so clear things are drawn from back to front; adding and multiplying do not care. Draw from the front with
// depth writes on, and the nearer panes hide the farther ones, clear or not.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::blending {

using enum BlendFactor;

constexpr BlendFunction kFunctions[] = {
    {One, Zero},                                         // replace
    {SourceAlpha, OneMinusSourceAlpha},                  // alpha
    {SourceAlpha, One},                                  // add
    {DestinationColor, Zero},                            // multiply
    {SourceAlpha, One, BlendEquation::ReverseSubtract},  // subtract
    {One, One, BlendEquation::Max},                      // max
};
constexpr BlendFunction kKeepStored{Zero, One};

RASTRUM_WIDE_BEGIN

struct Demo : Lesson {
  Choice<> mode{this, "mode", "replace alpha add multiply subtract max", 1, "The blend function."};
  Slider<> opacity{this, "opacity", {0, 1}, 0.6, "The panes' alpha."};
  Choice<> order{this, "order", "back-to-front front-to-back", 0, "Red is at the back, and blue in front."};
  Toggle depthWrite{this, "depth-write", false, "Let the panes write their depth."};

  void draw(Frame& frame) override {
    const Shot shot = lookAt({0, 0, 7}, kOrigin, perspectiveOf(40, frame.aspect()));

    frame.label("white band");
    frame.draw(square(allOver(kWhite)),
               Painted{shot.worldToClip * translation({0, -1, -1}) * scaling({3.5F, 1, 1})});

    const DrawState state{.depth = {.write = depthWrite},
                          .blend = {.color = kFunctions[mode], .alpha = kKeepStored}};
    frame.label("pane");
    for (int i = 0; i < 3; ++i) {
      const int pane = order == 0 ? i : 2 - i;
      const mat4 model = translation(vec3(0.8F, -0.4F, 0.5F) * float(pane - 1));
      frame.draw(square(allOver(kSixColors[pane], opacity)), Painted{shot.worldToClip * model}, state);
    }
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::blending
