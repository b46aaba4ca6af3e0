// Comparing the types of variables, and taking them apart.
#include <array>
#include <charconv>

#include "glsl/link/steps.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

std::string spelling(const Type& type) {
  const std::string_view prefix = std::array{"", "i", "u", "b"}[int(type.scalar)];
  if (type.sampler) {
    const std::string_view texture = type.form == SamplerForm::OneD
                                         ? "1D"
                                         : std::array{"2D", "Cube", "2D", "3D", "2DMS"}[int(*type.sampler)];
    if (type.form == SamplerForm::Buffer) return fmt::format("{}samplerBuffer", prefix);
    const bool isArray = type.sampler == TextureType::Array || type.form == SamplerForm::MultisampleArray;
    return fmt::format("{}sampler{}{}{}", prefix, texture,
                       isArray                               ? "Array"
                       : type.form == SamplerForm::Rectangle ? "Rect"
                                                             : "",
                       type.isShadow ? "Shadow" : "");
  }
  if (type.columns > 1) return fmt::format("mat{}x{}", type.columns, type.rows);
  if (type.rows > 1) return fmt::format("{}vec{}", prefix, type.rows);
  return std::array{"float", "int", "uint", "bool"}[int(type.scalar)];
}

// As GLSL would declare it. Two shapes match if they are spelt alike.
std::string spelling(const Shape& shape, bool withPrecision) {
  std::string text = shape.isRowMajor ? "layout(row_major) " : "";
  if (withPrecision) text += std::array{"", "lowp ", "mediump ", "highp "}[int(shape.precision)];
  if (shape.members.empty()) {
    text += spelling(shape.type);
  } else {
    text += shape.structName + "{ ";
    for (const Shape& member : shape.members) text += spelling(member, withPrecision) + "; ";
    text += "}";
  }
  text += " " + shape.name;
  return shape.arraySize == 0 ? text : fmt::format("{}[{}]", text, shape.arraySize);
}

struct LeafWalk {
  void variable(const std::string& name, const Shape& shape, const Layout& layout, Place start) {
    if (shape.members.empty()) return visit({name, shape, layout, start, path});
    if (shape.arraySize == 0) return members(name, shape, layout, start);
    for (int element = 0; element < shape.arraySize; ++element) {
      path.push_back(element);
      members(fmt::format("{}[{}]", name, element), shape, layout.part(element),
              start + layout.placeOf(element));
      path.pop_back();
    }
  }

  void members(const std::string& name, const Shape& shape, const Layout& layout, Place start) {
    for (int index = 0; index < layout.count; ++index) {
      const Shape& member = shape.members[index];
      path.push_back(index);
      variable(name.empty() ? member.name : name + "." + member.name, member, layout.part(index),
               start + layout.placeOf(index));
      path.pop_back();
    }
  }

  const std::function<void(const Leaf&)>& visit;
  std::vector<int> path;
};

}  // namespace

void requireSameType(std::string_view kind, const StageToLink& earlier, const Shape& inEarlier,
                     const StageToLink& later, const Shape& inLater, bool comparesPrecision) {
  const std::string first = spelling(inEarlier, comparesPrecision),
                    second = spelling(inLater, comparesPrecision);
  if (first != second)
    throw Error("a {} is `{}` in the {} shader, but `{}` in the {} shader", kind, first, earlier.name(),
                second, later.name());
}

void forEachLeaf(const Shape& shape, const Home& home, const std::function<void(const Leaf&)>& visit) {
  LeafWalk{visit}.variable(shape.name, shape, home.layout, home.start);
}

std::optional<int> Variable::elementNamed(std::string_view text) const {
  if (!text.starts_with(name)) return std::nullopt;
  text.remove_prefix(name.size());
  if (text.empty()) return 0;
  if (!text.starts_with('[')) return std::nullopt;
  unsigned element = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data() + 1, last, element);
  if (error != std::errc() || std::string_view(end, last) != "]" || element >= unsigned(arraySize))
    return std::nullopt;
  return int(element);
}

}  // namespace rastrum::glsl
