// The container (KTX File Format Specification 2.0). Only the largest level is read: a texture makes its own
// mipmaps.
#include <zstd.h>
#include <zstd_errors.h>

#include <climits>

#include "scene/formats/image/decoders.h"
#include "scene/formats/image/ktx2/blocks.h"
#include "scene/formats/image/ktx2/byte_ranges.h"
#include "scene/formats/image/ktx2/etc1s.h"
#include "scene/formats/image/ktx2/uastc.h"

namespace rastrum {
namespace ktx2 {
namespace {

constexpr std::string_view kIdentifier = "\xABKTX 20\xBB\r\n\x1A\n";

struct FileHeader {
  char identifier[12];
  uint32_t vkFormat, typeSize, width, height, depth, layerCount, faceCount, levelCount, supercompression;
  uint32_t descriptorOffset, descriptorLength, metadataOffset, metadataLength;
  uint64_t globalDataOffset, globalDataLength;
  uint64_t levelOffset, levelLength, inflatedLevelLength;  // The first entry of the level index.
};
static_assert(sizeof(FileHeader) == 104);

enum Supercompression : uint8_t { kNone, kBasisLz, kZstandard, kZlib };

// A swizzle says where red, green, blue and alpha come from: a decoded channel, 0 or 1.
void applySwizzle(std::string_view swizzle, std::span<Rgba8> pixels) {
  if (swizzle == "rgba") return;
  std::array<size_t, 4> from{};
  for (size_t i = 0; i < 4; ++i) {
    from[i] = i < swizzle.size() ? std::string_view("rgba01").find(swizzle[i]) : swizzle.npos;
    if (from[i] == swizzle.npos) refuseAsDamaged("its KTXswizzle is not four of the letters rgba01");
  }
  for (Rgba8& pixel : pixels) {
    const uint8_t sources[] = {pixel.r, pixel.g, pixel.b, pixel.a, 0, 255};
    pixel = Rgba8(sources[from[0]], sources[from[1]], sources[from[2]], sources[from[3]]);
  }
}

// Each entry of the metadata is its length, a key that ends in a zero, a value, and padding to 4 bytes.
std::string_view storedSwizzle(ByteView metadata) {
  constexpr std::string_view kKey("KTXswizzle\0", 11);
  for (uint64_t offset = 0; offset + 4 <= metadata.size();) {
    const uint64_t length = recordAt<uint32_t>(metadata, offset, "metadata");
    const std::string_view entry = asText(rangeOf(metadata, offset + 4, length, "metadata"));
    if (entry.starts_with(kKey)) return entry.substr(kKey.size(), 4);
    offset += 4 + (length + 3) / 4 * 4;
  }
  return "rgba";
}

// The level's `length` bytes. If they have to be inflated, `storage` holds them.
ByteView inflatedLevel(const FileHeader& header, ByteView level, size_t length,
                       LargeArray<uint8_t>& storage) {
  if (header.supercompression == kNone) return rangeOf(level, 0, length, "image data");
  if (header.supercompression != kZstandard)
    throw Error("the KTX2 image has supercompression scheme {}{}, which is not supported for its format",
                header.supercompression, header.supercompression == kZlib ? " (ZLIB)" : "");
  if (header.inflatedLevelLength != length)
    refuseAsDamaged(fmt::format("its size needs {} bytes, not {}", length, header.inflatedLevelLength));
  storage = LargeArray<uint8_t>(length);
  const size_t result = ZSTD_decompress(storage.data(), length, level.data(), level.size());
  if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
  if (result != length) refuseAsDamaged("its Zstandard data does not inflate to its size");
  return {storage.data(), length};
}

struct PlainFormat {
  uint32_t unorm, srgb;  // Vulkan's numbers.
  int channels;
  std::string_view swizzle;
};
constexpr PlainFormat kPlainFormats[] = {{9, 15, 1, "r001"},  {16, 22, 2, "rg01"}, {23, 29, 3, "rgb1"},
                                         {30, 36, 3, "bgr1"}, {37, 43, 4, "rgba"}, {44, 50, 4, "bgra"}};

std::string_view familyOf(uint32_t vkFormat) {
  if (vkFormat <= 130) return "uncompressed, but not of unsigned 8-bit channels";
  if (vkFormat <= 146) return "one of BC1 to BC7";
  if (vkFormat <= 156) return "ETC2 or EAC";
  if (vkFormat <= 184) return "ASTC";
  return vkFormat / 1000 == 1'000'066 ? "ASTC HDR or UASTC HDR" : "from an extension";
}

void decodePlain(const FileHeader& header, ByteView level, std::span<Rgba8> pixels) {
  const auto* format = std::ranges::find_if(kPlainFormats, [&](const PlainFormat& plain) {
    return header.vkFormat == plain.unorm || header.vkFormat == plain.srgb;
  });
  if (format == std::end(kPlainFormats))
    throw Error("the KTX2 image has Vulkan format {} ({}), which is not supported", header.vkFormat,
                familyOf(header.vkFormat));
  LargeArray<uint8_t> storage;
  const uint8_t* next = inflatedLevel(header, level, pixels.size() * format->channels, storage).data();
  for (Rgba8& pixel : pixels)
    for (int channel = 0; channel < 4; ++channel) pixel[channel] = channel < format->channels ? *next++ : 0;
  applySwizzle(format->swizzle, pixels);
}

enum ColorModel : uint8_t { kEtc1s = 163, kUastc = 166 };

// The data format descriptor has a sample for each slice, whose channel id says what the slice holds.
struct BasisLayout {
  ColorModel model;
  int firstChannel, secondChannel;
  std::string_view swizzle;
};
constexpr int kNoChannel = -1;
constexpr BasisLayout kBasisLayouts[] = {
    {kEtc1s, 0, kNoChannel, "rgba"},  // RGB, which decodes as opaque
    {kEtc1s, 0, 15, "rgba"},          // RGB and AAA
    {kEtc1s, 3, kNoChannel, "rrr1"},  // RRR
    {kEtc1s, 3, 4, "ra01"},           // RRR and GGG
    {kEtc1s, 3, 15, "rrra"},          // RRR and AAA
    {kUastc, 0, kNoChannel, "rgba"},  // RGB, which has no blocks with alpha
    {kUastc, 3, kNoChannel, "rgba"},  // RGBA
    {kUastc, 4, kNoChannel, "rrr1"},  // RRR
    {kUastc, 5, kNoChannel, "ra01"},  // RRRG
    {kUastc, 6, kNoChannel, "rg01"},  // RG
};

const BasisLayout& basisLayoutOf(ByteView descriptor) {
  constexpr size_t kBlockSizeAt = 10, kModelAt = 12, kFirstChannelAt = 31, kBlockHeaderSize = 24,
                   kSampleSize = 16;
  constexpr std::string_view kName = "data format descriptor";
  const int model = recordAt<uint8_t>(descriptor, kModelAt, kName);
  if (model != kEtc1s && model != kUastc)
    throw Error("the KTX2 image has colour model {}, and only ETC1S and UASTC LDR 4x4 are supported", model);
  const auto channel = [&](size_t sample) {
    if (recordAt<uint16_t>(descriptor, kBlockSizeAt, kName) <= kBlockHeaderSize + sample * kSampleSize)
      return kNoChannel;
    return recordAt<uint8_t>(descriptor, kFirstChannelAt + sample * kSampleSize, kName) % 16;
  };
  for (const BasisLayout& layout : kBasisLayouts)
    if (layout.model == model && layout.firstChannel == channel(0) && layout.secondChannel == channel(1))
      return layout;
  refuseAsDamaged("its data format descriptor has unknown channels");
}

void decodeBasis(ByteView file, const FileHeader& header, ByteView level, glm::ivec2 size,
                 std::span<Rgba8> pixels) {
  const BasisLayout& layout = basisLayoutOf(
      rangeOf(file, header.descriptorOffset, header.descriptorLength, "data format descriptor"));
  if (layout.model == kEtc1s) {
    if (header.supercompression != kBasisLz)
      throw Error("the KTX2 image has ETC1S without BasisLZ, which is not supported");
    decodeEtc1s(rangeOf(file, header.globalDataOffset, header.globalDataLength, "global data"),
                std::max(header.levelCount, 1U), level, size, pixels.data());
  } else {
    const glm::ivec2 blocks = blockCount(size);
    LargeArray<uint8_t> storage;
    decodeUastc(inflatedLevel(header, level, kUastcBlockBytes * blocks.x * blocks.y, storage), size,
                pixels.data());
  }
  applySwizzle(layout.swizzle, pixels);
}

glm::ivec2 sizeInHeader(ByteView file) {
  if (!asText(file).starts_with(kIdentifier) || file.size() < sizeof(FileHeader)) return glm::ivec2(0);
  const auto header = loadUnaligned<FileHeader>(file.data());
  // A texture of one dimension has a height of 0.
  return {std::min<uint32_t>(header.width, INT_MAX), std::clamp<uint32_t>(header.height, 1, INT_MAX)};
}

void decodeFile(ByteView file, glm::ivec2 size, Rgba8* firstPixel) {
  const auto header = loadUnaligned<FileHeader>(file.data());
  if (header.faceCount > 1 || header.layerCount > 1 || header.depth > 1)
    throw Error("the KTX2 image is {}, and only single 2D images are supported",
                header.faceCount > 1    ? "a cube map"
                : header.layerCount > 1 ? "an array"
                                        : "a 3D texture");
  const ByteView level = rangeOf(file, header.levelOffset, header.levelLength, "largest level");
  const std::span pixels(firstPixel, size_t(size.x) * size.y);
  if (header.vkFormat == 0)
    decodeBasis(file, header, level, size, pixels);
  else
    decodePlain(header, level, pixels);
  applySwizzle(storedSwizzle(rangeOf(file, header.metadataOffset, header.metadataLength, "metadata")),
               pixels);
}

}  // namespace
}  // namespace ktx2

const ImageDecoder kKtx2Decoder{ktx2::sizeInHeader, ktx2::decodeFile, kAnyPixelsPerByte};

}  // namespace rastrum
