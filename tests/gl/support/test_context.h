// An OpenGL ES context on the driver of this build, made through libglvnd as any program makes one.
#pragma once

#include <EGL/egl.h>
#include <GLES3/gl3.h>
// The extensions need the core's types.
#include <EGL/eglext.h>
#include <GLES2/gl2ext.h>
#include <doctest/doctest.h>

#include <array>
#include <cstdint>
#include <vector>

namespace rastrum::test {

using Rgba = std::array<int, 4>;

// The surfaceless platform's display, initialized.
EGLDisplay testDisplay();

// RGBA8 with 24 bits of depth and 8 of stencil.
EGLConfig testConfig(int samples = 0);

enum class DesktopProfile : uint8_t { Core, Compatibility };

// Current, with a pbuffer, for as long as it lasts. The test fails if it leaves a GL error unread.
struct TestContext {
  explicit TestContext(int width = 16, int height = 16, int samples = 0,
                       const TestContext* sharing = nullptr);
  // Of desktop OpenGL 3.3, and 16x16.
  explicit TestContext(DesktopProfile profile);
  TestContext(const TestContext&) = delete;
  ~TestContext();

  void makeCurrent() const;

  EGLDisplay display;
  EGLSurface surface;
  EGLContext context;
};

// The entry point of an extension: RASTRUM_FIND(PFNGLMAPBUFFEROESPROC, glMapBufferOES) declares it.
#define RASTRUM_FIND(Type, name) const auto name = reinterpret_cast<Type>(eglGetProcAddress(#name))

// With both shaders compiled and attached, but not linked.
GLuint makeProgram(const char* vertexSource, const char* fragmentSource);

// Linked and in use. An attribute named `position` has location 0.
GLuint useProgram(const char* vertexSource, const char* fragmentSource);

// Covers the viewport, by feeding the corners (-1, -1) to (1, 1) to location 0 from the program's own memory.
void drawFullViewport();

// From the read framebuffer, as bytes. Rows run upward.
Rgba readPixel(int x, int y);
std::vector<Rgba> readPixels(int width, int height);

GLint getInteger(GLenum name);

}  // namespace rastrum::test

template <>
struct doctest::StringMaker<rastrum::test::Rgba> {
  static String convert(const rastrum::test::Rgba& color);
};
