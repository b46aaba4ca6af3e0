// Sixteen primitives in window coordinates, and the measures of them that several stages take.
#pragma once

#include <array>
#include <bit>
#include <glm/vec2.hpp>

#include "raster/draw.h"
#include "raster/geometry/vertex_records.h"
#include "raster/sample_grid.h"
#include "raster/simd/exact.h"
#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// The first unit of a vertex record.
struct WindowVertex {
  Float x, y, depth, inverseW;

  RASTRUM_INLINE Int subpixelX() const { return truncateInRange(x); }
  RASTRUM_INLINE Int subpixelY() const { return truncateInRange(y); }
};

template <int kCorners>
struct WindowPrimitives {
  WindowVertex corner[kCorners];
  Float size;  // Of a point or a line, in pixels.
};

// The size of the point whose record is given.
inline float storedPointSize(const Draw& draw, const RecordUnit* record) {
  return record[draw.recordSize - 1].word[0];
}

// recordOf(lane, corner) gives a record's address.
template <int kCorners, class RecordOf>
RASTRUM_INLINE Float loadSizes(const Draw& draw, const RecordOf& recordOf) {
  Float size = kCorners == 1 ? draw.state.pointSize : draw.state.lineWidth;
  if (kCorners == 1 && draw.storesPointSize()) {
    FloatLanes sizes;
    for (int lane = 0; lane < kLanes; ++lane) sizes[lane] = storedPointSize(draw, recordOf(lane, 0));
    size = load(sizes);
  }
  return clamp(size, 1, kMaxPointSize);
}

template <int kCorners, class RecordOf>
RASTRUM_INLINE WindowPrimitives<kCorners> loadPrimitives(const Draw& draw, const RecordOf& recordOf) {
  WindowPrimitives<kCorners> primitives;
  RASTRUM_UNROLL(corner, kCorners,
                 const FourWords words = loadRecords([&](int lane) { return recordOf(lane, corner); });
                 primitives.corner[corner] = {words.word[0], words.word[1], words.word[2], words.word[3]});
  primitives.size = loadSizes<kCorners>(draw, recordOf);
  return primitives;
}

// Twice a triangle's area in square sub-pixels, positive if it runs counter-clockwise.
RASTRUM_INLINE Float doubleArea(const WindowPrimitives<3>& triangles) {
  const WindowVertex &a = triangles.corner[0], &b = triangles.corner[1], &c = triangles.corner[2];
  return exactDot(b.x - a.x, c.y - a.y, a.x - c.x, b.y - a.y);
}

// How far from its vertices a primitive reaches, in sub-pixels.
template <int kCorners>
RASTRUM_INLINE Float reach(const WindowPrimitives<kCorners>& primitives) {
  if constexpr (kCorners == 1) return round(primitives.size * (kSubpixels / 2));
  // Half a line's width, and room for its ends to move to a pixel's centre.
  return round(primitives.size * (kSubpixels / 2)) + kSubpixels;
}

// Pixels, with both ends included.
struct PixelBoxes {
  Int minX, minY, maxX, maxY;

  RASTRUM_INLINE Mask isEmpty() const { return (minX > maxX) | (minY > maxY); }
};

// Bounding boxes, in sub-pixels.
struct Extents {
  Vec2 low, high;
};

template <int kCorners>
RASTRUM_INLINE Extents extents(const WindowPrimitives<kCorners>& primitives) {
  Vec2 low(primitives.corner[0].x, primitives.corner[0].y), high = low;
  RASTRUM_UNROLL(
      i, kCorners, if (i > 0) {
        const Vec2 corner(primitives.corner[i].x, primitives.corner[i].y);
        low = min(low, corner);
        high = max(high, corner);
      });
  if constexpr (kCorners < 3) {
    low -= reach(primitives);
    high += reach(primitives);
  }
  return {low, high};
}

// The pixels of `limit` that have a sample within each primitive's bounding box.
template <int kCorners>
RASTRUM_INLINE PixelBoxes pixelBoxes(const WindowPrimitives<kCorners>& primitives, int samples,
                                     const PixelBox& limit) {
  const auto [low, high] = extents(primitives);
  const int margin = sampleMargin(samples);
  return {max((truncateInRange(low.x) + (margin - 1)) >> kSubpixelBits, limit.min.x),
          max((truncateInRange(low.y) + (margin - 1)) >> kSubpixelBits, limit.min.y),
          min((truncateInRange(high.x) - margin) >> kSubpixelBits, limit.max.x),
          min((truncateInRange(high.y) - margin) >> kSubpixelBits, limit.max.y)};
}

// Whether lines run more across than up.
RASTRUM_INLINE Mask isXMajor(const WindowPrimitives<2>& lines) {
  return abs(lines.corner[1].x - lines.corner[0].x) >= abs(lines.corner[1].y - lines.corner[0].y);
}

// The direction in which a line's values change. With one sample, a whole column or row of a wide line is
// alike; with four, what lies square across it is (OpenGL 4.6, sections 14.5.2 and 14.5.4).
RASTRUM_INLINE Vec2 lineAxis(const WindowPrimitives<2>& lines, int samples) {
  if (samples > 1) return {lines.corner[1].x - lines.corner[0].x, lines.corner[1].y - lines.corner[0].y};
  return select(isXMajor(lines), glm::vec2(1, 0), glm::vec2(0, 1));
}

// Depth is linear in window coordinates. These are in pixels.
struct DepthPlanes {
  Float x, y, depth;  // A point on the plane.
  Float slopeX, slopeY;

  RASTRUM_INLINE Float at(const Float& atX, const Float& atY) const {
    return depth + (slopeY * (atY - y) + slopeX * (atX - x));
  }
};

template <int kCorners>
RASTRUM_INLINE DepthPlanes depthPlanes(const WindowPrimitives<kCorners>& primitives, const Draw& draw) {
  const WindowVertex& a = primitives.corner[0];
  DepthPlanes planes{a.x * inPixels(1), a.y * inPixels(1), a.depth, 0, 0};
  if constexpr (kCorners == 2) {
    const WindowVertex& b = primitives.corner[1];
    const Vec2 axis = lineAxis(primitives, draw.coverageSamples());
    const Vec2 slope = axis * ((b.depth - a.depth) * kSubpixels / dot(Vec2(b.x - a.x, b.y - a.y), axis));
    planes.slopeX = slope.x;
    planes.slopeY = slope.y;
  } else if constexpr (kCorners == 3) {
    const WindowVertex &b = primitives.corner[1], &c = primitives.corner[2];
    const Float inverseArea = kSubpixels / doubleArea(primitives), riseB = b.depth - a.depth,
                riseC = c.depth - a.depth;
    planes.slopeX = (riseB * (c.y - a.y) - riseC * (b.y - a.y)) * inverseArea;
    planes.slopeY = (riseC * (b.x - a.x) - riseB * (c.x - a.x)) * inverseArea;

    // OpenGL 4.6, section 14.6.5. A unit must survive two roundings, of the plane at a tile's corner and of
    // the sample's depth. So it is two steps of the largest float that those can be.
    const PolygonOffset& offset = draw.state.depth.offset;
    if (offset.factor != 0 || offset.units != 0) {
      const Float steepest = max(abs(planes.slopeX), abs(planes.slopeY));
      const Float largest = max(a.depth, max(b.depth, c.depth)) + steepest * (2 * kTileSide);
      const Float power = intBitsToFloat(floatBitsToInt(largest) & 0x7f800000);
      planes.depth +=
          clamp(steepest * offset.factor + power * (offset.units * 0x1p-22F), -kLargestDepth, kLargestDepth);
    }
  }
  return planes;
}

RASTRUM_WIDE_END
}  // namespace rastrum
