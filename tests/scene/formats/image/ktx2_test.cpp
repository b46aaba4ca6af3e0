// The files are written here, from the KTX and Data Format specifications.
#include <zstd.h>

#include <algorithm>
#include <bit>
#include <random>

#include "scene/image_file.h"
#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

constexpr uint8_t kEtc1sModel = 163, kUastcModel = 166;

struct Ktx2File {
  glm::uvec2 size{4};
  uint32_t vkFormat = 0, faces = 1, supercompression = 0;
  uint8_t model = kUastcModel;
  std::vector<uint8_t> channels{3};
  std::string metadata, globalData, level;

  std::string bytes() const {
    std::string descriptor(28 + 16 * channels.size(), 0), stored = level;
    descriptor[0] = char(descriptor.size());
    descriptor[10] = char(descriptor.size() - 4);
    descriptor[12] = char(model);
    for (size_t i = 0; i < channels.size(); ++i) descriptor[31 + 16 * i] = char(channels[i]);
    if (supercompression == 2) {
      stored.resize(ZSTD_compressBound(level.size()));
      stored.resize(ZSTD_compress(stored.data(), stored.size(), level.data(), level.size(), 1));
    }
    const uint32_t metadataAt = 104 + descriptor.size(), globalAt = metadataAt + metadata.size();
    return "\xABKTX 20\xBB\r\n\x1A\n" +
           bytesOf<uint32_t>({vkFormat, 1, size.x, size.y, 0, 0, faces, 1, supercompression, 104,
                              metadataAt - 104, metadataAt, globalAt - metadataAt}) +
           bytesOf<uint64_t>(
               {globalAt, globalData.size(), globalAt + globalData.size(), stored.size(), level.size()}) +
           descriptor + metadata + globalData + stored;
  }

  Image decoded() const { return decodeImage(asBytes(bytes()), "a.ktx2"); }
  std::string error() const {
    return errorOf([&] { decoded(); });
  }
};

// Fills bytes from their lowest bit.
struct BitWriter {
  BitWriter& put(uint64_t value, int count) {
    for (int i = 0; i < count; ++i, ++position) {
      bytes.resize(position / 8 + 1);
      bytes.back() = char(bytes.back() | (value >> i & 1) << position % 8);
    }
    return *this;
  }
  BitWriter& padTo(int bit) { return put(0, bit - position); }
  std::string block() const { return bytes + std::string(16 - bytes.size(), 0); }

  // A Huffman table of 512 symbols with 9 bits each. Its code for lengths has only a 9, which is eighth in
  // order.
  BitWriter& tables(int count) {
    for (int table = 0; table < count; ++table) {
      put(512, 14).put(8, 5).put(0, 7 * 3).put(1, 3);
      for (int i = 0; i < 512; ++i) put(0, 1);
    }
    return *this;
  }
  BitWriter& symbols(std::initializer_list<int> list) {
    for (const int symbol : list)
      for (int bit = 8; bit >= 0; --bit) put(symbol >> bit, 1);
    return *this;
  }

  std::string bytes;
  int position = 0;
};

std::string solidUastc(Rgba8 color) {
  return BitWriter().put(0x17, 5).put(std::bit_cast<uint32_t>(color), 32).block();
}

// From the specification's summary of each mode's bits.
struct UastcLayout {
  int mode, code, redAt, endpointBits;
  bool hasDigits;
  int channels, weightBits, planes;
  std::string_view firstPartition = "0000000000000000";
};
constexpr UastcLayout kUastcLayouts[] = {
    {0, 0x01, 29, 6, true, 3, 4, 1},
    {1, 0x35, 21, 8, false, 3, 2, 1},
    {2, 0x1D, 25, 4, false, 3, 3, 1, "0011001100110011"},
    {3, 0x03, 53, 2, true, 3, 2, 1, "0000000011221122"},
    {4, 0x13, 53, 3, true, 3, 2, 1, "0011001100110011"},
    {5, 0x0B, 20, 8, false, 3, 3, 1},
    {6, 0x1B, 36, 5, true, 3, 2, 2},
    {7, 0x07, 53, 3, true, 3, 2, 1, "0000111100000000"},
    {9, 0x0F, 33, 4, false, 4, 2, 1, "0011001100110011"},
    {10, 0x02, 33, 4, true, 4, 4, 1},
    {11, 0x00, 34, 4, true, 4, 2, 2},
    {12, 0x06, 33, 6, true, 4, 3, 1},
    {13, 0x1F, 30, 8, false, 4, 1, 2},
    {14, 0x0D, 28, 8, false, 4, 2, 1},
    {15, 0x05, 30, 8, false, 2, 4, 1},
    {16, 0x15, 34, 8, false, 2, 2, 1, "0011001100110011"},
    {17, 0x25, 29, 8, false, 2, 2, 2},
    {18, 0x09, 19, 5, false, 3, 5, 1},
};

int repeatedBits(int value, int bits, int width) {
  int repeated = 0;
  for (int shift = width - bits; shift > -bits; shift -= bits)
    repeated |= shift >= 0 ? value << shift : value >> -shift;
  return repeated;
}

// A block of random endpoints and weights, and its texels by the specification's formula. Its partition, its
// digits and the channel of its second plane are 0.
std::pair<std::string, Image> randomUastc(const UastcLayout& layout, std::mt19937& random) {
  BitWriter bits;
  bits.put(layout.code, 7).padTo(layout.redAt);
  std::vector<std::array<glm::ivec4, 2>> ends(std::ranges::max(layout.firstPartition) - '0' + 1);
  for (auto& pair : ends) {
    pair.fill(glm::ivec4(255));
    for (int channel = 0; channel < layout.channels; ++channel)
      for (glm::ivec4& end : pair) {
        // Under a digit of 0, the bits 0 and 1 are the ends of the range.
        const int stored = int(random() % (layout.hasDigits ? 2 : 1 << layout.endpointBits));
        bits.put(stored, layout.endpointBits);
        end[channel] = layout.hasDigits ? 255 * stored : repeatedBits(stored, layout.endpointBits, 8);
      }
    if (layout.channels == 2)
      for (glm::ivec4& end : pair) end = {end.x, end.x, end.x, end.y};
  }
  Image texels({4, 4});
  for (size_t texel = 0; texel < 16; ++texel) {
    const char subset = layout.firstPartition[texel];
    const auto randomWeight = [&] {
      const int count = layout.weightBits - (layout.firstPartition.find(subset) == texel ? 1 : 0);
      const int stored = int(random() % (1 << count)), weight = repeatedBits(stored, layout.weightBits, 6);
      bits.put(stored, count);
      return weight > 32 ? weight + 1 : weight;
    };
    glm::ivec4 weights(randomWeight());
    if (layout.planes == 2) weights[layout.channels == 2 ? 3 : 0] = randomWeight();
    const auto& [low, high] = ends[subset - '0'];
    texels.pixels()[texel] = ((low << 8 | low) * (64 - weights) + (high << 8 | high) * weights + 32) >> 14;
  }
  return {bits.block(), texels};
}

// Endpoints 0 and 1 are (16, 17, 15) at intensity 0 and (0, 31, 15) at 7. Selector 0 has columns of 0, 1, 2
// and 3, selector 1 is all 3, and the history has 4 places. So selector symbols 2 to 5 are places, and 6
// starts a run.
Ktx2File etc1sFile(glm::uvec2 size, const BitWriter& color, const BitWriter& alpha = {}) {
  const std::string endpoints = BitWriter().tables(4).put(0, 1).symbols({0, 0, 1, 31, 7, 16, 14, 0}).bytes;
  const std::string selectors =
      BitWriter().put(0, 3).tables(1).put(0xE4E4E4E4, 32).symbols({0x1B, 0x1B, 0x1B, 0x1B}).bytes;
  const std::string tables = BitWriter().tables(4).put(4, 13).bytes;
  const auto length = [](const std::string& bytes) { return uint32_t(bytes.size()); };
  const std::string header =
      bytesOf<uint32_t>({2 << 16 | 2, length(endpoints), length(selectors), length(tables), 0, 0, 0,
                         length(color.bytes), length(color.bytes), length(alpha.bytes)});
  return {.size = size,
          .supercompression = 1,
          .model = kEtc1sModel,
          .channels = alpha.bytes.empty() ? std::vector<uint8_t>{0} : std::vector<uint8_t>{0, 15},
          .globalData = header + endpoints + selectors + tables,
          .level = color.bytes + alpha.bytes};
}

// The four colours of those endpoints: (132, 140, 123) plus or minus 8 and 2, and (0, 255, 123) with 183
// and 47.
constexpr Rgba8 kEtc1sColors[2][4] = {
    {{124, 132, 115, 255}, {130, 138, 121, 255}, {134, 142, 125, 255}, {140, 148, 131, 255}},
    {{0, 72, 0, 255}, {0, 208, 76, 255}, {47, 255, 170, 255}, {183, 255, 255, 255}}};

// For each block, the digit of its endpoint and of its selector.
Image etc1sImage(glm::ivec2 size, std::string_view endpoints, std::string_view selectors) {
  Image image(size);
  for (int y = 0; y < size.y; ++y)
    for (int x = 0; x < size.x; ++x) {
      const int block = y / 4 * ((size.x + 3) / 4) + x / 4;
      image(x, y) = kEtc1sColors[endpoints[block] - '0'][selectors[block] == '0' ? x % 4 : 3];
    }
  return image;
}

constexpr int kFromLeft = 0, kFromAbove = 1, kFromAboveLeft = 2, kByStep = 3;

}  // namespace

TEST_CASE("KTX2: each UASTC mode blends its endpoints by its weights") {
  std::mt19937 random(1);
  for (const UastcLayout& layout : kUastcLayouts)
    for (int trial = 0; trial < 8; ++trial) {
      INFO("mode ", layout.mode);
      const auto [block, texels] = randomUastc(layout, random);
      CHECK(Ktx2File{.level = block}.decoded() == texels);
    }
}

TEST_CASE("KTX2: UASTC's trits and quints give the values of the specification's tables") {
  // The first texel has a weight of 0, and its green is the third value.
  const auto green = [](int code, int digitsAt, int digits, int greenAt, int bits) {
    return Ktx2File{
        .level = BitWriter().put(code, 7).padTo(digitsAt).put(digits, 7).padTo(greenAt).put(bits, 6).block()}
        .decoded()(0, 0)
        .g;
  };
  CHECK(green(0x03, 24, 2 * 9, 57, 3) == 139);
  CHECK(green(0x07, 25, 4 * 25, 59, 2) == 58);
  CHECK(green(0x02, 20, 1 * 9, 41, 10) == 86);
  CHECK(green(0x1B, 22, 2 * 25, 46, 17) == 188);
  CHECK(green(0x01, 19, 2 * 9, 41, 45) == 165);
}

TEST_CASE("KTX2: blocks are cut at the image's edges, with or without Zstandard") {
  Ktx2File file{.size = {5, 7}};
  for (int block = 0; block < 4; ++block) file.level += solidUastc(Rgba8(block, 2, 3, 4));
  Image expected(file.size);
  for (int y = 0; y < 7; ++y)
    for (int x = 0; x < 5; ++x) expected(x, y) = Rgba8(y / 4 * 2 + x / 4, 2, 3, 4);
  CHECK(file.decoded() == expected);
  file.supercompression = 2;
  CHECK(file.decoded() == expected);
}

TEST_CASE("KTX2: the descriptor, the Vulkan format and the swizzle say what the channels mean") {
  const auto uastc = [](uint8_t channel) {
    return Ktx2File{.channels = {channel}, .level = solidUastc({1, 2, 3, 4})}.decoded()(0, 0);
  };
  CHECK(uastc(4) == Rgba8(1, 1, 1, 255));
  CHECK(uastc(5) == Rgba8(1, 4, 0, 255));
  CHECK(uastc(6) == Rgba8(1, 2, 0, 255));

  const auto plain = [](uint32_t format, const std::string& metadata = "") {
    return Ktx2File{.size = {1, 2}, .vkFormat = format, .metadata = metadata, .level = "\1\2\3\4\5\6\7\10"}
        .decoded()(0, 1);
  };
  CHECK(plain(9) == Rgba8(2, 0, 0, 255));
  CHECK(plain(29) == Rgba8(4, 5, 6, 255));
  CHECK(plain(44) == Rgba8(7, 6, 5, 8));
  CHECK(plain(16, std::string("\3\0\0\0a\0b\0\20\0\0\0KTXswizzle\0rrrg\0", 28)) == Rgba8(3, 3, 3, 4));
}

TEST_CASE(
    "KTX2: an ETC1S block takes its endpoint from a step or a neighbour, and its selector from the history") {
  BitWriter slice;
  slice.symbols({kByStep | kByStep << 2 | kFromAbove << 4 | kFromAboveLeft << 6, 1, 1, 1, 0});
  // Selector 1 went to place 2. Each use moves it halfway to the front.
  slice.symbols({kFromLeft | kByStep << 4, 4, 3, 2, 1, 5});
  CHECK(etc1sFile({11, 6}, slice).decoded() == etc1sImage({11, 6}, "100110", "101110"));
}

TEST_CASE("KTX2: ETC1S repeats predictions and selectors in runs") {
  BitWriter slice;
  slice.symbols({kByStep | kByStep << 2, 1, 1, 1, 4});
  slice.symbols({256}).put(16 + 15, 5).put(1, 5).symbols({1, 3});  // 3 + 31 more pairs of blocks.
  slice.symbols({1, 6, 63}).put(64, 8);                            // 3 + 64 more of selector 1.
  std::string endpoints = "1010";
  for (; endpoints.size() < 70; slice.symbols({0})) endpoints += '0';
  CHECK(etc1sFile({280, 1}, slice).decoded() == etc1sImage({280, 1}, endpoints, std::string(70, '1')));
}

TEST_CASE("KTX2: a second ETC1S slice is alpha, or green") {
  Ktx2File file =
      etc1sFile({4, 4}, BitWriter().symbols({kByStep, 0, 1}), BitWriter().symbols({kByStep, 1, 0}));
  CHECK(file.decoded()(1, 0) == Rgba8(140, 148, 131, 208));
  file.channels = {3, 4};
  CHECK(file.decoded()(1, 0) == Rgba8(140, 208, 0, 255));
}

TEST_CASE("KTX2: what is not supported is refused by name") {
  CHECK_SAYS(Ktx2File{.vkFormat = 145}.error(),
             "a.ktx2: the KTX2 image has Vulkan format 145 (one of BC1 to BC7)");
  CHECK_SAYS(Ktx2File{.faces = 6}.error(), "cube map");
  CHECK_SAYS(Ktx2File{.supercompression = 3}.error(), "ZLIB");
  CHECK_SAYS(Ktx2File{.model = 168}.error(), "colour model 168");
  CHECK_SAYS((Ktx2File{.size = {16385, 4}}.error()), "16385x4");
}

TEST_CASE("KTX2: a file that is cut short, or points outside its data, is refused") {
  const Ktx2File zipped{.supercompression = 2, .level = solidUastc(Rgba8(9))};
  for (const std::string& file :
       {zipped.bytes(), etc1sFile({4, 4}, BitWriter().symbols({kByStep, 0, 0})).bytes()})
    for (size_t size = 0; size < file.size(); size += 7)
      CHECK_SAYS(errorOf([&] { decodeImage(asBytes(file).first(size), "a.ktx2"); }), "damaged");
  CHECK_SAYS((Ktx2File{.size = {8, 4}, .level = zipped.level}.error()), "needs 32 bytes");
  CHECK_SAYS((Ktx2File{.size = {8, 4}, .supercompression = 2, .level = zipped.level}.error()),
             "needs 32 bytes");
  CHECK_SAYS(Ktx2File{.level = BitWriter().put(0x45, 7).block()}.error(), "reserved mode");
  CHECK_SAYS(Ktx2File{.level = BitWriter().put(0x1D, 20).put(30, 5).block()}.error(), "unknown partition");
  const auto sliceError = [](std::initializer_list<int> symbols) {
    return etc1sFile({4, 4}, BitWriter().symbols(symbols)).error();
  };
  CHECK_SAYS(sliceError({kFromAbove, 0}), "outside the image");
  CHECK_SAYS(sliceError({kByStep, 4, 0}), "unknown endpoint");
  CHECK_SAYS(sliceError({kByStep, 0, 7}), "unknown selector");
  CHECK_SAYS(sliceError({kByStep}), "ends early");
}

}  // namespace rastrum::test
