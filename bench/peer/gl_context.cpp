#include "bench/peer/gl_context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <array>
#include <span>

#include "raster/error.h"

namespace rastrum::bench {

GlContext::GlContext(std::string_view renderer) {
  const auto queryDevices =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (queryDevices != nullptr) queryDevices(devices.size(), devices.data(), &count);
  for (EGLDeviceEXT device : std::span(devices).first(count))
    if (open(device) && description_.starts_with(renderer)) return;
  throw Error("no EGL device is {} with OpenGL 3.3; scripts/compare-llvmpipe loads both drivers", renderer);
}

bool GlContext::open(void* device) {
  constexpr std::array<EGLint, 5> kVersion{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                           EGL_NONE};
  display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE) return false;
  eglBindAPI(EGL_OPENGL_API);
  context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kVersion.data());
  if (context_ == EGL_NO_CONTEXT) return false;
  makeCurrent();
  const auto text = [](GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); };
  description_ = fmt::format("{}, {}", text(GL_RENDERER), text(GL_VERSION));
  return true;
}

void GlContext::makeCurrent() const {
  if (eglGetCurrentContext() != context_) eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

}  // namespace rastrum::bench
