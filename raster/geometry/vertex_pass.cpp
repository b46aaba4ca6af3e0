// The first pass: vertex input, the vertex shader and projection, 16 vertices at a time.
#include <algorithm>

#include "raster/geometry/projection.h"
#include "raster/geometry/vertex_input.h"
#include "raster/memory/prefetch.h"
#include "raster/schedule/partial_render.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// The draw's vertices from `first` on. They run on from one instance into the next, so small meshes fill the
// lanes.
void nameVertices(const Draw& draw, uint32_t first, VertexPacket& packet) {
  const Int counted = min(laneNumber(), draw.vertexCount - 1 - first) + first % draw.indexSpan;
  // counted / indexSpan.
  const Int further = draw.indexSpan < kLanes
                          ? truncateInRange((toFloat(counted) + 0.5F) / float(draw.indexSpan))
                          : zeroUnless(counted >= draw.indexSpan, 1);
  store(packet.vertexId, counted - further * draw.indexSpan + (draw.lowestIndex + draw.baseVertex));
  store(packet.instanceId, further + (draw.firstInstance + first / draw.indexSpan));
}

// The CPU does not run far enough ahead by itself when it reads several arrays between long shaders.
RASTRUM_INLINE void prefetchPacket(const Draw& draw, size_t vertex) {
  constexpr size_t kWidestStride = 64;
  for (const Attribute& attribute : draw.attributes)
    if (!attribute.isConstant())
      prefetch(attribute.address(vertex), kLanes * std::min(attribute.stride(), kWidestStride));
}

void shadeRange(const Draw& draw, uint32_t first, uint32_t count, RecordUnit* records) {
  const Projection projection(draw);
  const size_t begin = draw.lowestIndex + draw.baseVertex + first, end = begin + count;
  VertexPacket packet;
  fillConstants(draw, packet);
  for (uint32_t done = 0; done < count; done += kLanes) {
    // The last packet steps back to end with the range, if that has room for it.
    const uint32_t start = count >= kLanes ? std::min(done, count - kLanes) : 0;
    RecordUnit* const to = records + size_t{start} * draw.recordSize;
    const size_t vertex = begin + start;
    prefetchToWrite(to + 3 * kLanes * draw.recordSize, kLanes * draw.recordSize * sizeof(RecordUnit));
    if (draw.isInstanced) {
      nameVertices(draw, first + start, packet);
      shadeNamedVertices(draw, packet);
    } else if (count >= kLanes) {
      if (vertex + 5 * kLanes <= end) prefetchPacket(draw, vertex + 4 * kLanes);
      shadeVerticesFrom(draw, vertex, packet);
    } else {
      shadeVertices(
          draw, [vertex, end](int lane) { return std::min(vertex + lane, end - 1); }, end - 1, packet);
    }
    projection.writeRecords<false>(packet, to);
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
