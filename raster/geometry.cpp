#include "raster/geometry.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "raster/error.h"

namespace rastrum {
namespace {

template <class Stored>
float read(const std::byte* address) {
  Stored value;
  std::memcpy(&value, address, sizeof value);
  return float(value);
}

// OpenGL 4.6, section 2.3.5.1.
template <class Stored>
float readNormalized(const std::byte* address) {
  return std::max(read<Stored>(address) / float(std::numeric_limits<Stored>::max()), -1.0f);
}

float readComponent(const std::byte* address, ComponentType type) {
  switch (type) {
    case ComponentType::Unorm8: return readNormalized<uint8_t>(address);
    case ComponentType::Snorm8: return readNormalized<int8_t>(address);
    case ComponentType::Unorm16: return readNormalized<uint16_t>(address);
    case ComponentType::Snorm16: return readNormalized<int16_t>(address);
    case ComponentType::Uint8: return read<uint8_t>(address);
    case ComponentType::Sint8: return read<int8_t>(address);
    case ComponentType::Uint16: return read<uint16_t>(address);
    case ComponentType::Sint16: return read<int16_t>(address);
    case ComponentType::Float: break;
  }
  return read<float>(address);
}

}  // namespace

size_t byteSize(ComponentType type) {
  constexpr std::array<size_t, 9> kSizes{4, 1, 1, 2, 2, 1, 1, 2, 2};
  return kSizes.at(size_t(type));
}

void Attribute::view(std::span<const std::byte> bytes, const AttributeLayout& layout) {
  if (layout.components < 1 || layout.components > 4)
    throw Error("an attribute has 1 to 4 components, not {}", layout.components);
  const size_t elementSize = layout.components * byteSize(layout.type);
  constexpr size_t kMaxStride = 65536;
  if (layout.stride != 0 && (layout.stride < elementSize || layout.stride > kMaxStride))
    throw Error("an attribute of {} bytes cannot have a stride of {} bytes", elementSize, layout.stride);

  bytes = bytes.subspan(std::min(layout.offset, bytes.size()));
  first_ = bytes.data();
  stride_ = uint32_t(layout.stride != 0 ? layout.stride : elementSize);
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

glm::vec4 Attribute::operator[](size_t vertex) const {
  glm::vec4 value = constant_;
  if (isConstant()) return value;
  for (int i = 0; i < components_; ++i)
    value[i] = readComponent(address(vertex) + i * byteSize(type_), type_);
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
  uint32_t lowest = std::numeric_limits<uint32_t>::max(), highest = 0;
  for (size_t position = 0; position < count_; ++position) {
    lowest = std::min(lowest, (*this)[position]);
    highest = std::max(highest, (*this)[position]);
  }
  lowest_ = lowest;
  highest_ = highest;
}

size_t primitiveCount(Topology topology, size_t vertices) {
  const size_t corners = cornerCount(topology);
  if (vertices < corners) return 0;
  if (topology == Topology::Lines || topology == Topology::Triangles) return vertices / corners;
  if (topology == Topology::LineLoop) return vertices;
  return vertices - (corners - 1);
}

}  // namespace rastrum
