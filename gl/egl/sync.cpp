// Fences (section 3.8.1), which like OpenGL's are signaled from the start; and images (3.9), which are
// refused.
#include "gl/egl/context.h"

namespace rastrum::egl {
namespace {

template <class Integer>
EGLSync CreateSync(EGLDisplay handle, EGLenum type, const Integer* list) {
  Display& display = displayOf(handle);
  // The extension and EGL 1.5 differ in this error.
  require(type == EGL_SYNC_FENCE, std::is_same_v<Integer, EGLint> ? EGL_BAD_ATTRIBUTE : EGL_BAD_PARAMETER,
          "the type must be EGL_SYNC_FENCE");
  Attributes(list).requireNoMore();
  Context* const context = currentContext();
  require(context != nullptr && context->display == &display, EGL_BAD_MATCH,
          "no context of this display is current");
  finish(*context);
  return display.syncs.add(std::make_shared<Sync>());
}

EGLBoolean DestroySync(EGLDisplay handle, EGLSync sync) { return displayOf(handle).syncs.remove(sync); }

EGLint ClientWaitSync(EGLDisplay handle, EGLSync sync, EGLint /*flags*/, EGLTime /*timeout*/) {
  displayOf(handle).syncs[sync];
  return EGL_CONDITION_SATISFIED;
}

EGLBoolean WaitSync(EGLDisplay handle, EGLSync sync, EGLint flags) {
  displayOf(handle).syncs[sync];
  require(currentContext() != nullptr, EGL_BAD_MATCH, "no context is current");
  require(flags == 0, EGL_BAD_PARAMETER, "the flags must be 0");
  return EGL_TRUE;
}

template <class Integer>
EGLBoolean GetSyncAttrib(EGLDisplay handle, EGLSync sync, EGLint name, Integer* value) {
  displayOf(handle).syncs[sync];
  switch (name) {
    case EGL_SYNC_TYPE: return answer(value, EGL_SYNC_FENCE);
    case EGL_SYNC_STATUS: return answer(value, EGL_SIGNALED);
    case EGL_SYNC_CONDITION: return answer(value, EGL_SYNC_PRIOR_COMMANDS_COMPLETE);
    default: refuseAttribute(name);
  }
}

EGLImage CreateImage(EGLDisplay handle, EGLContext, EGLenum, EGLClientBuffer, const EGLAttrib*) {
  displayOf(handle);
  throw CallError(EGL_BAD_PARAMETER, "the driver makes no EGL images");
}

EGLBoolean DestroyImage(EGLDisplay handle, EGLImage image) {
  displayOf(handle);
  throw CallError(EGL_BAD_PARAMETER, "{} is no image", image);
}

const gl::EntryPoint kSyncEntries[] = {RASTRUM_EGL_ALIAS(CreateSync, CreateSync<EGLAttrib>),
                                       RASTRUM_EGL_ALIAS(CreateSyncKHR, CreateSync<EGLint>),
                                       RASTRUM_EGL_CALL(DestroySync),
                                       RASTRUM_EGL_ALIAS(DestroySyncKHR, DestroySync),
                                       RASTRUM_EGL_CALL(ClientWaitSync),
                                       RASTRUM_EGL_ALIAS(ClientWaitSyncKHR, ClientWaitSync),
                                       RASTRUM_EGL_CALL(WaitSync),
                                       RASTRUM_EGL_ALIAS(WaitSyncKHR, WaitSync),
                                       RASTRUM_EGL_ALIAS(GetSyncAttrib, GetSyncAttrib<EGLAttrib>),
                                       RASTRUM_EGL_ALIAS(GetSyncAttribKHR, GetSyncAttrib<EGLint>),
                                       RASTRUM_EGL_CALL(CreateImage),
                                       RASTRUM_EGL_CALL(DestroyImage)};

}  // namespace

const std::span<const gl::EntryPoint> kSyncCalls = kSyncEntries;

}  // namespace rastrum::egl
