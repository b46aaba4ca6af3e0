// A jointed arm: each part's matrix builds on its parent's.
//
// Every part is the same cube. One matrix travels up the arm like a cursor, moving to each joint and turning
// there, so a joint carries everything beyond it. Both fingers start from the palm: the palm's matrix is
// pushed on a stack before each finger, and popped after it.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::arm {

class MatrixStack {
 public:
  const mat4& top() const { return matrices_.back(); }
  void apply(const mat4& step) { matrices_.back() *= step; }
  void push() { matrices_.push_back(top()); }
  void pop() { matrices_.pop_back(); }

 private:
  std::vector<mat4> matrices_{mat4(1)};
};

RASTRUM_WIDE_BEGIN

struct Demo : Lesson {
  Choice<> joints{this, "joints", "one many", 1, "Two parts, or a base, a wrist and fingers too."};
  Slider<> shoulder{this, "shoulder", {-180, 180}, 0, "Turns the whole arm.", {"Left", "Right", 3}};
  Slider<> elbow{this, "elbow", {-135, 135}, -45, "Bends it.", {"Down", "Up", 3}};
  Slider<> wrist{this, "wrist", {-180, 180}, 0, "Turns the palm.", {"Z", "X", 3}};
  Slider<> fingers{this, "fingers", {-20, 60}, 15, "Opens the hand.", {"C", "V", 3}};

  void draw(Frame& frame) override {
    const Shot shot = lookAt({3, 7, 16}, {1, 4, 0}, perspectiveOf(40, frame.aspect()));
    MatrixStack stack;

    // Draws a box that stands on the cursor, and moves the cursor to its top.
    const auto part = [&](std::string_view name, const vec3& size, const vec3& color) {
      frame.label(name);
      frame.draw(cube(),
                 Lit{shot.worldToClip, stack.top() * scaling(size) * translation({0, 0.5F, 0}), color});
      stack.apply(translation({0, size.y, 0}));
    };

    if (joints == 1) part("base", {3, 0.5F, 3}, kGrey);
    stack.apply(rotation(shoulder, kAxisY));
    part("upper arm", {0.9F, 3.5F, 0.9F}, kBlue);
    stack.apply(rotation(elbow, kAxisZ));
    part("forearm", {1.1F, 3, 1.1F}, kYellow);
    if (joints == 0) return;

    stack.apply(rotation(wrist, kAxisY));
    part("palm", {2, 0.5F, 0.8F}, kRed);
    for (const float side : {-1.0F, 1.0F}) {
      stack.push();
      stack.apply(translation({0.7F * side, 0, 0}) * rotation(-side * fingers, kAxisZ));
      part("finger", {0.3F, 1.2F, 0.5F}, kWhite);
      stack.pop();
    }
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::arm
