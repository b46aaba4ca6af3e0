// Ambient, directional and point light, worked out per vertex or per fragment.
//
// A directional light comes from the same side everywhere; a point light's direction differs at every place.
// Lighting only the vertices is cheap, but misses whatever happens between them: look at the wall. Squash the
// ball and turn off the normal matrix, and its normals are squashed with it, and lean the wrong way.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::lighting {

constexpr vec3 kLamp(0.8F, 1, 1.6F);

// A ball of radius 1, whose positions are also its normals.
struct Ball {
  std::vector<vec3> positions;
  std::vector<uint16_t> indices;

  explicit Ball(int around = 16, int down = 10) {
    for (int row = 0; row <= down; ++row)
      for (int column = 0; column <= around; ++column) {
        const mat4 turn = rotation(360.0F * column / around, kAxisY) * rotation(180.0F * row / down, kAxisX);
        const int here = int(positions.size()), below = here + around + 1;
        positions.push_back(mat3(turn) * kAxisY);
        if (row == down || column == around) continue;
        for (const int index : {here, below, below + 1, here, below + 1, here + 1}) indices.push_back(index);
      }
  }

  Geometry geometry() const { return {.attributes = {positions, positions}, .indices = indices}; }
};

RASTRUM_WIDE_BEGIN

struct Diffuse {
  mat4 worldToClip, model;
  mat3 normalToWorld;
  vec3 baseColor;
  float ambient, diffuse;
  bool pointLight, perFragment;

  struct Varyings {
    Vec3 position, normal, color;
  };

  Vec3 shade(const Vec3& position, const Vec3& normal) const {
    const Vec3 toLight = inspect("to light", normalize(pointLight ? kLamp - position : Vec3(kLamp)));
    const Float cosine = inspect("cosine", max(dot(inspect("unit normal", normalize(normal)), toLight), 0));
    return baseColor * (ambient + diffuse * cosine);
  }

  Vec4 vertex(const Vec4& position, const Vec3& normal, Varyings& out) const {
    const Vec4 world = model * position;
    out.position = world.xyz();
    out.normal = normalToWorld * normal;
    out.color = shade(out.position, out.normal);
    return worldToClip * world;
  }

  Vec4 fragment(const Varyings& in) const {
    return {perFragment ? shade(in.position, in.normal) : in.color, 1};
  }
};

struct Demo : Lesson {
  Choice<> light{this, "light", "directional point", 1, "Far away, or close by."};
  Choice<> per{this, "per", "vertex fragment", 1, "Where the formula runs."};
  Slider<> ambient{this, "ambient", {0, 1}, 0.2, "Light that comes from everywhere."};
  Slider<> diffuse{this, "diffuse", {0, 1}, 0.8, "The strength of the lamp."};
  Slider<> height{this, "height", {0.2, 1.5}, 1, "Scales the ball along Y."};
  Toggle useNormalMatrix{this, "normal-matrix", true, "Turn normals by the model's inverse transpose."};

  Ball ball;

  void draw(Frame& frame) override {
    const Shot shot = lookAt({0, 0, 6}, kOrigin, perspectiveOf(40, frame.aspect()));
    const auto shader = [&](const mat4& model, const vec3& color) {
      const mat3 normalToWorld = useNormalMatrix ? normalMatrix(model) : mat3(model);
      return Diffuse{shot.worldToClip, model, normalToWorld, color, ambient, diffuse, light == 1, per == 1};
    };

    frame.label("ball");
    frame.draw(ball.geometry(), shader(scaling({1, height, 1}), kRed));
    frame.label("wall");
    frame.draw(square(Attribute::constant({kAxisZ, 0})),
               shader(translation(-kAxisZ) * scaling({3.6F, 2.2F, 1}), kWhite));
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::lighting
