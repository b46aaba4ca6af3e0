#include "raster/geometry/capture.h"

#include "raster/geometry/vertex_input.h"
#include "raster/geometry/vertex_range.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Spare lanes repeat the last corner.
void nameCorners(const Draw& draw, size_t first, int count, VertexPacket& packet) {
  const size_t cornersInInstance = size_t{draw.primitivesPerInstance} * draw.corners();
  auto instance = uint32_t(draw.firstInstance + first / cornersInInstance),
       within = uint32_t(first % cornersInInstance);
  IntLanes indices;
  if (draw.topology == listOf(draw.corners()) && !draw.indices.isBound() &&
      within + count <= cornersInInstance) {
    store(indices, min(laneNumber(), count - 1) + (draw.first + within));
    store(packet.instanceId, instance);
  } else {
    for (int lane = 0; lane < kLanes; ++lane) {
      const size_t position =
          draw.first + cornerPosition(draw.topology, within / draw.corners(), within % draw.corners(),
                                      draw.count, draw.state.provokingVertex);
      indices[lane] = int32_t(draw.indices.isBound() ? draw.indices[position] : position);
      packet.instanceId[lane] = int32_t(instance);
      if (lane + 1 < count && ++within == cornersInInstance) within = 0, ++instance;
    }
  }
  store(packet.vertexId, placeInSpan(draw, load(indices)) + (draw.lowestIndex + draw.baseVertex));
}

// Four values at a time where it can, since what follows an output in its array is another's.
void writeCaptured(const VertexPacket& packet, int count, const CapturedOutput& captured, size_t place) {
  const VertexOutput& output = captured.output;
  const FloatLanes* const values = std::array{packet.varyings.data(), packet.clipPosition.data(),
                                              &packet.pointSize}[size_t(output.source)] +
                                   output.first;
  std::byte* const start = &captured.bytes[place * captured.stride];
  int i = 0;
  const auto address = [&](int lane) { return start + lane * captured.stride + i * sizeof(float); };
  for (; count == kLanes && i + 4 <= output.count; i += 4)
    storeRecords(address, load(values[i]), load(values[i + 1]), load(values[i + 2]), load(values[i + 3]));
  for (; i < output.count; ++i)
    for (int lane = 0; lane < count; ++lane) std::memcpy(address(lane), &values[i][lane], sizeof(float));
}

void captureInPackets(const Draw& draw, size_t begin, size_t end, std::span<const CapturedOutput> outputs,
                      size_t firstPlace) {
  VertexPacket packet{};  // What the shader leaves unwritten is zero.
  fillConstants(draw, packet);
  for (size_t first = begin; first < end; first += kLanes) {
    const int count = int(std::min<size_t>(end - first, kLanes));
    nameCorners(draw, first, count, packet);
    shadeNamedVertices(draw, packet);
    for (const CapturedOutput& captured : outputs) writeCaptured(packet, count, captured, firstPlace + first);
  }
}

}  // namespace
RASTRUM_WIDE_END

template <>
void captureCorners<kSimd>(const Draw& draw, size_t begin, size_t end,
                           std::span<const CapturedOutput> outputs, size_t firstPlace) {
  captureInPackets(draw, begin, end, outputs, firstPlace);
}

}  // namespace rastrum
