// A white cube under one ambient and one directional light.
//
// A face is as bright as the cosine between its normal and the light, and a dot product gives that cosine
// only for vectors of length 1. This light's is 1.39: stop normalizing it and the faces burn out.
//
// A normal is a direction, so its w is 0. A w of 1 goes unpunished by the inverse transpose, but through the
// model-view matrix it picks up the translation, and the light goes out.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::lit_cube {

constexpr vec3 kAmbient(0.6F), kLightColor(0.5F, 0.5F, 0.75F), kToLight(0.85F, 0.8F, 0.75F);

RASTRUM_WIDE_BEGIN

struct Directional {
  mat4 projection, modelView, normalToView;
  vec3 toLight;
  float normalW;

  struct Varyings {
    Vec3 lighting;
  };

  Vec4 vertex(const Vec3& position, const Vec3& normal, Varyings& out) const {
    const Vec3 turned = inspect("normal", (normalToView * Vec4(normal, normalW)).xyz());
    out.lighting = kAmbient + kLightColor * max(dot(turned, inspect("to light", Vec3(toLight))), 0);
    return projection * (modelView * Vec4(position * 2, 1));  // A cube from -1 to 1.
  }

  Vec4 fragment(const Varyings& in) const { return {in.lighting, 1}; }
};

struct Demo : Lesson {
  Toggle normalizeLight{this, "normalize-light", true, "Give the light's direction length 1."};
  Slider<int> normalW{this, "normal-w", {0, 1}, 0, "The fourth component of the normal."};
  Toggle inverseTranspose{this, "inverse-transpose", true, "Off, normals go through the model-view matrix."};

  void draw(Frame& frame) override {
    const Shot shot = lookAt({0, 0, 6}, kOrigin, perspectiveOf(40, frame.aspect(), 0.1F, 100));
    const mat4 modelView = shot.view * rotation(25 * time(), {1, 0, 1});  // One degree every 40 ms.

    frame.label("cube");
    frame.draw(cube(),
               Directional{.projection = shot.projection,
                           .modelView = modelView,
                           .normalToView = inverseTranspose ? transpose(inverse(modelView)) : modelView,
                           .toLight = normalizeLight ? normalize(kToLight) : kToLight,
                           .normalW = float(normalW)});
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::lit_cube
