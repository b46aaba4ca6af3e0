// Screens, and the strings and numbers that describe the driver (section 3.3.2, and MESA_query_renderer).
#include "gl/glx/screen.h"

#include <unistd.h>

#include "gl/glx/context.h"
#include "gl/glx/drawable.h"

// Of Xlib's inner interface, this is all that is needed here.
extern "C" int (*XESetCloseDisplay(Display*, int, int (*)(Display*, XExtCodes*)))(Display*, XExtCodes*);

namespace rastrum::glx {
namespace {

constexpr const char* kExtensions =
    "GLX_ARB_create_context GLX_ARB_create_context_profile GLX_ARB_framebuffer_sRGB GLX_ARB_get_proc_address "
    "GLX_ARB_multisample GLX_EXT_create_context_es2_profile GLX_EXT_create_context_es_profile "
    "GLX_EXT_framebuffer_sRGB GLX_EXT_swap_control GLX_EXT_visual_info GLX_EXT_visual_rating "
    "GLX_MESA_query_renderer GLX_MESA_swap_control GLX_SGI_swap_control";

auto& allScreens() {
  static auto& screens = *new std::map<Display*, std::map<int, Screen>>;
  return screens;
}

int forgetDisplay(Display* display, XExtCodes*) {
  const std::lock_guard lock(egl::callMutex());
  forgetContexts(display);
  forgetDrawables(display);
  allScreens().erase(display);
  return 0;
}

std::vector<XVisualInfo> visualsOf(Display* display, int screen) {
  XVisualInfo wanted{.screen = screen, .depth = DefaultDepth(display, screen), .c_class = TrueColor};
  int count = 0;
  const std::unique_ptr<XVisualInfo, int (*)(void*)> found(
      XGetVisualInfo(display, VisualScreenMask | VisualDepthMask | VisualClassMask, &wanted, &count), XFree);
  std::vector<XVisualInfo> visuals(found.get(), found.get() + count);
  std::ranges::stable_partition(
      visuals, [&](const XVisualInfo& info) { return info.visual == DefaultVisual(display, screen); });
  return visuals;
}

const char* GetClientString(Display*, int name) {
  switch (name) {
    case GLX_VENDOR: return "rastrum";
    case GLX_VERSION: return "1.4";
    case GLX_EXTENSIONS: return kExtensions;
    default: return nullptr;
  }
}

const char* QueryServerString(Display* display, int /*screen*/, int name) {
  return GetClientString(display, name);
}
const char* QueryExtensionsString(Display*, int /*screen*/) { return kExtensions; }

std::vector<int> driverVersion() {
  std::vector<int> numbers{0};
  for (const char letter : std::string_view(RASTRUM_VERSION))
    letter == '.' ? numbers.push_back(0) : void(numbers.back() = numbers.back() * 10 + letter - '0');
  return numbers;
}

// Empty if there is no such number.
std::vector<int> rendererNumbers(int name) {
  const gl::Version desktop = gl::desktopVersion();
  switch (name) {
    case GLX_RENDERER_VENDOR_ID_MESA:
    case GLX_RENDERER_DEVICE_ID_MESA: return {-1};  // It is on no PCI bus.
    case GLX_RENDERER_UNIFIED_MEMORY_ARCHITECTURE_MESA: return {True};
    case GLX_RENDERER_VERSION_MESA: return driverVersion();
    case GLX_RENDERER_ACCELERATED_MESA: return {False};
    case GLX_RENDERER_VIDEO_MEMORY_MESA: return {int(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >> 20)};
    case GLX_RENDERER_PREFERRED_PROFILE_MESA: return {GLX_CONTEXT_CORE_PROFILE_BIT_ARB};
    case GLX_RENDERER_OPENGL_CORE_PROFILE_VERSION_MESA:
    case GLX_RENDERER_OPENGL_COMPATIBILITY_PROFILE_VERSION_MESA: return {desktop.major, desktop.minor};
    case GLX_RENDERER_OPENGL_ES_PROFILE_VERSION_MESA: return {0, 0};
    case GLX_RENDERER_OPENGL_ES2_PROFILE_VERSION_MESA: return {gl::kEsVersion.major, gl::kEsVersion.minor};
    default: return {};
  }
}

Bool QueryCurrentRendererIntegerMESA(int name, unsigned* out) {
  const std::vector<int> numbers = rendererNumbers(name);
  std::ranges::copy(numbers, out);
  return Bool(!numbers.empty());
}

const char* QueryCurrentRendererStringMESA(int name) {
  return name == GLX_RENDERER_VENDOR_ID_MESA || name == GLX_RENDERER_DEVICE_ID_MESA ? "rastrum" : nullptr;
}

Bool QueryRendererIntegerMESA(Display*, int /*screen*/, int renderer, int name, unsigned* out) {
  return renderer == 0 ? QueryCurrentRendererIntegerMESA(name, out) : False;
}

const char* QueryRendererStringMESA(Display*, int /*screen*/, int renderer, int name) {
  return renderer == 0 ? QueryCurrentRendererStringMESA(name) : nullptr;
}

const gl::EntryPoint kScreenEntries[] = {RASTRUM_GLX_CALL(GetClientString, QueryServerString),
                                         RASTRUM_GLX_CALL(QueryServerString, QueryServerString),
                                         RASTRUM_GLX_CALL(QueryExtensionsString, QueryExtensionsString),
                                         RASTRUM_GLX_CALL(QueryCurrentRendererIntegerMESA, VendorPrivate),
                                         RASTRUM_GLX_CALL(QueryCurrentRendererStringMESA, VendorPrivate),
                                         RASTRUM_GLX_CALL(QueryRendererIntegerMESA, VendorPrivate),
                                         RASTRUM_GLX_CALL(QueryRendererStringMESA, VendorPrivate)};

}  // namespace

Screen& screenOf(Display* display, int number) {
  require(number >= 0 && number < ScreenCount(display), BadValue, "there is no screen {}", number);
  if (!allScreens().contains(display)) {
    const XExtCodes* const codes = XAddExtension(display);
    if (codes == nullptr) throw std::bad_alloc();
    XESetCloseDisplay(display, codes->extension, forgetDisplay);
  }
  Screen& screen = allScreens()[display][number];
  if (!screen.connection) screen = {x11::Connection::ofXlib(display, number), visualsOf(display, number)};
  return screen;
}

const std::span<const gl::EntryPoint> kScreenCalls = kScreenEntries;

}  // namespace rastrum::glx
