// What lies outside the view is cut away before it reaches the pixels.
//
// The near plane opens the cube and the far plane ends the floor. The floor is two triangles that pass behind
// the eye, where dividing by w would turn them inside out; clipping comes first, so the squares stay
// straight. A viewport squeezes the whole picture into a rectangle, while a scissor only masks it.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::clipping {

enum class Limit { None, Viewport, Scissor };

RASTRUM_WIDE_BEGIN

struct Chequered {
  mat4 modelToClip;

  struct Varyings {
    Vec2 place;
  };

  Vec4 vertex(const Vec2& corner, Varyings& out) const {
    out.place = corner * 20;
    return modelToClip * Vec4(out.place.x, -1, out.place.y, 1);
  }

  Vec4 fragment(const Varyings& in) const {
    const Float odd = mod(floor(in.place.x) + floor(in.place.y), 2);
    return {Vec3(0.25F + 0.25F * odd), 1};
  }
};

struct Demo : Lesson {
  Slider<> nearPlane{this, "near", {0.1, 4.5}, 3.4, "Fragments need z >= -w."};
  Slider<> farPlane{this, "far", {4.6, 30}, 14, "Fragments need z <= w."};
  Choice<Limit> limit{this, "limit", "none viewport scissor", Limit::None,
                      "Keep to the middle of the picture."};

  void draw(Frame& frame) override {
    const Shot shot =
        lookAt({0, 1.2F, 3.8F}, kOrigin, perspectiveOf(45, frame.aspect(), nearPlane, farPlane));
    const glm::ivec2 quarter = frame.size() / 4;
    const Rect middle{quarter.x, quarter.y, 2 * quarter.x, 2 * quarter.y};
    DrawState state;
    if (limit == Limit::Viewport) state.viewport = middle;
    if (limit == Limit::Scissor) state.scissor = middle;

    frame.label("floor");
    frame.draw(square(), Chequered{shot.worldToClip}, state);

    const mat4 model = rotation(45 + 15 * time(), kAxisY) * scaling(vec3(1.4F));
    frame.label("cube, outside");
    state.cull = Cull::Back;
    frame.draw(cube(), Lit{shot.worldToClip, model, kYellow}, state);
    frame.label("cube, inside");
    state.cull = Cull::Front;
    frame.draw(cube(), Lit{shot.worldToClip, model, kRed}, state);
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::clipping
