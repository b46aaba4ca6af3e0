// A triangle's winding on the screen tells its front from its back.
//
// The cube's faces are pulled apart so that you can see in. Fronts are blue and backs are red. In a closed
// shape the backs are always hidden, so culling them halves the work and changes nothing. A mirror reverses
// every winding, and then the front must be redefined to match.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::culling {
RASTRUM_WIDE_BEGIN

struct TwoSided {
  mat4 modelToClip;

  struct Varyings {
    Float shade;
  };

  Vec4 vertex(const Vec3& position, const Vec3& normal, Varyings& out) const {
    out.shade = dot(abs(normal), vec3(0.6F, 1, 0.8F));
    return modelToClip * Vec4(position + normal * 0.2F, 1);
  }

  Vec4 fragment(const Varyings& in, const Fragment& pixel) const {
    return {select(pixel.frontFacing(), kBlue, kRed) * in.shade, 1};
  }
};

struct Demo : Lesson {
  Choice<Cull> cull{this, "cull", "none back front", Cull::None, "Which side is skipped."};
  Choice<Winding> front{this, "front", "ccw cw", Winding::CounterClockwise,
                        "The winding that counts as the front."};
  Toggle mirror{this, "mirror", false, "Scale X by -1."};

  void draw(Frame& frame) override {
    const Shot shot = lookAt({2, 1.7F, 3}, kOrigin, perspectiveOf(40, frame.aspect()));
    const mat4 model = rotation(20 * time(), kAxisY) * scaling({mirror ? -1 : 1, 1, 1});

    frame.label("opened cube");
    frame.draw(cube(), TwoSided{shot.worldToClip * model}, {.cull = cull, .frontFace = front});
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::culling
