// A whole sky from one flat square and a cube map.
//
// The square covers the screen at z = w, the greatest depth there is, which passes the test only with lequal.
// Each pixel goes backwards through the projection and the camera's rotation to find the direction that it
// looks in. The camera's position is left out, so the sky never comes nearer.
//
// Cube maps are laid out left-handed. In our right-handed world a plain lookup shows every face mirrored, so
// one axis is flipped. Swapping x and z does that too, but also turns the sky a quarter.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::skybox {

// From a direction in the world to one in the cube map.
constexpr mat3 kFlipZ(kAxisX, kAxisY, -kAxisZ), kPlain(kAxisX, kAxisY, kAxisZ),
    kSwapXZ(kAxisZ, kAxisY, kAxisX);

inline mat4 clipToDirection(const Shot& shot) { return inverse(shot.projection * mat4(mat3(shot.view))); }

// A tenth of a radian each second.
inline vec3 circlingEye(float seconds) { return {std::cos(seconds * 0.1), 0, std::sin(seconds * 0.1)}; }

RASTRUM_WIDE_BEGIN

struct Skybox {
  mat4 clipToDirection;
  mat3 worldToCube;
  CubeSampler sky;

  struct Varyings {
    Vec2 clip;
  };

  Vec4 vertex(const Vec2& corner, Varyings& out) const { return {out.clip = corner, 1, 1}; }

  // The direction needs neither dividing by w nor normalizing: a cube map ignores its length.
  Vec4 fragment(const Varyings& in) const {
    const Vec3 direction = (clipToDirection * Vec4(in.clip, 1, 1)).xyz();
    return {texture(sky, worldToCube * direction).rgb(), 1};
  }
};

struct Demo : Lesson {
  Choice<> lookup{this, "lookup", "flip-z plain zyx", 0, "How a direction finds its place in the cube map."};
  Choice<> compare{this, "compare", "lequal less", 0, "The depth test. The buffer is cleared to 1."};
  Toggle mipmaps{this, "mipmaps", true, "Read smaller copies of the faces where they shrink."};
  Slider<> fov{this, "fov", {10, 160}, 60, "The field of view, in degrees."};

  void draw(Frame& frame) override {
    const Shot shot = lookAt(circlingEye(time()), kOrigin, perspectiveOf(fov, frame.aspect(), 1, 2000));
    const CubeSampler sky(media->sky(frame), {.mip = mipmaps ? MipFilter::Linear : MipFilter::None});

    frame.label("sky");
    frame.draw(square(), Skybox{clipToDirection(shot), std::array{kFlipZ, kPlain, kSwapXZ}[lookup], sky},
               {.depth = {.compare = compare == 0 ? Compare::LessEqual : Compare::Less}});
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::skybox
