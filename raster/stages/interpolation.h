// Interpolation: four quads in, the varyings at their pixels' centres out.
//
// A vertex's weight at a pixel is the area of the triangle that the pixel makes with the other two vertices.
// That is linear on the screen; dividing each by its vertex's w makes it linear in space instead
// (OpenGL 4.6, equation 14.9). Everything comes straight from the vertex records, with no set-up for each
// triangle, so that each quad of a packet can belong to another primitive.
#pragma once

#include "raster/draw.h"
#include "raster/stages/binning.h"
#include "raster/stages/window_primitives.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// One field of each of a packet's four Quads, spread over that quad's lanes.
template <int kWord>
RASTRUM_INLINE Int quadField(const Quad* quads) {
  return quadLane<kWord>(load(reinterpret_cast<const int32_t*>(quads)));
}

// A point in each lane's pixel, in sub-pixels.
RASTRUM_INLINE Vec2 subpixelPositions(const Quad* quads, SamplePosition within) {
  const Float fields = toFloat(load(reinterpret_cast<const int32_t*>(quads)));
  const Int lane = laneNumber();
  return {quadLane<1>(fields) + toFloat(((lane & 1) << kSubpixelBits) + within.x),
          quadLane<2>(fields) + toFloat(((lane & 2) << (kSubpixelBits - 1)) + within.y)};
}

RASTRUM_INLINE Vec2 pixelCentres(const Quad* quads) { return subpixelPositions(quads, samplePosition(1, 0)); }

// The records behind a packet: those of each quad's primitive.
template <int kCorners>
class PacketRecords {
 public:
  PacketRecords() = default;
  RASTRUM_INLINE PacketRecords(const PrimitiveTable& table, const Quad* quads) {
    RASTRUM_UNROLL(kQuads, {
      constexpr int kQuad = i;
      const BinnedPrimitive& primitive = table.list[quads[kQuad].primitive()];
      RASTRUM_UNROLL(kCorners, records_[i][kQuad] = table.records + primitive.vertices[i]);
    });
  }

  // Four floats of one corner's record in each quad.
  RASTRUM_INLINE Float unit(int corner, size_t index) const {
    const auto& from = records_[corner];
    return loadQuads({from[0] + index, from[1] + index, from[2] + index, from[3] + index});
  }

  RASTRUM_INLINE WindowPrimitives<kCorners> primitives() const {
    WindowPrimitives<kCorners> result;
    RASTRUM_UNROLL(kCorners, {
      const Float words = unit(i, 0);
      result.corner[i] = {quadLane<0>(words), quadLane<1>(words), quadLane<2>(words), quadLane<3>(words)};
    });
    result.size = 1;
    return result;
  }

  const RecordUnit* record(int lane, int corner) const { return records_[corner][lane / 4]; }

 private:
  const RecordUnit* records_[kCorners][kQuads];
};

// In proportion to each corner's weight on the screen.
template <int kCorners>
RASTRUM_INLINE Vec3 screenWeights(const WindowPrimitives<kCorners>& primitives, const Vec2& pixel,
                                  int samples) {
  Vec2 to[kCorners];
  RASTRUM_UNROLL(kCorners, to[i] = Vec2(primitives.corner[i].x, primitives.corner[i].y) - pixel);
  if constexpr (kCorners == 1) {
    return {1, 0, 0};
  } else if constexpr (kCorners == 2) {
    const Vec2 axis = lineAxis(primitives, samples);
    return {dot(to[1], axis), -dot(to[0], axis), 0};
  } else {
    RASTRUM_COMPONENTWISE(Vec3,
                          to[(i + 1) % 3].x * to[(i + 2) % 3].y - to[(i + 2) % 3].x * to[(i + 1) % 3].y);
  }
}

template <int kCorners>
RASTRUM_INLINE Vec3 timesInverseW(const WindowPrimitives<kCorners>& primitives, const Vec3& weights) {
  RASTRUM_COMPONENTWISE(Vec3,
                        i < kCorners ? component<i>(weights) * primitives.corner[i % kCorners].inverseW : 0);
}

// The weights of the second and third corners. The first has the rest of 1.
template <int kCorners>
RASTRUM_INLINE Vec2 cornerWeights(const WindowPrimitives<kCorners>& primitives, const Quad* quads,
                                  int samples, Interpolation mode) {
  if constexpr (kCorners == 1) return Vec2(0);
  Vec3 weights = screenWeights(primitives, pixelCentres(quads), samples);
  if (mode == Interpolation::Perspective) weights = timesInverseW(primitives, weights);
  return Vec2(weights.y, weights.z) * (1 / (weights.x + weights.y + weights.z));
}

// Written so that a value which is the same at all corners stays exact.
template <int kCorners>
RASTRUM_INLINE Float mixCorners(const Float& first, const Float& toSecond, const Float& toThird,
                                const Vec2& weights) {
  if constexpr (kCorners == 1) return first;
  const Float along = first + weights.x * toSecond;
  return kCorners == 2 ? along : along + weights.y * toThird;
}

// Fills in the varyings that the batch's shader uses.
void interpolate(const FragmentBatch& batch, FloatLanes* varyings);

RASTRUM_WIDE_END
}  // namespace rastrum
