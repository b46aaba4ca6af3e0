#include "gl/glx/drawable.h"

#include "gl/glx/context.h"

namespace rastrum::glx {
namespace {

enum class Kind : uint8_t { PlainWindow, GlxWindow, Pbuffer };

struct Drawable {
  Kind kind;
  const Config* config;
  std::shared_ptr<egl::Surface> surface;

  // These change nothing, but a program can ask for them. X11 does not tell when the screen refreshes.
  int swapInterval = 1;
  unsigned long selectedEvents = 0;
};

auto& allDrawables() {
  static auto& drawables = *new std::map<Display*, std::map<XID, Drawable>>;
  return drawables;
}

// A GLXWindow answers to the name of its X window too. Null if there is none.
Drawable* findDrawable(Display* display, XID id) {
  for (auto& [name, drawable] : allDrawables()[display])
    if (name == id || (drawable.surface->window && drawable.surface->window->id() == id)) return &drawable;
  return nullptr;
}

std::shared_ptr<egl::Surface> makeSurface(const Config& config) {
  auto surface = std::make_shared<egl::Surface>(config.buffers, false);
  surface->isDoubleBuffered = config.isDoubleBuffered;
  surface->isSrgbCapable = true;
  return surface;
}

std::shared_ptr<egl::Surface> makeWindowSurface(Display* display, const Config& config, Window window,
                                                GLenum error) {
  forgetWindowsThatAreGone(display);
  const std::shared_ptr<x11::Connection>& connection = screenOf(display, config.screen).connection;
  auto surface = makeSurface(config);
  try {
    surface->window.emplace(connection, xcb_window_t(window));
  } catch (const Error& fault) {
    throw CallError(error, "{}", fault.what());
  }
  surface->followWindow();
  return surface;
}

XID addDrawable(Display* display, const Drawable& drawable) {
  const XID id = xcb_generate_id(screenOf(display, drawable.config->screen).connection->xcb());
  allDrawables()[display].insert_or_assign(id, drawable);
  return id;
}

// One that is current lasts until it no longer is.
void removeDrawable(Display* display, XID id, Kind kind, int error) {
  auto& drawables = allDrawables()[display];
  const auto found = drawables.find(id);
  require(found != drawables.end() && found->second.kind == kind, glxError(error),
          "{:#x} is no drawable of that kind", id);
  drawables.erase(found);
}

// The images belong to the thread that draws, so this asks the window and leaves them alone.
glm::ivec2 sizeOf(Display* display, XID id) {
  const Drawable* const drawable = findDrawable(display, id);
  if (drawable != nullptr && drawable->kind == Kind::Pbuffer) return drawable->surface->size();
  const x11::Connection& connection = *screenOf(display, DefaultScreen(display)).connection;
  const xcb_window_t window = drawable != nullptr ? drawable->surface->window->id() : xcb_window_t(id);
  const auto geometry = connection.await(xcb_get_geometry_reply, xcb_get_geometry(connection.xcb(), window));
  require(bool(geometry), glxError(GLXBadDrawable), "there is no drawable {:#x}", id);
  return {geometry->width, geometry->height};
}

// Null for a window that has not been drawn into yet. Throws if it is not even that.
Drawable* checkedDrawable(Display* display, XID id) {
  Drawable* const drawable = findDrawable(display, id);
  if (drawable == nullptr) sizeOf(display, id);
  return drawable;
}

GLXWindow CreateWindow(Display* display, GLXFBConfig handle, Window window, const int* /*list*/) {
  const Config& config = configOf(handle);
  const auto surface = makeWindowSurface(display, config, window, BadWindow);
  const Drawable* const old = findDrawable(display, window);
  require(old == nullptr || old->kind == Kind::PlainWindow, BadAlloc, "window {:#x} has a GLXWindow already",
          window);
  allDrawables()[display].erase(window);
  return addDrawable(display, {Kind::GlxWindow, &config, surface});
}

GLXPbuffer CreatePbuffer(Display* display, GLXFBConfig handle, const int* list) {
  const Config& config = configOf(handle);
  egl::Attributes attributes(list, None);
  const glm::ivec2 size{attributes.take(GLX_PBUFFER_WIDTH, 0), attributes.take(GLX_PBUFFER_HEIGHT, 0)};
  const auto surface = makeSurface(config);
  surface->isLargest = attributes.take(GLX_LARGEST_PBUFFER, False) != False;
  require(size.x >= 0 && size.y >= 0, BadValue, "the size, {}x{}, is negative", size.x, size.y);
  require(surface->isLargest || std::max(size.x, size.y) <= kMaxImageSide, BadAlloc,
          "the size is {}x{}, and a side can have {} pixels", size.x, size.y, kMaxImageSide);
  surface->resize({std::min(size.x, kMaxImageSide), std::min(size.y, kMaxImageSide)});
  return addDrawable(display, {Kind::Pbuffer, &config, surface});
}

void DestroyWindow(Display* display, GLXWindow id) {
  removeDrawable(display, id, Kind::GlxWindow, GLXBadWindow);
}
void DestroyPbuffer(Display* display, GLXPbuffer id) {
  removeDrawable(display, id, Kind::Pbuffer, GLXBadPbuffer);
}

GLXPixmap CreatePixmap(Display*, GLXFBConfig, Pixmap, const int*) {
  throw CallError(BadMatch, "no config is for pixmaps");
}
GLXPixmap CreateGLXPixmap(Display* display, XVisualInfo*, Pixmap pixmap) {
  return CreatePixmap(display, nullptr, pixmap, nullptr);
}
void DestroyPixmap(Display*, GLXPixmap id) {
  throw CallError(glxError(GLXBadPixmap), "there is no pixmap {:#x}", id);
}
void DestroyGLXPixmap(Display* display, GLXPixmap id) { DestroyPixmap(display, id); }

void QueryDrawable(Display* display, GLXDrawable id, int name, unsigned* value) {
  const Drawable* const drawable = checkedDrawable(display, id);
  switch (name) {
    case GLX_WIDTH: *value = sizeOf(display, id).x; break;
    case GLX_HEIGHT: *value = sizeOf(display, id).y; break;
    case GLX_FBCONFIG_ID: *value = drawable != nullptr ? drawable->config->id : 0; break;
    case GLX_PRESERVED_CONTENTS: *value = True; break;
    case GLX_LARGEST_PBUFFER: *value = drawable != nullptr ? drawable->surface->isLargest : False; break;
    case GLX_SWAP_INTERVAL_EXT: *value = drawable != nullptr ? drawable->swapInterval : 1; break;
    case GLX_MAX_SWAP_INTERVAL_EXT: *value = INT32_MAX; break;
    default: break;
  }
}

// The only event tells that a pbuffer has lost its pixels, and none ever does.
void SelectEvent(Display* display, GLXDrawable id, unsigned long mask) {
  if (Drawable* const drawable = checkedDrawable(display, id)) drawable->selectedEvents = mask;
}

void GetSelectedEvent(Display* display, GLXDrawable id, unsigned long* mask) {
  const Drawable* const drawable = checkedDrawable(display, id);
  *mask = drawable != nullptr ? drawable->selectedEvents : 0;
}

// The drawable need not be current. Whatever drew into it has finished by then.
void SwapBuffers(Display* display, GLXDrawable id) {
  const Drawable* const drawable = checkedDrawable(display, id);
  if (drawable == nullptr) return;
  const std::shared_ptr<egl::Surface> surface = drawable->surface;
  if (const egl::Context* const context = egl::currentContext()) {
    egl::workOnContext(*context->gl, [&] { surface->swap(context->gl->recorder); });
  } else {
    gl::Recorder recorder;
    surface->swap(recorder);
  }
}

void SwapIntervalEXT(Display* display, GLXDrawable id, int interval) {
  require(interval >= 0, BadValue, "the interval, {}, is negative", interval);
  if (Drawable* const drawable = checkedDrawable(display, id)) drawable->swapInterval = interval;
}

int SwapIntervalMESA(unsigned interval) {
  if (currentDrawable() == None) return GLX_BAD_CONTEXT;
  if (interval > INT32_MAX) return GLX_BAD_VALUE;
  SwapIntervalEXT(currentDisplay(), currentDrawable(), int(interval));
  return Success;
}

int SwapIntervalSGI(int interval) { return interval > 0 ? SwapIntervalMESA(interval) : GLX_BAD_VALUE; }

int GetSwapIntervalMESA() {
  unsigned interval = 0;
  if (currentDrawable() != None)
    QueryDrawable(currentDisplay(), currentDrawable(), GLX_SWAP_INTERVAL_EXT, &interval);
  return int(interval);
}

const gl::EntryPoint kDrawableEntries[] = {RASTRUM_GLX_CALL(CreateWindow, CreateWindow),
                                           RASTRUM_GLX_CALL(DestroyWindow, DestroyWindow),
                                           RASTRUM_GLX_CALL(CreatePbuffer, CreatePbuffer),
                                           RASTRUM_GLX_CALL(DestroyPbuffer, DestroyPbuffer),
                                           RASTRUM_GLX_CALL(CreatePixmap, CreatePixmap),
                                           RASTRUM_GLX_CALL(DestroyPixmap, DestroyPixmap),
                                           RASTRUM_GLX_CALL(CreateGLXPixmap, CreateGLXPixmap),
                                           RASTRUM_GLX_CALL(DestroyGLXPixmap, DestroyGLXPixmap),
                                           RASTRUM_GLX_CALL(QueryDrawable, GetDrawableAttributes),
                                           RASTRUM_GLX_CALL(SelectEvent, ChangeDrawableAttributes),
                                           RASTRUM_GLX_CALL(GetSelectedEvent, GetDrawableAttributes),
                                           RASTRUM_GLX_CALL(SwapBuffers, SwapBuffers),
                                           RASTRUM_GLX_CALL(SwapIntervalEXT, VendorPrivate),
                                           RASTRUM_GLX_CALL(SwapIntervalMESA, VendorPrivate),
                                           RASTRUM_GLX_CALL(SwapIntervalSGI, VendorPrivate),
                                           RASTRUM_GLX_CALL(GetSwapIntervalMESA, VendorPrivate)};

}  // namespace

std::shared_ptr<egl::Surface> surfaceToUse(Display* display, GLXDrawable id, const Config& config) {
  if (const Drawable* const known = findDrawable(display, id)) {
    // A plain window has no config but that of the context which uses it.
    if (known->kind != Kind::PlainWindow || known->config == &config || known->surface->isCurrent) {
      if (!known->surface->isCurrent) known->surface->followWindow();
      return known->surface;
    }
  }
  auto surface = makeWindowSurface(display, config, id, glxError(GLXBadDrawable));
  allDrawables()[display].insert_or_assign(id, Drawable{Kind::PlainWindow, &config, surface});
  claimWindow(display, id);
  return surface;
}

void forgetWindowsThatAreGone(Display* display) {
  std::erase_if(allDrawables()[display], [&](const auto& entry) {
    const auto& [id, drawable] = entry;
    const bool isGone = drawable.kind == Kind::PlainWindow && !drawable.surface->window->askSize();
    if (isGone) disclaimWindow(display, id);
    return isGone;
  });
}

void forgetDrawables(Display* display) {
  // A surface that is current to another thread outlives the connection.
  for (const auto& [id, drawable] : allDrawables()[display]) drawable.surface->window.reset();
  allDrawables().erase(display);
}

const std::span<const gl::EntryPoint> kDrawableCalls = kDrawableEntries;

}  // namespace rastrum::glx
