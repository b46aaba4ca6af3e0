// The edges of triangles, points and lines. Each primitive is the inside of three or four of them.
#pragma once

#include "raster/geometry/window_primitives.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

struct Subpixel {
  Int x, y;
};

RASTRUM_INLINE Subpixel positionOf(const WindowVertex& vertex) {
  return {vertex.subpixelX(), vertex.subpixelY()};
}

// It goes through a point, and (a, b) points to its inside.
struct EdgeLine {
  Int a, b;
  Subpixel through;
  Int bias;  // -1 where a sample exactly on the edge is outside, and otherwise 0.
};

// The top-left rule: a sample on an edge belongs to the triangle on its right or, if the edge is level,
// below it.
RASTRUM_INLINE EdgeLine topLeftEdge(const Subpixel& from, const Subpixel& to) {
  const Int a = from.y - to.y, b = to.x - from.x;
  return {a, b, from, (select(a == 0, -b, a) - 1) >> 31};
}

// OpenGL nudges a line left, and then by far less down, to break ties.
RASTRUM_INLINE EdgeLine nudgedEdge(const Int& a, const Int& b, const Subpixel& through) {
  return {a, b, through, (select(a == 0, b, a) - 1) >> 31};
}

// Each of these calls edges.add() for each edge.
template <int kSamples, class Sink>
RASTRUM_INLINE void findEdges(const WindowPrimitives<3>& triangles, Sink edges) {
  RASTRUM_UNROLL(
      i, 3,
      edges.add(topLeftEdge(positionOf(triangles.corner[i]), positionOf(triangles.corner[(i + 1) % 3]))));
}

template <int kSamples, class Sink>
RASTRUM_INLINE void findEdges(const WindowPrimitives<1>& points, Sink edges) {
  const Subpixel centre = positionOf(points.corner[0]);
  const Int half = truncateInRange(reach(points));
  const Subpixel low{centre.x - half, centre.y - half}, high{centre.x + half, centre.y + half};
  edges.add({1, 0, low, 0});
  edges.add({0, 1, low, 0});
  edges.add({-1, 0, high, -1});
  edges.add({0, -1, high, -1});
}

// The diamond-exit rule (OpenGL 4.6, section 14.5.1) draws a pixel if the line leaves the diamond inside it.
// So a line that starts in a diamond draws that pixel, and one that ends in it does not: either end
// might as well be at the diamond's centre.
RASTRUM_INLINE Subpixel centreOfDiamond(const Subpixel& end) {
  constexpr int kHalf = kSubpixels / 2;
  const Int offX = (end.x & (kSubpixels - 1)) - kHalf, offY = (end.y & (kSubpixels - 1)) - kHalf;
  const Mask inside = abs(offX) + abs(offY) < kHalf;
  return {select(inside, end.x - offX, end.x), select(inside, end.y - offY, end.y)};
}

// With one sample, a line has `size` pixels in each column, or in each row if it is steep.
// With four it is a true rectangle (section 14.5.4).
template <int kSamples, class Sink>
RASTRUM_INLINE void findEdges(const WindowPrimitives<2>& lines, Sink edges) {
  const Subpixel start = positionOf(lines.corner[1]), end = positionOf(lines.corner[0]);
  const Int dx = end.x - start.x, dy = end.y - start.y;
  Subpixel toLeft, along{dx, dy}, first = start, last = end;
  if constexpr (kSamples == 1) {
    const Mask xMajor = isXMajor(lines);
    const Int half = truncateInRange(round(lines.size)) * (kSubpixels / 2);
    along = {select(xMajor, dx >> 31 | 1, Int(0)), select(xMajor, Int(0), dy >> 31 | 1)};
    toLeft = {-along.y * half, along.x * half};
    first = centreOfDiamond(start);
    last = centreOfDiamond(end);
  } else {
    const Vec2 side = normalize(Vec2(toFloat(-dy), toFloat(dx))) * (lines.size * (kSubpixels / 2));
    toLeft = {toInt(round(side.x)), toInt(round(side.y))};
  }
  edges.add(nudgedEdge(-dy, dx, {start.x - toLeft.x, start.y - toLeft.y}));
  edges.add(nudgedEdge(dy, -dx, {start.x + toLeft.x, start.y + toLeft.y}));
  edges.add({along.x, along.y, first, 0});
  edges.add({-along.x, -along.y, last, -1});
}

RASTRUM_WIDE_END
}  // namespace rastrum
