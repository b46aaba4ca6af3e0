#include "scene/formats/ply/header.h"

#include <algorithm>

namespace rastrum::ply {
namespace {

constexpr size_t kMostDeclarations = 4096;

Type readType(std::string_view word) {
  constexpr std::string_view kNames[][2] = {{"char", "int8"},     {"uchar", "uint8"},   {"short", "int16"},
                                            {"ushort", "uint16"}, {"int", "int32"},     {"uint", "uint32"},
                                            {"int64", "int64"},   {"uint64", "uint64"}, {"float", "float32"},
                                            {"double", "float64"}};
  for (size_t type = 0; type < std::size(kNames); ++type)
    if (isKeyword(word, kNames[type][0]) || isKeyword(word, kNames[type][1])) return Type(type);
  throw Error("{} is not a type of PLY", inQuotes(word));
}

DataFormat readDataFormat(std::string_view word) {
  if (isKeyword(word, "ascii")) return DataFormat::Ascii;
  if (isKeyword(word, "binary_little_endian")) return DataFormat::LittleEndian;
  if (isKeyword(word, "binary_big_endian")) return DataFormat::BigEndian;
  throw Error("{} is not a format of PLY", inQuotes(word));
}

Element readElement(Tokenizer words) {
  Element element{.name = lowerCase(words.next())};
  const std::string_view word = words.next();
  int64_t count = 0;
  if (!parseInteger(word, count) || count < 0) throw Error("{} is not a count", inQuotes(word));
  element.count = count;
  return element;
}

Property readProperty(Tokenizer words) {
  Property property;
  std::string_view word = words.next();
  if (isKeyword(word, "list")) {
    property.countType = readType(words.next());
    word = words.next();
  }
  property.type = readType(word);
  property.name = lowerCase(words.next());
  return property;
}

Header readDeclarations(Lines& lines) {
  Header header;
  std::optional<DataFormat> format;
  size_t declarations = 0;
  while (!lines.empty()) {
    Tokenizer words(lines.next());
    const std::string keyword = lowerCase(words.next());
    if (keyword == "end_header") {
      if (!format) throw Error("the header has no 'format' line");
      header.format = *format;
      return header;
    }
    if (keyword == "format") {
      format = readDataFormat(words.next());
    } else if (keyword == "element") {
      header.elements.push_back(readElement(words));
    } else if (keyword == "property") {
      if (header.elements.empty()) throw Error("a property comes before any element");
      header.elements.back().properties.push_back(readProperty(words));
    } else if (keyword == "comment" && isKeyword(words.next(), "texturefile")) {
      header.textureFiles.emplace_back(words.rest());
    } else {
      continue;  // Comments, with or without their keyword.
    }
    if (++declarations > kMostDeclarations)
      throw Error("the header has more than the limit of {} declarations", kMostDeclarations);
  }
  throw Error("the file ends with no 'end_header'");
}

// As text, a number takes at least a digit and a space.
void checkCounts(const Header& header, size_t bytes) {
  const bool ascii = header.format == DataFormat::Ascii;
  size_t left = bytes + ascii;
  for (const Element& element : header.elements) {
    size_t least = 0;
    for (const Property& property : element.properties)
      least += ascii ? 2 : byteSize(property.countType.value_or(property.type));
    if (least > 0 && element.count > left / least)
      throw Error("it is cut short: its {} bytes of data cannot hold {} of element {}", bytes, element.count,
                  inQuotes(element.name));
    left -= element.count * least;
  }
}

}  // namespace

int Element::find(std::initializer_list<std::string_view> names, bool list) const {
  for (const std::string_view wanted : names)
    for (size_t i = 0; i < properties.size(); ++i)
      if (properties[i].name == wanted && properties[i].countType.has_value() == list) return int(i);
  return -1;
}

Header readHeader(Lines& lines) {
  std::string_view first;
  while (first.empty() && !lines.empty()) first = trimmed(lines.next());
  if (!isKeyword(Tokenizer(first).next(), "ply")) throw Error("not a PLY file: it does not begin with 'ply'");
  Header header;
  withLineNumbers(lines, [&] { header = readDeclarations(lines); });
  checkCounts(header, lines.rest().size());
  return header;
}

}  // namespace rastrum::ply
