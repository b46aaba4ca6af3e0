// Radiance pictures (Ward, "Real pixels", Graphics Gems II): three mantissas that share an exponent.
// stb_image reads them too, but never returns from one that is cut short.
#include <algorithm>
#include <array>
#include <cmath>

#include "scene/formats/file_errors.h"
#include "scene/formats/image/decoders.h"
#include "scene/image_file.h"
#include "scene/text/tokenizer.h"

namespace rastrum {
namespace {

constexpr int kLongestRun = 127;

ByteView take(ByteView& data, size_t count) {
  if (data.size() < count) throw Error("the image is cut short");
  const ByteView taken = data.first(count);
  data = data.subspan(count);
  return taken;
}

// Leaves the pixels in `data`.
glm::ivec2 readHeader(ByteView& data) {
  Lines lines(asText(data));
  if (!lines.next().starts_with("#?")) throw Error("not a Radiance .hdr image");
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next())
    if (line.starts_with("FORMAT=") && trimmed(line.substr(7)) != "32-bit_rle_rgbe")
      throw Error("only RGBE pixels are supported, not {}", inQuotes(line));

  const std::string_view line = lines.next();
  Tokenizer words(line);
  int64_t width = 0, height = 0;
  if (words.next() != "-Y" || !parseInteger(words.next(), height) || words.next() != "+X" ||
      !parseInteger(words.next(), width))
    throw Error("the size must read '-Y height +X width', not {}", inQuotes(line));
  checkImageSize({width, height});

  data = asBytes(lines.rest());
  // Checked before the pixels are allocated. A run takes two bytes for each of four channels.
  if (int64_t(data.size()) < width * height * 8 / kLongestRun) throw Error("the image is cut short");
  return {width, height};
}

// A packed row holds each channel in turn, as runs of one byte and stretches of literal bytes.
void unpackChannel(ByteView& data, int channel, std::span<Rgba8> row) {
  for (size_t x = 0; x < row.size();) {
    const uint8_t code = take(data, 1)[0];
    const bool isRun = code > 128;
    const size_t count = isRun ? code - 128 : code;
    if (count == 0 || x + count > row.size()) throw Error("the image is damaged");
    const ByteView values = take(data, isRun ? 1 : count);
    for (size_t i = 0; i < count; ++i) row[x++][channel] = values[isRun ? 0 : i];
  }
}

void readRow(ByteView& data, std::span<Rgba8> row) {
  const bool packed =
      data.size() >= 4 && data[0] == 2 && data[1] == 2 && size_t(data[2] << 8 | data[3]) == row.size();
  const ByteView head = take(data, packed ? 4 : row.size_bytes());
  if (packed)
    for (int channel = 0; channel < 4; ++channel) unpackChannel(data, channel, row);
  else
    std::ranges::copy(head, reinterpret_cast<uint8_t*>(row.data()));
}

Grid<glm::vec3> readRadiance(ByteView bytes) {
  std::array<float, 256> scales{};
  for (int exponent = 1; exponent < 256; ++exponent) scales[exponent] = std::ldexp(1.0f, exponent - 128 - 8);

  const glm::ivec2 size = readHeader(bytes);
  std::vector<Rgba8> row(size.x);
  // A huge image takes seconds to allocate, so its rows are checked first.
  if (ByteView rest = bytes; size.x * size.y > kHugeImagePixels)
    for (int y = 0; y < size.y; ++y) readRow(rest, row);

  Grid<glm::vec3> image(size);
  for (int y = 0; y < image.height(); ++y) {
    readRow(bytes, row);
    for (int x = 0; x < image.width(); ++x) image(x, y) = glm::vec3(row[x]) * scales[row[x].a];
  }
  return image;
}

}  // namespace

Grid<glm::vec3> decodeHdrImage(ByteView bytes, std::string_view name) {
  return withFileName(name, [&] { return readRadiance(bytes); });
}

Grid<glm::vec3> loadHdrImage(const std::filesystem::path& path) {
  return decodeHdrImage(readFile(path), path.string());
}

}  // namespace rastrum
