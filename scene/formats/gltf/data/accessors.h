// Accessors: typed arrays within buffer views (glTF 2.0, section 3.6.2).
#pragma once

#include "scene/formats/gltf/data/buffers.h"
#include "scene/formats/large_vector.h"

namespace rastrum::gltf {

// With glTF's own numbers.
enum class Component { Int8 = 5120, Uint8, Int16, Uint16, Uint32 = 5125, Float };

size_t byteSize(Component component);

// An array whose every element lies within its memory. Any thread may read it.
struct Accessor {
  const uint8_t* first = nullptr;
  size_t stride = 0;
  size_t count = 0;
  int width = 1;  // Components in an element.
  Component component = Component::Float;
  bool normalized = false;
  float filler = 1;  // What is read for a component that it lacks.

  size_t elementSize() const { return width * byteSize(component); }

  // What an integer of its component type stands for.
  float toFloat(int32_t whole) const;

  // All elements or, if any are `picked`, those.
  template <class Element>
  std::vector<Element> read(std::span<const uint32_t> picked = {}) const {
    std::vector<Element> elements = largeVector<Element>(picked.empty() ? count : picked.size());
    readFloats(reinterpret_cast<float*>(elements.data()), sizeof(Element) / sizeof(float), picked);
    return elements;
  }

  // Every component of every element, in one array.
  std::vector<float> readFlat() const;

  // For an accessor of unsigned scalars.
  std::vector<uint32_t> readIndices() const;

 private:
  void readFloats(float* out, size_t outWidth, std::span<const uint32_t> picked) const;
};

class Accessors {
 public:
  Accessors(JsonPart root, Buffers& buffers, LoadContext& context);

  // The accessor whose index `link` holds. Its elements must have from `narrowest` to `widest` components.
  Accessor get(JsonPart link, int narrowest, int widest);
  Accessor get(JsonPart link, int width) { return get(link, width, width); }
  Accessor getIndices(JsonPart link);

  // The same without its data, for an extension that brings its own. It reads as zeros.
  Accessor describe(JsonPart link, int narrowest, int widest) const;

 private:
  void locate(JsonPart part, Accessor& accessor);
  void applySparse(JsonPart sparse, Accessor& accessor);

  Buffers& buffers_;
  LoadContext& context_;
  std::vector<JsonPart> parts_;
  std::vector<std::optional<Accessor>> located_;
  std::vector<Bytes> patched_;
};

}  // namespace rastrum::gltf
