// The handshake with libglvnd, whose libEGL.so and libGLESv2.so are what programs link.
#include <utility>

#include "gl/core/driver.h"
#include "gl/egl/display.h"
// It needs EGL's and OpenGL's types.
#include <glvnd/libeglabi.h>

namespace rastrum::egl {
namespace {

const __EGLapiExports* libglvnd = nullptr;

// libglvnd does not know the calls of extensions. It asks a vendor for a function that passes each one on to
// the vendor of its display or device, which may be another.
template <gl::CallName kName, class Function>
struct Dispatcher;

template <gl::CallName kName, class Result, class... Parameters>
struct Dispatcher<kName, Result (*)(void*, Parameters...)> {
  static inline int index = -1;

  static Result EGLAPIENTRY enter(void* owner, Parameters... arguments) {
    constexpr bool kIsForDevice = std::string_view(kName.text).starts_with("eglQueryDevice");
    libglvnd->threadInit();
    __EGLvendorInfo* const vendor =
        kIsForDevice ? libglvnd->getVendorFromDevice(owner) : libglvnd->getVendorFromDisplay(owner);
    const auto function = vendor != nullptr ? libglvnd->fetchDispatchEntry(vendor, index) : nullptr;
    if (function == nullptr) {
      libglvnd->setEGLError(kIsForDevice ? EGL_BAD_DEVICE_EXT : EGL_BAD_DISPLAY);
      return Result();
    }
    libglvnd->setLastVendor(vendor);
    return reinterpret_cast<decltype(&enter)>(function)(owner, arguments...);
  }
};

struct DispatchedCall {
  std::string_view name;
  void* address;
  int* index;
};

template <gl::CallName kName, class Function>
DispatchedCall dispatched() {
  using Made = Dispatcher<kName, Function>;
  return {kName.text, reinterpret_cast<void*>(&Made::enter), &Made::index};
}

std::optional<DispatchedCall> findDispatchedCall(std::string_view name) {
  for (const DispatchedCall& call : {dispatched<"eglCreateSyncKHR", PFNEGLCREATESYNCKHRPROC>(),
                                     dispatched<"eglDestroySyncKHR", PFNEGLDESTROYSYNCKHRPROC>(),
                                     dispatched<"eglClientWaitSyncKHR", PFNEGLCLIENTWAITSYNCKHRPROC>(),
                                     dispatched<"eglWaitSyncKHR", PFNEGLWAITSYNCKHRPROC>(),
                                     dispatched<"eglGetSyncAttribKHR", PFNEGLGETSYNCATTRIBKHRPROC>(),
                                     dispatched<"eglQueryDeviceAttribEXT", PFNEGLQUERYDEVICEATTRIBEXTPROC>(),
                                     dispatched<"eglQueryDeviceStringEXT", PFNEGLQUERYDEVICESTRINGEXTPROC>()})
    if (call.name == name) return call;
  return std::nullopt;
}

EGLint EGLAPIENTRY takeError() { return std::exchange(lastError(), EGL_SUCCESS); }

EGLBoolean EGLAPIENTRY supportsApi(EGLenum api) { return api == EGL_OPENGL_ES_API || api == EGL_OPENGL_API; }

void* findCall(const char* text) noexcept {
  const std::string_view name = text;
  if (name == "eglGetError") return reinterpret_cast<void*>(takeError);
  if (name == "eglBindAPI")
    return reinterpret_cast<void*>(supportsApi);  // libglvnd remembers which is bound.
  if (!name.starts_with("egl")) return gl::findEntryPoint(name);
  for (const auto calls : {kDisplayCalls, kConfigCalls, kSurfaceCalls, kContextCalls, kSyncCalls})
    for (const gl::EntryPoint& call : calls)
      if (call.name == name) return reinterpret_cast<void*>(call.address);
  return nullptr;
}

void fillImports(__EGLapiImports& imports) {
  imports.getPlatformDisplay =
      reinterpret_cast<PFNEGLGETPLATFORMDISPLAYPROC>(findCall("eglGetPlatformDisplay"));
  imports.getSupportsAPI = supportsApi;
  imports.getVendorString = [](int name) {
    return name == __EGL_VENDOR_STRING_PLATFORM_EXTENSIONS ? kPlatformExtensions : nullptr;
  };
  imports.getProcAddress = findCall;
  imports.getDispatchAddress = [](const char* name) {
    return findDispatchedCall(name).value_or(DispatchedCall{}).address;
  };
  imports.setDispatchIndex = [](const char* name, int index) {
    if (const auto call = findDispatchedCall(name)) *call->index = index;
  };
}

}  // namespace

EGLenum boundApi() { return libglvnd->getCurrentApi(); }

}  // namespace rastrum::egl

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::visibility("default")]] EGLBoolean __egl_Main(uint32_t version,
                                                                const __EGLapiExports* exports,
                                                                __EGLvendorInfo*, __EGLapiImports* imports) {
  if (EGL_VENDOR_ABI_GET_MAJOR_VERSION(version) != EGL_VENDOR_ABI_MAJOR_VERSION) return EGL_FALSE;
  rastrum::egl::libglvnd = exports;
  rastrum::egl::fillImports(*imports);
  return EGL_TRUE;
}
