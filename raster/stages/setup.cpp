#include "raster/stages/setup.h"

#include <algorithm>
#include <glm/common.hpp>

#include "raster/stages/window_primitives.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct Subpixel {
  Int x, y;
};

// An edge through a point. (a, b) points to its inside.
struct Edge {
  Int a, b;
  Subpixel through;
  Mask ownsTies;  // Whether a sample exactly on the edge is inside.
};

RASTRUM_INLINE Subpixel positionOf(const WindowVertex& vertex) {
  return {vertex.subpixelX(), vertex.subpixelY()};
}

// The top-left rule: a sample on an edge belongs to the triangle on its right or, if the edge is level, below
// it.
RASTRUM_INLINE Edge triangleEdge(const Subpixel& from, const Subpixel& to) {
  const Int a = from.y - to.y, b = to.x - from.x;
  return {a, b, from, (a > 0) | ((a == 0) & (b < 0))};
}

// OpenGL nudges a line left, and then by far less down, to break ties. Points go the same way.
RASTRUM_INLINE Edge nudgedEdge(const Int& a, const Int& b, const Subpixel& through) {
  return {a, b, through, (a > 0) | ((a == 0) & (b > 0))};
}

RASTRUM_INLINE std::array<Edge, 3> edgesOf(const WindowPrimitives<3>& triangles, int) {
  const Subpixel a = positionOf(triangles.corner[0]), b = positionOf(triangles.corner[1]),
                 c = positionOf(triangles.corner[2]);
  return {triangleEdge(a, b), triangleEdge(b, c), triangleEdge(c, a)};
}

RASTRUM_INLINE std::array<Edge, 4> edgesOf(const WindowPrimitives<1>& points, int) {
  const Subpixel centre = positionOf(points.corner[0]);
  const Int half = truncateInRange(reach(points));
  const Subpixel low{centre.x - half, centre.y - half}, high{centre.x + half, centre.y + half};
  return {nudgedEdge(1, 0, low), nudgedEdge(0, 1, low), nudgedEdge(-1, 0, high), nudgedEdge(0, -1, high)};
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
RASTRUM_INLINE std::array<Edge, 4> edgesOf(const WindowPrimitives<2>& lines, int samples) {
  const Subpixel start = positionOf(lines.corner[1]), end = positionOf(lines.corner[0]);
  const Int dx = end.x - start.x, dy = end.y - start.y;
  Subpixel toLeft, along{dx, dy}, first = start, last = end;
  if (samples == 1) {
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
  const Mask always = Int(0) == 0;
  return {nudgedEdge(-dy, dx, {start.x - toLeft.x, start.y - toLeft.y}),
          nudgedEdge(dy, -dx, {start.x + toLeft.x, start.y + toLeft.y}),
          Edge{along.x, along.y, first, always}, Edge{-along.x, -along.y, last, !always}};
}

// Samples are a whole pixel apart, so the function's lowest 8 bits are the same at all of them and can go.
// That is what makes it fit 32 bits.
RASTRUM_INLINE void storeEdge(const Edge& edge, glm::ivec2 tileOrigin, int samples, Edges& to) {
  store(to.a, edge.a);
  store(to.b, edge.b);
  const Int x = tileOrigin.x * kSubpixels - edge.through.x, y = tileOrigin.y * kSubpixels - edge.through.y;
  const Int bias = select(edge.ownsTies, Int(0), Int(-1));
  for (int sample = 0; sample < samples; ++sample) {
    const SamplePosition at = samplePosition(samples, sample);
    store(to.c[sample], exactShiftedDot<kSubpixelBits>(edge.a, x + at.x, edge.b, y + at.y, bias));
  }
}

template <int kCorners>
void setUpKind(const Draw& draw, std::span<const BinnedPrimitive> list, const RecordUnit* records,
               glm::ivec2 tileOrigin, Shapes& shapes) {
  // Spare lanes repeat the first primitive.
  std::array<BinnedPrimitive, kLanes> padded;
  const BinnedPrimitive* all = list.data();
  if (list.size() < kLanes) {
    for (size_t lane = 0; lane < kLanes; ++lane) padded[lane] = list[lane < list.size() ? lane : 0];
    all = padded.data();
  }
  const auto primitives = loadPrimitives<kCorners>(
      draw, [&](int lane, int corner) { return records + all[lane].vertices[corner]; });

  const PixelBox limit{glm::max(draw.bounds.min, tileOrigin),
                       glm::min(draw.bounds.max, tileOrigin + (kTileSide - 1))};
  const PixelBoxes boxes = pixelBoxes(primitives, draw.samples, limit);
  shapes.present = firstLanes(int(list.size())) & ~bits(boxes.isEmpty());
  store(shapes.minX, boxes.minX - tileOrigin.x);
  store(shapes.minY, boxes.minY - tileOrigin.y);
  store(shapes.maxX, boxes.maxX - tileOrigin.x);
  store(shapes.maxY, boxes.maxY - tileOrigin.y);

  const auto edges = edgesOf(primitives, draw.samples);
  RASTRUM_UNROLL(kCorners == 3 ? 3 : 4, storeEdge(edges[i], tileOrigin, draw.samples, shapes.edges[i]))

  const DepthPlanes planes = depthPlanes(primitives, draw.state.depth.offset);
  store(shapes.depthX, planes.x);
  store(shapes.depthY, planes.y);
  store(shapes.depth, planes.depth);
  store(shapes.slopeX, planes.slopeX);
  store(shapes.slopeY, planes.slopeY);
}

}  // namespace

void setUp(const Draw& draw, std::span<const BinnedPrimitive> primitives, const RecordUnit* records,
           glm::ivec2 tileOrigin, Shapes& shapes) {
  constexpr std::array kByCorners{setUpKind<1>, setUpKind<2>, setUpKind<3>};
  kByCorners[draw.corners() - 1](draw, primitives, records, tileOrigin, shapes);
}

RASTRUM_WIDE_END
}  // namespace rastrum
