#include "gl/capture/capture.h"

#include <algorithm>

namespace rastrum::capture {
namespace {

template <class Index>
Indices indicesAs(std::span<const std::byte> bytes) {
  return std::span(reinterpret_cast<const Index*>(bytes.data()), bytes.size() / sizeof(Index));
}

}  // namespace

DataRange Data::add(std::span<const std::byte> bytes) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  DataRange& range = byHash_[std::hash<std::string_view>()(text)];
  if (std::ranges::equal((*this)[range], bytes)) return range;

  const size_t offset = (all().size() + kAlignment - 1) / kAlignment * kAlignment;
  if (const uint64_t limit = Limits().dataBytes; offset + bytes.size() > limit)
    throw Error("its textures and vertices are past the limit of {} MiB", limit >> 20);
  bytes_.resize(kLead + offset);
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
  return range = {offset, bytes.size()};
}

std::span<const std::byte> Data::operator[](const DataRange& range) const {
  const size_t size = all().size();
  if (range.offset % kAlignment != 0 || range.offset > size || range.size > size - range.offset)
    throw Error("{} bytes at {} are no aligned part of the {} bytes of data", range.size, range.offset, size);
  return all().subspan(range.offset, range.size);
}

Indices indicesOf(const DrawRecord& draw, const Data& data) {
  switch (draw.indexSize) {
    case 0: return {};
    case 1: return indicesAs<uint8_t>(data[draw.indices]);
    case 2: return indicesAs<uint16_t>(data[draw.indices]);
    case 4: return indicesAs<uint32_t>(data[draw.indices]);
    default: throw Error("an index has 1, 2 or 4 bytes, not {}", draw.indexSize);
  }
}

std::pair<int64_t, int64_t> vertexRangeOf(const DrawRecord& draw, const Data& data) {
  if (draw.indexSize == 0) return {draw.first, int64_t{draw.first} + draw.count - 1};
  const Indices indices = indicesOf(draw, data);
  int64_t lowest = UINT32_MAX, highest = 0;
  for (size_t position = 0; position < indices.count(); ++position) {
    if (indices[position] == draw.restartIndex) continue;
    lowest = std::min<int64_t>(lowest, indices[position]);
    highest = std::max<int64_t>(highest, indices[position]);
  }
  return {lowest + draw.baseVertex, highest + draw.baseVertex};
}

}  // namespace rastrum::capture
