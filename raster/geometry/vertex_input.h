// Vertex input: attribute arrays of any layout in, 16 vertices of floats out.
#pragma once

#include <cstring>

#include "raster/draw.h"
#include "raster/geometry/assembly.h"
#include "raster/simd/quads.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Fills in the components that the arrays lack, which are the same for all of a draw's vertices.
RASTRUM_INLINE void fillConstants(const Draw& draw, VertexPacket& packet) {
  for (size_t slot = 0; slot < draw.attributes.size(); ++slot) {
    const Attribute& attribute = draw.attributes[slot];
    if (!attribute.isConstant() && attribute.components() >= draw.shader.program->attributeSizes[slot])
      continue;
    RASTRUM_UNROLL(i, 4, store(packet.attributes[slot][i], attribute.constantValue()[i]));
  }
}

// Reads the components that an array has, for the vertices vertexOf(0) to vertexOf(15), of which none is
// above `highest`.
template <class VertexOf>
RASTRUM_INLINE void fetchAttribute(const Attribute& attribute, const VertexOf& vertexOf, size_t highest,
                                   std::array<FloatLanes, 4>& to) {
  // Floats are read 16 bytes at a time, whatever their number. Where that would leave the array, they come
  // from a copy of its end.
  const int given = attribute.components();
  const auto fetchFloats = [&](const auto& addressOf) RASTRUM_INLINE_LAMBDA {
    const FourWords words = loadRecords(addressOf);
    RASTRUM_UNROLL(i, 4, if (i < given) store(to[i], words.word[i]));
  };
  const bool hasFloats = attribute.type() == ComponentType::Float;
  const std::byte* const end =
      attribute.address(attribute.count() - 1) + (hasFloats ? given * sizeof(float) : 0);
  if (hasFloats && end - attribute.address(highest) >= 16) {
    fetchFloats([&](int lane) { return attribute.address(vertexOf(lane)); });
  } else if (hasFloats && end - attribute.address(0) >= 16) {
    std::array<std::byte, 32> padded{};
    std::memcpy(padded.data(), end - 16, 16);
    fetchFloats([&](int lane) {
      const std::byte* const from = attribute.address(vertexOf(lane));
      return end - from >= 16 ? from : &padded[16 - (end - from)];
    });
  } else {
    for (int lane = 0; lane < kLanes; ++lane) {
      const glm::vec4 value = attribute[vertexOf(lane)];
      RASTRUM_UNROLL(i, 4, to[i][lane] = value[i]);
    }
  }
}

// Fetches the packet's attributes and runs the vertex shader on them. Call fillConstants() first.
template <class VertexOf>
RASTRUM_INLINE void shadeVertices(const Draw& draw, const VertexOf& vertexOf, size_t highest,
                                  VertexPacket& packet) {
  for (size_t slot = 0; slot < draw.attributes.size(); ++slot)
    if (!draw.attributes[slot].isConstant())
      fetchAttribute(draw.attributes[slot], vertexOf, highest, packet.attributes[slot]);
  draw.shader.program->shadeVertices(draw.shader.uniforms, packet);
}

// The same for the corners of one primitive, in the first lanes. Returns their indices.
inline std::array<uint32_t, 3> shadePrimitive(const Draw& draw, uint32_t primitive, VertexPacket& packet) {
  const uint32_t highest = draw.lowestVertex + draw.vertexCount - 1, lastCorner = draw.corners() - 1;
  std::array<uint32_t, 3> vertices{};
  for (uint32_t i = 0; i < 3; ++i)
    vertices[i] = std::min(
        vertexAt(draw, cornerPosition(draw.topology, primitive, std::min(i, lastCorner), draw.count)),
        highest);
  shadeVertices(
      draw, [&](int lane) { return vertices[std::min(lane, 2)]; }, std::ranges::max(vertices), packet);
  return vertices;
}

RASTRUM_WIDE_END
}  // namespace rastrum
