// Thousands of cubes in one draw.
//
// The draw repeats one mesh. An attribute that is marked per instance steps once for each copy and not for
// each vertex, or with a divisor once for every few copies. The shader can also ask which copy it is in.
//
// A draw for each cube gives the same picture, with the same work for vertices and pixels. What instancing
// saves is the cost of a draw itself: compare the frame's time in the panel.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::instancing {

// As the seeds of a sunflower: each is a golden angle on from the last, and has the same room.
inline vec3 placeOf(int number) {
  return mat3(rotation(137.5F * float(number), kAxisY)) * kAxisX * std::sqrt(float(number));
}

RASTRUM_WIDE_BEGIN

struct Crowd {
  mat4 worldToClip;
  float seconds;

  using Varyings = Painted::Varyings;

  Vec4 vertex(const Vec3& position, const Vec3& normal, const Vec3& place, const Vec3& color, InstanceId copy,
              Varyings& out) const {
    const Float height = inspect("height", sin(0.5F * sqrt(toFloat(copy)) - 2 * seconds));
    out.color = {color * (0.4F + 0.6F * max(dot(normal, vec3(0.36F, 0.8F, 0.48F)), 0)), 1};
    return worldToClip * Vec4(position + place + Vec3(0, height, 0), 1);
  }
  Vec4 fragment(const Varyings& in) const { return in.color; }
};

struct Demo : Lesson {
  Slider<int> count{this, "count", {1, 5000}, 1000, "How many cubes there are."};
  Slider<int> divisor{this, "divisor", {1, 500}, 100, "How many in a row share a colour."};
  Choice<> draws{this, "draws", "one many", 0, "One draw for all the cubes, or one for each."};

  void draw(Frame& frame) override {
    const float distance = 3 + 1.7F * std::sqrt(float(int{count}));
    const Shot shot =
        lookAt(vec3(0, 0.9F, 1.1F) * distance, kOrigin, perspectiveOf(45, frame.aspect(), 1, 3000));
    const Crowd shader{shot.worldToClip, time()};
    std::vector<vec3> places(int{count}), colors((count + divisor - 1) / divisor);
    for (int i = 0; i < count; ++i) places[i] = placeOf(i);
    for (size_t i = 0; i < colors.size(); ++i) colors[i] = kSixColors[i % kSixColors.size()];

    Geometry cubes = cube();
    if (draws == 0) {
      cubes.attributes[2] = Attribute(frame.keep(places)).perInstance();
      cubes.attributes[3] = Attribute(frame.keep(colors)).perInstance(divisor);
      cubes.instanceCount = count;
      frame.label("all cubes");
      return frame.draw(cubes, shader, {.cull = Cull::Back});
    }
    frame.label("one cube");
    for (int i = 0; i < count; ++i) {
      cubes.attributes[2] = Attribute::constant({places[i], 1});
      cubes.attributes[3] = allOver(colors[i / divisor]);
      cubes.firstInstance = i;
      frame.draw(cubes, shader, {.cull = Cull::Back});
    }
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::instancing
