// A view matrix places the eye, and a projection says what it can see.
//
// The arrow keys move the eye. The three triangles are the same size. An orthographic projection sees a box,
// so stepping back changes nothing; a perspective one sees a pyramid, so far things shrink. Both end at a
// near and a far plane: move those and watch them slice the triangles.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::camera {

constexpr vec3 kTriangle[] = {{0, 0.5F, 0}, {-0.5F, -0.5F, 0}, {0.5F, -0.5F, 0}};

RASTRUM_WIDE_BEGIN

struct Demo : Lesson {
  Slider<> eyeX{this, "eye-x", {-1, 1}, 0.20, "The eye's place, left and right.", {"Left", "Right", 0.01}};
  Slider<> eyeY{this, "eye-y", {-1, 1}, 0.25, "The eye's place, down and up.", {"Down", "Up", 0.01}};
  Slider<> back{this, "back", {0, 4}, 1.2, "Steps back from there, along the line of sight."};
  Choice<> projection{this, "projection", "orthographic perspective", 1, "A box or a pyramid."};
  Slider<> fov{this, "fov", {10, 120}, 50, "The pyramid's angle from top to bottom, in degrees."};
  Slider<> nearPlane{this, "near", {0.01, 5}, 0.1, "Nothing nearer than this is drawn."};
  Slider<> farPlane{this, "far", {0.02, 6}, 6, "Nothing farther than this is drawn."};

  mat4 lens(float aspect) const {
    const float nearest = nearPlane, farthest = std::max<float>(farPlane, nearest + 0.01F);
    if (projection == 0) return glm::ortho(-aspect, aspect, -1.0F, 1.0F, nearest, farthest);
    return perspectiveOf(fov, aspect, nearest, farthest);
  }

  void draw(Frame& frame) override {
    const vec3 eye(eyeX, eyeY, 0.25F);
    const Shot shot = lookAt(eye + normalize(eye) * float(back), kOrigin, lens(frame.aspect()));

    frame.label("triangle");
    for (float z = -0.4F; const vec3& color : {kGreen, kYellow, kBlue}) {
      frame.draw({.attributes = {kTriangle, allOver(color)}},
                 Painted{shot.worldToClip * translation({0, 0, z})});
      z += 0.2F;
    }
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::camera
