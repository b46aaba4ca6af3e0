// Interpolation: four quads in, the varyings at their pixels' centres out.
//
// A vertex's weight at a pixel is the area of the triangle that the pixel makes with the other two vertices.
// That is linear on the screen; dividing each by its vertex's w makes it linear in space instead
// (OpenGL 4.6, equation 14.9). Everything comes straight from the vertex records, with no set-up for each
// triangle, so that each quad of a packet can belong to another primitive.
#pragma once

#include "raster/draw.h"
#include "raster/geometry/binning.h"
#include "raster/geometry/window_primitives.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// One field of each of a packet's four Quads, spread over that quad's lanes.
template <int kWord>
RASTRUM_INLINE Int quadField(const Quad* quads) {
  return quadLane<kWord>(load(reinterpret_cast<const int32_t*>(quads)));
}

// These are all in sub-pixels.
RASTRUM_INLINE Vec2 quadCorners(const Quad* quads) {
  const Float fields = toFloat(load(reinterpret_cast<const int32_t*>(quads)));
  return {quadLane<1>(fields), quadLane<2>(fields)};
}

// A point in each lane's pixel, from the corner of its quad.
RASTRUM_INLINE Vec2 withinQuad(SamplePosition within) {
  return {toFloat(repeatWords(0, kSubpixels, 0, kSubpixels) + within.x),
          toFloat(repeatWords(0, 0, kSubpixels, kSubpixels) + within.y)};
}

RASTRUM_INLINE Vec2 centresWithinQuad() { return withinQuad(samplePosition(1, 0)); }
RASTRUM_INLINE Vec2 pixelCentres(const Quad* quads) { return quadCorners(quads) + centresWithinQuad(); }

// The records behind a packet: those of each quad's primitive.
template <int kCorners>
class PacketRecords {
 public:
  PacketRecords() = default;
  RASTRUM_INLINE PacketRecords(const PrimitiveTable& table, const Quad* quads) {
    RASTRUM_UNROLL(quad, kQuads, {
      const BinnedPrimitive& primitive = table.list[quads[quad].primitive()];
      RASTRUM_UNROLL(corner, kCorners,
                     records_[corner][quad] = recordAt(table.records, primitive.vertices[corner]));
    });
  }

  // Four floats of one corner's record in each quad.
  RASTRUM_INLINE Float unit(int corner, size_t index) const {
    const auto& from = records_[corner];
    return loadQuads({from[0] + index, from[1] + index, from[2] + index, from[3] + index});
  }

  RASTRUM_INLINE WindowPrimitives<kCorners> primitives() const {
    WindowPrimitives<kCorners> result;
    RASTRUM_UNROLL(corner, kCorners, {
      const Float words = unit(corner, 0);
      result.corner[corner] = {quadLane<0>(words), quadLane<1>(words), quadLane<2>(words),
                               quadLane<3>(words)};
    });
    result.size = 1;
    return result;
  }

  const RecordUnit* record(int lane, int corner) const { return records_[corner][lane / 4]; }

 private:
  const RecordUnit* records_[kCorners][kQuads];
};

// In proportion to each corner's weight on the screen, and the sum of those.
struct ScreenBarycentrics {
  Vec3 ofCorners;
  Float sum;
};

template <int kCorners>
RASTRUM_INLINE ScreenBarycentrics screenBarycentrics(const WindowPrimitives<kCorners>& primitives,
                                                     const Quad* quads, int samples,
                                                     const Vec2& within = centresWithinQuad()) {
  if constexpr (kCorners == 1) return {{1, 0, 0}, 1};
  Vec2 corner[3];
  RASTRUM_UNROLL(i, 3, corner[i] = {primitives.corner[i % kCorners].x, primitives.corner[i % kCorners].y});
  const Vec2 toPixel = quadCorners(quads) + (within - corner[0]), toSecond = corner[1] - corner[0],
             toThird = corner[2] - corner[0];
  if constexpr (kCorners == 2) {
    const Vec2 axis = lineAxis(primitives, samples);
    const Float length = dot(toSecond, axis), second = dot(toPixel, axis);
    return {{length - second, second, 0}, length};
  } else {
    const auto area = [](const Vec2& a, const Vec2& b)
                          RASTRUM_INLINE_LAMBDA { return a.x * b.y - a.y * b.x; };
    const Float whole = area(toSecond, toThird), second = area(toPixel, toThird),
                third = area(toSecond, toPixel);
    // The pixel cuts the triangle in three, so the first corner's part is what the other two leave.
    return {{whole - second - third, second, third}, whole};
  }
}

template <int kCorners>
RASTRUM_INLINE Vec3 timesInverseW(const WindowPrimitives<kCorners>& primitives, const Vec3& weights) {
  RASTRUM_COMPONENTWISE(Vec3, i,
                        i < kCorners ? component<i>(weights) * primitives.corner[i % kCorners].inverseW : 0);
}

// The weights of the second and third corners. The first has the rest of 1.
template <int kCorners>
RASTRUM_INLINE Vec2 barycentrics(const WindowPrimitives<kCorners>& primitives, const Quad* quads, int samples,
                                 Interpolation mode, const Vec2& within = centresWithinQuad()) {
  if constexpr (kCorners == 1) return Vec2(0);
  const ScreenBarycentrics screen = screenBarycentrics(primitives, quads, samples, within);
  if (mode == Interpolation::Affine) return Vec2(screen.ofCorners.y, screen.ofCorners.z) * (1 / screen.sum);
  const Vec3 weights = timesInverseW(primitives, screen.ofCorners);
  return Vec2(weights.y, weights.z) * (1 / (weights.x + weights.y + weights.z));
}

// Written so that a value which is the same at all corners stays exact.
template <int kCorners>
RASTRUM_INLINE Float interpolateCorners(const Float& first, const Float& toSecond, const Float& toThird,
                                        const Vec2& weights) {
  if constexpr (kCorners == 1) return first;
  const Float along = first + weights.x * toSecond;
  return kCorners == 2 ? along : along + weights.y * toThird;
}

// Fills in the varyings that the batch's shader uses.
void interpolate(const FragmentBatch& batch, FloatLanes* varyings);

// The part of that for flat, noperspective and centroid ones.
void interpolateQualified(const FragmentBatch& batch, FloatLanes* varyings);

RASTRUM_WIDE_END
}  // namespace rastrum
