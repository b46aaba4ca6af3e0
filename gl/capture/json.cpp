// Walks the schema, in either direction.
#include <cmath>
#include <nlohmann/json.hpp>

#include "gl/capture/file.h"
#include "gl/capture/names.h"
#include "gl/capture/schema.h"

namespace rastrum::capture {
namespace {

using Json = nlohmann::json;

template <class T>
concept Record = !std::is_null_pointer_v<decltype(kFields<T>)>;
template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept List = std::same_as<T, std::vector<typename T::value_type>>;

// Of a list, a std::array or one of GLM's vectors.
template <class T>
int lengthOf(const T& items) {
  if constexpr (requires { items.size(); })
    return int(items.size());
  else
    return T::length();
}

template <class T>
Json written(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return nameOf(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    return std::isfinite(value) ? Json(value) : Json(std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
  } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
    return value;
  } else if constexpr (Optional<T>) {
    return value ? written(*value) : Json();
  } else if constexpr (std::is_same_v<T, Command>) {
    Json json;
    json[std::holds_alternative<DrawRecord>(value) ? "draw" : "clear"] =
        std::visit([](const auto& command) { return written(command); }, value);
    return json;
  } else if constexpr (Record<T>) {
    Json json;
    std::apply([&](auto... field) { ((json[field.key] = written(value.*field.member)), ...); }, kFields<T>);
    return json;
  } else {
    Json json = Json::array();
    for (int index = 0; index < lengthOf(value); ++index) json.push_back(written(value[index]));
    return json;
  }
}

// It gathers the way to the value at fault as it is thrown outwards.
struct Misfit {
  std::string path;
  const char* expected;
};

void expect(bool holds, const char* expected) {
  if (!holds) throw Misfit{{}, expected};
}

template <class T>
T numberIn(const Json& json) {
  if constexpr (std::is_floating_point_v<T>) {
    if (json == "nan") return NAN;
    if (json == "inf" || json == "-inf") return json == "inf" ? INFINITY : -INFINITY;
    expect(json.is_number() && std::abs(json.get<double>()) <= std::numeric_limits<T>::max(), "a number");
  } else {
    expect(json.is_number_unsigned() ? std::in_range<T>(json.get<uint64_t>())
                                     : json.is_number_integer() && std::in_range<T>(json.get<int64_t>()),
           "a whole number within its range");
  }
  return json.get<T>();
}

template <class T>
void read(const Json& json, T& value);

template <class Key, class T>
void readAt(const Json& json, Key key, T& value) try {
  static const Json kAbsent;
  if constexpr (std::is_integral_v<Key>)
    read(json[key], value);
  else
    read(json.contains(key) ? json[key] : kAbsent, value);
} catch (Misfit& misfit) {
  misfit.path = fmt::format("/{}{}", key, misfit.path);
  throw;
}

template <class T>
void readItems(const Json& json, T& items) {
  expect(json.is_array(), "a list");
  if constexpr (List<T>) {
    // It grows only by what has been read, however long the list claims to be.
    for (size_t index = 0; index < json.size(); ++index) readAt(json, index, items.emplace_back());
  } else {
    expect(json.size() == size_t(lengthOf(items)), "a list of the right length");
    for (int index = 0; index < lengthOf(items); ++index) readAt(json, size_t(index), items[index]);
  }
}

template <class T>
void read(const Json& json, T& value) {
  if constexpr (std::is_enum_v<T>) {
    const auto found =
        std::ranges::find(kNames<T>, json.is_string() ? json.get<std::string>() : "", &Named<T>::name);
    expect(found != kNames<T>.end(), "one of the known names");
    value = found->value;
  } else if constexpr (std::is_same_v<T, bool>) {
    expect(json.is_boolean(), "true or false");
    value = json.get<bool>();
  } else if constexpr (std::is_same_v<T, std::string>) {
    expect(json.is_string(), "a string");
    value = json.get<std::string>();
  } else if constexpr (std::is_arithmetic_v<T>) {
    value = numberIn<T>(json);
  } else if constexpr (Optional<T>) {
    if (!json.is_null()) read(json, *(value = typename T::value_type{}));
  } else if constexpr (std::is_same_v<T, Command>) {
    if (json.contains("clear"))
      readAt(json, "clear", value.template emplace<ClearRegion>());
    else
      readAt(json, "draw", std::get<DrawRecord>(value));
  } else if constexpr (Record<T>) {
    expect(json.is_object(), "an object");
    std::apply([&](auto... field) { (readAt(json, field.key, value.*field.member), ...); }, kFields<T>);
  } else {
    readItems(json, value);
  }
}

// Far deeper than the schema goes. The parser's own callback would take quadratic time over long lists.
void checkNesting(std::string_view text) {
  constexpr int kDeepest = 32;
  int depth = 0;
  bool isInString = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') isInString = !isInString;
    if (!isInString) depth += int(letter == '[' || letter == '{') - int(letter == ']' || letter == '}');
    if (depth > kDeepest) throw Error("its description is nested more than {} deep", kDeepest);
  }
}

}  // namespace

// A shader's comments need not be UTF-8.
std::string toJson(const Capture& capture) {
  return written(capture).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Capture fromJson(std::string_view text) try {
  checkNesting(text);
  Capture capture;
  read(Json::parse(text, nullptr, false), capture);
  return capture;
} catch (const Misfit& misfit) {
  throw Error("in its description, {} must be {}", misfit.path.empty() ? "the whole" : misfit.path,
              misfit.expected);
}

}  // namespace rastrum::capture
