#include <sys/wait.h>
#include <unistd.h>
#include <xcb/xcb.h>

#include <csignal>
#include <cstdlib>
#include <string>

#include "tests/gl/support/test_context.h"

namespace rastrum::test {
namespace {

// An X server of its own, with one window.
struct Desktop {
  explicit Desktop(const char* extensionSwitch) {
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    const std::string told = std::to_string(ends[1]);
    server = fork();
    if (server == 0) {
      execlp("Xvfb", "Xvfb", "-displayfd", told.c_str(), "-screen", "0", "400x300x24", "-extension", "GLX",
             extensionSwitch, "MIT-SHM", nullptr);
      _exit(1);
    }
    close(ends[1]);
    std::string name = ":";
    for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) name += digit;
    close(ends[0]);
    REQUIRE_MESSAGE(name != ":", "Xvfb did not start");

    xcb = xcb_connect(name.c_str(), nullptr);
    window = xcb_generate_id(xcb);
    xcb_create_window(xcb, 0, window, xcb_setup_roots_iterator(xcb_get_setup(xcb)).data->root, 0, 0, 50, 40,
                      0, 0, 0, 0, nullptr);
    xcb_map_window(xcb, window);
  }
  Desktop(const Desktop&) = delete;
  ~Desktop() {
    xcb_disconnect(xcb);
    kill(server, SIGTERM);
    waitpid(server, nullptr, 0);
  }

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

  pid_t server;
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
