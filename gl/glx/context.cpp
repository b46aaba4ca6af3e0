#include "gl/glx/context.h"

#include "gl/glx/drawable.h"

namespace rastrum::glx {
namespace {

struct Context {
  Display* display;
  const Config* config;
  std::shared_ptr<egl::Context> egl;  // Its address is the handle.
};

constinit thread_local Display* displayOfThread = nullptr;
constinit thread_local GLXDrawable drawableOfThread = None;

// A context can be used on any connection to its server.
auto& allContexts() {
  static auto& contexts = *new std::map<GLXContext, Context>;
  return contexts;
}

const Context& contextOf(GLXContext handle) {
  const auto found = allContexts().find(handle);
  require(found != allContexts().end(), glxError(GLXBadContext), "{} is no context",
          static_cast<void*>(handle));
  return found->second;
}

gl::ContextRequest checkContextAttributes(egl::Attributes attributes) {
  constexpr EGLAttrib kDebug = GLX_CONTEXT_DEBUG_BIT_ARB, kForward = GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB;
  const EGLAttrib flags =
                      attributes.takeChoice(GLX_CONTEXT_FLAGS_ARB, {0, kDebug, kForward, kDebug | kForward}),
                  profile = attributes.take(GLX_CONTEXT_PROFILE_MASK_ARB, GLX_CONTEXT_CORE_PROFILE_BIT_ARB);
  const gl::ContextRequest request{.isEs = profile == GLX_CONTEXT_ES_PROFILE_BIT_EXT,
                                   .version = {int(attributes.take(GLX_CONTEXT_MAJOR_VERSION_ARB, 1)),
                                               int(attributes.take(GLX_CONTEXT_MINOR_VERSION_ARB, 0))},
                                   .wantsCoreProfile = profile == GLX_CONTEXT_CORE_PROFILE_BIT_ARB,
                                   .isForwardCompatible = (flags & kForward) != 0,
                                   .isDebug = (flags & kDebug) != 0};
  attributes.takeChoice(GLX_RENDER_TYPE, {GLX_RGBA_TYPE});
  attributes.take(GLX_SCREEN, 0);
  attributes.requireNoMore();
  require(request.isEs || request.wantsCoreProfile || profile == GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB ||
              request.version < gl::Version{3, 2},
          glxError(GLXBadProfileARB), "{:#x} is not one profile", profile);
  require(request.isSupported(), request.isDefined() ? glxError(GLXBadFBConfig) : BadMatch, "{}",
          request.refusal());
  return request;
}

GLXContext addContext(Display* display, const Config& config, GLXContext sharing,
                      const gl::ContextRequest& request) {
  gl::Context* const shared = sharing != nullptr ? contextOf(sharing).egl->gl.get() : nullptr;
  require(shared == nullptr || shared->isDesktop() != request.isEs, BadMatch,
          "OpenGL and OpenGL ES cannot share objects");
  screenOf(display, config.screen);  // From now on, the driver hears when the display closes.
  const auto made = std::make_shared<egl::Context>(
      egl::Context{nullptr, &config.buffers, gl::makeContext(shared, request)});
  return allContexts()
      .emplace(reinterpret_cast<GLXContext>(made.get()), Context{display, &config, made})
      .first->first;
}

GLXContext CreateContext(Display* display, XVisualInfo* visual, GLXContext sharing, Bool /*direct*/) {
  return addContext(display, configOf(display, *visual), sharing, {});
}

GLXContext CreateNewContext(Display* display, GLXFBConfig config, int type, GLXContext sharing,
                            Bool /*direct*/) {
  require(type == GLX_RGBA_TYPE, type == GLX_COLOR_INDEX_TYPE ? BadMatch : BadValue,
          "the type must be GLX_RGBA_TYPE");
  return addContext(display, configOf(config), sharing, {});
}

GLXContext CreateContextAttribsARB(Display* display, GLXFBConfig config, GLXContext sharing, Bool /*direct*/,
                                   const int* list) {
  return addContext(display, configOf(config), sharing, checkContextAttributes(egl::Attributes(list, None)));
}

// One that is current lasts until it no longer is.
void DestroyContext(Display* display, GLXContext handle) {
  allContexts().erase(handle);
  forgetWindowsThatAreGone(display);
}

void leaveContext() {
  egl::finishBeforeLeaving();
  egl::leaveContext();
  displayOfThread = nullptr;
  drawableOfThread = None;
}

Bool MakeContextCurrent(Display* display, GLXDrawable drawId, GLXDrawable readId, GLXContext handle) {
  if (handle == nullptr) {
    leaveContext();
    return True;
  }
  egl::finishBeforeLeaving();
  const Context& context = contextOf(handle);
  require((drawId == None) == (readId == None), BadMatch, "give both drawables or neither");
  require(!context.egl->self || context.egl.get() == egl::currentContext(), BadAccess,
          "the context is current to another thread");
  const auto draw = drawId != None ? surfaceToUse(display, drawId, *context.config) : nullptr;
  const auto read = readId != drawId ? surfaceToUse(display, readId, *context.config) : draw;
  egl::leaveContext();
  egl::enterContext(context.egl, draw, read);
  displayOfThread = display;
  drawableOfThread = drawId;
  return True;
}

Bool MakeCurrent(Display* display, GLXDrawable id, GLXContext handle) {
  return MakeContextCurrent(display, id, id, handle);
}

Bool IsDirect(Display*, GLXContext) { return True; }

int QueryContext(Display*, GLXContext handle, int name, int* value) {
  const Config& config = *contextOf(handle).config;
  switch (name) {
    case GLX_FBCONFIG_ID: *value = config.id; break;
    case GLX_RENDER_TYPE: *value = GLX_RGBA_TYPE; break;
    case GLX_SCREEN: *value = config.screen; break;
    default: return GLX_BAD_ATTRIBUTE;
  }
  return Success;
}

void WaitGL() {
  if (const egl::Context* const context = egl::currentContext())
    egl::workOnContext(*context->gl, [&] {
      context->gl->recorder.flush();
      if (context->gl->framebuffers.drawsToFront()) context->draw->showFront(context->gl->recorder);
    });
}

// Asking for the window's size also waits for the server.
void WaitX() {
  if (const egl::Context* const context = egl::currentContext(); context != nullptr && context->draw)
    egl::workOnContext(*context->gl, [&] { context->draw->followWindow(); });
}

void CopyContext(Display*, GLXContext, GLXContext, unsigned long) {
  gl::reportFixedFunction("glXCopyContext");
}
void UseXFont(Font, int, int, int) { gl::reportFixedFunction("glXUseXFont"); }

const gl::EntryPoint kContextEntries[] = {RASTRUM_GLX_CALL(CreateContext, CreateContext),
                                          RASTRUM_GLX_CALL(CreateNewContext, CreateNewContext),
                                          RASTRUM_GLX_CALL(CreateContextAttribsARB, CreateContextAttribsARB),
                                          RASTRUM_GLX_CALL(DestroyContext, DestroyContext),
                                          RASTRUM_GLX_CALL(MakeContextCurrent, MakeContextCurrent),
                                          RASTRUM_GLX_CALL(MakeCurrent, MakeCurrent),
                                          RASTRUM_GLX_CALL(IsDirect, IsDirect),
                                          RASTRUM_GLX_CALL(QueryContext, QueryContext),
                                          RASTRUM_GLX_CALL(WaitGL, WaitGL),
                                          RASTRUM_GLX_CALL(WaitX, WaitX),
                                          RASTRUM_GLX_CALL(CopyContext, CopyContext),
                                          RASTRUM_GLX_CALL(UseXFont, UseXFont)};

}  // namespace

Display* currentDisplay() { return displayOfThread; }
GLXDrawable currentDrawable() { return drawableOfThread; }

void forgetContexts(Display* display) {
  if (displayOfThread == display) leaveContext();
  std::erase_if(allContexts(), [&](const auto& entry) { return entry.second.display == display; });
}

const std::span<const gl::EntryPoint> kContextCalls = kContextEntries;

}  // namespace rastrum::glx
