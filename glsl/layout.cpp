// The rules of std140 are those of OpenGL ES 3.0, section 2.12.6.4.
#include "glsl/layout.h"

#include "glsl/limits.h"
#include "glsl/parse/declaration.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

constexpr int kVectorWords = 4;

int roundUp(int words, int multiple) { return (words + multiple - 1) / multiple * multiple; }

void checkWords(int64_t words) {
  if (words > kMaxScalarsInVariable) throw Error("a variable has over {} components", kMaxScalarsInVariable);
}

int std140Alignment(const Layout& layout) {
  if (layout.parts.empty()) return 1;
  return layout.size.word == 2 ? 2 : kVectorWords;
}

}  // namespace

Layout Layout::scalar(Kind kind) { return {.kind = kind, .size = {1, kind == Kind::Sampler ? 1 : 0}}; }

Layout Layout::sequence(Layout element, int count, Packing packing) {
  Place stride = element.size;
  if (packing == Packing::Std140) stride.word = roundUp(stride.word, kVectorWords);
  checkWords(int64_t(stride.word) * count);
  Layout layout{Kind::Sequence, count, element.scalars * count, stride * count, stride};
  layout.parts.push_back(std::move(element));
  return layout;
}

Layout Layout::structure(std::vector<Layout> members, Packing packing) {
  Layout layout{Kind::Struct, int(members.size()), 0, {0, 0}};
  for (Layout& member : members) {
    if (packing == Packing::Std140) layout.size.word = roundUp(layout.size.word, std140Alignment(member));
    member.offset = layout.size;
    layout.size = layout.size + member.size;
    layout.scalars += member.scalars;
    checkWords(layout.size.word);
  }
  if (packing == Packing::Std140) layout.size.word = roundUp(layout.size.word, kVectorWords);
  layout.parts = std::move(members);
  return layout;
}

Layout layOutElement(const Shape& shape, Packing packing) {
  if (!shape.members.empty()) {
    std::vector<Layout> members;
    members.reserve(shape.members.size());
    for (const Shape& member : shape.members) members.push_back(layOut(member, packing));
    return Layout::structure(std::move(members), packing);
  }
  using enum Layout::Kind;
  const Type& type = shape.type;
  Layout scalar = Layout::scalar(type.sampler ? Sampler : type.scalar == Scalar::Bool ? Bool : Number);
  if (type.rows == 1) return scalar;
  if (type.columns == 1) return Layout::sequence(scalar, type.rows);
  if (!shape.isRowMajor) return Layout::sequence(Layout::sequence(scalar, type.rows), type.columns, packing);

  // It is still indexed by columns, which now start one word apart.
  Layout matrix = Layout::sequence(Layout::sequence(scalar, type.rows, packing), type.columns);
  matrix.stride = {1, 0};
  matrix.size = matrix.parts[0].size;
  return matrix;
}

Layout layOut(const Shape& shape, Packing packing) {
  Layout element = layOutElement(shape, packing);
  return shape.arraySize == 0 ? element : Layout::sequence(std::move(element), shape.arraySize, packing);
}

}  // namespace rastrum::glsl
