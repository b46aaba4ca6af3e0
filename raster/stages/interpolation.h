// Interpolation: four quads in, the varyings at their pixels' centres out.
//
// A vertex's weight at a pixel is the area of the triangle that the pixel makes with the other two vertices.
// That is linear on the screen; dividing each by its vertex's w makes it linear in space instead
// (OpenGL 4.6, equation 14.9). Everything comes straight from the vertex records, with no set-up for each
// triangle, so that each quad of a packet can belong to another primitive.
#pragma once

#include <bit>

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
  const Int lane = laneNumber();
  return {toFloat(quadField<1>(quads) + (((lane & 1) << kSubpixelBits) + within.x)),
          toFloat(quadField<2>(quads) + (((lane & 2) << (kSubpixelBits - 1)) + within.y))};
}

RASTRUM_INLINE Vec2 pixelCentres(const Quad* quads) { return subpixelPositions(quads, samplePosition(1, 0)); }

template <int kPackets>
RASTRUM_INLINE bool isOnePrimitive(const Quad* quads) {
  // The first and last quads settle most cases, and the rest is one pass over all their words.
  if (quads[0].id != quads[kPackets * kQuads - 1].id) return false;
  Int differences = 0;
  RASTRUM_UNROLL(
      kPackets,
      differences = differences | (load(reinterpret_cast<const int32_t*>(quads + i * kQuads)) ^ quads[0].id))
  return all(quadLane<0>(differences) == 0);
}

// The records behind a packet. With kShared, all its quads are of one primitive, which saves loads and
// shuffles.
template <int kCorners, bool kShared = false>
class PacketRecords {
 public:
  RASTRUM_INLINE PacketRecords(const PrimitiveTable& table, const Quad* quads){
      RASTRUM_UNROLL(kShared ? 1 : kQuads,
                     {
                       constexpr int kQuad = i;
                       const BinnedPrimitive& primitive = table.list[quads[kQuad].id >> 1];
                       RASTRUM_UNROLL(kCorners, records_[i][kQuad] = table.records + primitive.vertices[i])
                     })}

  // Four floats of one corner's record in each quad.
  RASTRUM_INLINE Float unit(int corner, size_t index) const {
    const auto& from = records_[corner];
    if constexpr (kShared) {
      return repeatQuad(from[0] + index);
    } else {
      return loadQuads({from[0] + index, from[1] + index, from[2] + index, from[3] + index});
    }
  }

  RASTRUM_INLINE WindowPrimitives<kCorners> primitives() const {
    WindowPrimitives<kCorners> result;
    RASTRUM_UNROLL(
        kCorners, const Float words = unit(i, 0);
        result.corner[i] = {quadLane<0>(words), quadLane<1>(words), quadLane<2>(words), quadLane<3>(words)})
    result.size = 1;
    return result;
  }

  const RecordUnit* record(int lane, int corner) const { return records_[corner][kShared ? 0 : lane / 4]; }

 private:
  const RecordUnit* records_[kCorners][kShared ? 1 : kQuads];
};

// In proportion to each corner's weight on the screen.
template <int kCorners>
RASTRUM_INLINE Vec3 screenWeights(const WindowPrimitives<kCorners>& primitives, const Vec2& pixel) {
  Vec2 to[kCorners];
  RASTRUM_UNROLL(kCorners, to[i] = Vec2(primitives.corner[i].x, primitives.corner[i].y) - pixel)
  if constexpr (kCorners == 1) {
    return {1, 0, 0};
  } else if constexpr (kCorners == 2) {
    const Mask xMajor = isXMajor(primitives);
    return {select(xMajor, to[1].x, to[1].y), -select(xMajor, to[0].x, to[0].y), 0};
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
                                  Interpolation mode) {
  if constexpr (kCorners == 1) return Vec2(0);
  Vec3 weights = screenWeights(primitives, pixelCentres(quads));
  if (mode == Interpolation::Perspective) weights = timesInverseW(primitives, weights);
  return Vec2(weights.y, weights.z) * (1 / (weights.x + weights.y + weights.z));
}

// Which of a shader's varyings to interpolate, and where they go.
struct VaryingLayout {
  VaryingBits used, flat;
  size_t stride;  // From one packet's to the next's.
  Interpolation mode;
};

// Several packets at once must all be of one primitive. They then share its loads and shuffles.
// The formula is a + s (b - a) + t (c - a), so that a value which is the same at all corners stays exact.
template <int kCorners, int kPackets>
RASTRUM_INLINE void interpolate(const PrimitiveTable& table, const Quad* quads, const VaryingLayout& layout,
                                FloatLanes* varyings) {
  const PacketRecords<kCorners, (kPackets > 1)> records(table, quads);
  const WindowPrimitives<kCorners> primitives = records.primitives();
  Vec2 weights[kPackets];
  RASTRUM_UNROLL(kPackets, weights[i] = cornerWeights(primitives, quads + i * kQuads, layout.mode))

  VaryingBits rest = layout.used;
  for (size_t unit = 1;; ++unit) {
    const Float first = records.unit(0, unit);
    const Float toSecond = records.unit(1 % kCorners, unit) - first,
                toThird = records.unit(2 % kCorners, unit) - first;
    RASTRUM_UNROLL(4, {
      const size_t index = std::countr_zero(rest);
      const Float a = quadLane<i>(first), b = quadLane<i>(toSecond), c = quadLane<i>(toThird);
      FloatLanes* const to = varyings + index;
      if (kCorners == 1 || (layout.flat >> index & 1) != 0) {
        RASTRUM_UNROLL(kPackets, store(to[i * layout.stride], a))
      } else {
        RASTRUM_UNROLL(kPackets, const Float along = a + weights[i].x * b;
                       store(to[i * layout.stride], kCorners == 3 ? along + weights[i].y * c : along))
      }
      rest &= rest - 1;
      if (rest == 0) return;
    })
  }
}

RASTRUM_WIDE_END
}  // namespace rastrum
