// Pixels on their way into textures: formats, pixel storage, buffers, and the framebuffer as a source.
#include <climits>

#include "tests/gl/support/test_images.h"

namespace rastrum::test {
namespace {

struct OneTexel {
  GLenum internalFormat, format, type;
  std::array<uint32_t, 4> words;
  std::array<float, 4> value;
};

}  // namespace

TEST_CASE("a texel has the value that its format and type say, and (0, 0, 0, 1) for what they lack") {
  constexpr uint32_t kTwo = 0x40000000, kMinusHalf = 0xbf000000;
  const TestContext context;
  useExpression("texture(image, vec2(0.5))");
  for (const OneTexel& texel : std::initializer_list<OneTexel>{
           {GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE, {0xcc996633}, {0.2F, 0.4F, 0.6F, 0.8F}},
           {GL_BGRA_EXT, GL_BGRA_EXT, GL_UNSIGNED_BYTE, {0xcc996633}, {0.6F, 0.4F, 0.2F, 0.8F}},
           {GL_RGB, GL_RGB, GL_UNSIGNED_BYTE, {0xcc996633}, {0.2F, 0.4F, 0.6F, 1}},
           {GL_RG_EXT, GL_RG_EXT, GL_UNSIGNED_BYTE, {0xcc996633}, {0.2F, 0.4F, 0, 1}},
           {GL_LUMINANCE, GL_LUMINANCE, GL_UNSIGNED_BYTE, {0x6633}, {0.2F, 0.2F, 0.2F, 1}},
           {GL_ALPHA, GL_ALPHA, GL_UNSIGNED_BYTE, {0x6633}, {0, 0, 0, 0.2F}},
           {GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA, GL_FLOAT, {kTwo, kMinusHalf}, {2, 2, 2, -0.5F}},
           {GL_RGB, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, {31 << 11 | 21 << 5}, {1, 1 / 3.0F, 0, 1}},
           {GL_RGBA, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4, {0x369c}, {0.2F, 0.4F, 0.6F, 0.8F}},
           {GL_RGBA, GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1, {31 << 6}, {0, 1, 0, 0}},
           {GL_RGB10_A2,
            GL_RGBA,
            GL_UNSIGNED_INT_2_10_10_10_REV,
            {1 << 30 | 341 << 10},
            {0, 1 / 3.0F, 0, 1 / 3.0F}},
           {GL_RGB8_SNORM, GL_RGB, GL_BYTE, {0x7f8180}, {-1, -1, 1, 1}},
           {GL_SRGB_ALPHA_EXT, GL_SRGB_ALPHA_EXT, GL_UNSIGNED_BYTE, {0x33ff0080}, {0.21586F, 0, 1, 0.2F}},
           {GL_RGB, GL_RGB, GL_HALF_FLOAT_OES, {0xc0003c00, 0x3800}, {1, -2, 0.5F, 1}},
           {GL_RG16F, GL_RG, GL_FLOAT, {kTwo, kMinusHalf}, {2, -0.5F, 0, 1}},
           {GL_RGB9_E5,
            GL_RGB,
            GL_UNSIGNED_INT_5_9_9_9_REV,
            {23U << 27 | 511 << 9 | 3},
            {1.5F, 255.5F, 0, 1}},
           {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, {0x33333333}, {0.2F, 0.2F, 0.2F, 1}},
           {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, {0x666666ff}, {0.4F, 0, 0, 1}},
           {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, {kTwo}, {1, 0, 0, 1}}}) {
    CAPTURE(texel.internalFormat);
    CAPTURE(texel.type);
    bindNewTexture();
    glTexImage2D(GL_TEXTURE_2D, 0, GLint(texel.internalFormat), 1, 1, 0, texel.format, texel.type,
                 texel.words.data());
    const std::array<float, 4> found = shadeFloats(1, 1)[0];
    for (int channel = 0; channel < 4; ++channel)
      CHECK(found[channel] == doctest::Approx(texel.value[channel]).epsilon(1e-4));
  }
}

TEST_CASE("an upload from a buffer follows the row length, the image height, the alignment and the skips") {
  const TestContext context;
  std::vector<GLubyte> bytes(256);
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = GLubyte(i);
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
  for (const auto& [name, value] : {std::pair{GL_UNPACK_ROW_LENGTH, 7},
                                    {GL_UNPACK_ALIGNMENT, 8},
                                    {GL_UNPACK_IMAGE_HEIGHT, 3},
                                    {GL_UNPACK_SKIP_PIXELS, 2},
                                    {GL_UNPACK_SKIP_ROWS, 1},
                                    {GL_UNPACK_SKIP_IMAGES, 1}})
    glPixelStorei(name, value);
  const auto offsetOf = [](int x, int y, int z) { return 5 + (z + 1) * 3 * 24 + (y + 1) * 24 + (x + 2) * 3; };
  const auto uploadFrom = [&](int size) {
    glBufferData(GL_PIXEL_UNPACK_BUFFER, size, bytes.data(), GL_STREAM_DRAW);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGB8UI, 3, 2, 2, 0, GL_RGB_INTEGER, GL_UNSIGNED_BYTE,
                 reinterpret_cast<void*>(5));
    return glGetError();
  };
  bindNewTexture(GL_TEXTURE_3D);
  CHECK(uploadFrom(offsetOf(3, 1, 1) - 1) == GL_INVALID_OPERATION);
  CHECK(uploadFrom(offsetOf(3, 1, 1)) == GL_NO_ERROR);

  useExpression("texelFetch(image, ivec3(pixel.x, pixel.y % 2, pixel.y / 2), 0)", "usampler3D");
  for (int i = 0; const auto& texel : shadeFloats(3, 4)) {
    const auto red = float(offsetOf(i % 3, i / 3 % 2, i / 6));
    CHECK(texel == std::array<float, 4>{red, red + 1, red + 2, 1});
    ++i;
  }
}

TEST_CASE("sizes and strides past the limits are refused, and leave the texture as it was") {
  const TestContext context;
  bindNewTexture(GL_TEXTURE_2D_ARRAY);
  glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_RGBA32F, 16384, 16384, 2048);
  CHECK(glGetError() == GL_OUT_OF_MEMORY);
  const Texels texels = patternedTexels(1);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 1, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, INT_MAX, 0, 0, INT_MAX, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                  texels.data());
  CHECK(glGetError() == GL_INVALID_VALUE);
  for (const GLenum name : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES})
    glPixelStorei(name, INT_MAX);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 2, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  CHECK(glGetError() == GL_INVALID_OPERATION);
  useExpression("texture(image, vec3(0))", "sampler2DArray");
  CHECK(shadeBytes() == colorOf(texels[0]));
}

TEST_CASE("an image without pixels is zero, even where another has been") {
  const TestContext context;
  useExpression("texelFetch(image, pixel, 0)");
  bindNewTexture();
  giveLevel(0, 4, 4, patternedTexels(16));
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  CHECK(shadeFloats(4, 4) == std::vector<std::array<float, 4>>(16));
}

TEST_CASE("an update at any edge is seen across the opposite one") {
  const TestContext context;
  useExpression("texture(image, vec2(0))");
  bindNewTexture();
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  giveLevel(0, 4, 3, plainTexels(12, {0, 0, 0, 0}));
  Rgba expected{};
  for (int corner = 0; corner < 4; ++corner) {
    Rgba color{};
    color[corner] = 200;
    expected[corner] = 50;
    glTexSubImage2D(GL_TEXTURE_2D, 0, corner % 2 * 3, corner / 2 * 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                    plainTexels(1, color).data());
    CHECK(shadeBytes() == expected);
  }
}

TEST_CASE("a copy takes the channels of its format, and zeros from beyond the framebuffer") {
  const TestContext context(2, 2);
  useExpression("texelFetch(image, pixel, 0)");
  clearRectangle(0, 0, 2, 2, {51, 102, 153, 204});
  clearRectangle(0, 1, 1, 1, {255, 0, 0, 0});
  bindNewTexture();
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE_ALPHA, -1, 1, 3, 1, 0);
  bindNewFramebuffer(GL_RGBA8, 3, 1);
  glViewport(0, 0, 3, 1);
  drawFullViewport();
  CHECK(readPixels(3, 1) == std::vector<Rgba>{{0, 0, 0, 0}, {255, 255, 255, 0}, {51, 51, 51, 204}});

  bindNewFramebuffer(GL_RGB8, 2, 2);
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 1, 1);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

}  // namespace rastrum::test
