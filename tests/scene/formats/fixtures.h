// Small files for the readers' tests, and ways to look at what was read.
#pragma once

#include <doctest/doctest.h>

#include <functional>

#include "scene/load_model.h"

namespace rastrum::test {

// A new folder, removed with all that it holds.
class ModelFolder {
 public:
  ModelFolder();
  ~ModelFolder();
  ModelFolder(const ModelFolder&) = delete;
  ModelFolder& operator=(const ModelFolder&) = delete;

  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
  std::filesystem::path write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

template <class T>
std::string bytesOf(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

// A grey image of one row, in the simplest format that rastrum reads.
std::string greyRow(const std::vector<uint8_t>& levels);

// Reads `content` as a file of that name in a folder that holds nothing else.
Model parse(std::string_view name, std::string_view content);

// The message of the Error that `action` throws, or "no error".
std::string errorOf(const std::function<void()>& action);
std::string errorOf(std::string_view name, std::string_view content);

// Whether `text` holds `part`. A failed check prints both.
#define CHECK_SAYS(text, part) CHECK(doctest::String(std::string(text).c_str()) == doctest::Contains(part))

std::string allWarnings(const Model& model);
const Primitive& onlyPrimitive(const Model& model);

// An attribute at each corner, in drawing order.
template <class T>
std::vector<T> atCorners(const Primitive& primitive, const std::vector<T>& attribute) {
  std::vector<T> values;
  values.reserve(primitive.elementCount());
  for (size_t i = 0; i < primitive.elementCount(); ++i)
    values.push_back(attribute.at(primitive.indices.empty() ? i : primitive.indices[i]));
  return values;
}

using Points = std::vector<glm::vec3>;

// The corners of all primitives.
Points cornersOf(const Model& model);

inline bool isNear(const glm::dvec3& a, const glm::dvec3& b, double tolerance = 1e-5) {
  return glm::distance(a, b) <= tolerance;
}

inline const Points kTriangle = {{0, 0, 0}, {1, 0, 0}, {0, 0.5, 0}};

// A glTF file under construction. It starts as kTriangle, in accessor 0, mesh 0, node 0 and scene 0.
class Gltf {
 public:
  Gltf();

  // Sets the value at a JSON pointer. "-" appends to an array; the reader takes null as absent.
  Gltf& set(const std::string& pointer, std::string_view json);
  Gltf& setInPrimitive(const std::string& pointer, std::string_view json) {
    return set("/meshes/0/primitives/0" + pointer, json);
  }

  // Each returns the new index, as JSON. `members` go into the new object.
  std::string addView(const std::string& bytes, std::string_view members = "");
  std::string addAccessor(const std::string& bytes, int componentType, std::string_view type, size_t count,
                          std::string_view members = "");
  template <class Element>
  std::string addFloats(const std::vector<Element>& values) {
    constexpr size_t kWidth = sizeof(Element) / 4;
    return addAccessor(bytesOf(values), 5126,
                       kWidth == 1    ? "SCALAR"
                       : kWidth == 16 ? "MAT4"
                                      : fmt::format("VEC{}", kWidth),
                       values.size());
  }

  const std::string& json() const { return json_; }
  const std::string& binary() const { return binary_; }
  std::string glb() const;

  Model load() const { return parse("a.glb", glb()); }
  std::string error() const { return errorOf("a.glb", glb()); }

 private:
  std::string json_, binary_;
  int views_ = 0, accessors_ = 0;
};

}  // namespace rastrum::test
