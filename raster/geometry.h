// What a draw reads: attribute arrays, optional indices, and how vertices join into primitives.
// These are views. The memory behind them must stay as it is until the frame has been rendered.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <ranges>
#include <span>
#include <type_traits>

#include "raster/draw_state.h"
#include "raster/format.h"

namespace rastrum {

// In the order of OpenGL's and glTF's mode numbers.
enum class Topology : uint8_t {
  Points,
  Lines,
  LineLoop,
  LineStrip,
  Triangles,
  TriangleStrip,
  TriangleFan,
  // These have vertices of the neighbours too, which only a geometry shader sees.
  LinesAdjacency = 10,
  LineStripAdjacency,
  TrianglesAdjacency,
  TriangleStripAdjacency,
};

// Unorm integers are read as 0 to 1, Snorm as -1 to 1, and the others as their value.
enum class ComponentType : uint8_t {
  Float,
  Unorm8,
  Snorm8,
  Unorm16,
  Snorm16,
  Uint8,
  Sint8,
  Uint16,
  Sint16,
  Uint32,
  Sint32,
  Half,
  // Four components in one word: 10, 10, 10 and 2 bits, from the lowest.
  PackedUnorm,
  PackedSnorm,
  PackedUint,
  PackedSint,
};

constexpr PixelLayout layoutOf(ComponentType type, int components) {
  using enum Encoding;
  constexpr std::array kEncodings{Float, Unorm, Snorm, Unorm, Snorm, Uint,  Sint, Uint,
                                  Sint,  Uint,  Sint,  Float, Unorm, Snorm, Uint, Sint};
  constexpr std::array kBits{32, 8, 8, 16, 16, 8, 8, 16, 16, 32, 32, 16};
  const auto index = size_t(type);
  return index < kBits.size() ? PixelLayout::of(kEncodings[index], components, kBits[index])
                              : PixelLayout::tenTenTenTwo(kEncodings[index]);
}

// Of one component, or of a packed word.
constexpr size_t byteSize(ComponentType type) { return layoutOf(type, 1).bytes; }

// The arguments of glVertexAttribPointer.
struct AttributeLayout {
  int components = 0;
  ComponentType type = ComponentType::Float;
  size_t stride = 0;  // In bytes; 0 means tightly packed.
  size_t offset = 0;  // In bytes.
};

// An array that outlives the expression which names it: a span or a variable, but no temporary vector.
template <class T>
concept LastingArray = std::ranges::contiguous_range<T> && std::ranges::borrowed_range<T>;

template <class T>
concept FloatElement = std::same_as<T, float> || std::same_as<T, glm::vec2> || std::same_as<T, glm::vec3> ||
                       std::same_as<T, glm::vec4>;

// One input of the vertex shader. Components that the array lacks are read as (0, 0, 0, 1).
class Attribute {
 public:
  Attribute() = default;

  // Any array with any layout, such as one part of an interleaved buffer.
  template <LastingArray Array>
  Attribute(Array&& array, const AttributeLayout& layout) {
    view(std::as_bytes(std::span(array)), layout);
  }

  // An array of float, glm::vec2, glm::vec3 or glm::vec4.
  template <LastingArray Array, FloatElement Element = std::ranges::range_value_t<Array>>
  Attribute(Array&& array) : Attribute(array, {.components = int(sizeof(Element) / sizeof(float))}) {}

  // One member of an array of structs: Attribute(vertices, &Vertex::normal).
  template <LastingArray Array, FloatElement Element, class Vertex>
  Attribute(Array&& array, Element Vertex::* member) {
    const Vertex sample{};
    const auto offset =
        reinterpret_cast<const char*>(&(sample.*member)) - reinterpret_cast<const char*>(&sample);
    view(std::as_bytes(std::span<const Vertex>(array)), {.components = int(sizeof(Element) / sizeof(float)),
                                                         .stride = sizeof(Vertex),
                                                         .offset = size_t(offset)});
  }

  // The same value for every vertex.
  static Attribute constant(glm::vec4 value);
  static Attribute constantIntegers(glm::ivec4 value);

  // The same array, read once for each `divisor` instances and not for each vertex.
  Attribute perInstance(uint32_t divisor = 1) const {
    Attribute attribute = *this;
    attribute.divisor_ = divisor;
    return attribute;
  }

  bool isBound() const { return components_ > 0; }
  bool isConstant() const { return stride_ == 0; }
  const glm::vec4& constantValue() const { return constant_; }  // Integers are its bits.

  size_t count() const { return count_; }
  int components() const { return components_; }
  ComponentType type() const { return type_; }
  uint32_t divisor() const { return divisor_; }
  int elementSize() const { return elementSize_; }
  size_t stride() const { return stride_; }
  const std::byte* address(size_t vertex) const { return first_ + vertex * stride_; }

  // The value that the shader receives for one vertex.
  glm::vec4 operator[](size_t vertex) const;

 private:
  void view(std::span<const std::byte> bytes, const AttributeLayout& layout);

  const std::byte* first_ = nullptr;
  size_t count_ = 0;
  glm::vec4 constant_{0, 0, 0, 1};
  uint32_t divisor_ = 0;
  uint16_t stride_ = 0;
  uint8_t components_ : 3 = 0, elementSize_ : 5 = 0;
  ComponentType type_ = ComponentType::Float;
};

template <class T>
concept IndexElement = std::same_as<T, uint8_t> || std::same_as<T, uint16_t> || std::same_as<T, uint32_t>;

// An array of 8, 16 or 32-bit vertex numbers. Making one scans the array for its range, so keep it from
// frame to frame when the array is large.
class Indices {
 public:
  Indices() = default;

  template <LastingArray Array, IndexElement Element = std::ranges::range_value_t<Array>>
  Indices(Array&& array)
      : data_(std::ranges::data(array)), count_(std::ranges::size(array)), elementSize_(sizeof(Element)) {
    findRange();
  }

  bool isBound() const { return elementSize_ > 0; }
  size_t count() const { return count_; }
  int elementSize() const { return elementSize_; }
  const void* data() const { return data_; }
  uint32_t lowest() const { return lowest_; }
  uint32_t highest() const { return highest_; }

  // `count` indices from position `first` on.
  Indices part(size_t first, size_t count) const;

  uint32_t operator[](size_t position) const {
    if (elementSize_ == 4) return static_cast<const uint32_t*>(data_)[position];
    if (elementSize_ == 2) return static_cast<const uint16_t*>(data_)[position];
    return static_cast<const uint8_t*>(data_)[position];
  }

 private:
  void findRange();

  const void* data_ = nullptr;
  size_t count_ = 0;
  uint32_t lowest_ = 0, highest_ = 0;
  int elementSize_ = 0;
};

constexpr int kMaxAttributes = 16;

struct Geometry {
  Topology topology = Topology::Triangles;
  std::array<Attribute, kMaxAttributes> attributes;  // In the order of the vertex shader's parameters.
  Indices indices;

  // The part to draw, counted in indices or, without them, in vertices. By default, all from `first` on.
  size_t first = 0;
  std::optional<size_t> count;

  int32_t baseVertex = 0;                // Added to each index.
  bool primitiveRestart = false;         // The largest index of the array's type ends a strip, loop or fan.
  std::optional<uint32_t> restartIndex;  // In place of the largest.

  // All of that is drawn once for each instance. The first reads element `firstInstance` of each per-instance
  // array, whatever its divisor.
  uint32_t instanceCount = 1, firstInstance = 0;

  // Promises that this struct itself lasts until the frame has been rendered, which saves each draw a copy.
  bool outlastsFrame = false;
};

// 1 for points, 2 for lines, 3 for triangles.
constexpr int cornerCount(Topology topology) {
  constexpr uint64_t kDigits = 0x33220003332221;  // One for each topology, from the right.
  return int(kDigits >> 4 * int(topology) & 3);
}

constexpr bool hasAdjacency(Topology topology) { return topology >= Topology::LinesAdjacency; }

// Its corners, and any adjacent vertices.
constexpr int verticesInPrimitive(Topology topology) {
  return cornerCount(topology) * (hasAdjacency(topology) ? 2 : 1);
}

// Where in a sequence of `count` vertices one corner of a primitive is. The provoking vertex is its first
// corner or its last.
constexpr uint32_t cornerPosition(Topology topology, uint32_t primitive, uint32_t corner, uint32_t count,
                                  ProvokingVertex provoking = ProvokingVertex::Last) {
  const bool isLast = provoking == ProvokingVertex::Last;
  switch (topology) {
    case Topology::LineStrip: return primitive + corner;
    case Topology::LineLoop: return primitive + corner == count ? 0 : primitive + corner;
    // Every other triangle swaps two corners, so that all wind the same way.
    case Topology::TriangleStrip:
      if (primitive % 2 == 0 || corner == (isLast ? 2 : 0)) return primitive + corner;
      return primitive + (isLast ? 1 : 3) - corner;
    case Topology::TriangleFan:
      return corner == (isLast ? 0 : 2) ? 0 : primitive + corner + uint32_t(!isLast);
    default: return primitive * cornerCount(topology) + corner;
  }
}

// The same for any topology, and any vertex of a primitive in the order in which a geometry shader sees them
// (OpenGL 4.6, table 10.1).
constexpr uint32_t vertexPosition(Topology topology, uint32_t primitive, uint32_t vertex, uint32_t count,
                                  ProvokingVertex provoking = ProvokingVertex::Last) {
  if (!hasAdjacency(topology)) return cornerPosition(topology, primitive, vertex, count, provoking);
  if (topology == Topology::LineStripAdjacency) return primitive + vertex;
  if (topology != Topology::TriangleStripAdjacency) return primitive * verticesInPrimitive(topology) + vertex;
  const uint32_t at = 2 * primitive, before = primitive == 0 ? 1 : at - 2,
                 after = at + (at + 8 > count ? 5 : 6);
  if (primitive % 2 == 0) return std::array{at, before, at + 2, after, at + 4, at + 3}[vertex];
  return std::array{
      at + 2, before, at, at + 3, at + 4, after}[provoking == ProvokingVertex::Last ? vertex
                                                                                    : (vertex + 2) % 6];
}

// How many primitives `vertices` vertices make. Vertices left over are ignored.
size_t primitiveCount(Topology topology, size_t vertices);

}  // namespace rastrum
