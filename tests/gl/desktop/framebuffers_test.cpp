#include "tests/gl/support/desktop.h"

namespace rastrum::test {
namespace {

constexpr Rgba kOlive{100, 120, 10, 255}, kPlum{140, 20, 160, 255}, kUndrawn{0, 0, 0, 0};

template <class T>
T readOne(GLenum format, GLenum type) {
  T value{};
  glReadPixels(0, 0, 1, 1, format, type, &value);
  return value;
}

void blitColor(GLuint from, GLuint to, std::array<int, 4> source, std::array<int, 4> target) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(source[0], source[1], source[2], source[3], target[0], target[1], target[2], target[3],
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, to);
}

TEST_CASE("desktop OpenGL's draw buffers name attachments in any order, but each once") {
  const TestContext context(DesktopProfile::Core);
  bindNewFramebuffer(GL_RGBA, 1, 1);
  attachRenderbuffer(GL_COLOR_ATTACHMENT3, GL_RGBA16, 1, 1);
  glDrawBuffers(2, std::array<GLenum, 2>{GL_COLOR_ATTACHMENT3, GL_COLOR_ATTACHMENT0}.data());
  glClearBufferfv(GL_COLOR, 0, std::array<float, 4>{1, 0, 1, 0}.data());
  CHECK(readPixel(0, 0) == kUndrawn);
  glReadBuffer(GL_COLOR_ATTACHMENT3);
  CHECK(readPixel(0, 0) == Rgba{255, 0, 255, 0});
  glDrawBuffers(2, std::array<GLenum, 2>{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT0}.data());
  CHECK(glGetError() == GL_INVALID_OPERATION);
  CHECK(getInteger(GL_DRAW_BUFFER) == GL_COLOR_ATTACHMENT3);
}

TEST_CASE("a surface has left buffers, and no right ones") {
  const TestContext context(DesktopProfile::Core);
  glDrawBuffer(GL_BACK_LEFT);
  clearRectangle(0, 0, 1, 1, kOlive);
  glDrawBuffer(GL_NONE);
  clearRectangle(0, 0, 1, 1, kPlum);
  CHECK(readPixel(0, 0) == kOlive);
  glDrawBuffer(GL_BACK_RIGHT);
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE("depth and stencil may be separate images, and are read and copied apart or together") {
  const TestContext context(DesktopProfile::Core);
  bindNewFramebuffer(GL_DEPTH_COMPONENT32, 2, 2, 0, GL_DEPTH_ATTACHMENT);
  attachRenderbuffer(GL_STENCIL_ATTACHMENT, GL_STENCIL_INDEX, 2, 2);
  glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 77);
  CHECK(readOne<float>(GL_DEPTH_COMPONENT, GL_FLOAT) == 1);
  CHECK(readOne<GLuint>(GL_DEPTH_COMPONENT, GL_UNSIGNED_INT) == UINT32_MAX);
  CHECK(readOne<GLushort>(GL_STENCIL_INDEX, GL_UNSIGNED_SHORT) == 77);
  CHECK(readOne<float>(GL_STENCIL_INDEX, GL_FLOAT) == 77);
  CHECK(readOne<GLuint>(GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8) == 0xffffff00 + 77);

  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_STENCIL, 1, 1, 1, 1, 0);
  std::array<GLuint, 2> copied{};
  glGetTexImage(GL_TEXTURE_2D, 0, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, copied.data());
  CHECK(copied == std::array<GLuint, 2>{0x3f800000, 77});
}

TEST_CASE("a clear reaches every layer of attachments that differ in how many they have") {
  const TestContext context(DesktopProfile::Core);
  bindNewFramebuffer();
  for (const int index : {0, 1}) {
    const GLuint texture = bindNewTexture(GL_TEXTURE_1D_ARRAY);
    glTexStorage2D(GL_TEXTURE_1D_ARRAY, 1, GL_R32F, 1, 1 + 2 * index);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + index, texture, 0);
  }
  glDrawBuffer(GL_COLOR_ATTACHMENT1);
  glClearColor(7, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  std::array<float, 3> layers{};
  glGetTexImage(GL_TEXTURE_1D_ARRAY, 0, GL_RED, GL_FLOAT, layers.data());
  CHECK(layers == std::array<float, 3>{7, 7, 7});
}

TEST_CASE("floats are read unclamped until glClampColor says otherwise") {
  const TestContext context(DesktopProfile::Core);
  bindNewFramebuffer(GL_RGB32F, 1, 1);
  glClearBufferfv(GL_COLOR, 0, std::array<float, 4>{3, 0, 0, 0}.data());
  CHECK(readOne<float>(GL_RED, GL_FLOAT) == 3);
  glClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
  CHECK(readOne<float>(GL_RED, GL_FLOAT) == 1);
}

TEST_CASE("desktop OpenGL blits into samples, between them, and out of them to another place and format") {
  const TestContext context(DesktopProfile::Core);
  const GLuint first = bindNewFramebuffer(GL_RGBA8, 2, 2, 4), second = bindNewFramebuffer(GL_RGB8, 2, 2, 4),
               last = bindNewFramebuffer(GL_RGBA16F, 4, 2), plain = bindNewFramebuffer(GL_RGBA8, 2, 2);
  clearRectangle(0, 0, 2, 2, kPlum);
  clearRectangle(0, 0, 1, 1, {kOlive[0], kOlive[1], kOlive[2], 0});
  blitColor(plain, first, {0, 0, 2, 2}, {0, 0, 2, 2});
  blitColor(first, second, {0, 0, 2, 2}, {2, 0, 0, 2});
  blitColor(second, last, {0, 0, 2, 2}, {2, 2, 4, 0});
  CHECK(readPixels(4, 2) == std::vector{kUndrawn, kUndrawn, kPlum, kPlum, kUndrawn, kUndrawn, kPlum, kOlive});
  blitColor(second, last, {0, 0, 2, 2}, {0, 0, 4, 2});
  CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE("desktop OpenGL blits within one image") {
  const TestContext context(DesktopProfile::Core);
  const GLuint framebuffer = bindNewFramebuffer(GL_RGBA8, 1, 3);
  clearRectangle(0, 0, 1, 1, kOlive);
  clearRectangle(0, 1, 1, 1, kPlum);
  blitColor(framebuffer, framebuffer, {0, 0, 1, 2}, {0, 1, 1, 3});
  CHECK(readPixels(1, 3) == std::vector{kOlive, kOlive, kPlum});
}

TEST_CASE("a blit decodes sRGB only under GL_FRAMEBUFFER_SRGB, stretched or not") {
  const TestContext context(DesktopProfile::Core);
  const GLuint linear = bindNewFramebuffer(GL_RGBA8, 2, 2),
               encoded = bindNewFramebuffer(GL_SRGB8_ALPHA8, 1, 1);
  clearRectangle(0, 0, 1, 1, {188, 0, 255, 255});
  for (const int side : {1, 2}) {
    blitColor(encoded, linear, {0, 0, 1, 1}, {0, 0, side, side});
    CHECK(readPixel(0, 0) == Rgba{188, 0, 255, 255});
    glEnable(GL_FRAMEBUFFER_SRGB);
    blitColor(encoded, linear, {0, 0, 1, 1}, {0, 0, side, side});
    glDisable(GL_FRAMEBUFFER_SRGB);
    CHECK(readPixel(0, 0) == Rgba{128, 0, 255, 255});
  }
}

}  // namespace
}  // namespace rastrum::test
