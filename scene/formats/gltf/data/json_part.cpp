#include "scene/formats/gltf/data/json_part.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "scene/text/tokenizer.h"

namespace rastrum::gltf {
namespace {

using nlohmann::json;

// Runs before the parser, which would spend memory on every open bracket.
void checkDepth(std::string_view text) {
  int64_t depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"')
      for (++i; i < text.size() && text[i] != '"'; ++i) i += text[i] == '\\';
    depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (depth > kMaxJsonDepth) throw Error("the JSON is nested more than {} levels deep", kMaxJsonDepth);
  }
}

// Places are searched for when an error needs one, so that a sound file pays nothing for them.
bool findPlace(const json& within, const json* wanted, std::string& place) {
  if (&within == wanted) return true;
  if (!within.is_structured()) return false;
  for (auto member = within.begin(); member != within.end(); ++member) {
    if (!findPlace(*member, wanted, place)) continue;
    const std::string name = member->is_object() && member->contains("name") && member->at("name").is_string()
                                 ? "(" + inQuotes(member->at("name").get_ref<const std::string&>()) + ")"
                                 : "";
    const std::string step =
        within.is_array() ? fmt::format("[{}]", member - within.begin()) : "." + printable(member.key());
    place.insert(0, step + name);
    return true;
  }
  return false;
}

}  // namespace

JsonDocument::JsonDocument(std::string_view text) {
  checkDepth(text);
  try {
    root_ = std::make_unique<json>(json::parse(text));
  } catch (const json::exception& failure) {
    // The message opens with the library's error number and may end in a long piece of the file.
    std::string_view message = failure.what();
    message.remove_prefix(message.find("] ") + 2);
    throw Error("not valid JSON: {}", printable(message.substr(0, 300)));
  }
}

JsonDocument::~JsonDocument() = default;

std::string JsonPart::place() const {
  std::string place;
  findPlace(*root_, value_, place);
  return place.empty() ? "the JSON document" : place.substr(place[0] == '.' ? 1 : 0);
}

JsonPart JsonPart::operator[](const char* key) const {
  if (!value_) return *this;
  if (!value_->is_object()) throw error("must be an object, not {}", value_->type_name());
  const auto member = value_->find(std::string_view(key));
  return {member == value_->end() || member->is_null() ? nullptr : &*member, root_};
}

JsonPart JsonPart::required(const char* key) const {
  if (const JsonPart member = (*this)[key]) return member;
  throw error("has no \"{}\"", key);
}

bool JsonPart::isArray() const { return value_ && value_->is_array(); }

std::vector<JsonPart> JsonPart::items() const {
  std::vector<JsonPart> items;
  if (!value_) return items;
  if (!value_->is_array()) throw error("must be an array, not {}", value_->type_name());
  items.reserve(value_->size());
  for (const json& item : *value_) items.emplace_back(&item, root_);
  return items;
}

bool JsonPart::flag(bool fallback) const {
  if (!value_) return fallback;
  if (!value_->is_boolean()) throw error("must be true or false, not {}", value_->type_name());
  return value_->get<bool>();
}

double JsonPart::number(double fallback) const {
  if (!value_) return fallback;
  if (!value_->is_number()) throw error("must be a number, not {}", value_->type_name());
  return value_->get<double>();
}

// glTF allows 1.0 and 1e3 for integers, and none above 2^53.
uint64_t JsonPart::wholeNumber(uint64_t fallback) const {
  if (!value_) return fallback;
  const double value = number();
  if (value < 0 || value > 0x1p53 || value != std::floor(value))
    throw error("is {}, but must be a whole number from 0 to 2^53", value);
  return uint64_t(value);
}

std::string_view JsonPart::text(std::string_view fallback) const {
  if (!value_) return fallback;
  if (!value_->is_string()) throw error("must be a string, not {}", value_->type_name());
  return value_->get_ref<const std::string&>();
}

std::vector<float> JsonPart::numbers() const {
  std::vector<float> values;
  for (const JsonPart& item : items()) values.push_back(float(item.number()));
  return values;
}

void JsonPart::readNumbers(std::span<double> values) const {
  if (!value_) return;
  if (!value_->is_array() || value_->size() != values.size())
    throw error("must be an array of {} numbers", values.size());
  for (size_t i = 0; i < values.size(); ++i) values[i] = JsonPart(&(*value_)[i], root_).number();
}

int JsonPart::link(size_t count, std::string_view things) const {
  if (!value_) return -1;
  const uint64_t index = wholeNumber();
  if (index >= count) throw error("is {}, but there are {} {}", index, count, things);
  return int(index);
}

int JsonPart::choice(std::initializer_list<std::string_view> names) const {
  const auto* match = std::ranges::find(names, text(*names.begin()));
  if (match == names.end())
    throw error("is {}, but must be one of {}", inQuotes(text()), fmt::join(names, ", "));
  return int(match - names.begin());
}

}  // namespace rastrum::gltf
