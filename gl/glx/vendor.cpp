// The handshake with libglvnd, whose libGLX.so and libGL.so are what programs link. It finds the driver by
// the name libGLX_rastrum.so.0, when __GLX_VENDOR_LIBRARY_NAME is `rastrum`.
#include <dlfcn.h>

#include "gl/glx/api.h"

namespace rastrum::glx {
namespace {

const __GLXapiExports* libglvnd = nullptr;
__GLXvendorInfo* thisVendor = nullptr;

void* findGlxCall(const GLubyte* text) noexcept {
  const std::string_view name = reinterpret_cast<const char*>(text);
  for (const auto calls : {kScreenCalls, kConfigCalls, kDrawableCalls, kContextCalls})
    for (const gl::EntryPoint& call : calls)
      if (call.name == name) return reinterpret_cast<void*>(call.address);
  return nullptr;
}

void* findCall(const GLubyte* text) noexcept {
  const std::string_view name = reinterpret_cast<const char*>(text);
  if (!name.starts_with("glX")) return gl::findEntryPoint(name);
  if (void* const own = findGlxCall(text)) return own;
  // libGLX answers the rest itself, such as glXGetCurrentDisplay. But a program that looks one up as if it
  // were a call of OpenGL, through eglGetProcAddress, is sent here.
  static void* const kLibGlx = dlopen("libGLX.so.0", RTLD_LAZY | RTLD_NOLOAD);
  return dlsym(kLibGlx, reinterpret_cast<const char*>(text));
}

void fillImports(__GLXapiImports& imports) {
  imports.isScreenSupported = [](Display*, int) -> Bool { return True; };
  imports.getProcAddress = findCall;
  // A vendor that is chosen by name serves every screen, so an extension's call is never another's.
  imports.getDispatchAddress = findGlxCall;
  imports.setDispatchIndex = [](const GLubyte*, int) {};
}

}  // namespace

void claimWindow(Display* display, Window window) {
  libglvnd->addVendorDrawableMapping(display, window, thisVendor);
}
void disclaimWindow(Display* display, Window window) {
  libglvnd->removeVendorDrawableMapping(display, window);
}

}  // namespace rastrum::glx

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::visibility("default")]] Bool __glx_Main(uint32_t version, const __GLXapiExports* exports,
                                                          __GLXvendorInfo* vendor, __GLXapiImports* imports) {
  if (GLX_VENDOR_ABI_GET_MAJOR_VERSION(version) != GLX_VENDOR_ABI_MAJOR_VERSION) return False;
  rastrum::glx::libglvnd = exports;
  rastrum::glx::thisVendor = vendor;
  rastrum::glx::fillImports(*imports);
  return True;
}
