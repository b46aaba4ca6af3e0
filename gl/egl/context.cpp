#include "gl/egl/context.h"

#include "gl/core/driver.h"

namespace rastrum::egl {
namespace {

constinit thread_local Context* contextOfThread = nullptr;

bool takeSwitch(Attributes& attributes, EGLint name) {
  return attributes.takeChoice(name, {EGL_FALSE, EGL_TRUE}) == EGL_TRUE;
}

void takeProfile(Attributes& attributes, gl::ContextRequest& request) {
  const EGLAttrib profile =
      attributes.take(EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
  request.wantsCoreProfile = profile == EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
  require(request.wantsCoreProfile || profile == EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT ||
              request.version < gl::Version{3, 2},
          EGL_BAD_MATCH, "{:#x} is not one profile", profile);
  request.isForwardCompatible |= takeSwitch(attributes, EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE);
}

gl::ContextRequest checkContextAttributes(Attributes attributes) {
  constexpr EGLAttrib kDebug = EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR,
                      kForward = EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR,
                      kRobust = EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR;
  const EGLAttrib flags = attributes.take(EGL_CONTEXT_FLAGS_KHR, 0);
  gl::ContextRequest request{
      .isEs = boundApi() != EGL_OPENGL_API,
      .version = {int(attributes.take(EGL_CONTEXT_MAJOR_VERSION, 1)),
                  int(attributes.take(EGL_CONTEXT_MINOR_VERSION, 0))},
      .isForwardCompatible = (flags & kForward) != 0,
      .isDebug = takeSwitch(attributes, EGL_CONTEXT_OPENGL_DEBUG) || (flags & kDebug) != 0};
  require((flags & ~(request.isEs ? kDebug : kDebug | kForward | kRobust)) == 0, EGL_BAD_ATTRIBUTE,
          "the flags cannot be {:#x}", flags);
  if (!request.isEs) takeProfile(attributes, request);
  const bool isRobust = takeSwitch(attributes, EGL_CONTEXT_OPENGL_ROBUST_ACCESS) || (flags & kRobust) != 0;
  const bool reportsResets = attributes.takeChoice(EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                                   {EGL_NO_RESET_NOTIFICATION, EGL_LOSE_CONTEXT_ON_RESET}) ==
                             EGL_LOSE_CONTEXT_ON_RESET;
  attributes.requireNoMore();
  require(request.isSupported(), EGL_BAD_MATCH, "{}", request.refusal());
  require(!isRobust && !reportsResets, EGL_BAD_MATCH, "the driver lacks GL_KHR_robustness");
  return request;
}

EGLContext CreateContext(EGLDisplay handle, EGLConfig configHandle, EGLContext sharing, const EGLint* list) {
  Display& display = displayOf(handle);
  const Config* const config = configHandle != EGL_NO_CONFIG_KHR ? &configOf(configHandle) : nullptr;
  gl::Context* const shared = sharing != EGL_NO_CONTEXT ? display.contexts[sharing]->gl.get() : nullptr;
  const gl::ContextRequest request = checkContextAttributes(Attributes(list));
  require(shared == nullptr || shared->isDesktop() != request.isEs, EGL_BAD_CONTEXT,
          "OpenGL and OpenGL ES cannot share objects");
  return display.contexts.add(
      std::make_shared<Context>(Context{&display, config, gl::makeContext(shared, request)}));
}

EGLBoolean DestroyContext(EGLDisplay handle, EGLContext context) {
  return displayOf(handle).contexts.remove(context);
}

void setSurfaces(Context& context, const std::shared_ptr<Surface>& draw,
                 const std::shared_ptr<Surface>& read) {
  if (context.draw) context.draw->isCurrent = context.read->isCurrent = false;
  context.gl->framebuffers.drawSurface = context.draw = draw;
  context.gl->framebuffers.readSurface = context.read = read;
  if (context.draw) context.draw->isCurrent = context.read->isCurrent = true;
}

std::shared_ptr<Surface> surfaceFor(const Context& context, EGLSurface handle) {
  if (handle == EGL_NO_SURFACE) return nullptr;
  auto surface = context.display->surfaces[handle];
  const bool isOurs =
      contextOfThread != nullptr && (contextOfThread->draw == surface || contextOfThread->read == surface);
  require(!surface->isCurrent || isOurs, EGL_BAD_ACCESS, "the surface is current to another thread");
  // The specification lets the configs be told apart, but any context here can draw into any surface.
  surface->followWindow();
  return surface;
}

EGLBoolean MakeCurrent(EGLDisplay handle, EGLSurface drawHandle, EGLSurface readHandle,
                       EGLContext contextHandle) {
  const bool hasDraw = drawHandle != EGL_NO_SURFACE, hasRead = readHandle != EGL_NO_SURFACE;
  if (contextHandle == EGL_NO_CONTEXT && !hasDraw && !hasRead) {
    anyDisplay(handle);
    finishBeforeLeaving();
    leaveContext();
    return EGL_TRUE;
  }
  // This lets other threads in, so it comes before the checks.
  if (contextOfThread != contextHandle || contextOfThread == nullptr ||
      contextOfThread->draw.get() != drawHandle)
    finishBeforeLeaving();

  const Display& display = displayOf(handle);
  require(contextHandle != EGL_NO_CONTEXT, EGL_BAD_MATCH, "surfaces need a context");
  const auto context = display.contexts[contextHandle];
  require(hasDraw == hasRead, EGL_BAD_MATCH, "give both surfaces or neither");
  require(!context->self || context.get() == contextOfThread, EGL_BAD_ACCESS,
          "the context is current to another thread");
  const auto draw = surfaceFor(*context, drawHandle);
  const auto read = readHandle == drawHandle ? draw : surfaceFor(*context, readHandle);
  leaveContext();
  enterContext(context, draw, read);
  return EGL_TRUE;
}

EGLBoolean ReleaseThread() {
  if (contextOfThread == nullptr || contextOfThread->display == nullptr) return EGL_TRUE;
  finishBeforeLeaving();
  leaveContext();
  return EGL_TRUE;
}

EGLBoolean QueryContext(EGLDisplay handle, EGLContext contextHandle, EGLint name, EGLint* value) {
  const auto context = displayOf(handle).contexts[contextHandle];
  switch (name) {
    case EGL_CONFIG_ID: return answer(value, context->config != nullptr ? context->config->id : 0);
    case EGL_CONTEXT_CLIENT_TYPE:
      return answer(value, context->gl->isDesktop() ? EGL_OPENGL_API : EGL_OPENGL_ES_API);
    case EGL_CONTEXT_CLIENT_VERSION: return answer(value, context->gl->version().major);
    case EGL_RENDER_BUFFER: return answer(value, context->draw ? EGL_BACK_BUFFER : EGL_NONE);
    default: refuseAttribute(name);
  }
}

EGLBoolean WaitClient() {
  if (contextOfThread != nullptr) finish(*contextOfThread);
  return EGL_TRUE;
}

// Programs call it when they have resized a window.
EGLBoolean WaitNative(EGLint engine) {
  require(engine == EGL_CORE_NATIVE_ENGINE, EGL_BAD_PARAMETER, "the engine must be EGL_CORE_NATIVE_ENGINE");
  if (contextOfThread != nullptr && contextOfThread->draw)
    workOnContext(*contextOfThread->gl, [] { contextOfThread->draw->followWindow(); });
  return EGL_TRUE;
}

const gl::EntryPoint kContextEntries[] = {
    RASTRUM_EGL_CALL(CreateContext), RASTRUM_EGL_CALL(DestroyContext),     RASTRUM_EGL_CALL(MakeCurrent),
    RASTRUM_EGL_CALL(ReleaseThread), RASTRUM_EGL_CALL(QueryContext),       RASTRUM_EGL_CALL(WaitClient),
    RASTRUM_EGL_CALL(WaitNative),    RASTRUM_EGL_ALIAS(WaitGL, WaitClient)};

}  // namespace

Context* currentContext() { return contextOfThread; }

// Another context may use what this one drew, so that is drawn now. If it cannot be, the GL error says so.
void finishBeforeLeaving() {
  if (contextOfThread == nullptr) return;
  gl::Context& context = *contextOfThread->gl;
  workOnContext(context, [&] {
    try {
      context.recorder.finish();
    } catch (...) {
      gl::failCall(context, "eglMakeCurrent", {});
    }
  });
}

void leaveContext() {
  if (contextOfThread == nullptr) return;
  const std::shared_ptr<Context> context = std::move(contextOfThread->self);
  setSurfaces(*context, nullptr, nullptr);
  contextOfThread = nullptr;
  gl::setCurrentContext(nullptr);
}

void enterContext(const std::shared_ptr<Context>& context, const std::shared_ptr<Surface>& draw,
                  const std::shared_ptr<Surface>& read) {
  context->self = context;
  setSurfaces(*context, draw, read);
  contextOfThread = context.get();
  gl::setCurrentContext(context->gl.get());
  if (draw && !std::exchange(context->hasHadSurface, true))
    context->gl->fixed.viewport = context->gl->fixed.scissor = {0, 0, draw->size().x, draw->size().y};
}

void finish(Context& context) {
  workOnContext(*context.gl, [&] { context.gl->recorder.flush(); });
}

const std::span<const gl::EntryPoint> kContextCalls = kContextEntries;

}  // namespace rastrum::egl
