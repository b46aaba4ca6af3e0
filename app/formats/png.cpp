// PNG, third edition, sections 5 (chunks), 9 (filters) and 10 (compression).
#include "app/formats/png.h"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "app/rows.h"

namespace rastrum {
namespace {

constexpr int kCompressionLevel = 1;
constexpr uint8_t kUpFilter = 2, kGreyType = 0, kRgbType = 2, kRgbaType = 6;

void appendNumber(Bytes& bytes, uint32_t number) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(uint8_t(number >> shift));
}

void appendChunk(Bytes& file, std::string_view type, ByteView data) {
  appendNumber(file, uint32_t(data.size()));
  const size_t start = file.size();
  file.insert(file.end(), type.begin(), type.end());
  file.insert(file.end(), data.begin(), data.end());
  appendNumber(file, libdeflate_crc32(0, file.data() + start, file.size() - start));
}

// Stores each byte as its difference from the one above.
void filterRow(const Image& image, int y, int channels, uint8_t* out) {
  *out++ = kUpFilter;
  const Rgba8* row = &image(0, y);
  const Rgba8* above = y > 0 ? &image(0, y - 1) : nullptr;
  const int last = image.width() - 1;
  const auto difference = [&](int x) {
    uint32_t a = 0, b = 0;
    std::memcpy(&a, row + x, 4);
    if (above) std::memcpy(&b, above + x, 4);
    // Four byte subtractions in one, with no borrow between them (Hacker's Delight, section 2-18).
    constexpr uint32_t kHigh = 0x80808080;
    return ((a | kHigh) - (b & ~kHigh)) ^ ((a ^ ~b) & kHigh);
  };
  for (int x = 0; x < last; ++x, out += channels) {
    const uint32_t bytes = difference(x);
    std::memcpy(out, &bytes, 4);  // Without alpha, the next pixel overwrites the fourth byte.
  }
  const uint32_t bytes = difference(last);
  std::memcpy(out, &bytes, channels);
}

Bytes pngFile(glm::ivec2 size, uint8_t bits, uint8_t colorType, ByteView filtered,
              std::string_view text = {}) {
  // libdeflate always ends its stream, so strips cannot be compressed apart and joined.
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(kCompressionLevel), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const size_t room = libdeflate_zlib_compress_bound(compressor.get(), filtered.size());
  const auto packed = std::make_unique_for_overwrite<uint8_t[]>(room);
  const size_t packedSize =
      libdeflate_zlib_compress(compressor.get(), filtered.data(), filtered.size(), packed.get(), room);

  Bytes header;
  appendNumber(header, size.x);
  appendNumber(header, size.y);
  for (const uint8_t field : std::array<uint8_t, 5>{bits, colorType, 0, 0, 0}) header.push_back(field);

  Bytes file{0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
  file.reserve(packedSize + text.size() + 80);
  appendChunk(file, "IHDR", header);
  if (!text.empty()) appendChunk(file, "tEXt", asBytes(text));
  appendChunk(file, "IDAT", {packed.get(), packedSize});
  appendChunk(file, "IEND", {});
  return file;
}

}  // namespace

Bytes encodePng(const Image& image, ThreadPool& threads) {
  const bool opaque = std::ranges::all_of(image.pixels(), [](Rgba8 pixel) { return pixel.a == 255; });
  const int channels = opaque ? 3 : 4;
  const size_t rowSize = 1 + size_t(image.width()) * channels, size = rowSize * image.height();
  const auto filtered = std::make_unique_for_overwrite<uint8_t[]>(size);
  forEachRow(threads, image.height(), [&](int y) { filterRow(image, y, channels, &filtered[y * rowSize]); });
  return pngFile(image.size(), 8, opaque ? kRgbType : kRgbaType, {filtered.get(), size});
}

Bytes encodeDepthPng(const Grid<uint16_t>& depth, double scale) {
  Bytes filtered;
  filtered.reserve(depth.pixels().size_bytes() + depth.height());
  for (int y = 0; y < depth.height(); ++y) {
    filtered.push_back(kUpFilter);
    for (int x = 0; x < depth.width(); ++x)
      for (const int shift : {8, 0})
        filtered.push_back(uint8_t((depth(x, y) >> shift) - (y > 0 ? depth(x, y - 1) >> shift : 0)));
  }
  return pngFile(depth.size(), 16, kGreyType, filtered, fmt::format("depth_scale{}{}", '\0', scale));
}

}  // namespace rastrum
