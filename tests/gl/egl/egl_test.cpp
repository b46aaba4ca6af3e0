#include <string>
#include <thread>

#include "tests/gl/support/test_context.h"

namespace rastrum::test {
namespace {

// One attribute of each config that is chosen, in order.
std::vector<EGLint> ofChosenConfigs(std::vector<EGLint> wanted, EGLint attribute) {
  wanted.insert(wanted.end(), {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE});
  EGLConfig configs[64];
  EGLint count = 0;
  REQUIRE(eglChooseConfig(testDisplay(), wanted.data(), configs, 64, &count));
  std::vector<EGLint> values(count);
  for (EGLint i = 0; i < count; ++i) eglGetConfigAttrib(testDisplay(), configs[i], attribute, &values[i]);
  return values;
}

void clearTo(float red, float green, float blue) {
  glClearColor(red, green, blue, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace

TEST_CASE("configs are sorted by the colour bits that were asked for, and then from the smallest") {
  CHECK(ofChosenConfigs({EGL_RED_SIZE, 1, EGL_DEPTH_SIZE, 1, EGL_SAMPLES, 2, EGL_STENCIL_SIZE, 1},
                        EGL_BUFFER_SIZE) == std::vector{24, 32, 16});
  CHECK(ofChosenConfigs({EGL_ALPHA_SIZE, 1}, EGL_SAMPLES) == std::vector{0, 0, 0, 4, 4, 4});
  CHECK(ofChosenConfigs({EGL_ALPHA_SIZE, 1, EGL_SAMPLES, 4}, EGL_DEPTH_SIZE) == std::vector{0, 24, 24});
  CHECK(ofChosenConfigs({EGL_CONFIG_ID, 2, EGL_RED_SIZE, 99}, EGL_CONFIG_ID) == std::vector{2});
  CHECK(ofChosenConfigs({EGL_RENDERABLE_TYPE, EGL_OPENVG_BIT}, EGL_CONFIG_ID).empty());
}

TEST_CASE("each config's pbuffer has the bits that it says, and starts as zero") {
  EGLDisplay display = testDisplay();
  const TestContext context;
  EGLConfig configs[64];
  EGLint count = 0;
  eglGetConfigs(display, configs, 64, &count);
  for (EGLint i = 0; i < count; ++i) {
    const EGLint size[] = {EGL_WIDTH, 3, EGL_HEIGHT, 2, EGL_NONE};
    EGLSurface surface = eglCreatePbufferSurface(display, configs[i], size);
    REQUIRE(eglMakeCurrent(display, surface, surface, context.context));
    for (const auto& [inEgl, inGl] : {std::pair{EGL_GREEN_SIZE, GL_GREEN_BITS},
                                      {EGL_ALPHA_SIZE, GL_ALPHA_BITS},
                                      {EGL_DEPTH_SIZE, GL_DEPTH_BITS},
                                      {EGL_STENCIL_SIZE, GL_STENCIL_BITS},
                                      {EGL_SAMPLES, GL_SAMPLES}}) {
      EGLint value = -1;
      eglGetConfigAttrib(display, configs[i], inEgl, &value);
      CHECK(getInteger(inGl) == value);
    }
    CHECK(readPixel(2, 1)[0] == 0);
    clearTo(1, 0, 1);
    CHECK(readPixel(2, 1) == Rgba{255, 0, 255, 255});
    eglDestroySurface(display, surface);
  }
}

TEST_CASE("an sRGB surface encodes what is drawn into it") {
  const TestContext context;
  const EGLint attributes[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_SRGB,
                               EGL_NONE};
  EGLSurface surface = eglCreatePbufferSurface(context.display, testConfig(), attributes);
  REQUIRE(eglMakeCurrent(context.display, surface, surface, context.context));
  clearTo(0.25F, 0, 1);
  CHECK(readPixel(0, 0) == Rgba{137, 0, 255, 255});
  eglDestroySurface(context.display, surface);
}

TEST_CASE("wrong EGL calls give the specification's errors") {
  const TestContext context;
  EGLDisplay display = context.display;
  const auto errorOf = [](auto result) { return result ? EGL_SUCCESS : eglGetError(); };
  const EGLint unknown[] = {0x1234, 0, EGL_NONE}, negative[] = {EGL_WIDTH, -1, EGL_NONE},
               huge[] = {EGL_WIDTH, 1 << 20, EGL_NONE};
  const EGLint later[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
  EGLint value = 0;
  CHECK(errorOf(eglChooseConfig(display, unknown, nullptr, 0, &value)) == EGL_BAD_ATTRIBUTE);
  CHECK(errorOf(eglGetConfigs(display, nullptr, 0, nullptr)) == EGL_BAD_PARAMETER);
  CHECK(errorOf(eglCreatePbufferSurface(display, &value, nullptr)) == EGL_BAD_CONFIG);
  CHECK(errorOf(eglCreatePbufferSurface(display, testConfig(), negative)) == EGL_BAD_PARAMETER);
  CHECK(errorOf(eglCreatePbufferSurface(display, testConfig(), huge)) == EGL_BAD_ALLOC);
  CHECK(errorOf(eglCreateWindowSurface(display, testConfig(), &value, nullptr)) == EGL_BAD_NATIVE_WINDOW);
  CHECK(errorOf(eglCreateContext(display, testConfig(), nullptr, later)) == EGL_BAD_MATCH);
  CHECK(errorOf(eglDestroyContext(display, context.surface)) == EGL_BAD_CONTEXT);
  CHECK(errorOf(eglSwapBuffers(display, context.context)) == EGL_BAD_SURFACE);
  CHECK(errorOf(eglMakeCurrent(display, context.surface, nullptr, context.context)) == EGL_BAD_MATCH);
  CHECK(errorOf(eglCreateImage(display, context.context, EGL_GL_TEXTURE_2D, &value, nullptr)) ==
        EGL_BAD_PARAMETER);
  std::thread([&] {
    CHECK(errorOf(eglMakeCurrent(display, nullptr, nullptr, context.context)) == EGL_BAD_ACCESS);
  }).join();
  CHECK(eglGetCurrentContext() == context.context);
}

TEST_CASE("what is current outlives its handles, even past eglTerminate") {
  const TestContext context;
  CHECK(eglTerminate(context.display));
  CHECK(!eglDestroyContext(context.display, context.context));
  CHECK(eglGetError() == EGL_NOT_INITIALIZED);
  clearTo(0, 1, 0);
  CHECK(readPixel(0, 0) == Rgba{0, 255, 0, 255});
}

TEST_CASE("the device's display gives a context with no config and no surface") {
  RASTRUM_FIND(PFNEGLQUERYDEVICESEXTPROC, eglQueryDevicesEXT);
  RASTRUM_FIND(PFNEGLQUERYDEVICESTRINGEXTPROC, eglQueryDeviceStringEXT);
  EGLDeviceEXT device = nullptr;
  EGLint count = 0;
  REQUIRE(eglQueryDevicesEXT(1, &device, &count));
  CHECK(std::string(eglQueryDeviceStringEXT(device, EGL_EXTENSIONS)) == "EGL_MESA_device_software");
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  REQUIRE(eglInitialize(display, nullptr, nullptr));
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
  REQUIRE(eglMakeCurrent(display, nullptr, nullptr,
                         eglCreateContext(display, EGL_NO_CONFIG_KHR, nullptr, version)));
  CHECK(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_UNDEFINED);
  eglReleaseThread();
  eglTerminate(display);
}

TEST_CASE("after a fence, another thread's context sees what was drawn into a shared texture") {
  RASTRUM_FIND(PFNEGLCREATESYNCKHRPROC, eglCreateSyncKHR);
  const auto attachTexture = [] {
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 1, 0);
  };
  const TestContext first;
  glBindTexture(GL_TEXTURE_2D, 1);
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 4, 4);
  attachTexture();
  clearTo(1, 1, 0);
  EGLSync fence = eglCreateSyncKHR(first.display, EGL_SYNC_FENCE, nullptr);
  std::thread([&] {
    const TestContext second(1, 1, 0, &first);
    CHECK(eglClientWaitSync(first.display, fence, 0, EGL_FOREVER) == EGL_CONDITION_SATISFIED);
    attachTexture();
    CHECK(readPixel(3, 3) == Rgba{255, 255, 0, 255});
  }).join();
  CHECK(eglDestroySync(first.display, fence));
}

TEST_CASE("contexts on several threads draw at once with one program") {
  const TestContext first;
  const GLuint program = useProgram(
      "attribute vec4 position, color; varying vec4 tint; void main() { gl_Position = position; tint = "
      "color; }",
      "varying lowp vec4 tint; void main() { gl_FragColor = tint; }");
  std::vector<std::jthread> threads;
  for (const int shade : {50, 100, 150})
    threads.emplace_back([&, shade] {
      const TestContext context(80, 80, 0, &first);
      glUseProgram(program);
      for (int frame = 0; frame < 10; ++frame) {
        glVertexAttrib4f(glGetAttribLocation(program, "color"), float(shade) / 255, float(frame) / 255, 0, 1);
        drawFullViewport();
        CHECK(readPixel(79, 79) == Rgba{shade, frame, 0, 255});
      }
    });
}

}  // namespace rastrum::test
