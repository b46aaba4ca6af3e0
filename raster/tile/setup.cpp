#include "raster/tile/setup.h"

#include <algorithm>
#include <glm/common.hpp>
#include <span>

#include "raster/geometry/window_primitives.h"
#include "raster/trace/observer.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct Subpixel {
  Int x, y;
};

RASTRUM_INLINE Subpixel positionOf(const WindowVertex& vertex) {
  return {vertex.subpixelX(), vertex.subpixelY()};
}

// Stores edges one after another. Each goes through a point, and (a, b) points to its inside.
template <int kSamples>
struct EdgeWriter {
  glm::ivec2 tileOrigin;
  Edges* next;
  bool isNearTile, isObserved;

  // `bias` is -1 where a sample exactly on the edge is outside. Samples are a whole pixel apart, so the
  // function's lowest 8 bits are the same at all of them and can go. That is what makes it fit 32 bits.
  RASTRUM_INLINE void add(const Int& a, const Int& b, const Subpixel& through, const Int& bias) {
    store(next->a, a);
    store(next->b, b);
    const Int x = tileOrigin.x * kSubpixels - through.x, y = tileOrigin.y * kSubpixels - through.y;
    for (int sample = 0; sample < kSamples; ++sample) {
      const SamplePosition at = samplePosition(kSamples, sample);
      store(next->c[sample], exactShiftedDot<kSubpixelBits>(a, x + at.x, b, y + at.y, bias, isNearTile));
    }
    if (isObserved) {
      store(next->throughX, through.x);
      store(next->throughY, through.y);
      store(next->bias, bias);
    }
    ++next;
  }

  // The top-left rule: a sample on an edge belongs to the triangle on its right or, if the edge is level,
  // below it.
  RASTRUM_INLINE void addTopLeft(const Subpixel& from, const Subpixel& to) {
    const Int a = from.y - to.y, b = to.x - from.x;
    add(a, b, from, (select(a == 0, -b, a) - 1) >> 31);
  }

  // OpenGL nudges a line left, and then by far less down, to break ties.
  RASTRUM_INLINE void addNudged(const Int& a, const Int& b, const Subpixel& through) {
    add(a, b, through, (select(a == 0, b, a) - 1) >> 31);
  }
};

template <int kSamples>
RASTRUM_INLINE void storeEdges(const WindowPrimitives<3>& triangles, EdgeWriter<kSamples> edges) {
  RASTRUM_UNROLL(
      3, edges.addTopLeft(positionOf(triangles.corner[i]), positionOf(triangles.corner[(i + 1) % 3])));
}

template <int kSamples>
RASTRUM_INLINE void storeEdges(const WindowPrimitives<1>& points, EdgeWriter<kSamples> edges) {
  const Subpixel centre = positionOf(points.corner[0]);
  const Int half = truncateInRange(reach(points));
  const Subpixel low{centre.x - half, centre.y - half}, high{centre.x + half, centre.y + half};
  edges.add(1, 0, low, 0);
  edges.add(0, 1, low, 0);
  edges.add(-1, 0, high, -1);
  edges.add(0, -1, high, -1);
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
template <int kSamples>
RASTRUM_INLINE void storeEdges(const WindowPrimitives<2>& lines, EdgeWriter<kSamples> edges) {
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
  edges.addNudged(-dy, dx, {start.x - toLeft.x, start.y - toLeft.y});
  edges.addNudged(dy, -dx, {start.x + toLeft.x, start.y + toLeft.y});
  edges.add(along.x, along.y, first, 0);
  edges.add(-along.x, -along.y, last, -1);
}

// If so, no edge is as long as 2^15 sub-pixels, nor any point of one that far from the tile's origin.
template <int kCorners>
RASTRUM_INLINE bool isNearTile(const WindowPrimitives<kCorners>& primitives, glm::ivec2 tileOrigin) {
  const auto [low, high] = extents(primitives);
  const glm::vec2 centre = (tileOrigin + kTileSide / 2) * kSubpixels;
  const Vec2 farthest = max(high - centre, centre - low);
  return all(max(farthest.x, farthest.y) < 1 << 14);
}

template <int kCorners, int kSamples>
void setUpKind(const Draw& draw, Tile& tile, uint32_t first, uint32_t end, Shapes& shapes) {
  const BinnedPrimitive* list = &tile.primitives[first];
  const RecordUnit* records = tile.table.records;
  const glm::ivec2 tileOrigin = tile.origin;
  const int count = int(std::min<uint32_t>(end - first, kLanes));

  // The records were written a pass ago, perhaps by another core. Ask early for those of a later group.
  constexpr int kAhead = (kCorners == 1 ? 3 : 2) * kLanes;
  if (first + kAhead + kLanes <= tile.primitiveCount) {
#pragma GCC unroll 16
    for (const BinnedPrimitive& next : std::span<const BinnedPrimitive, kLanes>(list + kAhead, kLanes)) {
      RASTRUM_UNROLL(kCorners, __builtin_prefetch(recordAt(records, next.vertices[i])));
    }
  }

  // Spare lanes repeat the last primitive.
  std::array<BinnedPrimitive, kLanes> padded;
  if (count < kLanes) {
    for (int lane = 0; lane < kLanes; ++lane) padded[lane] = list[std::min(lane, count - 1)];
    list = padded.data();
  }
  const auto primitives = loadPrimitives<kCorners>(
      draw, [&](int lane, int corner) { return recordAt(records, list[lane].vertices[corner]); });
  const Int facing = floatBitsToInt(loadRecords([&](int lane) { return list + lane; }).word[3]) & 1;
  store(shapes.id, ((laneNumber() + first) << 1) + facing);

  const PixelBox limit{glm::max(draw.bounds.min, tileOrigin),
                       glm::min(draw.bounds.max, tileOrigin + (kTileSide - 1))};
  const PixelBoxes boxes = pixelBoxes(primitives, kSamples, limit);
  shapes.present = firstLanes(count) & ~bits(boxes.isEmpty());
  const Int rows = select(
      boxes.isEmpty(), Int(0),
      powerOfTwo(((boxes.maxY - tileOrigin.y) >> 2) + 1) - powerOfTwo((boxes.minY - tileOrigin.y) >> 2));
  shapes.blockRows = orOfLanes(rows);
  store(shapes.minX, boxes.minX - tileOrigin.x);
  store(shapes.minY, boxes.minY - tileOrigin.y);
  store(shapes.maxX, boxes.maxX - tileOrigin.x);
  store(shapes.maxY, boxes.maxY - tileOrigin.y);

  storeEdges(primitives, EdgeWriter<kSamples>{tileOrigin, shapes.edges.data(),
                                              isNearTile(primitives, tileOrigin), tile.observer != nullptr});

  const DepthPlanes planes = depthPlanes(primitives, draw);
  for (int sample = 0; sample < kSamples; ++sample) {
    const SamplePosition at = samplePosition(kSamples, sample);
    store(shapes.depth[sample],
          planes.at(float(tileOrigin.x) + inPixels(at.x), float(tileOrigin.y) + inPixels(at.y)));
  }
  store(shapes.slopeX, planes.slopeX);
  store(shapes.slopeY, planes.slopeY);
}

template <int kSamples>
constexpr std::array kSetUpByCorners{setUpKind<1, kSamples>, setUpKind<2, kSamples>, setUpKind<3, kSamples>};

}  // namespace

void setUp(const Draw& draw, Tile& tile, uint32_t first, uint32_t end, Shapes& shapes) {
  (draw.samples == 1 ? kSetUpByCorners<1> : kSetUpByCorners<kMaxSamples>)[draw.corners() - 1](
      draw, tile, first, end, shapes);
  if (tile.observer != nullptr) tile.observer->setUp(tile, draw, first, shapes);
}

RASTRUM_WIDE_END
}  // namespace rastrum
