#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/gl/support/desktop.h"

namespace rastrum::test {
namespace {

using Floats = std::array<float, 4>;

// What a shader of GLSL 3.30 makes of `image` at each pixel of a row, whose number is `x`.
std::vector<Floats> shadeRow(const std::string& sampler, const std::string& expression, int width = 1) {
  const std::string fragment = "#version 330\nuniform " + sampler +
                               " image; out vec4 color;\n"
                               "void main() { int x = int(gl_FragCoord.x); color = vec4(" +
                               expression + "); }";
  useProgram("#version 330\nin vec4 position; void main() { gl_Position = position; }", fragment.c_str());
  return shadeFloats(width, 1);
}

std::vector<float> redsOf(const std::vector<Floats>& pixels) {
  std::vector<float> reds(pixels.size());
  std::ranges::transform(pixels, reds.begin(), [](const Floats& pixel) { return pixel[0]; });
  return reds;
}

template <class T>
std::vector<T> imageOf(GLenum target, GLenum format, GLenum type, size_t count, int level = 0) {
  std::vector<T> values(count);
  glGetTexImage(target, level, format, type, values.data());
  return values;
}

GLint levelParameter(GLenum target, GLenum name, int level = 0) {
  GLint value = -1;
  glGetTexLevelParameteriv(target, level, name, &value);
  return value;
}

TEST_CASE("the rows of a 1D array are its layers, which mipmaps keep apart") {
  const TestContext context(DesktopProfile::Compatibility);
  const std::vector<float> given{1, 3, 10, 30, 100, 300};
  bindNewTexture(GL_TEXTURE_1D_ARRAY);
  glTexImage2D(GL_TEXTURE_1D_ARRAY, 0, GL_R32F, 2, 3, 0, GL_RED, GL_FLOAT, given.data());
  CHECK(imageOf<float>(GL_TEXTURE_1D_ARRAY, GL_RED, GL_FLOAT, 6) == given);
  CHECK(redsOf(shadeRow("sampler1DArray", "texture(image, vec2(0.75, x))", 3)) ==
        std::vector<float>{3, 30, 300});
  glGenerateMipmap(GL_TEXTURE_1D_ARRAY);
  CHECK(levelParameter(GL_TEXTURE_1D_ARRAY, GL_TEXTURE_HEIGHT, 1) == 3);
  CHECK(imageOf<float>(GL_TEXTURE_1D_ARRAY, GL_RED, GL_FLOAT, 3, 1) == std::vector<float>{2, 20, 200});
}

TEST_CASE("a rectangle is addressed in texels, and neither repeats nor has mipmaps") {
  const TestContext context(DesktopProfile::Compatibility);
  const float given[] = {2, 4, 8};
  glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_R32F, 3, 1, 0, GL_RED, GL_FLOAT, given);
  CHECK(redsOf(shadeRow("sampler2DRect", "texture(image, vec2(x, 0.5))", 4)) ==
        std::vector<float>{2, 3, 6, 8});
  glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_WRAP_S, GL_REPEAT);
  CHECK(glGetError() == GL_INVALID_ENUM);
  glTexImage2D(GL_TEXTURE_RECTANGLE, 1, GL_R32F, 1, 1, 0, GL_RED, GL_FLOAT, given);
  CHECK(glGetError() == GL_INVALID_VALUE);
}

TEST_CASE("a buffer texture follows its buffer, and reads zero past its end") {
  const TestContext context(DesktopProfile::Compatibility);
  std::vector<GLint> given(10000);
  std::iota(given.begin(), given.end(), 1);
  glBindBuffer(GL_TEXTURE_BUFFER, 7);
  glBufferData(GL_TEXTURE_BUFFER, 40000, given.data(), GL_STATIC_DRAW);
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RG32I, 7);
  const auto read = [] {
    return redsOf(shadeRow("isamplerBuffer", "texelFetch(image, ivec4(0, 4096, 4999, 5000)[x]).g", 4));
  };
  CHECK(read() == std::vector<float>{2, 8194, 10000, 0});
  glBufferSubData(GL_TEXTURE_BUFFER, 4, 4, &given[41]);
  CHECK(read() == std::vector<float>{42, 8194, 10000, 0});
  CHECK(levelParameter(GL_TEXTURE_BUFFER, GL_TEXTURE_WIDTH) == 5000);
}

TEST_CASE("each layer of a multisample array has samples of its own") {
  const TestContext context(DesktopProfile::Compatibility);
  glBindTexture(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, 3);
  glTexImage3DMultisample(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, 4, GL_R32F, 2, 2, 3, GL_TRUE);
  bindNewFramebuffer();
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 3, 0, 1);
  glClearBufferfv(GL_COLOR, 0, Floats{5}.data());
  CHECK(redsOf(shadeRow("sampler2DMSArray", "texelFetch(image, ivec3(1, 1, x / 4), x % 4)", 12)) ==
        std::vector<float>{0, 0, 0, 0, 5, 5, 5, 5, 0, 0, 0, 0});
}

TEST_CASE("beyond the edge lies the border's colour, or one mirror image") {
  const TestContext context(DesktopProfile::Compatibility);
  const float given[] = {8, 16};
  bindNewTexture(GL_TEXTURE_1D);
  glTexImage1D(GL_TEXTURE_1D, 0, GL_R32F, 2, 0, GL_RED, GL_FLOAT, given);
  glTexParameterfv(GL_TEXTURE_1D, GL_TEXTURE_BORDER_COLOR, Floats{100}.data());
  const auto read = [](GLint wrap, GLint filter) {
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MAG_FILTER, filter);
    return redsOf(shadeRow("sampler1D", "texture(image, x * 0.5 - 1.0)", 6));
  };
  CHECK(read(GL_CLAMP_TO_BORDER, GL_LINEAR) == std::vector<float>{100, 100, 54, 12, 58, 100});
  CHECK(read(GL_CLAMP_TO_BORDER, GL_NEAREST) == std::vector<float>{100, 100, 8, 16, 100, 100});
  CHECK(read(GL_MIRROR_CLAMP_TO_EDGE, GL_LINEAR) == std::vector<float>{16, 12, 8, 12, 16, 16});
}

TEST_CASE("a shadow map's border is compared like any other depth") {
  const TestContext context(DesktopProfile::Compatibility);
  const float depth = 0.25F;
  bindNewTexture();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
  glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, Floats{1, 1, 1, 1}.data());
  CHECK(redsOf(shadeRow("sampler2DShadow", "texture(image, vec3(0.5, x - 0.5, 0.5))", 3)) ==
        std::vector<float>{1, 0, 1});
}

TEST_CASE("sRGB texels can be read undecoded, also after they change") {
  const TestContext context(DesktopProfile::Compatibility);
  bindNewTexture();
  for (const GLubyte code : {GLubyte{128}, GLubyte{200}}) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB, 1, 1, 0, GL_RED, GL_UNSIGNED_BYTE, &code);
    const auto read = [](GLint way) {
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SRGB_DECODE_EXT, way);
      return shadeRow("sampler2D", "texture(image, vec2(0.5))")[0][0];
    };
    CHECK(read(GL_SKIP_DECODE_EXT) == doctest::Approx(code / 255.0));
    CHECK(read(GL_DECODE_EXT) ==
          doctest::Approx(std::pow((code / 255.0 + 0.055) / 1.055, 2.4)).epsilon(0.001));
  }
}

TEST_CASE("any type converts to any format, in any order of channels and of bytes") {
  const TestContext context(DesktopProfile::Core);
  const auto given = [](GLenum format, GLenum type, uint32_t pixel) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16, 1, 1, 0, format, type, &pixel);
    return imageOf<uint32_t>(GL_TEXTURE_2D, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, 1)[0];
  };
  CHECK(given(GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, 0x44112233) == 0x11223344);
  CHECK(given(GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4_REV, 0x4123) == 0x11223344);
  CHECK(given(GL_BGR, GL_UNSIGNED_BYTE, 0x112233) == 0x112233ff);
  CHECK(given(GL_RGB, GL_UNSIGNED_BYTE_3_3_2, 0b111'000'01) == 0xff0055ff);
  CHECK(given(GL_GREEN, GL_UNSIGNED_INT, 0x77777777) == 0x007700ff);
  CHECK(given(GL_BLUE, GL_INT, INT32_MAX) == 0x0000ffff);
  CHECK(imageOf<uint32_t>(GL_TEXTURE_2D, GL_BLUE, GL_UNSIGNED_INT, 1)[0] == UINT32_MAX);
  CHECK(imageOf<int32_t>(GL_TEXTURE_2D, GL_BLUE, GL_INT, 1)[0] == INT32_MAX);
  CHECK(imageOf<uint32_t>(GL_TEXTURE_2D, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV, 1)[0] ==
        (16U << 27 | 256 << 18));
  glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
  CHECK(given(GL_RG, GL_UNSIGNED_SHORT, 0x00800040) == 0x408000ff);
  glPixelStorei(GL_PACK_SWAP_BYTES, GL_TRUE);
  CHECK(given(GL_RG, GL_UNSIGNED_SHORT, 0x00800040) == 0xff008040);

  given(GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, 0);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  given(GL_RGBA, GL_UNSIGNED_SHORT_5_6_5, 0);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  given(GL_LUMINANCE, GL_UNSIGNED_BYTE, 0);
  CHECK(glGetError() == GL_INVALID_ENUM);
}

TEST_CASE("a proxy tells whether an image would fit, without an error") {
  const TestContext context(DesktopProfile::Core);
  for (const auto& [side, reported] : {std::pair{512, 512}, {2048, 0}, {4096, 0}}) {
    glTexImage3D(GL_PROXY_TEXTURE_3D, 0, GL_RGBA, side, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    CHECK(levelParameter(GL_PROXY_TEXTURE_3D, GL_TEXTURE_DEPTH) == reported);
    CHECK(levelParameter(GL_TEXTURE_3D, GL_TEXTURE_DEPTH) == 0);
  }
}

TEST_CASE("S3TC and RGTC blocks decode to the places between their end points, and come back as they were") {
  const TestContext context(DesktopProfile::Core);
  const auto decoded = [](GLenum format, const std::vector<uint64_t>& block, GLenum channel, int width) {
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 4, 2, 0, GLsizei(8 * block.size()), block.data());
    std::vector<uint64_t> returned(block.size());
    glGetCompressedTexImage(GL_TEXTURE_2D, 0, returned.data());
    CHECK(returned == block);
    const auto bytes = imageOf<GLubyte>(
        GL_TEXTURE_2D, channel, format == GL_COMPRESSED_SIGNED_RED_RGTC1 ? GL_BYTE : GL_UNSIGNED_BYTE, 8);
    return std::vector<int>(bytes.begin(), bytes.begin() + width);
  };
  // Each texel's code is its number.
  constexpr uint64_t kTwoBits = uint64_t{0b11'10'01'00} << 32, kThreeBits = uint64_t{076543210} << 16;
  constexpr uint64_t kRedToBlack = kTwoBits | 0x0000f800, kBlackToRed = kTwoBits | 0xf8000000;
  using Values = std::vector<int>;
  CHECK(decoded(GL_COMPRESSED_RGB_S3TC_DXT1_EXT, {kRedToBlack}, GL_RED, 4) == Values{255, 0, 170, 85});
  CHECK(decoded(GL_COMPRESSED_RGB_S3TC_DXT1_EXT, {kBlackToRed}, GL_ALPHA, 4) == Values{255, 255, 255, 255});
  CHECK(decoded(GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, {kBlackToRed}, GL_ALPHA, 4) == Values{255, 255, 255, 0});
  CHECK(decoded(GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, {0xf210, kBlackToRed}, GL_RED, 4) ==
        Values{0, 255, 85, 170});
  CHECK(decoded(GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, {0xf210, 0}, GL_ALPHA, 4) == Values{0, 17, 34, 255});
  CHECK(decoded(GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, {kThreeBits | 70, 0}, GL_ALPHA, 8) ==
        Values{70, 0, 60, 50, 40, 30, 20, 10});
  CHECK(decoded(GL_COMPRESSED_RG_RGTC2, {0, kThreeBits | 60 << 8 | 10}, GL_GREEN, 8) ==
        Values{10, 60, 20, 30, 40, 50, 0, 255});
  CHECK(decoded(GL_COMPRESSED_SIGNED_RED_RGTC1, {kThreeBits | 30 << 8 | (256 - 20)}, GL_RED, 8) ==
        Values{256 - 20, 30, 256 - 10, 0, 10, 20, 256 - 127, 127});
}

TEST_CASE("texels that blocks can hold exactly survive being compressed") {
  const TestContext context(DesktopProfile::Core);
  Texels given(size_t{4} * 7);
  for (size_t index = 0; index < given.size(); ++index)
    given[index] = {GLubyte(index % 4 * 85), GLubyte(255 - index % 4 * 85), 0, GLubyte(index % 2 * 255)};
  for (const GLenum format : {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT}) {
    glTexImage2D(GL_TEXTURE_2D, 0, GLint(format), 4, 7, 0, GL_RGBA, GL_UNSIGNED_BYTE, given.data());
    std::array<std::byte, 32> blocks{};
    REQUIRE(levelParameter(GL_TEXTURE_2D, GL_TEXTURE_COMPRESSED_IMAGE_SIZE) == blocks.size());
    glGetCompressedTexImage(GL_TEXTURE_2D, 0, blocks.data());
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 4, 7, 0, blocks.size(), blocks.data());
    CHECK(imageOf<Texels::value_type>(GL_TEXTURE_2D, GL_RGBA, GL_UNSIGNED_BYTE, given.size()) == given);
  }
}

}  // namespace
}  // namespace rastrum::test
