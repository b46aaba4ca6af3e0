// Fills a frame from a function of the pixel's place.
#pragma once

#include "raster/shader.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// `Picture::color(place)` gets (-1, -1) at the bottom left and (1, 1) at the top right.
template <class Picture>
struct Canvas {
  Picture picture;

  struct Varyings {
    Vec2 place;
  };

  Vec4 vertex(const Vec2& corner, Varyings& out) const { return {out.place = corner, 0, 1}; }
  Vec4 fragment(const Varyings& in) const { return {picture.color(in.place), 1}; }
};

RASTRUM_WIDE_END

template <class Picture>
void fillFrame(Frame& frame, const Picture& picture) {
  static constexpr glm::vec2 kCoveringTriangle[] = {{-1, -1}, {3, -1}, {-1, 3}};
  frame.draw({.attributes = {kCoveringTriangle}}, Canvas<Picture>{picture});
}

}  // namespace rastrum
