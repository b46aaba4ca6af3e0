// Culling: 16 primitives in; out, which of them can be dropped, which need the clipper, and where the rest
// lie. Most small triangles end here, before any set-up is spent on them.
#pragma once

#include "raster/clip_volume.h"
#include "raster/geometry/culled.h"
#include "raster/geometry/window_primitives.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

template <int kCorners>
RASTRUM_INLINE void cull(const Draw& draw, const WindowPrimitives<kCorners>& primitives, int count,
                         Culled& out) {
  LaneBits left = firstLanes(count);
  out.outside = out.needsClipping = out.degenerate = out.facesAway = out.visible = out.clockwise =
      out.facesBack = 0;

  Int anyCorner = 0, everyCorner = -1;
  RASTRUM_UNROLL(corner, kCorners,
                 anyCorner = anyCorner | floatBitsToInt(primitives.corner[corner].inverseW));
  if (const LaneBits marked = bits(anyCorner < 0) & left) {
    anyCorner = 0;
    RASTRUM_UNROLL(corner, kCorners, const Int code = floatBitsToInt(primitives.corner[corner].inverseW);
                   anyCorner = anyCorner | (code & (code >> 31));
                   everyCorner = everyCorner & code & (code >> 31));
    out.outside = bits(((everyCorner & kOutsideAnyPlane) | (anyCorner & kNotFinite)) != 0) & left;
    out.needsClipping = marked & ~out.outside;
    left &= ~marked;
    if (left == 0) return;
  }

  if constexpr (kCorners == 2) {
    const WindowVertex &a = primitives.corner[0], &b = primitives.corner[1];
    out.degenerate = left & bits((a.x == b.x) & (a.y == b.y));
    left &= ~out.degenerate;
  } else if constexpr (kCorners == 3) {
    const Float area = doubleArea(primitives);
    out.clockwise = bits(area < 0);
    store(out.doubleArea, area);
    out.degenerate = left & bits(area == 0);
    left &= ~out.degenerate;
    out.facesBack = draw.state.frontFace == Winding::CounterClockwise ? out.clockwise : ~out.clockwise;
    if (draw.state.cull != Cull::None)
      out.facesAway = left & (draw.state.cull == Cull::Back ? out.facesBack : ~out.facesBack);
    left &= ~out.facesAway;
    if (left == 0) return;
  }

  const PixelBoxes boxes = pixelBoxes(primitives, draw.coverageSamples(), draw.bounds);
  out.visible = left & ~bits(boxes.isEmpty());
  store(out.minX, boxes.minX);
  store(out.minY, boxes.minY);
  store(out.maxX, boxes.maxX);
  store(out.maxY, boxes.maxY);
}

RASTRUM_WIDE_END
}  // namespace rastrum
