#include "raster/geometry.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <glm/packing.hpp>
#include <limits>
#include <tuple>

#include "raster/error.h"

namespace rastrum {
namespace {

// One value of format/codec.h's decode(), for the code that looks at a few vertices outside the pipeline.
float readComponent(const std::byte* element, const PixelLayout& layout, int index) {
  const auto [offset, bits] = layout.channels[index];
  uint32_t word = 0;
  std::memcpy(&word, element + offset / 32 * 4, std::min(layout.bytes - offset / 32 * 4, 4));
  const uint32_t atTop = word << (32 - bits - offset % 32), code = atTop >> (32 - bits);
  const int32_t signedCode = int32_t(atTop) >> (32 - bits);
  switch (layout.encoding) {
    case Encoding::Unorm: return float(code) / float((1 << bits) - 1);
    case Encoding::Snorm: return std::max(float(signedCode) / float((1 << (bits - 1)) - 1), -1.0F);
    case Encoding::Uint: return float(code);
    case Encoding::Sint: return float(signedCode);
    default: return bits == 16 ? glm::unpackHalf2x16(code).x : std::bit_cast<float>(code);
  }
}

// The lowest and the highest. The compiler makes vector code of a loop that leaves no remainder.
template <class Index>
std::pair<uint32_t, uint32_t> rangeOf(const void* data, size_t count) {
  constexpr size_t kBlock = 16;
  const auto* const indices = static_cast<const Index*>(data);
  Index lowest = indices[0], highest = lowest;
  const auto include = [&](Index index) {
    lowest = index < lowest ? index : lowest;
    highest = index > highest ? index : highest;
  };
  const size_t inBlocks = count / kBlock * kBlock;
  for (size_t position = 0; position < inBlocks; ++position) include(indices[position]);
  for (size_t position = inBlocks; position < count; ++position) include(indices[position]);
  return {lowest, highest};
}

}  // namespace

void Attribute::view(std::span<const std::byte> bytes, const AttributeLayout& layout) {
  if (layout.components < 1 || layout.components > 4)
    throw Error("an attribute has 1 to 4 components, not {}", layout.components);
  if (layout.type >= ComponentType::PackedUnorm && layout.components != 4)
    throw Error("a packed attribute has 4 components, not {}", layout.components);
  const size_t elementSize = layoutOf(layout.type, layout.components).bytes;
  constexpr size_t kMaxStride = UINT16_MAX;
  if (layout.stride != 0 && (layout.stride < elementSize || layout.stride > kMaxStride))
    throw Error("an attribute of {} bytes cannot have a stride of {} bytes", elementSize, layout.stride);

  bytes = bytes.subspan(std::min(layout.offset, bytes.size()));
  first_ = bytes.data();
  elementSize_ = uint8_t(elementSize);
  stride_ = uint16_t(layout.stride != 0 ? layout.stride : elementSize);
  count_ = bytes.size() < elementSize ? 0 : (bytes.size() - elementSize) / stride_ + 1;
  components_ = uint8_t(layout.components);
  type_ = layout.type;
}

Attribute Attribute::constant(glm::vec4 value) {
  Attribute attribute;
  attribute.constant_ = value;
  attribute.components_ = 4;
  attribute.count_ = std::numeric_limits<size_t>::max();
  return attribute;
}

Attribute Attribute::constantIntegers(glm::ivec4 value) {
  Attribute attribute = constant(std::bit_cast<glm::vec4>(value));
  attribute.type_ = ComponentType::Sint32;
  return attribute;
}

glm::vec4 Attribute::operator[](size_t vertex) const {
  const std::byte* const element =
      isConstant() ? reinterpret_cast<const std::byte*>(&constant_) : address(vertex);
  glm::vec4 value(0, 0, 0, 1);
  if (type_ == ComponentType::Float) {
    for (int i = 0; i < components_; ++i) std::memcpy(&value[i], element + i * sizeof(float), sizeof(float));
    return value;
  }
  const PixelLayout layout = layoutOf(type_, components_);
  for (int i = 0; i < components_; ++i) value[i] = readComponent(element, layout, i);
  return value;
}

Indices Indices::part(size_t first, size_t count) const {
  Indices part = *this;
  part.data_ = static_cast<const std::byte*>(data_) + first * elementSize_;
  part.count_ = count;
  part.findRange();
  return part;
}

void Indices::findRange() {
  if (count_ == 0) return;
  const auto scan = elementSize_ == 4   ? rangeOf<uint32_t>
                    : elementSize_ == 2 ? rangeOf<uint16_t>
                                        : rangeOf<uint8_t>;
  std::tie(lowest_, highest_) = scan(data_, count_);
}

size_t primitiveCount(Topology topology, size_t vertices) {
  const size_t each = verticesInPrimitive(topology);
  if (vertices < each) return 0;
  switch (topology) {
    case Topology::Lines:
    case Topology::Triangles:
    case Topology::LinesAdjacency:
    case Topology::TrianglesAdjacency: return vertices / each;
    case Topology::LineLoop: return vertices;
    case Topology::TriangleStripAdjacency: return vertices / 2 - 2;
    default: return vertices - (each - 1);
  }
}

}  // namespace rastrum
