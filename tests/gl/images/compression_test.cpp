// ETC2 and EAC, with blocks that are put together by the tables of appendix C.
#include <algorithm>
#include <cmath>

#include "tests/gl/support/test_images.h"

namespace rastrum::test {
namespace {

// Texel (x, y) selects y.
constexpr uint64_t kSelectorsByRow = 0xccccaaaa;
// The same for EAC, where it selects 4 * (x % 2) + y.
constexpr uint64_t kEacSelectors = 0'01234567'01234567;

// Gives the bound texture these blocks, and returns its texels times `scale`.
std::vector<Rgba> decodeBlocks(GLenum format, std::initializer_list<uint64_t> blocks, int width = 4,
                               int height = 4, float scale = 255) {
  std::vector<GLubyte> bytes;
  for (const uint64_t block : blocks)
    for (int shift = 56; shift >= 0; shift -= 8) bytes.push_back(GLubyte(block >> shift));
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GLsizei(bytes.size()), bytes.data());
  std::vector<Rgba> texels;
  for (const auto& value : shadeFloats(width, height))
    std::ranges::transform(value, texels.emplace_back().begin(),
                           [&](float channel) { return int(std::lround(channel * scale)); });
  return texels;
}

template <class TexelAt>
std::vector<Rgba> tabulate(const TexelAt& texelAt, int width = 4, int height = 4) {
  std::vector<Rgba> texels(size_t(width) * height);
  for (int i = 0; i < width * height; ++i) texels[i] = texelAt(i % width, i / width);
  return texels;
}

Rgba brightened(Rgba color, int change) {
  for (int channel = 0; channel < 3; ++channel) color[channel] = std::clamp(color[channel] + change, 0, 255);
  return color;
}

struct TexelReader : TestContext {
  TexelReader() {
    useExpression("texelFetch(image, pixel, 0)");
    bindNewTexture();
  }
};

}  // namespace

TEST_CASE_FIXTURE(TexelReader, "each of ETC2's five modes decodes as the specification says") {
  constexpr GLenum kRgb = GL_COMPRESSED_RGB8_ETC2;
  // Individual, side by side: colours 0x18f and 0x2a0, with tables 0 and 7.
  CHECK(decodeBlocks(GL_ETC1_RGB8_OES, {0x128af01c00000000 | kSelectorsByRow}) == tabulate([](int x, int y) {
          return x < 2 ? brightened({0x11, 0x88, 0xff, 255}, std::array{2, 8, -2, -8}[y])
                       : brightened({0x22, 0xaa, 0, 255}, std::array{47, 183, -47, -183}[y]);
        }));
  // Differential, one above the other: (16, 8, 4) and then (+1, -1, 0), with tables 1 and 2.
  CHECK(decodeBlocks(kRgb, {0x8147202b00000000 | kSelectorsByRow}) == tabulate([](int, int y) {
          return brightened(y < 2 ? Rgba{132, 66, 33, 255} : Rgba{140, 57, 33, 255},
                            std::array{5, 17, -9, -29}[y]);
        }));
  // T: colours 0xf12 and 0x345, and distance 7.
  CHECK(decodeBlocks(kRgb, {0xfb12345f00000000 | kSelectorsByRow}) == tabulate([](int, int y) {
          return y == 0 ? Rgba{0xff, 0x11, 0x22, 255} : brightened({0x33, 0x44, 0x55, 255}, 64 * (2 - y));
        }));
  // H: colours 0x801 and 0x246, and distance 5, whose last bit is set because they descend.
  CHECK(decodeBlocks(kRgb, {0x4004923600000000 | kSelectorsByRow}) == tabulate([](int, int y) {
          return brightened(y < 2 ? Rgba{0x88, 0, 0x11, 255} : Rgba{0x22, 0x44, 0x66, 255},
                            y % 2 == 0 ? 32 : -32);
        }));
  // Planar: black at the origin, red across and blue up.
  CHECK(decodeBlocks(kRgb, {0x0000047f0000003f}) ==
        tabulate([](int x, int y) { return Rgba{(255 * x + 2) / 4, 0, (255 * y + 2) / 4, 255}; }));
}

TEST_CASE_FIXTURE(TexelReader, "a block that is not opaque has holes, and leaves its base colour unchanged") {
  CHECK(decodeBlocks(GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, {0x8040200000000000 | kSelectorsByRow}) ==
        tabulate([](int, int y) {
          return y == 2 ? Rgba{} : brightened({132, 66, 33, 255}, std::array{0, 8, 0, -8}[y]);
        }));
}

TEST_CASE_FIXTURE(TexelReader, "EAC gives alpha, and channels of 11 bits with and without a sign") {
  static constexpr int kTable13[2][4] = {{-1, -2, -3, -10}, {0, 1, 2, 9}};
  const auto block = [](uint64_t base, uint64_t multiplier) {
    return base << 56 | multiplier << 52 | 13ULL << 48 | kEacSelectors;
  };
  CHECK(decodeBlocks(GL_COMPRESSED_RGBA8_ETC2_EAC, {block(240, 3), 0}) ==
        tabulate([](int x, int y) { return Rgba{2, 2, 2, std::min(240 + 3 * kTable13[x % 2][y], 255)}; }));
  CHECK(decodeBlocks(GL_COMPRESSED_RG11_EAC, {block(100, 2), block(0, 0)}, 4, 4, 2047) ==
        tabulate([](int x, int y) {
          return Rgba{804 + 16 * kTable13[x % 2][y], std::max(4 + kTable13[x % 2][y], 0), 0, 2047};
        }));
  // A base of -128 counts as -127. The second block reaches over the edge.
  CHECK(decodeBlocks(GL_COMPRESSED_SIGNED_R11_EAC, {block(0x80, 1), block(5, 1)}, 5, 3, 1023) ==
        tabulate(
            [](int x, int y) {
              return Rgba{std::max(8 * ((x < 4 ? -127 : 5) + kTable13[x % 2][y]), -1023), 0, 0, 1023};
            },
            5, 3));
}

TEST_CASE_FIXTURE(TexelReader, "compressed data must be of the right size, and replace whole blocks") {
  const std::array<GLubyte, 32> bytes{};
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB8_ETC2, 6, 6, 0, 24, bytes.data());
  CHECK(glGetError() == GL_INVALID_VALUE);
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB8_ETC2, 6, 6, 0, 32, nullptr);
  glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2, 2, GL_COMPRESSED_RGB8_ETC2, 8, bytes.data());
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 4, 4, 2, 2, GL_COMPRESSED_RGB8_ETC2, 8, bytes.data());
  for (int i = 0; const auto& texel : shadeFloats(6, 6)) {
    CHECK(std::lround(texel[0] * 255) == (i % 6 >= 4 && i / 6 >= 4 ? 2 : 0));
    ++i;
  }
}

}  // namespace rastrum::test
