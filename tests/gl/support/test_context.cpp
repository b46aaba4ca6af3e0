#include "tests/gl/support/test_context.h"

#include <cstdlib>
#include <string>

namespace rastrum::test {
namespace {

void attachShader(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  GLint isCompiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &isCompiled);
  char log[1024] = "";
  glGetShaderInfoLog(shader, sizeof log, nullptr, log);
  REQUIRE_MESSAGE(isCompiled, std::string(log));
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

// libglvnd reads this at the first call of EGL.
[[maybe_unused]] const int kDriverIsChosen = setenv("__EGL_VENDOR_LIBRARY_FILENAMES", RASTRUM_EGL_VENDOR, 1);

}  // namespace

EGLDisplay testDisplay() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  REQUIRE(eglInitialize(display, nullptr, nullptr));
  return display;
}

EGLConfig testConfig(int samples) {
  const EGLint wanted[] = {EGL_SURFACE_TYPE,
                           EGL_PBUFFER_BIT,
                           EGL_RENDERABLE_TYPE,
                           EGL_OPENGL_ES3_BIT,
                           EGL_ALPHA_SIZE,
                           8,
                           EGL_DEPTH_SIZE,
                           24,
                           EGL_STENCIL_SIZE,
                           8,
                           EGL_SAMPLES,
                           samples,
                           EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  REQUIRE(eglChooseConfig(testDisplay(), wanted, &config, 1, &count));
  REQUIRE(count == 1);
  return config;
}

TestContext::TestContext(int width, int height, int samples, const TestContext* sharing)
    : display(testDisplay()) {
  const EGLint size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  surface = eglCreatePbufferSurface(display, testConfig(samples), size);
  context = eglCreateContext(display, testConfig(samples), sharing ? sharing->context : nullptr, version);
  makeCurrent();
}

TestContext::TestContext(DesktopProfile profile) : display(testDisplay()) {
  const EGLint size[] = {EGL_WIDTH, 16, EGL_HEIGHT, 16, EGL_NONE};
  const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  surface = eglCreatePbufferSurface(display, testConfig(), size);
  eglBindAPI(EGL_OPENGL_API);
  context =
      eglCreateContext(display, testConfig(), nullptr, profile == DesktopProfile::Core ? core : nullptr);
  eglBindAPI(EGL_OPENGL_ES_API);
  REQUIRE(context != nullptr);
  makeCurrent();
}

TestContext::~TestContext() {
  if (eglGetCurrentContext() == context) {
    CHECK(glGetError() == GL_NO_ERROR);
    eglMakeCurrent(display, nullptr, nullptr, nullptr);
  }
  eglDestroyContext(display, context);
  eglDestroySurface(display, surface);
}

void TestContext::makeCurrent() const { REQUIRE(eglMakeCurrent(display, surface, surface, context)); }

GLuint makeProgram(const char* vertexSource, const char* fragmentSource) {
  const GLuint program = glCreateProgram();
  attachShader(program, GL_VERTEX_SHADER, vertexSource);
  attachShader(program, GL_FRAGMENT_SHADER, fragmentSource);
  return program;
}

GLuint useProgram(const char* vertexSource, const char* fragmentSource) {
  const GLuint program = makeProgram(vertexSource, fragmentSource);
  glBindAttribLocation(program, 0, "position");
  glLinkProgram(program);
  GLint isLinked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
  char log[1024] = "";
  glGetProgramInfoLog(program, sizeof log, nullptr, log);
  REQUIRE_MESSAGE(isLinked, std::string(log));
  glUseProgram(program);
  return program;
}

void drawFullViewport() {
  static constexpr float kCorners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, kCorners);
  glEnableVertexAttribArray(0);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

Rgba readPixel(int x, int y) {
  GLubyte bytes[4] = {};
  glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
  return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

std::vector<Rgba> readPixels(int width, int height) {
  std::vector<std::array<GLubyte, 4>> bytes(size_t(width) * height);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
  std::vector<Rgba> pixels;
  pixels.reserve(bytes.size());
  for (const auto& [red, green, blue, alpha] : bytes) pixels.push_back({red, green, blue, alpha});
  return pixels;
}

GLint getInteger(GLenum name) {
  GLint values[4] = {};
  glGetIntegerv(name, values);
  return values[0];
}

}  // namespace rastrum::test

doctest::String doctest::StringMaker<rastrum::test::Rgba>::convert(const rastrum::test::Rgba& color) {
  String text;
  for (const int channel : color) text += (text.size() == 0 ? String("(") : String(", ")) + toString(channel);
  return text + ")";
}
