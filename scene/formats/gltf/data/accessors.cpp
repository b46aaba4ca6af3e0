#include "scene/formats/gltf/data/accessors.h"

#include <algorithm>
#include <limits>

#include "scene/formats/binary.h"

namespace rastrum::gltf {
namespace {

// An accessor without a buffer view reads this with a stride of 0.
constexpr uint8_t kZeros[16 * sizeof(float)] = {};

// Calls `body` with a value of the component's C++ type.
template <class Body>
auto withType(Component component, const Body& body) {
  switch (component) {
    case Component::Int8: return body(int8_t{0});
    case Component::Uint8: return body(uint8_t{0});
    case Component::Int16: return body(int16_t{0});
    case Component::Uint16: return body(uint16_t{0});
    case Component::Uint32: return body(uint32_t{0});
    case Component::Float: break;
  }
  return body(float{0});
}

// The lowest signed integer is -1 too, like the one above it.
template <class T>
float meaningOf(T value, bool normalized) {
  if (std::is_floating_point_v<T> || !normalized) return float(value);
  return std::max(float(value) / float(std::numeric_limits<T>::max()), -1.0f);
}

Component readComponent(JsonPart owner) {
  const JsonPart part = owner.required("componentType");
  const uint64_t code = part.wholeNumber();
  if (code < 5120 || code > 5126 || code == 5124) throw part.error("is {}, which is no component type", code);
  return Component(code);
}

void requireUnsigned(const Accessor& accessor, JsonPart part) {
  using enum Component;
  if (accessor.component != Uint8 && accessor.component != Uint16 && accessor.component != Uint32)
    throw part.error("must hold unsigned integers, not component type {}", int(accessor.component));
}

}  // namespace

size_t byteSize(Component component) {
  return withType(component, [](auto value) { return sizeof(value); });
}

float Accessor::toFloat(int32_t whole) const {
  return withType(component, [&]<class T>(T) { return meaningOf(T(whole), normalized); });
}

void Accessor::readFloats(float* out, size_t outWidth, std::span<const uint32_t> picked) const {
  const size_t outCount = picked.empty() ? count : picked.size();
  withType(component, [&]<class T>(T) {
    for (size_t i = 0; i < outCount; ++i) {
      const uint8_t* element = first + (picked.empty() ? i : picked[i]) * stride;
      for (size_t c = 0; c < outWidth; ++c)
        *out++ =
            c < size_t(width) ? meaningOf(loadUnaligned<T>(element + c * sizeof(T)), normalized) : filler;
    }
  });
}

std::vector<float> Accessor::readFlat() const {
  std::vector<float> values(count * width);
  readFloats(values.data(), width, {});
  return values;
}

std::vector<uint32_t> Accessor::readIndices() const {
  std::vector<uint32_t> indices = largeVector<uint32_t>(count);
  withType(component, [&]<class T>(T) {
    if constexpr (std::is_unsigned_v<T>)
      for (size_t i = 0; i < count; ++i) indices[i] = loadUnaligned<T>(first + i * stride);
  });
  return indices;
}

Accessors::Accessors(JsonPart root, Buffers& buffers, LoadContext& context)
    : buffers_(buffers), context_(context), parts_(root["accessors"].items()), located_(parts_.size()) {}

Accessor Accessors::get(JsonPart link, int narrowest, int widest) {
  Accessor accessor = describe(link, narrowest, widest);
  const int index = link.link(parts_.size(), "accessors");
  if (!located_[index]) {
    if (parts_[index]["bufferView"]) locate(parts_[index], accessor);
    if (const JsonPart sparse = parts_[index]["sparse"]) applySparse(sparse, accessor);
    located_[index] = accessor;
  }
  return *located_[index];
}

Accessor Accessors::getIndices(JsonPart link) {
  const Accessor accessor = get(link, 1);
  requireUnsigned(accessor, link);
  return accessor;
}

Accessor Accessors::describe(JsonPart link, int narrowest, int widest) const {
  const int index = link.link(parts_.size(), "accessors");
  const JsonPart part = parts_[index];
  // Nothing that is drawn is stored as MAT2 or MAT3.
  constexpr int kWidths[] = {1, 2, 3, 4, 16};
  const Accessor accessor{
      .first = kZeros,
      .count = part.required("count").wholeNumber(),
      .width = kWidths[part.required("type").choice({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"})],
      .component = readComponent(part),
      .normalized = part["normalized"].flag()};
  if (accessor.count > kMaxVertices)
    throw part["count"].error("is {}, above the limit of {}", accessor.count, kMaxVertices);
  if (accessor.width < narrowest || accessor.width > widest)
    throw link.error("needs elements of {} numbers, but accessor {} is {}", widest, index,
                     part["type"].text());
  return accessor;
}

void Accessors::locate(JsonPart part, Accessor& accessor) {
  const BufferView& view = buffers_.view(part.required("bufferView"));
  const size_t offset = part["byteOffset"].wholeNumber(), size = accessor.elementSize();
  accessor.stride = view.stride > 0 ? view.stride : size;
  if (accessor.stride < size)
    throw part.error("has elements of {} bytes, but its buffer view's stride is {}", size, view.stride);
  const size_t end = accessor.count == 0 ? offset : offset + (accessor.count - 1) * accessor.stride + size;
  if (end > view.bytes.size())
    throw part.error("has {} elements that end at byte {}, past the {} bytes of its buffer view",
                     accessor.count, end, view.bytes.size());
  accessor.first = view.bytes.data() + offset;
}

// Makes a dense copy with the listed elements replaced.
void Accessors::applySparse(JsonPart sparse, Accessor& accessor) {
  const size_t count = sparse.required("count").wholeNumber(), size = accessor.elementSize();
  if (count > accessor.count) throw sparse.error("replaces {} of only {} elements", count, accessor.count);
  Accessor indices{.count = count, .component = readComponent(sparse.required("indices"))};
  requireUnsigned(indices, sparse["indices"]);
  locate(sparse["indices"], indices);
  Accessor values = accessor;
  values.count = count;
  locate(sparse.required("values"), values);

  context_.claimMemory(accessor.count, size, "sparse accessors");
  Bytes& dense = patched_.emplace_back(accessor.count * size);
  if (accessor.stride > 0)
    for (size_t i = 0; i < accessor.count; ++i)
      std::memcpy(&dense[i * size], accessor.first + i * accessor.stride, size);
  const std::vector<uint32_t> targets = indices.readIndices();
  for (size_t i = 0; i < count; ++i) {
    if (targets[i] >= accessor.count)
      throw sparse.error("replaces element {}, but the accessor has {}", targets[i], accessor.count);
    std::memcpy(&dense[targets[i] * size], values.first + i * values.stride, size);
  }
  accessor.first = dense.data();
  accessor.stride = size;
}

}  // namespace rastrum::gltf
