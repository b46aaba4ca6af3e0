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

using Distances = float[kLanes][kMaxClipPlanes];

// The clip distance or varying that the corners have in their lanes, at a vertex of the polygon.
double mixOfCorners(const FloatLanes& values, const glm::dvec3& weights) {
  const glm::dvec3 terms = glm::dvec3(values[0], values[1], values[2]) * weights;
  return terms.x + terms.y + terms.z;
}

// A bit for each plane that some vertex is outside.
unsigned planesCrossed(const ClipVolume& volume, const VertexPacket& packet, const ClippedPolygon& polygon,
                       Distances& distances) {
  unsigned planes = 0;
  for (int i = 0; i < polygon.count; ++i) {
    planeDistances(volume, polygon.vertices[i].position, distances[i]);
#pragma GCC unroll 6
    for (int plane = 0; plane < kClipPlanes; ++plane) planes |= unsigned(distances[i][plane] < 0) << plane;
    for (const size_t plane : EachBit(volume.distances << kClipPlanes)) {
      distances[i][plane] =
          float(mixOfCorners(packet.clipDistances[plane - kClipPlanes], polygon.vertices[i].weights));
      planes |= unsigned(distances[i][plane] < 0) << plane;
    }
  }
  return planes;
}

void clipAgainst(int plane, const Distances& distances, bool isLine, ClippedPolygon& polygon) {
  std::array<ClippedVertex, kLanes> before;
  const int count = std::exchange(polygon.count, 0);
  for (int i = 0; i < count; ++i) before[i] = polygon.vertices[i];
  const auto add = [&](const ClippedVertex& vertex) {
    if (polygon.count < kLanes) polygon.vertices[polygon.count++] = vertex;
  };
  clipAgainstPlane(
      count, isLine, [&](int i) { return distances[i][plane] >= 0; }, [&](int i) { add(before[i]); },
      [&](int in, int out) {
        add(cut(before[in], distances[in][plane], before[out], distances[out][plane], ClipPlane(plane)));
      });
}

void interpolateVaryings(const Draw& draw, const ClippedPolygon& polygon, VertexPacket& packet) {
  const Program& program = *draw.shader.program;
  const int provoking = draw.isLineProvokedByStart() ? 0 : draw.corners() - 1;
  const FloatLanes& w = packet.clipPosition[3];
  for (const size_t index : EachBit(draw.shader.usedVaryings)) {
    const FloatLanes corners = packet.varyings[index];
    if ((program.flatVaryings >> index & 1) != 0) {
      packet.varyings[index].fill(corners[provoking]);
      continue;
    }
    for (int i = 0; i < polygon.count; ++i) {
      glm::dvec3 weights = polygon.vertices[i].weights;
      // What is linear on the screen is linear in clip space once it is multiplied by w.
      if ((program.noPerspectiveVaryings >> index & 1) != 0)
        weights *= glm::dvec3(w[0], w[1], w[2]) / double{polygon.vertices[i].position.w};
      packet.varyings[index][i] = float(mixOfCorners(corners, weights));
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
  Distances distances;
  for (int plane = 0; plane < kClipPlanes + int(std::bit_width(volume.distances)); ++plane) {
    const unsigned crossed = planesCrossed(volume, packet, polygon, distances) >> plane;
    if (crossed == 0) break;
    plane += std::countr_zero(crossed);
    clipAgainst(plane, distances, draw.corners() == 2, polygon);
  }

  // Only a primitive that passes through the eye, and so is seen edge on, keeps a vertex with w = 0.
  const auto atTheEye = [](const ClippedVertex& vertex) { return !(vertex.position.w >= kSmallestW); };
  if (std::any_of(polygon.vertices.begin(), polygon.vertices.begin() + polygon.count, atTheEye))
    polygon.count = 0;

  interpolateVaryings(draw, polygon, packet);
  if (draw.storesPointSize()) {
    const FloatLanes sizes = packet.pointSize;
    for (int i = 0; i < polygon.count; ++i)
      packet.pointSize[i] = float(mixOfCorners(sizes, polygon.vertices[i].weights));
  }
  for (int vertex = 0; vertex < polygon.count; ++vertex) {
    RASTRUM_UNROLL(i, 4, packet.clipPosition[i][vertex] = polygon.vertices[vertex].position[i]);
  }
  return polygon;
}

RASTRUM_WIDE_END
}  // namespace rastrum
