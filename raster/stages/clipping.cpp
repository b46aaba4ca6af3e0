#include "raster/stages/clipping.h"

#include <algorithm>
#include <bit>

#include "raster/stages/projection.h"
#include "raster/stages/vertex_input.h"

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

void clipAgainst(ClipPlane plane, const ClipVolume& volume, bool isLine, ClippedPolygon& polygon) {
  std::array<double, kLanes> distance;
  for (int i = 0; i < polygon.count; ++i) {
    float distances[kClipPlanes];
    planeDistances(volume, polygon.vertices[i].position, distances);
    distance[i] = distances[int(plane)];
  }
  if (std::all_of(distance.begin(), distance.begin() + polygon.count, [](double d) { return d >= 0; }))
    return;

  const ClippedPolygon before = polygon;
  polygon.count = 0;
  for (int i = 0; i < before.count && polygon.count + 2 <= kLanes; ++i) {
    const int next = (i + 1) % before.count;
    if (distance[i] >= 0) polygon.vertices[polygon.count++] = before.vertices[i];
    if ((distance[i] >= 0) == (distance[next] >= 0) || (isLine && next == 0)) continue;
    const int in = distance[i] >= 0 ? i : next, out = i + next - in;
    polygon.vertices[polygon.count++] =
        cut(before.vertices[in], distance[in], before.vertices[out], distance[out], plane);
  }
}

void interpolateVaryings(const Draw& draw, const ClippedPolygon& polygon, VertexPacket& packet) {
  const int provoking = draw.corners() - 1;
  for (VaryingBits rest = draw.shader.usedVaryings; rest != 0; rest &= rest - 1) {
    const int index = std::countr_zero(rest);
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

  for (int i = 0; i < polygon.count; ++i) {
    for (int axis = 0; axis < 4; ++axis) polygon.vertices[i].position[axis] = packet.clipPosition[axis][i];
    polygon.vertices[i].weights = {i == 0, i == 1, i == 2};
  }

  const ClipVolume volume(draw);
  for (int plane = 0; plane < kClipPlanes; ++plane)
    clipAgainst(ClipPlane(plane), volume, draw.corners() == 2, polygon);

  // Only a primitive that passes through the eye, and so is seen edge on, keeps a vertex with w = 0.
  const auto atTheEye = [](const ClippedVertex& vertex) { return !(vertex.position.w >= kSmallestW); };
  if (std::any_of(polygon.vertices.begin(), polygon.vertices.begin() + polygon.count, atTheEye))
    polygon.count = 0;

  for (int i = 0; i < polygon.count; ++i)
    for (int axis = 0; axis < 4; ++axis) packet.clipPosition[axis][i] = polygon.vertices[i].position[axis];
  interpolateVaryings(draw, polygon, packet);
  return polygon;
}

RASTRUM_WIDE_END
}  // namespace rastrum
