// The volume within which a vertex needs no clipping.
//
// Its sides are not the window's but a guard band far outside it. Coverage cuts off what hangs over the
// window's edge for free, so only primitives too large for its arithmetic are clipped at the sides.
#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "raster/draw.h"

namespace rastrum {

// Those of the shader's clip distances follow the volume's own.
enum class ClipPlane : uint8_t { Near, Far, Left, Right, Bottom, Top, FirstDistance };
constexpr int kClipPlanes = 6, kMaxClipPlanes = kClipPlanes + kMaxClipDistances;

// A vertex's outcode has a bit for each plane that it is outside, and these.
constexpr int32_t kOutsideAnyPlane = (1 << kMaxClipPlanes) - 1;
constexpr int32_t kNotFinite = 1 << kMaxClipPlanes;
constexpr int32_t kNeedsClipping = INT32_MIN;

// From the viewport's centre. Edges then span less than 2^23 sub-pixels, and their functions fit 32 bits in a
// tile.
constexpr float kGuardBandPixels = 16000;

struct ClippedVertex {
  glm::vec4 position;
  glm::dvec3 weights;  // Of the primitive's own corners.

  // For a new vertex: the plane that made it, and how far it is from the inside end of the edge that was cut.
  bool isNew;
  ClipPlane plane;
  double t;
};

// One plane's turn in Sutherland and Hodgman's clipper. Going round a polygon of `count` vertices, it calls
// keep(i) for each whose isInside(i), and cut(inside, outside) for each edge that crosses the plane. A line
// has only the one edge.
template <class IsInside, class Keep, class Cut>
void clipAgainstPlane(int count, bool isLine, const IsInside& isInside, const Keep& keep, const Cut& cut) {
  for (int i = 0; i < count; ++i) {
    const int next = i + 1 < count ? i + 1 : 0;
    if (isInside(i)) keep(i);
    if (isInside(i) == isInside(next) || (isLine && next == 0)) continue;
    isInside(i) ? cut(i, next) : cut(next, i);
  }
}

struct ClipVolume {
  explicit ClipVolume(const Draw& draw)
      : guard(2 * kGuardBandPixels / float(std::max(draw.viewport.width, 1)),
              2 * kGuardBandPixels / float(std::max(draw.viewport.height, 1))),
        near(draw.state.clipDepth == ClipDepth::MinusWToW || draw.state.depthClamp ? 1.0F : 0.0F),
        zWeight(draw.state.depthClamp ? 0.0F : 1.0F),
        distances(draw.state.clipDistances & firstLanes(draw.shader.program->clipDistances)) {}

  glm::vec2 guard;     // Inside, |x| <= guard.x w and |y| <= guard.y w.
  float near;          // Inside, -near w <= zWeight z <= w.
  float zWeight;       // Under depth clamp it is 0, and those two planes only say that w is not negative.
  uint32_t distances;  // A bit for each of the shader's.
};

}  // namespace rastrum
