#include "raster/geometry/vertex_input.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

void decodeAttribute(const Draw& draw, size_t slot, const FourWords& words, std::array<FloatLanes, 4>& to) {
  const PixelLayout layout = layoutOf(draw.attributes[slot].type(), draw.attributes[slot].components());
  Vec4 value = decode(layout, words);
  if (layout.isInteger() && !takesIntegers(draw, slot)) value = integersToFloats(layout, value);
  RASTRUM_UNROLL(i, 4, store(to[i], component<i>(value)));
}

void shadeNamedVertices(const Draw& draw, VertexPacket& packet) {
  for (size_t slot = 0; slot < draw.attributes.size(); ++slot) {
    if (draw.attributes[slot].isConstant()) continue;
    const uint32_t divisor = draw.attributes[slot].divisor();
    auto elements = std::bit_cast<Lanes<uint32_t>>(divisor == 0 ? packet.vertexId : packet.instanceId);
    if (divisor > 1)
      for (uint32_t& element : elements)
        element = draw.baseInstance + (element - draw.baseInstance) / divisor;
    // Instances never fall from lane to lane.
    const size_t highest =
        divisor == 0 ? draw.lowestIndex + draw.baseVertex + draw.indexSpan - 1 : elements.back();
    fetchAttribute(draw, slot, [&](int lane) { return elements[lane]; }, highest, packet);
  }
  draw.shader.program->shadeVertices(draw.shader.uniforms, packet);
}

void shadePrimitive(const Draw& draw, uint32_t primitive, VertexPacket& packet) {
  const uint32_t instance = primitive / draw.primitivesPerInstance,
                 within = primitive % draw.primitivesPerInstance;
  Int vertices = 0;
  for (int corner = 0; corner < draw.corners(); ++corner)
    vertices = select(laneNumber() < corner, vertices, Int(indexOfCorner(draw, within, corner)));
  store(packet.vertexId, placeInSpan(draw, vertices) + (draw.lowestIndex + draw.baseVertex));
  store(packet.instanceId, draw.firstInstance + instance);
  shadeNamedVertices(draw, packet);
}

RASTRUM_WIDE_END
}  // namespace rastrum
