// A mirror cube: the view ray bounces off the surface and looks up the sky.
//
// No ray is traced. The sky is taken to be infinitely far away, so the direction of the bounce is all that
// matters. The cube is drawn first, and the depth test then spares the sky's shader the pixels behind it.
//
// Mirror and sky must read the cube map the same way. Look up only the sky with .zyx, and the cube reflects a
// world that is a quarter turn from the one around it.
#pragma once

#include "scene/lessons/skybox.h"

namespace rastrum::lessons::reflection {

using skybox::kFlipZ, skybox::kSwapXZ;

RASTRUM_WIDE_BEGIN

struct Mirror {
  mat4 worldToClip, model;
  vec3 eye;
  CubeSampler sky;

  struct Varyings {
    Vec3 position, normal;
  };

  Vec4 vertex(const Vec4& position, const Vec3& normal, Varyings& out) const {
    const Vec4 world = model * position;
    out = {world.xyz(), mat3(model) * normal};
    return worldToClip * world;
  }

  Vec4 fragment(const Varyings& in) const {
    const Vec3 toEye = inspect("to eye", eye - in.position);
    const Vec3 bounced =
        inspect("reflected ray", reflect(-toEye, inspect("unit normal", normalize(in.normal))));
    return {texture(sky, kFlipZ * bounced).rgb(), 1};
  }
};

struct Demo : Lesson {
  Toggle showSky{this, "sky", true, "Draw the sky. The cube reflects it either way."};
  Toggle swapped{this, "sky-zyx", false, "Look up the sky, but not the reflection, with x and z swapped."};

  void draw(Frame& frame) override {
    const Shot shot =
        lookAt(2.0F * skybox::circlingEye(time()), kOrigin, perspectiveOf(60, frame.aspect(), 1, 2000));
    const mat4 model = rotation(glm::degrees(0.11F * time()), kAxisX);
    const CubeTexture& sky = media->sky(frame);

    frame.label("mirror cube");
    frame.draw(cube(), Mirror{shot.worldToClip, model, shot.eye, sky}, {.cull = Cull::Back});
    if (!showSky) return;

    frame.label("sky");
    frame.draw(square(), skybox::Skybox{skybox::clipToDirection(shot), swapped ? kSwapXZ : kFlipZ, sky},
               {.depth = {.compare = Compare::LessEqual}});
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::reflection
