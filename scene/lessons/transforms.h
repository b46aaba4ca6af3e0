// Translate, rotate and scale, and why their order matters.
//
// Each matrix acts about the origin, on whatever the one before it left. The outlines are the triangle before
// each of the three steps. Rotate first and it turns on the spot; translate first and it swings around the
// origin. In a product of matrices, the one on the right acts first.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::transforms {

constexpr vec2 kTriangle[] = {{0, 0.3F}, {-0.2F, -0.2F}, {0.2F, -0.2F}};
constexpr vec2 kAxes[] = {{-9, 0}, {9, 0}, {0, -9}, {0, 9}};

RASTRUM_WIDE_BEGIN

struct Demo : Lesson {
  Choice<> order{this, "order", "srt str rst rts tsr trs", 0,
                 "Scale, rotate and translate, in the order in which they happen."};
  Slider<> x{this, "x", {-1, 1}, 0.6, "Translation to the right."};
  Slider<> y{this, "y", {-1, 1}, 0.2, "Translation upwards."};
  Slider<> angle{this, "angle", {-180, 180}, 60, "Rotation in degrees, counter-clockwise."};
  Slider<> stretch{this, "stretch", {-2, 2}, 1.6, "Scale along Y."};

  mat4 step(char letter) const {
    if (letter == 't') return translation({x, y, 0});
    if (letter == 'r') return rotation(angle, kAxisZ);
    return scaling({1, stretch, 1});
  }

  void draw(Frame& frame) override {
    const mat4 toClip = fitSquare(frame.aspect());
    const DrawState state{.lineWidth = 2, .depth = kNoDepthTest};
    frame.label("axes");
    frame.draw({Topology::Lines, {kAxes, allOver(vec3(0.2F))}}, Painted{toClip}, state);

    mat4 model(1);
    frame.label("outline before a step");
    for (float shade = 0.4F; const char letter : order.choices[order]) {
      frame.draw({Topology::LineLoop, {kTriangle, allOver(vec3(shade))}}, Painted{toClip * model}, state);
      model = step(letter) * model;
      shade += 0.25F;
    }
    frame.label("triangle");
    frame.draw({.attributes = {kTriangle, kSixColors}}, Painted{toClip * model}, state);
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::transforms
