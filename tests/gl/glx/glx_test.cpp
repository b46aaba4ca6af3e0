#include <cstdlib>
#include <string_view>
#include <utility>

#include "tests/gl/support/desktop.h"
#include "tests/gl/support/x_server.h"
// Xlib's macros must come after all else.
#include <GL/glx.h>

namespace rastrum::test {
namespace {

[[maybe_unused]] const int kVendorIsChosen = setenv("__GLX_VENDOR_LIBRARY_NAME", "rastrum", 1);

constexpr Rgba kRed{255, 0, 0, 255}, kBlue{0, 0, 255, 255};

int lastError = 0;

struct Client {
  explicit Client(const char* glxSwitch = "-extension") : server(glxSwitch, "+extension") {
    XSetErrorHandler([](Display*, XErrorEvent* error) { return lastError = error->error_code; });
  }
  Client(const Client&) = delete;
  ~Client() {
    XCloseDisplay(display);
    CHECK(std::exchange(lastError, 0) == 0);
  }

  // Of 50x40 pixels. It frees the visual.
  Window openWindow(XVisualInfo* visual) const {
    const Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes{};
    attributes.colormap = XCreateColormap(display, root, visual->visual, AllocNone);
    const Window window = XCreateWindow(display, root, 0, 0, 50, 40, 0, visual->depth, InputOutput,
                                        visual->visual, CWColormap, &attributes);
    XMapWindow(display, window);
    XFree(visual);
    return window;
  }

  GLXFBConfig chooseConfig(std::vector<int> wanted) const {
    wanted.push_back(None);
    int count = 0;
    GLXFBConfig* const configs = glXChooseFBConfig(display, 0, wanted.data(), &count);
    GLXFBConfig best = count > 0 ? configs[0] : nullptr;
    XFree(static_cast<void*>(configs));
    return best;
  }

  GLXContext createContext(GLXFBConfig config, int major, int minor, int profile) const {
    const int wanted[] = {GLX_CONTEXT_MAJOR_VERSION_ARB,
                          major,
                          GLX_CONTEXT_MINOR_VERSION_ARB,
                          minor,
                          GLX_CONTEXT_PROFILE_MASK_ARB,
                          profile,
                          None};
    return find<PFNGLXCREATECONTEXTATTRIBSARBPROC>("glXCreateContextAttribsARB")(display, config, nullptr,
                                                                                 True, wanted);
  }

  template <class Function>
  static Function find(const char* name) {
    return reinterpret_cast<Function>(glXGetProcAddress(reinterpret_cast<const GLubyte*>(name)));
  }

  // From the top left.
  Rgba shownAt(Window window, int x, int y) const {
    XImage* const image = XGetImage(display, window, x, y, 1, 1, AllPlanes, ZPixmap);
    const auto pixel = int(XGetPixel(image, 0, 0));
    XDestroyImage(image);
    return {pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255, 255};
  }

  XServer server;
  Display* display = XOpenDisplay(server.name.c_str());
};

std::string_view stringNamed(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

}  // namespace

TEST_CASE("a visual and a plain window need no GLX in the server") {
  const Client client;
  for (const int lastWanted : {GLX_DOUBLEBUFFER, 0}) {
    int wanted[] = {GLX_RGBA, GLX_DEPTH_SIZE, 16, lastWanted, None};
    XVisualInfo* const visual = glXChooseVisual(client.display, 0, wanted);
    REQUIRE(visual != nullptr);
    GLXContext context = glXCreateContext(client.display, visual, nullptr, True);
    const Window window = client.openWindow(visual);
    REQUIRE(glXMakeCurrent(client.display, window, context));
    CHECK(stringNamed(GL_RENDERER) == "rastrum");
    CHECK(getInteger(GL_DEPTH_BITS) == 24);
    CHECK(reinterpret_cast<Display* (*)()>(eglGetProcAddress("glXGetCurrentDisplay"))() == client.display);

    useFlatColor();
    fillViewport(kRed);
    clearRectangle(0, 0, 50, 10, kBlue);
    eglReleaseThread();  // The context is not EGL's to release.
    glFinish();
    CHECK((client.shownAt(window, 0, 0) == kRed) == (lastWanted != GLX_DOUBLEBUFFER));
    glXSwapBuffers(client.display, window);
    CHECK(client.shownAt(window, 49, 29) == kRed);
    CHECK(client.shownAt(window, 49, 30) == kBlue);

    // No call between these two draws tells that the second has new images to go to.
    fillViewport(kRed);
    XResizeWindow(client.display, window, 60, 40);
    glXWaitX();
    fillViewport(kBlue);
    glXSwapBuffers(client.display, window);
    CHECK(client.shownAt(window, 0, 0) == kBlue);
    glXDestroyContext(client.display, context);  // The last is still current when the display closes.
    XDestroyWindow(client.display, window);
  }
}

TEST_CASE("a GLXWindow resolves its samples, encodes sRGB on request, and follows a resize") {
  const Client client;
  GLXFBConfig config =
      client.chooseConfig({GLX_DOUBLEBUFFER, True, GLX_SAMPLES, 2, GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, True});
  const Window window = client.openWindow(glXGetVisualFromFBConfig(client.display, config));
  const GLXWindow drawable = glXCreateWindow(client.display, config, window, nullptr);
  REQUIRE(glXMakeContextCurrent(client.display, drawable, drawable,
                                client.createContext(config, 3, 3, GLX_CONTEXT_CORE_PROFILE_BIT_ARB)));
  CHECK(stringNamed(GL_VERSION).starts_with("3.3 (Core Profile)"));
  CHECK(getInteger(GL_SAMPLES) == 4);

  glClearColor(0.8F, 0, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glXSwapBuffers(client.display, drawable);
  CHECK(client.shownAt(window, 49, 39) == Rgba{204, 0, 255, 255});

  glClear(GL_COLOR_BUFFER_BIT);
  XResizeWindow(client.display, window, 200, 100);
  glViewport(0, 0, 200, 100);
  glEnable(GL_FRAMEBUFFER_SRGB);
  glClear(GL_COLOR_BUFFER_BIT);
  glXSwapBuffers(client.display, drawable);
  CHECK(client.shownAt(window, 199, 99) == Rgba{231, 0, 255, 255});

  unsigned width = 0, interval = 1;
  Client::find<PFNGLXSWAPINTERVALEXTPROC>("glXSwapIntervalEXT")(client.display, drawable, 0);
  glXQueryDrawable(client.display, drawable, GLX_SWAP_INTERVAL_EXT, &interval);
  glXQueryDrawable(client.display, drawable, GLX_WIDTH, &width);
  CHECK(interval == 0);
  CHECK(width == 200);
}

TEST_CASE("GLX has pbuffers and OpenGL ES, and raises X errors for what it lacks") {
  const Client client("+extension");
  CHECK(client.chooseConfig({GLX_STEREO, True}) == nullptr);
  GLXFBConfig config = client.chooseConfig({GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_ALPHA_SIZE, 1});
  const int size[] = {GLX_PBUFFER_WIDTH, 7, GLX_PBUFFER_HEIGHT, 5, None};
  const GLXPbuffer pbuffer = glXCreatePbuffer(client.display, config, size);
  REQUIRE(glXMakeCurrent(client.display, pbuffer,
                         client.createContext(config, 2, 0, GLX_CONTEXT_ES2_PROFILE_BIT_EXT)));
  CHECK(stringNamed(GL_VERSION).starts_with("OpenGL ES 3.0"));
  clearRectangle(6, 4, 1, 1, {51, 0, 0, 102});
  CHECK(readPixel(6, 4) == Rgba{51, 0, 0, 102});

  // A server that has no driver of its own has no GLX, whatever it is told.
  constexpr int kBadDrawable = 2, kBadFbConfig = 9;
  int first = 0;
  const bool raisesErrors = glXQueryExtension(client.display, &first, nullptr) == True;
  const auto checkError = [&](int expected) {
    CHECK(std::exchange(lastError, 0) == (raisesErrors ? expected : 0));
  };
  CHECK(client.createContext(config, 4, 5, GLX_CONTEXT_CORE_PROFILE_BIT_ARB) == nullptr);
  checkError(first + kBadFbConfig);
  CHECK(client.createContext(config, 3, 9, GLX_CONTEXT_CORE_PROFILE_BIT_ARB) == nullptr);
  checkError(BadMatch);
  CHECK(!glXMakeCurrent(client.display, 12345, glXGetCurrentContext()));
  checkError(first + kBadDrawable);
  CHECK(readPixel(6, 4) == Rgba{51, 0, 0, 102});
}

}  // namespace rastrum::test
