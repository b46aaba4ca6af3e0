// Vertex input: attribute arrays of any layout in, 16 vertices of floats out.
#pragma once

#include <cstring>

#include "raster/draw.h"
#include "raster/simd/quads.h"
#include "raster/stages/assembly.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Reads `size` components of the vertices vertexOf(0) to vertexOf(15), of which none is above `highest`.
template <class VertexOf>
RASTRUM_INLINE void fetchAttribute(const Attribute& attribute, int size, const VertexOf& vertexOf,
                                   size_t highest, std::array<FloatLanes, 4>& to) {
  int given = attribute.isConstant() ? 0 : attribute.components();
  if (given > 0) {
    // Floats are read 16 bytes at a time, whatever their number, except where that would leave the array.
    FourWords words;
    if (attribute.type() == ComponentType::Float && highest + 3 < attribute.count()) {
      words = loadRecords([&](int lane) { return attribute.address(vertexOf(lane)); });
    } else {
      std::array<glm::vec4, kLanes> values;
      if (attribute.type() == ComponentType::Float) {
        for (int lane = 0; lane < kLanes; ++lane) {
          const auto* from = attribute.address(vertexOf(lane));
          RASTRUM_UNROLL(4, std::memcpy(&values[lane][i], from + 4 * std::min(i, given - 1), 4));
        }
      } else {
        for (int lane = 0; lane < kLanes; ++lane) values[lane] = attribute[vertexOf(lane)];
      }
      words = loadRecords([&](int lane) { return &values[lane]; });
    }
    RASTRUM_UNROLL(4, if (i < size) store(to[i], words.word[i]));
  }
  for (; given < size; ++given) store(to[given], attribute.constantValue()[given]);
}

// Fills in the packet's attributes and runs the vertex shader on them.
template <class VertexOf>
RASTRUM_INLINE void shadeVertices(const Draw& draw, const VertexOf& vertexOf, size_t highest,
                                  VertexPacket& packet) {
  const Program& program = *draw.shader.program;
  for (size_t slot = 0; slot < draw.attributes.size(); ++slot)
    fetchAttribute(draw.attributes[slot], program.attributeSizes[slot], vertexOf, highest,
                   packet.attributes[slot]);
  program.shadeVertices(draw.shader.uniforms, packet);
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
