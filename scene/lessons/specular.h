// A highlight is a blurred reflection of the lamp, so it moves when the eye does.
//
// Phong's model reflects the ray from the lamp, and asks how nearly it meets the eye. Blinn's asks how nearly
// the normal lies half-way between lamp and eye. Either cosine is raised to a power: the higher, the smaller
// the spot. Blinn's angle is about half of Phong's, so it needs four times the power for the same size.
//
// Set the shininess to 1 and look at the floor. Phong's light stops where the reflection is a right angle
// from the eye, and Blinn's fades away.
#pragma once

#include "scene/lessons/lighting.h"

namespace rastrum::lessons::specular {

enum class Model : uint8_t { Phong, Blinn };

RASTRUM_WIDE_BEGIN

struct Glossy {
  mat4 worldToClip, model;
  vec3 eye, lamp, baseColor;
  Model formula;
  float shininess, strength;

  struct Varyings {
    Vec3 position, normal;
  };

  Vec4 vertex(const Vec4& position, const Vec3& normal, Varyings& out) const {
    const Vec4 world = model * position;
    out = {world.xyz(), mat3(model) * normal};
    return worldToClip * world;
  }

  Vec4 fragment(const Varyings& in) const {
    const Vec3 normal = inspect("unit normal", normalize(in.normal));
    const Vec3 toLight = inspect("to light", normalize(lamp - in.position));
    const Vec3 toEye = inspect("to eye", normalize(eye - in.position));
    const Float facing = max(dot(normal, toLight), 0);
    const Float aim = formula == Model::Phong
                          ? dot(inspect("reflected ray", reflect(-toLight, normal)), toEye)
                          : dot(inspect("half-way ray", normalize(toLight + toEye)), normal);
    // A highlight has the lamp's colour and not the surface's, and the far side has none.
    const Float highlight = inspect("highlight", select(facing > 0, pow(max(aim, 0), shininess), 0.0F));
    return {baseColor * (0.15F + 0.6F * facing) + strength * highlight, 1};
  }
};

struct Demo : Lesson {
  Choice<Model> formula{this, "model", "phong blinn", Model::Blinn,
                        "The reflected ray, or the half-way one."};
  Slider<> shininess{this, "shininess", {1, 256}, 48, "The power of the cosine."};
  Slider<> strength{this, "strength", {0, 1}, 0.6, "How bright the highlight is."};
  Slider<> angle{this, "lamp", {-180, 180}, 70, "Takes the lamp around the ball.", {"Left", "Right", 5}};

  lighting::Ball ball{48, 24};

  void draw(Frame& frame) override {
    const Shot shot = lookAt({0, 1.5F, 6}, {0, -0.2F, 0}, perspectiveOf(40, frame.aspect()));
    const vec3 lamp = mat3(rotation(angle, kAxisY)) * vec3(0, 1.5F, 3);
    const auto shader = [&](const mat4& model, const vec3& color) {
      return Glossy{shot.worldToClip, model, shot.eye, lamp, color, formula, shininess, strength};
    };

    frame.label("ball");
    frame.draw(ball.geometry(), shader(mat4(1), kBlue));
    frame.label("floor");
    frame.draw(square(Attribute::constant({kAxisZ, 0})),
               shader(translation(-kAxisY) * rotation(-90, kAxisX) * scaling(vec3(5)), kGrey));
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::specular
