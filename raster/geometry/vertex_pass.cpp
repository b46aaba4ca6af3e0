// The first pass: vertex input, the vertex shader and projection, 16 vertices at a time.
#include <algorithm>

#include "raster/geometry/projection.h"
#include "raster/geometry/vertex_input.h"
#include "raster/memory/prefetch.h"
#include "raster/schedule/partial_render.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

void shadeRange(const Draw& draw, uint32_t first, uint32_t count, RecordUnit* records) {
  const Projection projection(draw);
  const size_t begin = draw.lowestVertex + first, end = begin + count;
  VertexPacket packet;
  fillConstants(draw, packet);
  for (size_t vertex = begin; vertex < end; vertex += kLanes, records += kLanes * draw.recordSize) {
    prefetchToWrite(records + 3 * kLanes * draw.recordSize, kLanes * draw.recordSize * sizeof(RecordUnit));
    if (vertex + kLanes <= end) {
      shadeVertices(draw, [vertex](int lane) { return vertex + lane; }, vertex + kLanes - 1, packet);
    } else {
      shadeVertices(
          draw, [vertex, end](int lane) { return std::min(vertex + lane, end - 1); }, end - 1, packet);
    }
    projection.writeRecords<false>(packet, records);
  }
}

}  // namespace
RASTRUM_WIDE_END

template <>
void vertexPass<kSimd>(const PartialRender& partial, const VertexJob& job) {
  const Draw& draw = partial.draws[job.draw];
  const size_t firstRecord =
      partial.workspace.schedule.firstRecord(job.draw) + size_t{job.first} * draw.recordSize;
  shadeRange(draw, job.first, job.count, partial.workspace.records.data() + firstRecord);
}

}  // namespace rastrum
