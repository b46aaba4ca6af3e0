#include "gl/drawing/vertex_sources.h"

#include <cmath>
#include <cstring>

namespace rastrum::gl {
namespace {

using Bytes = std::span<const std::byte>;

// `size` bytes from `start` on, behind a pointer that is an offset into the buffer if there is one.
std::optional<Bytes> locate(const Buffer* buffer, const void* pointer, size_t start, size_t size) {
  if (buffer == nullptr) return Bytes(static_cast<const std::byte*>(pointer) + start, size);
  const auto offset = reinterpret_cast<uintptr_t>(pointer);
  if (offset > buffer->size() || start + size > buffer->size() - offset) return std::nullopt;
  return buffer->bytes().subspan(offset + start, size);
}

uint32_t largestIndex(const DrawCall& call) { return UINT32_MAX >> (32 - 8 * call.indexSize); }

// The bytes need not be aligned.
template <class T>
T valueAt(Bytes bytes, size_t offset) {
  T value;
  std::memcpy(&value, &bytes[offset], sizeof value);
  return value;
}

// Only the elements from `lowest` on are there, and no draw reads the others. The array is described from its
// start all the same, so that vertices keep their numbers.
Attribute attributeFrom(size_t lowest, Bytes elements, const AttributeLayout& layout) {
  const size_t skipped = lowest * layout.stride;
  return {Bytes(elements.data() - skipped, skipped + elements.size()), layout};
}

Bytes floatsOfDoubles(int components, Bytes elements, size_t stride, size_t count, DrawResources& resources) {
  const std::span<float> floats = resources.allocate<float>(count * components);
  for (size_t index = 0; index < count; ++index)
    for (int i = 0; i < components; ++i)
      floats[index * components + i] = float(valueAt<double>(elements, index * stride + i * sizeof(double)));
  return std::as_bytes(floats);
}

// Each word is a colour, whose first three components have `bits` each.
void swapRedAndBlue(std::span<uint32_t> words, int bits) {
  const uint32_t first = (1U << bits) - 1, third = first << 2 * bits;
  for (uint32_t& word : words)
    word = (word & ~(first | third)) | (word & first) << 2 * bits | (word & third) >> 2 * bits;
}

// Packs tightly, and makes floats of, what the pipeline cannot read as it is.
Bytes repack(const AttributeArray& array, Bytes elements, size_t stride, DrawResources& resources) {
  const size_t size = array.elementSize, count = (elements.size() - size) / stride + 1;
  if (array.type == GL_DOUBLE) return floatsOfDoubles(array.components, elements, stride, count, resources);
  const std::span<std::byte> packed = resources.allocate<std::byte>(count * size);
  for (size_t index = 0; index < count; ++index)
    std::memcpy(&packed[index * size], &elements[index * stride], size);
  if (array.isBgra)
    swapRedAndBlue({reinterpret_cast<uint32_t*>(packed.data()), count},
                   array.type == GL_UNSIGNED_BYTE ? 8 : 10);
  if (array.componentType) return packed;
  for (uint32_t& word : std::span(reinterpret_cast<uint32_t*>(packed.data()), count * array.components))
    word = std::bit_cast<uint32_t>(
        float((array.type == GL_UNSIGNED_INT ? double(word) : double(int32_t(word))) * array.unit));
  return packed;
}

std::optional<Attribute> arrayAttribute(const AttributeArray& array, const VertexRange& range,
                                        DrawResources& resources) {
  const size_t lowest = array.divisor == 0 ? range.lowest : 0,
               highest = array.divisor == 0 ? range.highest : (range.instances - 1) / array.divisor;
  const size_t size = array.elementSize, stride = array.stride != 0 ? array.stride : size;
  std::optional<Bytes> elements =
      locate(array.buffer.get(), array.pointer, lowest * stride, (highest - lowest) * stride + size);
  if (!elements) return std::nullopt;

  AttributeLayout layout{array.components, array.componentType.value_or(ComponentType::Float), stride};
  if (!array.componentType || array.isBgra || stride < size || stride > UINT16_MAX) {
    elements = repack(array, *elements, stride, resources);
    layout.stride = layoutOf(layout.type, layout.components).bytes;
  } else {
    elements = array.buffer ? resources.keep(*array.buffer, *elements) : resources.copy(*elements);
  }
  return attributeFrom(lowest, *elements, layout).perInstance(array.divisor);
}

Attribute currentAttribute(const CurrentValue& current, bool asIntegers) {
  if (!asIntegers) return Attribute::constant(current.value);
  glm::ivec4 integers;
  for (int i = 0; i < 4; ++i)
    integers[i] = std::abs(current.value[i]) <= UINT32_MAX ? int32_t(int64_t(current.value[i])) : 0;
  return Attribute::constantIntegers(integers);
}

// A bit for each location that the vertex shader takes as integers. No such attribute has more than one.
uint32_t integerLocations(const glsl::Interface& program) {
  uint32_t locations = 0;
  for (const glsl::LocatedVariable& attribute : program.attributes)
    if (attribute.location >= 0 && attribute.type.scalar != glsl::Scalar::Float)
      locations |= 1U << attribute.location;
  return locations;
}

}  // namespace

std::optional<uint32_t> restartIndex(const FixedFunction& fixed, const DrawCall& call) {
  if (call.indexSize == 0) return std::nullopt;
  if (fixed.primitiveRestart) return largestIndex(call);
  if (!fixed.desktop.restartsAtIndex || fixed.desktop.restartIndex > largestIndex(call)) return std::nullopt;
  return fixed.desktop.restartIndex;
}

VertexRange rangeOf(const ScannedIndices& scanned, std::optional<uint32_t> restart, const DrawCall& call) {
  const Indices& indices = scanned.indices;
  if (restart == largestIndex(call)) return {indices.lowest(), scanned.highestBelowRestart, call.instances};
  if (restart != indices.lowest() && restart != indices.highest())
    return {indices.lowest(), indices.highest(), call.instances};
  VertexRange range{UINT32_MAX, 0, call.instances};
  for (size_t position = 0; position < indices.count(); ++position)
    if (const uint32_t index = indices[position]; index != restart)
      range = {std::min(range.lowest, index), std::max(range.highest, index), call.instances};
  return range;
}

std::optional<ScannedIndices> gatherIndices(const VertexArray& arrays, const DrawCall& call,
                                            DrawResources& resources) {
  Buffer* const buffer = arrays.indices.get();
  if (buffer == nullptr && call.indices == nullptr) return std::nullopt;
  const std::optional<Bytes> bytes = locate(buffer, call.indices, 0, size_t{call.count} * call.indexSize);
  if (!bytes) return std::nullopt;

  const auto offset = reinterpret_cast<uintptr_t>(call.indices);
  const Bytes kept = buffer != nullptr && offset % call.indexSize == 0 ? resources.keep(*buffer, *bytes)
                                                                       : resources.copy(*bytes);
  if (kept.data() != bytes->data()) return ScannedIndices(kept, call.indexSize);
  return buffer->indices(offset, call.count, call.indexSize);
}

std::optional<std::span<const Attribute>> gatherAttributes(const VertexState& state,
                                                           const glsl::Interface& program,
                                                           const VertexRange& range,
                                                           DrawResources& resources) {
  const uint32_t integers = integerLocations(program);
  const std::span<Attribute> attributes = resources.allocate<Attribute>(program.locationOfSlot.size());
  for (size_t slot = 0; slot < attributes.size(); ++slot) {
    const int location = program.locationOfSlot[slot];
    const AttributeArray& array = state.array->attributes[location];
    const bool asIntegers = (integers >> location & 1) != 0;
    // OpenGL leaves it undefined what an array gives that has no memory, or has floats for integers.
    const bool isUsable =
        array.isEnabled && (array.buffer || array.isInClientMemory) &&
        (!asIntegers || (array.componentType && layoutOf(*array.componentType, 4).isInteger()));
    const std::optional<Attribute> attribute = isUsable
                                                   ? arrayAttribute(array, range, resources)
                                                   : currentAttribute(state.current[location], asIntegers);
    if (!attribute) return std::nullopt;
    attributes[slot] = *attribute;
  }
  return attributes;
}

}  // namespace rastrum::gl
