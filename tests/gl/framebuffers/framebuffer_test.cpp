// Framebuffer objects: completeness, the choice of buffers, and reading pixels back.
#include <climits>

#include "tests/gl/support/test_images.h"

namespace rastrum::test {

TEST_CASE("a framebuffer's status follows its attachments, and an incomplete one is not drawn into") {
  const TestContext context;
  const auto status = [] { return glCheckFramebufferStatus(GL_FRAMEBUFFER); };
  bindNewFramebuffer();
  CHECK(status() == GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
  const GLuint texture = bindNewTexture();
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  CHECK(status() == GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_ALPHA, 4, 4, 0, GL_ALPHA, GL_UNSIGNED_BYTE, nullptr);
  CHECK(status() == GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
  glClear(GL_COLOR_BUFFER_BIT);
  CHECK(glGetError() == GL_INVALID_FRAMEBUFFER_OPERATION);
  giveLevel(0, 4, 4, patternedTexels(16));
  CHECK(status() == GL_FRAMEBUFFER_COMPLETE);
  attachRenderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16, 4, 4, 2);
  CHECK(status() == GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE);
  glDeleteTextures(1, &texture);
  CHECK(status() == GL_FRAMEBUFFER_COMPLETE);
  CHECK(getInteger(GL_SAMPLES) == 4);
  CHECK(getInteger(GL_DEPTH_BITS) == 16);
}

TEST_CASE("only the draw buffers are written, and only as far as the smallest attachment reaches") {
  const TestContext context;
  bindNewFramebuffer(GL_RGBA8, 2, 2);
  attachRenderbuffer(GL_COLOR_ATTACHMENT1, GL_RG8, 4, 4);
  const GLenum second[] = {GL_NONE, GL_COLOR_ATTACHMENT1};
  glDrawBuffers(2, second);
  glDrawBuffers(1, &second[1]);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  clearRectangle(0, 0, 4, 4, {1, 2, 3, 4});
  CHECK(readPixel(1, 1) == Rgba{0, 0, 0, 0});
  glReadBuffer(GL_COLOR_ATTACHMENT1);
  CHECK(readPixel(1, 1) == Rgba{1, 2, 0, 255});
  CHECK(readPixel(2, 1) == Rgba{0, 0, 0, 255});
}

TEST_CASE("one layer of a 3D texture is drawn into, and the others keep their texels") {
  const TestContext context;
  const GLuint texture = bindNewTexture(GL_TEXTURE_3D);
  const Texels texels = patternedTexels(3);
  glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA, 1, 1, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  bindNewFramebuffer();
  const auto attach = [&](int layer) {
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, layer);
  };
  attach(1);
  clearRectangle(0, 0, 1, 1, {1, 2, 3, 4});
  for (int layer = 0; layer < 3; ++layer) {
    attach(layer);
    CHECK(readPixel(0, 0) == (layer == 1 ? Rgba{1, 2, 3, 4} : colorOf(texels[layer])));
  }
  attach(3);
  CHECK(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
}

TEST_CASE("floats and halves are blended without clamping") {
  const TestContext context;
  useExpression("1.5, -2, 100, 0.25");
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  for (const GLenum format : {GL_RGBA16F, GL_RGBA32F}) {
    bindNewFramebuffer(format, 1, 1);
    drawFullViewport();
    drawFullViewport();
    std::array<float, 4> found{};
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, found.data());
    CHECK(found == std::array<float, 4>{3, -4, 200, 0.5F});
  }
}

TEST_CASE("a read writes only the pixels that the framebuffer has, where the pack state puts them") {
  const TestContext context(2, 2);
  clearRectangle(0, 0, 2, 2, {1, 2, 3, 4});
  Texels found = plainTexels(20, {9, 9, 9, 9}), expected = found;
  glPixelStorei(GL_PACK_ROW_LENGTH, 5);
  glPixelStorei(GL_PACK_SKIP_ROWS, 1);
  glPixelStorei(GL_PACK_SKIP_PIXELS, 1);
  glReadPixels(-1, 1, 4, 3, GL_BGRA_EXT, GL_UNSIGNED_BYTE, found.data());
  glReadPixels(INT_MAX, INT_MIN, 4, 3, GL_RGBA, GL_UNSIGNED_BYTE, found.data());
  expected[7] = expected[8] = {3, 2, 1, 4};
  CHECK(found == expected);
}

TEST_CASE("integers are read as integers, into a buffer that has room for them") {
  const TestContext context;
  bindNewFramebuffer(GL_RG16I, 1, 1);
  const GLint value[] = {-300, 7, 8, 9};
  glClearBufferiv(GL_COLOR, 0, value);
  readPixel(0, 0);
  CHECK(glGetError() == GL_INVALID_OPERATION);
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
  glBufferData(GL_PIXEL_PACK_BUFFER, 20, nullptr, GL_STREAM_READ);
  glReadPixels(0, 0, 1, 1, GL_RGBA_INTEGER, GL_INT, reinterpret_cast<void*>(8));
  CHECK(glGetError() == GL_INVALID_OPERATION);
  glReadPixels(0, 0, 1, 1, GL_RGBA_INTEGER, GL_INT, reinterpret_cast<void*>(4));
  const auto* const words =
      static_cast<GLint*>(glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, 20, GL_MAP_READ_BIT));
  CHECK(std::vector(words, words + 5) == std::vector{0, -300, 7, 0, 1});
}

TEST_CASE("invalidating part of an image, or another attachment, keeps the rest") {
  const TestContext context;
  bindNewFramebuffer(GL_RGBA8, 4, 4);
  attachRenderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 4, 4);
  clearRectangle(0, 0, 4, 4, {1, 2, 3, 4});
  const GLenum color = GL_COLOR_ATTACHMENT0, depthStencil = GL_DEPTH_STENCIL_ATTACHMENT;
  glInvalidateSubFramebuffer(GL_FRAMEBUFFER, 1, &color, 1, 0, 100, 100);
  glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, &depthStencil);
  CHECK(readPixel(0, 3) == Rgba{1, 2, 3, 4});
}

}  // namespace rastrum::test
