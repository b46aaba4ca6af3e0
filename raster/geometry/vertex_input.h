// Vertex input: attribute arrays of any layout in, 16 vertices of floats or integers out.
#pragma once

#include <algorithm>
#include <cstring>

#include "raster/draw.h"
#include "raster/format/codec.h"
#include "raster/geometry/assembly.h"
#include "raster/simd/quads.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

RASTRUM_INLINE bool takesIntegers(const Draw& draw, size_t slot) {
  return (draw.shader.program->integerAttributes >> slot & 1) != 0;
}

// For all but floats, which need nothing done.
void decodeAttribute(const Draw& draw, size_t slot, const FourWords& words, std::array<FloatLanes, 4>& to);

// Fills in the components that the arrays lack, which are the same for all of a draw's vertices.
RASTRUM_INLINE void fillConstants(const Draw& draw, VertexPacket& packet) {
  for (size_t slot = 0; slot < draw.attributes.size(); ++slot) {
    const Attribute& attribute = draw.attributes[slot];
    if (!attribute.isConstant() && attribute.components() >= draw.shader.program->attributeSizes[slot])
      continue;
    std::array<FloatLanes, 4>& to = packet.attributes[slot];
    RASTRUM_UNROLL(i, 4, store(to[i], attribute.constantValue()[i]));
    if (attribute.type() != ComponentType::Float)
      decodeAttribute(draw, slot, {{load(to[0]), load(to[1]), load(to[2]), load(to[3])}}, to);
  }
}

// Reads one array's elements elementOf(0) to elementOf(15), of which none is above `highest`.
template <class ElementOf>
RASTRUM_INLINE void fetchAttribute(const Draw& draw, size_t slot, const ElementOf& elementOf, size_t highest,
                                   VertexPacket& packet) {
  const Attribute& attribute = draw.attributes[slot];
  const auto fetch = [&](const auto& addressOf) RASTRUM_INLINE_LAMBDA {
    const FourWords words = loadRecords(addressOf);
    if (attribute.type() != ComponentType::Float) [[unlikely]]
      return decodeAttribute(draw, slot, {{words.word[0], words.word[1], words.word[2], words.word[3]}},
                             packet.attributes[slot]);
    RASTRUM_UNROLL(i, 4, if (i < attribute.components()) store(packet.attributes[slot][i], words.word[i]));
  };

  // Each element is read as 16 bytes, whatever its size. Where that would leave the array, it comes from a
  // copy of the array's end.
  const std::byte* const end = attribute.address(attribute.count() - 1) + attribute.elementSize();
  if (end - attribute.address(highest) >= 16)
    return fetch([&](int lane) { return attribute.address(elementOf(lane)); });
  std::array<std::byte, 32> padded{};
  if (const ptrdiff_t length = end - attribute.address(0); length >= 16) {
    std::memcpy(padded.data(), end - 16, 16);
  } else {
    std::memcpy(&padded[16 - length], end - length, length);
  }
  fetch([&](int lane) {
    const std::byte* const from = attribute.address(elementOf(lane));
    return end - from >= 16 ? from : &padded[16 - (end - from)];
  });
}

// These fetch a packet's attributes and run the vertex shader on them. Call fillConstants() first.

// For the vertices and instances that the packet names.
void shadeNamedVertices(const Draw& draw, VertexPacket& packet);

// For the corners of one primitive, in the first lanes.
void shadePrimitive(const Draw& draw, uint32_t primitive, VertexPacket& packet);

// The fast form, for a draw that is not instanced: vertexOf(0) to vertexOf(15), none of them above `highest`.
template <class VertexOf>
RASTRUM_INLINE void shadeVertices(const Draw& draw, const VertexOf& vertexOf, size_t highest,
                                  VertexPacket& packet) {
  for (size_t slot = 0; slot < draw.attributes.size(); ++slot)
    if (!draw.attributes[slot].isConstant()) fetchAttribute(draw, slot, vertexOf, highest, packet);
  draw.shader.program->shadeVertices(draw.shader.uniforms, packet);
}

// Faster still, for the 16 vertices from `first` on.
RASTRUM_INLINE void shadeVerticesFrom(const Draw& draw, size_t first, VertexPacket& packet) {
  for (size_t slot = 0; slot < draw.attributes.size(); ++slot) {
    const Attribute& attribute = draw.attributes[slot];
    if (attribute.isConstant()) continue;
    const bool isPacked =
        attribute.type() == ComponentType::Float && attribute.stride() == size_t(attribute.elementSize());
    const auto* const floats = reinterpret_cast<const float*>(attribute.address(first));
    if (isPacked && attribute.components() == 3) {
      deinterleave<3>(floats, packet.attributes[slot].data());
    } else if (isPacked && attribute.components() == 2) {
      deinterleave<2>(floats, packet.attributes[slot].data());
    } else {
      fetchAttribute(draw, slot, [first](int lane) { return first + lane; }, first + kLanes - 1, packet);
    }
  }
  draw.shader.program->shadeVertices(draw.shader.uniforms, packet);
}

RASTRUM_WIDE_END
}  // namespace rastrum
