// A PLY file's header: the elements that follow it, and the properties of each (Turk, 1994).
#pragma once

#include <optional>

#include "scene/text/tokenizer.h"

namespace rastrum::ply {

enum class DataFormat { Ascii, LittleEndian, BigEndian };

enum class Type { Int8, Uint8, Int16, Uint16, Int32, Uint32, Int64, Uint64, Float, Double };

constexpr size_t byteSize(Type type) {
  constexpr size_t kSizes[] = {1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
  return kSizes[int(type)];
}

struct Property {
  std::string name;  // In lower case, like an element's.
  Type type = Type::Float;
  std::optional<Type> countType;  // Only a list has one.
};

struct Element {
  std::string name;
  size_t count = 0;
  std::vector<Property> properties;

  // The place of a list, or of a single number, that has one of the names. -1 if there is none.
  int findList(std::initializer_list<std::string_view> names) const { return find(names, true); }
  int findNumber(std::initializer_list<std::string_view> names) const { return find(names, false); }

 private:
  int find(std::initializer_list<std::string_view> names, bool list) const;
};

struct Header {
  DataFormat format = DataFormat::Ascii;
  std::vector<Element> elements;
  std::vector<std::string> textureFiles;  // From MeshLab's "comment TextureFile".
};

// Leaves the data in `lines`, having checked that it is long enough for the counts.
Header readHeader(Lines& lines);

}  // namespace rastrum::ply
