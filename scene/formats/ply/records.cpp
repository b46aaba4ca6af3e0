#include "scene/formats/ply/records.h"

#include <algorithm>
#include <array>

#include "scene/formats/binary.h"

namespace rastrum::ply {
namespace {

template <class T>
double take(ByteView& bytes, bool bigEndian) {
  if (bytes.size() < sizeof(T)) throw Error("the file is cut short");
  auto stored = loadUnaligned<std::array<uint8_t, sizeof(T)>>(bytes.data());
  bytes = bytes.subspan(sizeof(T));
  if (bigEndian) std::ranges::reverse(stored);
  return double(std::bit_cast<T>(stored));
}

}  // namespace

Records::Records(DataFormat format, const Lines& lines)
    : format_(format), lines_(lines), bytes_(asBytes(lines.rest())), size_(bytes_.size()) {}

double Records::nextBinary(Type type) {
  const bool bigEndian = format_ == DataFormat::BigEndian;
  switch (type) {
    case Type::Int8: return take<int8_t>(bytes_, bigEndian);
    case Type::Uint8: return take<uint8_t>(bytes_, bigEndian);
    case Type::Int16: return take<int16_t>(bytes_, bigEndian);
    case Type::Uint16: return take<uint16_t>(bytes_, bigEndian);
    case Type::Int32: return take<int32_t>(bytes_, bigEndian);
    case Type::Uint32: return take<uint32_t>(bytes_, bigEndian);
    case Type::Int64: return take<int64_t>(bytes_, bigEndian);
    case Type::Uint64: return take<uint64_t>(bytes_, bigEndian);
    case Type::Float: return take<float>(bytes_, bigEndian);
    case Type::Double: break;
  }
  return take<double>(bytes_, bigEndian);
}

// A record may run over several lines.
double Records::nextAscii() {
  while (words_.empty() || words_.rest().starts_with('#')) {
    if (lines_.empty()) throw Error("the file is cut short");
    words_ = Tokenizer(lines_.next());
  }
  return words_.number();
}

template <class Next>
void Records::readProperties(const Element& element, const Next& next) {
  for (size_t i = 0; i < element.properties.size(); ++i) {
    const Property& property = element.properties[i];
    numbers_[i] = next(property.countType.value_or(property.type));
    if (!property.countType) continue;
    const double length = numbers_[i];
    if (!(length >= 0 && length <= double(size_)) || length != double(size_t(length)))
      throw Error("a list cannot have {} items in a file of this size", length);
    lists_[i].clear();
    for (size_t item = 0; item < size_t(length); ++item) lists_[i].push_back(next(property.type));
  }
}

void Records::read(const Element& element) {
  if (format_ != DataFormat::Ascii)
    return readProperties(element, [&](Type type) { return nextBinary(type); });
  readProperties(element, [&](Type) { return nextAscii(); });
  // To read on would shift every later value into the wrong property.
  if (!words_.empty() && !words_.rest().starts_with('#'))
    throw Error("{} is more than the header declares; its properties or counts are wrong",
                inQuotes(words_.rest()));
}

bool Records::hasMore() const {
  const std::string_view left = trimmed(rest());
  return !left.empty() && !left.starts_with('#');
}

std::string Records::place(const Element& element, size_t record) const {
  const std::string line = format_ == DataFormat::Ascii ? fmt::format("line {}, ", lines_.number()) : "";
  return fmt::format("{}{} {} of {}", line, printable(element.name), record + 1, element.count);
}

}  // namespace rastrum::ply
