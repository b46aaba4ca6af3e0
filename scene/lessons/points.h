// The smallest program: one vertex, one draw, one point.
//
// Click to add a point. Each is a draw of its own, with no vertex array at all: its position is a constant
// attribute, and its colour a uniform. The vertex shader says where the point is and how large; the fragment
// shader then runs for every pixel of that square.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::points {
RASTRUM_WIDE_BEGIN

struct Dot {
  vec3 color;
  float size;
  bool round;

  Vec4 vertex(const Vec4& position) const { return position; }
  Float pointSize(const Vec4& /*position*/) const { return size; }

  Vec4 fragment(Fragment& pixel) const {
    if (round) pixel.discard(length(pixel.pointCoord() - 0.5F) > 0.5F);
    return {color, 1};
  }
};

struct Demo : Lesson {
  Slider<> size{this, "size", {1, 200}, 30, "The width of a point, in pixels."};
  Toggle round{this, "round", false, "Discard the fragments outside a circle."};

  std::vector<vec2> places{{0, 0}, {0.5F, 0.5F}, {-0.3F, -0.5F}};

  void click(vec2 place) override { places.push_back(place); }

  void draw(Frame& frame) override {
    frame.label("point");
    for (const vec2 place : places) {
      const vec3 color = place.x > 0 && place.y > 0 ? kRed : place.x < 0 && place.y < 0 ? kGreen : kWhite;
      const Attribute position = Attribute::constant({place, 0, 1});
      frame.draw({.topology = Topology::Points, .attributes = {position}, .count = 1},
                 Dot{color, size, round}, {.depth = kNoDepthTest});
    }
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::points
