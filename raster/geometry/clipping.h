// Clipping: a line or triangle that leaves the clip volume in, the part inside it out.
//
// It happens before the perspective divide, where a point behind the eye is still just a point, and where
// varyings are still linear. Sutherland and Hodgman, "Reentrant Polygon Clipping", 1974.
#pragma once

#include <array>

#include "raster/clip_volume.h"
#include "raster/draw.h"
#include "raster/simd/native.h"

namespace rastrum {

// A convex polygon, or for a line its two ends. Each plane adds at most one vertex, rounding aside.
struct ClippedPolygon {
  std::array<ClippedVertex, kLanes> vertices;
  int count = 0;
};

RASTRUM_WIDE_BEGIN

// Shades the primitive's corners again, since records keep no clip position, and clips it.
// `packet` must have been through fillConstants(). It then holds the polygon's vertices, one in each lane.
ClippedPolygon clipPrimitive(const Draw& draw, uint32_t primitive, VertexPacket& packet);

RASTRUM_WIDE_END
}  // namespace rastrum
