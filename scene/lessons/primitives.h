// Seven ways to join the same six vertices.
//
// The top row is points, lines, line loop and line strip; the bottom row is triangles, triangle strip and
// triangle fan. Each primitive takes the colour of its last vertex, so you can count them. Lower the count to
// see in what order they come, and how vertices that are left over are ignored.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::primitives {

constexpr vec2 kVertices[] = {{-0.8F, -0.6F}, {-0.6F, 0.6F}, {-0.1F, -0.2F},
                              {0.1F, 0.7F},   {0.7F, -0.6F}, {0.8F, 0.4F}};

RASTRUM_WIDE_BEGIN

struct OneColorEach {
  mat4 toClip;

  struct Varyings {
    Flat<Vec3> color;
  };

  Vec4 vertex(const Vec4& position, const Vec3& color, Varyings& out) const {
    out.color = color;
    return toClip * position;
  }
  // Slightly clear, so that overlaps show.
  Vec4 fragment(const Varyings& in) const { return {in.color, 0.8F}; }
};

struct Demo : Lesson {
  static constexpr int kModes = 7;

  Choice<> mode{this, "mode", "points lines line-loop line-strip triangles triangle-strip triangle-fan all",
                kModes, "How vertices are joined."};
  Slider<int> count{this, "count", {0, 6}, 6, "How many vertices are drawn."};

  void draw(Frame& frame) override {
    if (mode < kModes) return drawMode(frame, mode, gridCell(frame, {1, 1}, 0));
    for (int each = 0; each < kModes; ++each) drawMode(frame, each, gridCell(frame, {4, 2}, each));
  }

  void drawMode(Frame& frame, int number, const Rect& viewport) const {
    const OneColorEach shader{fitSquare(aspectOf(viewport))};
    const DrawState state{
        .viewport = viewport, .pointSize = 9, .lineWidth = 3, .depth = kNoDepthTest, .blend = kAlphaBlend};

    frame.label("all six vertices");
    frame.draw({Topology::Points, {kVertices, allOver(kGrey)}}, shader, state);
    frame.label(mode.choices[number]);
    frame.draw({.topology = Topology(number), .attributes = {kVertices, kSixColors}, .count = int(count)},
               shader, state);
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::primitives
