#include <xcb/xcb.h>

#include <cstdlib>

#include "tests/gl/support/test_context.h"
#include "tests/gl/support/x_server.h"

namespace rastrum::test {
namespace {

// An X server of its own, with one window.
struct Desktop {
  explicit Desktop(const char* extensionSwitch) : server("-extension", extensionSwitch) {
    xcb = xcb_connect(server.name.c_str(), nullptr);
    window = xcb_generate_id(xcb);
    xcb_create_window(xcb, 0, window, xcb_setup_roots_iterator(xcb_get_setup(xcb)).data->root, 0, 0, 50, 40,
                      0, 0, 0, 0, nullptr);
    xcb_map_window(xcb, window);
  }
  Desktop(const Desktop&) = delete;
  ~Desktop() { xcb_disconnect(xcb); }

  // From the top left.
  Rgba shownAt(int x, int y) const {
    auto* const reply = xcb_get_image_reply(
        xcb, xcb_get_image(xcb, XCB_IMAGE_FORMAT_Z_PIXMAP, window, int16_t(x), int16_t(y), 1, 1, ~0U),
        nullptr);
    const uint8_t* const bytes = xcb_get_image_data(reply);
    const Rgba color{bytes[2], bytes[1], bytes[0], 255};
    std::free(reply);
    return color;
  }

  XServer server;
  xcb_connection_t* xcb;
  xcb_window_t window;
};

// Red, with the bottom ten rows blue.
void drawFlag() {
  glClearColor(1, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, 1000, 10);
  glClearColor(0, 0, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace

TEST_CASE("a window shows the picture upright, and its first frame after a resize has the new size") {
  constexpr Rgba kRed{255, 0, 0, 255}, kBlue{0, 0, 255, 255};
  for (const auto& [sharedMemory, samples] : {std::pair{"+extension", 0}, {"-extension", 4}}) {
    Desktop desktop(sharedMemory);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_XCB_EXT, desktop.xcb, nullptr);
    REQUIRE(eglInitialize(display, nullptr, nullptr));
    const EGLint wanted[] = {EGL_DEPTH_SIZE, 1, EGL_SAMPLES, samples, EGL_NONE},
                 version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    eglChooseConfig(display, wanted, &config, 1, &count);
    EGLSurface surface = eglCreatePlatformWindowSurface(display, config, &desktop.window, nullptr);
    REQUIRE(eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, nullptr, version)));

    drawFlag();
    CHECK(eglSwapBuffers(display, surface));
    CHECK(desktop.shownAt(49, 29) == kRed);
    CHECK(desktop.shownAt(49, 30) == kBlue);

    const uint32_t size[] = {333, 290};
    xcb_configure_window(desktop.xcb, desktop.window, XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT,
                         size);
    drawFlag();
    glFlush();
    CHECK(eglSwapBuffers(display, surface));
    CHECK(desktop.shownAt(332, 279) == kRed);
    CHECK(desktop.shownAt(332, 280) == kBlue);

    xcb_destroy_window(desktop.xcb, desktop.window);
    CHECK(!eglSwapBuffers(display, surface));
    CHECK(eglGetError() == EGL_BAD_NATIVE_WINDOW);
    eglReleaseThread();
    eglTerminate(display);
  }
}

}  // namespace rastrum::test
