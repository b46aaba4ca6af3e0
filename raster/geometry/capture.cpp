#include "raster/geometry/capture.h"

#include "raster/geometry/vertex_input.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Spare lanes repeat the last corner.
void nameCorners(const Draw& draw, size_t first, int count, VertexPacket& packet) {
  IntLanes indices;
  for (int lane = 0; lane < kLanes; ++lane) {
    const size_t corner = first + std::min(lane, count - 1);
    const auto primitive = uint32_t(corner / draw.corners());
    const size_t position =
        draw.first + cornerPosition(draw.topology, primitive % draw.primitivesPerInstance,
                                    corner % draw.corners(), draw.count, draw.state.provokingVertex);
    indices[lane] = int32_t(draw.indices.isBound() ? draw.indices[position] : position);
    packet.instanceId[lane] = int32_t(draw.firstInstance + primitive / draw.primitivesPerInstance);
  }
  store(packet.vertexId, placeInSpan(draw, load(indices)) + (draw.lowestIndex + draw.baseVertex));
}

void writeCaptured(const VertexPacket& packet, int count, const CapturedOutput& captured, size_t place) {
  const VertexOutput& output = captured.output;
  const FloatLanes* const values = std::array{packet.varyings.data(), packet.clipPosition.data(),
                                              &packet.pointSize}[size_t(output.source)] +
                                   output.first;
  for (int lane = 0; lane < count; ++lane)
    for (int i = 0; i < output.count; ++i)
      std::memcpy(&captured.bytes[(place + lane) * captured.stride + i * sizeof(float)], &values[i][lane],
                  sizeof(float));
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
