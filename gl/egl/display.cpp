// Platforms, displays, and the one device (sections 3.2 and 3.3, and EXT_device_base).
#include "gl/egl/display.h"

#include <list>

namespace rastrum::egl {

#define RASTRUM_PLATFORM_EXTENSIONS                                                         \
  "EGL_EXT_platform_device EGL_EXT_platform_x11 EGL_EXT_platform_xcb EGL_KHR_platform_x11 " \
  "EGL_MESA_platform_surfaceless"
const char* const kPlatformExtensions = RASTRUM_PLATFORM_EXTENSIONS;

namespace {

constexpr const char* kClientExtensions =
    "EGL_EXT_client_extensions EGL_EXT_device_base EGL_EXT_device_enumeration EGL_EXT_device_query "
    "EGL_EXT_platform_base EGL_KHR_client_get_all_proc_addresses " RASTRUM_PLATFORM_EXTENSIONS;

constexpr const char* kDisplayExtensions =
    "EGL_KHR_create_context EGL_KHR_fence_sync EGL_KHR_get_all_proc_addresses EGL_KHR_gl_colorspace "
    "EGL_KHR_no_config_context EGL_KHR_surfaceless_context EGL_KHR_wait_sync EGL_MESA_configless_context";

char theDevice;  // Its address is the handle.

// A display's handle is good until the process ends.
std::list<Display>& allDisplays() {
  static auto& displays = *new std::list<Display>;
  return displays;
}

EGLDisplay GetPlatformDisplay(EGLenum platform, void* native, const EGLAttrib* list) {
  Attributes attributes(list);
  int screen = -1;
  switch (platform) {
    case EGL_PLATFORM_X11_KHR: screen = int(attributes.take(EGL_PLATFORM_X11_SCREEN_KHR, -1)); break;
    case EGL_PLATFORM_XCB_EXT: screen = int(attributes.take(EGL_PLATFORM_XCB_SCREEN_EXT, -1)); break;
    case EGL_PLATFORM_DEVICE_EXT:
      require(native == &theDevice, EGL_BAD_PARAMETER, "there is no such device");
      break;
    case EGL_NONE:
    case EGL_PLATFORM_SURFACELESS_MESA:
      require(native == nullptr, EGL_BAD_PARAMETER, "the native display must be EGL_DEFAULT_DISPLAY");
      break;
    default:
      throw CallError(EGL_BAD_PARAMETER, "platform {:#x} is not X11, XCB, device or surfaceless", platform);
  }
  attributes.requireNoMore();

  for (Display& display : allDisplays())
    if (display.platform == platform && display.native == native && display.screen == screen) return &display;
  return &allDisplays().emplace_back(Display{platform, native, screen});
}

std::shared_ptr<x11::Connection> connect(const Display& display) {
  if (display.platform == EGL_PLATFORM_DEVICE_EXT || display.platform == EGL_PLATFORM_SURFACELESS_MESA)
    return nullptr;
  try {
    if (display.native == nullptr) return x11::Connection::open(display.screen);
    if (display.platform == EGL_PLATFORM_X11_KHR)
      return x11::Connection::ofXlib(display.native, display.screen);
    return std::make_shared<x11::Connection>(static_cast<xcb_connection_t*>(display.native),
                                             std::max(display.screen, 0));
  } catch (const Error& fault) {
    require(display.platform == EGL_NONE, EGL_NOT_INITIALIZED, "{}", fault.what());
    return nullptr;
  }
}

EGLBoolean Initialize(EGLDisplay handle, EGLint* major, EGLint* minor) {
  Display& display = anyDisplay(handle);
  if (!display.isInitialized) display.connection = connect(display);
  display.isInitialized = true;
  if (major != nullptr) *major = 1;
  if (minor != nullptr) *minor = 5;
  return EGL_TRUE;
}

EGLBoolean Terminate(EGLDisplay handle) {
  Display& display = anyDisplay(handle);
  display.contexts.clear();
  display.surfaces.clear();
  display.syncs.clear();
  display.connection = nullptr;
  display.isInitialized = false;
  return EGL_TRUE;
}

const char* QueryString(EGLDisplay handle, EGLint name) {
  if (handle == EGL_NO_DISPLAY && name == EGL_EXTENSIONS) return kClientExtensions;
  if (handle != EGL_NO_DISPLAY || name != EGL_VERSION) displayOf(handle);
  switch (name) {
    case EGL_CLIENT_APIS: return "OpenGL OpenGL_ES";
    case EGL_EXTENSIONS: return kDisplayExtensions;
    case EGL_VENDOR: return "rastrum";
    case EGL_VERSION: return "1.5 rastrum " RASTRUM_VERSION;
    default: throw CallError(EGL_BAD_PARAMETER, "there is no string {:#x}", name);
  }
}

EGLBoolean QueryDevicesEXT(EGLint room, EGLDeviceEXT* devices, EGLint* count) {
  require(devices == nullptr || room > 0, EGL_BAD_PARAMETER, "there is no room for a device");
  answer(count, 1);
  if (devices != nullptr) *devices = &theDevice;
  return EGL_TRUE;
}

// libglvnd refuses a device that is not ours.
const char* QueryDeviceStringEXT(EGLDeviceEXT, EGLint name) {
  require(name == EGL_EXTENSIONS, EGL_BAD_PARAMETER, "a device has no string {:#x}", name);
  return "EGL_MESA_device_software";
}

EGLBoolean QueryDeviceAttribEXT(EGLDeviceEXT, EGLint name, EGLAttrib*) { refuseAttribute(name); }

EGLBoolean QueryDisplayAttribEXT(EGLDisplay handle, EGLint name, EGLAttrib* value) {
  displayOf(handle);
  if (name != EGL_DEVICE_EXT) refuseAttribute(name);
  return answer(value, &theDevice);
}

const gl::EntryPoint kDisplayEntries[] = {RASTRUM_EGL_CALL(GetPlatformDisplay),
                                          RASTRUM_EGL_CALL(Initialize),
                                          RASTRUM_EGL_CALL(Terminate),
                                          RASTRUM_EGL_CALL(QueryString),
                                          RASTRUM_EGL_CALL(QueryDevicesEXT),
                                          RASTRUM_EGL_CALL(QueryDeviceStringEXT),
                                          RASTRUM_EGL_CALL(QueryDeviceAttribEXT),
                                          RASTRUM_EGL_CALL(QueryDisplayAttribEXT)};

}  // namespace

Display& anyDisplay(EGLDisplay handle) {
  for (Display& display : allDisplays())
    if (&display == handle) return display;
  throw CallError(EGL_BAD_DISPLAY, "{} is no display", handle);
}

Display& displayOf(EGLDisplay handle) {
  Display& display = anyDisplay(handle);
  require(display.isInitialized, EGL_NOT_INITIALIZED, "eglInitialize must come first");
  return display;
}

const std::span<const gl::EntryPoint> kDisplayCalls = kDisplayEntries;

}  // namespace rastrum::egl
