// Where the scalars of a value lie in memory. Arrays, matrices and vectors are all sequences with a stride,
// so one walk serves tight packing, std140 and row-major matrices.
#pragma once

#include <cstdint>
#include <vector>

namespace rastrum::glsl {

struct Shape;

// Samplers and blocks are not in memory. They are counted apart, as bindings.
struct Place {
  int word = 0, binding = 0;

  Place operator+(Place other) const { return {word + other.word, binding + other.binding}; }
  Place operator*(int times) const { return {word * times, binding * times}; }
};

enum class Packing : uint8_t { Tight, Std140 };

struct Layout {
  enum class Kind : uint8_t { Number, Bool, Sampler, Sequence, Struct };

  Kind kind = Kind::Number;
  int count = 1, scalars = 1;
  Place size{1, 0}, stride;
  Place offset;               // Of a member, within its struct.
  std::vector<Layout> parts;  // The members, or one element.

  static Layout scalar(Kind kind);
  // These throw if the result is huge.
  static Layout sequence(Layout element, int count, Packing packing = Packing::Tight);
  static Layout structure(std::vector<Layout> members, Packing packing = Packing::Tight);

  const Layout& part(int index) const { return parts[kind == Kind::Struct ? index : 0]; }
  Place placeOf(int index) const { return kind == Kind::Struct ? parts[index].offset : stride * index; }

  // Calls visit(kind, place) for each scalar, in order.
  template <class Visit>
  void forEachScalar(const Visit& visit, Place start = {}) const {
    if (parts.empty()) return visit(kind, start);
    for (int index = 0; index < count; ++index) part(index).forEachScalar(visit, start + placeOf(index));
  }
};

Layout layOut(const Shape& shape, Packing packing);
Layout layOutElement(const Shape& shape, Packing packing);  // As if it were no array.

}  // namespace rastrum::glsl
