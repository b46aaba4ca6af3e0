// A flat mirror: the stencil buffer keeps the reflection inside it.
//
// The reflection is only the cube again, drawn upside down. First the mirror writes 1 into the stencil
// buffer, and no colour. The second cube is drawn only where the stencil is 1, and then the glass is blended
// over it. Turn the test off and the trick shows: the second cube hangs below the mirror.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::stencil {

constexpr vec3 kGlass(0.25F, 0.35F, 0.45F);

RASTRUM_WIDE_BEGIN

struct Demo : Lesson {
  Toggle test{this, "test", true, "Draw the reflection only where the stencil is 1."};
  Slider<> shine{this, "shine", {0, 1}, 0.55, "How much of the reflection comes through the glass."};
  Slider<> height{this, "height", {0.5, 1.5}, 0.7, "Of the cube's centre above the mirror."};

  void draw(Frame& frame) override {
    const Shot shot = lookAt({1.8F, 2.2F, 5}, kOrigin, perspectiveOf(40, frame.aspect()));
    const mat4 model = translation({0, height, 0}) * rotation(25 * time(), kAxisY);
    const Painted glass{shot.worldToClip * rotation(-90, kAxisX) * scaling(vec3(1.4F))};

    frame.label("mirror into the stencil");
    frame.draw(square(allOver(kWhite)), glass,
               {.cull = Cull::Back,
                .stencil = {.reference = 1, .onPass = StencilOp::Replace},
                .depth = kNoDepthTest,
                .colorMask = glm::bvec4(false)});

    // The flip goes after the lighting, so that the reflection is lit as the cube is.
    frame.label("reflected cube");
    frame.draw(cube(), Lit{shot.worldToClip * scaling({1, -1, 1}), model, kYellow},
               {.stencil = {.compare = test ? Compare::Equal : Compare::Always, .reference = 1}});

    frame.label("glass");
    frame.draw(square(allOver(kGlass, 1 - shine)), glass, {.blend = kAlphaBlend});

    frame.label("cube");
    frame.draw(cube(), Lit{shot.worldToClip, model, kYellow});
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::stencil
