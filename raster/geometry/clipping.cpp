#include "raster/geometry/clipping.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "raster/geometry/projection.h"
#include "raster/geometry/vertex_input.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Always measured from the inside end, so that the two triangles on an edge get the same new vertex.
ClippedVertex cut(const ClippedVertex& inside, double insideDistance, const ClippedVertex& outside,
                  double outsideDistance, ClipPlane plane) {
  const double t = insideDistance / (insideDistance - outsideDistance);
  const glm::dvec4 from = inside.position, to = outside.position;
  return {from + (to - from) * t, inside.weights + (outside.weights - inside.weights) * t, true, plane, t};
}

// A bit for each plane that some vertex is outside.
unsigned planesCrossed(const ClipVolume& volume, const ClippedPolygon& polygon,
                       float (&distances)[kLanes][kClipPlanes]) {
  unsigned planes = 0;
  for (int i = 0; i < polygon.count; ++i) {
    planeDistances(volume, polygon.vertices[i].position, distances[i]);
#pragma GCC unroll 6
    for (int plane = 0; plane < kClipPlanes; ++plane) planes |= unsigned(distances[i][plane] < 0) << plane;
  }
  return planes;
}

void clipAgainst(int plane, const float (&distances)[kLanes][kClipPlanes], bool isLine,
                 ClippedPolygon& polygon) {
  std::array<ClippedVertex, kLanes> before;
  const int count = std::exchange(polygon.count, 0);
  for (int i = 0; i < count; ++i) before[i] = polygon.vertices[i];
  for (int i = 0; i < count && polygon.count + 2 <= kLanes; ++i) {
    const int next = i + 1 < count ? i + 1 : 0;
    const bool isInside = distances[i][plane] >= 0;
    if (isInside) polygon.vertices[polygon.count++] = before[i];
    if (isInside == (distances[next][plane] >= 0) || (isLine && next == 0)) continue;
    const int in = isInside ? i : next, out = i + next - in;
    polygon.vertices[polygon.count++] =
        cut(before[in], distances[in][plane], before[out], distances[out][plane], ClipPlane(plane));
  }
}

void interpolateVaryings(const Draw& draw, const ClippedPolygon& polygon, VertexPacket& packet) {
  const int provoking = draw.corners() - 1;
  for (const size_t index : EachBit(draw.shader.usedVaryings)) {
    FloatLanes& values = packet.varyings[index];
    const glm::dvec3 corners(values[0], values[1], values[provoking]);
    const bool flat = (draw.shader.program->flatVaryings >> index & 1) != 0;
    for (int i = 0; i < polygon.count; ++i) {
      const glm::dvec3 terms = corners * polygon.vertices[i].weights;
      values[i] = float(flat ? corners[2] : terms.x + terms.y + terms.z);
    }
  }
}

}  // namespace

ClippedPolygon clipPrimitive(const Draw& draw, uint32_t primitive, VertexPacket& packet) {
  ClippedPolygon polygon;
  polygon.count = draw.corners();
  shadePrimitive(draw, primitive, packet);

  const auto& clip = packet.clipPosition;
  RASTRUM_UNROLL(i, 3, polygon.vertices[i].position = {clip[0][i], clip[1][i], clip[2][i], clip[3][i]};
                 polygon.vertices[i].weights = {i == 0, i == 1, i == 2}; polygon.vertices[i].isNew = false);

  // Each plane has one turn, in order, even if rounding leaves a new vertex a hair outside it.
  const ClipVolume volume(draw);
  float distances[kLanes][kClipPlanes];
  for (int plane = 0; plane < kClipPlanes; ++plane) {
    const unsigned crossed = planesCrossed(volume, polygon, distances) >> plane;
    if (crossed == 0) break;
    plane += std::countr_zero(crossed);
    clipAgainst(plane, distances, draw.corners() == 2, polygon);
  }

  // Only a primitive that passes through the eye, and so is seen edge on, keeps a vertex with w = 0.
  const auto atTheEye = [](const ClippedVertex& vertex) { return !(vertex.position.w >= kSmallestW); };
  if (std::any_of(polygon.vertices.begin(), polygon.vertices.begin() + polygon.count, atTheEye))
    polygon.count = 0;

  for (int vertex = 0; vertex < polygon.count; ++vertex) {
    RASTRUM_UNROLL(i, 4, packet.clipPosition[i][vertex] = polygon.vertices[vertex].position[i]);
  }
  interpolateVaryings(draw, polygon, packet);
  return polygon;
}

RASTRUM_WIDE_END
}  // namespace rastrum
