// Checked access to a JSON document. A value of the wrong type is an error that gives its place, such as
// "meshes[2].primitives[0].indices". A part may be absent: then it has no members, and reads as the default.
#pragma once

#include <glm/detail/qualifier.hpp>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "raster/error.h"

namespace rastrum::gltf {

constexpr int kMaxJsonDepth = 256;

class JsonPart {
 public:
  JsonPart() = default;
  JsonPart(const nlohmann::json* value, const nlohmann::json* root) : value_(value), root_(root) {}

  explicit operator bool() const { return value_ != nullptr; }

  JsonPart operator[](const char* key) const;
  JsonPart required(const char* key) const;
  JsonPart extension(const char* name) const { return (*this)["extensions"][name]; }
  bool isArray() const;
  std::vector<JsonPart> items() const;

  bool flag(bool fallback = false) const;
  double number(double fallback = 0) const;
  uint64_t wholeNumber(uint64_t fallback = 0) const;
  std::string_view text(std::string_view fallback = {}) const;
  std::vector<float> numbers() const;
  std::string name() const { return std::string((*this)["name"].text()); }

  // An array of exactly as many numbers as `values` holds. If it is absent they stay as they are.
  void readNumbers(std::span<double> values) const;

  template <int N, class T>
  glm::vec<N, T> vector(const glm::vec<N, T>& fallback) const {
    glm::vec<N, double> values(fallback);
    readNumbers({&values.x, size_t(N)});
    return values;
  }

  // An index into a list of `count` things, or -1 if absent.
  int link(size_t count, std::string_view things) const;

  // The place in `names` of the text, which must be one of them. If absent, 0.
  int choice(std::initializer_list<std::string_view> names) const;

  // An error whose message starts with this part's place.
  template <class... Values>
  Error error(fmt::format_string<Values...> message, Values&&... values) const {
    return Error("{} {}", place(), fmt::format(message, std::forward<Values>(values)...));
  }

 private:
  std::string place() const;

  const nlohmann::json* value_ = nullptr;
  const nlohmann::json* root_ = nullptr;
};

class JsonDocument {
 public:
  explicit JsonDocument(std::string_view text);
  ~JsonDocument();

  JsonPart root() const { return {root_.get(), root_.get()}; }

 private:
  std::unique_ptr<nlohmann::json> root_;
};

}  // namespace rastrum::gltf
