// Three colours go in at the corners, and every colour between them comes out.
//
// The vertex shader runs three times. What it writes into a varying is blended for each pixel, by how near
// the pixel is to each corner, before the fragment shader reads it. Positions and colours share one
// interleaved buffer: a stride and an offset say where each lies.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::varyings {

// clang-format off
constexpr float kBuffer[] = {
//  x      y      r  g  b
    0,     0.8F,  1, 0, 0,
   -0.8F, -0.8F,  0, 1, 0,
    0.8F, -0.8F,  0, 0, 1,
};
// clang-format on
constexpr size_t kStride = 5 * sizeof(float);

enum class Show { Smooth, Flat, Position };

RASTRUM_WIDE_BEGIN

struct Blended {
  mat4 toClip;
  Show show;
  vec2 pictureSize;

  struct Varyings {
    Vec3 smooth;
    Flat<Vec3> flat;
  };

  Vec4 vertex(const Vec4& position, const Vec3& color, Varyings& out) const {
    out = {color, color};
    return toClip * position;
  }

  Vec4 fragment(const Varyings& in, const Fragment& pixel) const {
    if (show == Show::Position) return {pixel.position() / pictureSize, 0, 1};
    return {show == Show::Flat ? in.flat : in.smooth, 1};
  }
};

struct Demo : Lesson {
  Choice<Show> show{this, "show", "smooth flat position", Show::Smooth,
                    "The blended colour, the last vertex's colour, or the pixel's place in the window."};
  Choice<> shape{this, "shape", "triangle points", 0, "A point has one vertex, so nothing to blend."};

  void draw(Frame& frame) override {
    const Attribute position(kBuffer, {.components = 2, .stride = kStride});
    const Attribute color(kBuffer, {.components = 3, .stride = kStride, .offset = 2 * sizeof(float)});

    frame.label("triangle");
    frame.draw({shape == 0 ? Topology::Triangles : Topology::Points, {position, color}},
               Blended{fitSquare(frame.aspect()), show, frame.size()}, {.pointSize = 20});
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::varyings
