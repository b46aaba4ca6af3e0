#include "raster/tile/setup.h"

#include <algorithm>
#include <glm/common.hpp>
#include <span>

#include "raster/tile/edges.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Stores edges one after another, as functions of the pixel within one tile.
template <int kSamples>
struct EdgeWriter {
  glm::ivec2 tileOrigin;
  Edges* next;
  bool isNearTile;

  // Samples are a whole pixel apart, so the function's lowest 8 bits are the same at all of them and can go.
  // That is what makes it fit 32 bits.
  RASTRUM_INLINE void add(const EdgeLine& edge) {
    store(next->a, edge.a);
    store(next->b, edge.b);
    const Int x = tileOrigin.x * kSubpixels - edge.through.x, y = tileOrigin.y * kSubpixels - edge.through.y;
    for (int sample = 0; sample < kSamples; ++sample) {
      const SamplePosition at = samplePosition(kSamples, sample);
      store(next->c[sample],
            exactShiftedDot<kSubpixelBits>(edge.a, x + at.x, edge.b, y + at.y, edge.bias, isNearTile));
    }
    ++next;
  }
};

// If so, no edge is as long as 2^15 sub-pixels, nor any point of one that far from the tile's origin.
template <int kCorners>
RASTRUM_INLINE bool isNearTile(const WindowPrimitives<kCorners>& primitives, glm::ivec2 tileOrigin) {
  const auto [low, high] = extents(primitives);
  const glm::vec2 centre = (tileOrigin + kTileSide / 2) * kSubpixels;
  const Vec2 farthest = max(high - centre, centre - low);
  return all(max(farthest.x, farthest.y) < 1 << 14);
}

template <int kCorners, int kSamples>
void setUpKind(const Draw& draw, Tile& tile, uint32_t first, uint32_t end, SetupPrimitives& primitives) {
  const BinnedPrimitive* list = &tile.primitives[first];
  const RecordUnit* records = tile.table.records;
  const glm::ivec2 tileOrigin = tile.origin;
  const int count = int(std::min<uint32_t>(end - first, kLanes));

  // The records were written a pass ago, perhaps by another core. Ask early for those of a later group.
  constexpr int kAhead = (kCorners == 1 ? 3 : 2) * kLanes;
  if (first + kAhead + kLanes <= tile.primitiveCount) {
#pragma GCC unroll 16
    for (const BinnedPrimitive& next : std::span<const BinnedPrimitive, kLanes>(list + kAhead, kLanes)) {
      RASTRUM_UNROLL(corner, kCorners, __builtin_prefetch(recordAt(records, next.vertices[corner])));
    }
  }

  // Spare lanes repeat the last primitive.
  std::array<BinnedPrimitive, kLanes> padded;
  if (count < kLanes) {
    for (int lane = 0; lane < kLanes; ++lane) padded[lane] = list[std::min(lane, count - 1)];
    list = padded.data();
  }
  const auto inWindow = loadPrimitives<kCorners>(
      draw, [&](int lane, int corner) { return recordAt(records, list[lane].vertices[corner]); });
  const Int facing = floatBitsToInt(loadRecords([&](int lane) { return list + lane; }).word[3]) & 1;
  store(primitives.id, ((laneNumber() + first) << 1) + facing);

  const PixelBox limit{glm::max(draw.bounds.min, tileOrigin),
                       glm::min(draw.bounds.max, tileOrigin + (kTileSide - 1))};
  const PixelBoxes boxes = pixelBoxes(inWindow, kSamples, limit);
  primitives.present = firstLanes(count) & ~bits(boxes.isEmpty());
  const Int rows = select(
      boxes.isEmpty(), Int(0),
      powerOfTwo(((boxes.maxY - tileOrigin.y) >> 2) + 1) - powerOfTwo((boxes.minY - tileOrigin.y) >> 2));
  primitives.blockRows = orOfLanes(rows);
  store(primitives.minX, boxes.minX - tileOrigin.x);
  store(primitives.minY, boxes.minY - tileOrigin.y);
  store(primitives.maxX, boxes.maxX - tileOrigin.x);
  store(primitives.maxY, boxes.maxY - tileOrigin.y);

  findEdges<kSamples>(
      inWindow, EdgeWriter<kSamples>{tileOrigin, primitives.edges.data(), isNearTile(inWindow, tileOrigin)});

  const DepthPlanes planes = depthPlanes(inWindow, draw);
  for (int sample = 0; sample < kSamples; ++sample) {
    const SamplePosition at = samplePosition(kSamples, sample);
    store(primitives.depth[sample],
          planes.at(float(tileOrigin.x) + inPixels(at.x), float(tileOrigin.y) + inPixels(at.y)));
  }
  store(primitives.slopeX, planes.slopeX);
  store(primitives.slopeY, planes.slopeY);
}

template <int kSamples>
constexpr std::array kSetUpByCorners{setUpKind<1, kSamples>, setUpKind<2, kSamples>, setUpKind<3, kSamples>};

// For a draw that does not multisample, in a pass that does.
void repeatFirstSample(SetupPrimitives& primitives, int edgeCount) {
  for (Edges& edges : std::span(primitives.edges).first(edgeCount))
    std::fill(edges.c.begin() + 1, edges.c.end(), edges.c[0]);
  std::fill(primitives.depth.begin() + 1, primitives.depth.end(), primitives.depth[0]);
}

}  // namespace

void setUp(const Draw& draw, Tile& tile, uint32_t first, uint32_t end, SetupPrimitives& primitives) {
  const int samples = draw.coverageSamples();
  (samples == 1 ? kSetUpByCorners<1> : kSetUpByCorners<kMaxSamples>)[draw.drawnCorners - 1](draw, tile, first,
                                                                                            end, primitives);
  if (samples != draw.samples) repeatFirstSample(primitives, draw.drawnCorners == 3 ? 3 : 4);
}

RASTRUM_WIDE_END
}  // namespace rastrum
