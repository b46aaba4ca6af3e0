#include "gl/egl/surface.h"

#include "gl/egl/context.h"

namespace rastrum::egl {
namespace {

// With the attributes that both kinds have, and no images yet.
std::shared_ptr<Surface> makeSurface(const Config& config, Attributes& attributes) {
  const bool isSrgb =
      attributes.takeChoice(EGL_GL_COLORSPACE, {EGL_GL_COLORSPACE_LINEAR, EGL_GL_COLORSPACE_SRGB}) ==
      EGL_GL_COLORSPACE_SRGB;
  require(!isSrgb || config.srgbColor != GL_NONE, EGL_BAD_MATCH, "this config has no sRGB form");
  attributes.takeChoice(EGL_VG_ALPHA_FORMAT, {EGL_VG_ALPHA_FORMAT_NONPRE});
  attributes.takeChoice(EGL_VG_COLORSPACE, {EGL_VG_COLORSPACE_sRGB});
  return std::make_shared<Surface>(config, isSrgb);
}

EGLSurface CreatePbufferSurface(EGLDisplay handle, EGLConfig config, const EGLint* list) {
  Display& display = displayOf(handle);
  Attributes attributes(list);
  const auto surface = makeSurface(configOf(config), attributes);
  const glm::ivec2 size{attributes.take(EGL_WIDTH, 0), attributes.take(EGL_HEIGHT, 0)};
  surface->isLargest = attributes.take(EGL_LARGEST_PBUFFER, EGL_FALSE) != EGL_FALSE;
  surface->hasMipmaps = attributes.take(EGL_MIPMAP_TEXTURE, EGL_FALSE) != EGL_FALSE;
  attributes.takeChoice(EGL_TEXTURE_FORMAT, {EGL_NO_TEXTURE});
  attributes.takeChoice(EGL_TEXTURE_TARGET, {EGL_NO_TEXTURE});
  attributes.requireNoMore();
  require(size.x >= 0 && size.y >= 0, EGL_BAD_PARAMETER, "the size, {}x{}, is negative", size.x, size.y);
  require(surface->isLargest || std::max(size.x, size.y) <= kMaxImageSide, EGL_BAD_ALLOC,
          "the size is {}x{}, and a side can have {} pixels", size.x, size.y, kMaxImageSide);

  surface->resize({std::min(size.x, kMaxImageSide), std::min(size.y, kMaxImageSide)});
  return display.surfaces.add(surface);
}

template <class Integer>
EGLSurface CreateWindowSurface(EGLDisplay handle, EGLConfig config, EGLNativeWindowType window,
                               const Integer* list) {
  Display& display = displayOf(handle);
  Attributes attributes(list);
  const auto surface = makeSurface(configOf(config), attributes);
  surface->renderBuffer =
      EGLint(attributes.takeChoice(EGL_RENDER_BUFFER, {EGL_BACK_BUFFER, EGL_SINGLE_BUFFER}));
  attributes.requireNoMore();
  require(display.connection != nullptr, EGL_BAD_NATIVE_WINDOW,
          "this display has no X server, so it has no windows");
  require(suitsWindows(display, surface->config), EGL_BAD_MATCH, "this config is for pbuffers only");
  const auto id = xcb_window_t(reinterpret_cast<uintptr_t>(window));
  require(
      !display.surfaces.any([&](const Surface& other) { return other.window && other.window->id() == id; }),
      EGL_BAD_ALLOC, "window {:#x} has a surface already", id);

  try {
    surface->window.emplace(display.connection, id);
  } catch (const Error& fault) {
    throw CallError(EGL_BAD_NATIVE_WINDOW, "{}", fault.what());
  }
  surface->followWindow();
  return display.surfaces.add(surface);
}

// Here the window is given by its address. Xlib's type is wider than XCB's.
template <class Integer>
EGLSurface CreatePlatformWindowSurface(EGLDisplay handle, EGLConfig config, void* window,
                                       const Integer* list) {
  const bool isXcb = displayOf(handle).platform == EGL_PLATFORM_XCB_EXT;
  require(window != nullptr, EGL_BAD_NATIVE_WINDOW, "the window is null");
  const uintptr_t id = isXcb ? *static_cast<xcb_window_t*>(window) : *static_cast<unsigned long*>(window);
  return CreateWindowSurface(handle, config, reinterpret_cast<EGLNativeWindowType>(id),
                             list);  // NOLINT(performance-no-int-to-ptr)
}

EGLSurface CreatePixmapSurface(EGLDisplay handle, EGLConfig config, void* /*pixmap*/, const void* /*list*/) {
  displayOf(handle);
  configOf(config);
  throw CallError(EGL_BAD_MATCH, "no config is for pixmaps");
}

EGLSurface CreatePbufferFromClientBuffer(EGLDisplay handle, EGLenum, EGLClientBuffer, EGLConfig,
                                         const EGLint*) {
  displayOf(handle);
  throw CallError(EGL_BAD_PARAMETER, "client buffers are for OpenVG");
}

EGLBoolean DestroySurface(EGLDisplay handle, EGLSurface surface) {
  return displayOf(handle).surfaces.remove(surface);
}

// None for a pbuffer's attribute that is asked of a window.
std::optional<EGLint> surfaceAttribute(const Surface& surface, EGLint name) {
  const auto ifPbuffer = [&](EGLint value) { return surface.window ? std::nullopt : std::optional(value); };
  switch (name) {
    case EGL_WIDTH: return surface.size().x;
    case EGL_HEIGHT: return surface.size().y;
    case EGL_CONFIG_ID: return surface.config.id;
    case EGL_GL_COLORSPACE: return surface.isSrgb ? EGL_GL_COLORSPACE_SRGB : EGL_GL_COLORSPACE_LINEAR;
    case EGL_RENDER_BUFFER: return surface.renderBuffer;
    case EGL_SWAP_BEHAVIOR: return surface.swapBehavior;
    case EGL_MULTISAMPLE_RESOLVE: return EGL_MULTISAMPLE_RESOLVE_DEFAULT;
    case EGL_VG_ALPHA_FORMAT: return EGL_VG_ALPHA_FORMAT_NONPRE;
    case EGL_VG_COLORSPACE: return EGL_VG_COLORSPACE_sRGB;
    case EGL_HORIZONTAL_RESOLUTION:
    case EGL_VERTICAL_RESOLUTION:
    case EGL_PIXEL_ASPECT_RATIO: return EGL_UNKNOWN;
    case EGL_LARGEST_PBUFFER: return ifPbuffer(surface.isLargest);
    case EGL_MIPMAP_TEXTURE: return ifPbuffer(surface.hasMipmaps);
    case EGL_MIPMAP_LEVEL: return ifPbuffer(surface.mipmapLevel);
    case EGL_TEXTURE_FORMAT:
    case EGL_TEXTURE_TARGET: return ifPbuffer(EGL_NO_TEXTURE);
    default: refuseAttribute(name);
  }
}

EGLBoolean QuerySurface(EGLDisplay handle, EGLSurface surfaceHandle, EGLint name, EGLint* value) {
  const auto surface = displayOf(handle).surfaces[surfaceHandle];
  // The images belong to the thread that draws, so this asks the window and leaves them alone.
  if (surface->window && (name == EGL_WIDTH || name == EGL_HEIGHT))
    return answer(value, surface->window->askSize().value_or(glm::ivec2(0))[name == EGL_WIDTH ? 0 : 1]);
  const std::optional<EGLint> found = surfaceAttribute(*surface, name);
  return found ? answer(value, *found) : EGL_TRUE;
}

EGLBoolean SurfaceAttrib(EGLDisplay handle, EGLSurface surfaceHandle, EGLint name, EGLint value) {
  const auto surface = displayOf(handle).surfaces[surfaceHandle];
  switch (name) {
    case EGL_MIPMAP_LEVEL: surface->mipmapLevel = value; break;
    case EGL_MULTISAMPLE_RESOLVE:
      require(value == EGL_MULTISAMPLE_RESOLVE_DEFAULT,
              value == EGL_MULTISAMPLE_RESOLVE_BOX ? EGL_BAD_MATCH : EGL_BAD_PARAMETER,
              "there is only the default way to resolve");
      break;
    case EGL_SWAP_BEHAVIOR:
      require(value == EGL_BUFFER_PRESERVED || value == EGL_BUFFER_DESTROYED, EGL_BAD_PARAMETER,
              "{:#x} is no swap behavior", value);
      surface->swapBehavior = value;
      break;
    default: refuseAttribute(name);
  }
  return EGL_TRUE;
}

EGLBoolean BindTexImage(EGLDisplay handle, EGLSurface surface, EGLint buffer) {
  displayOf(handle).surfaces[surface];
  require(buffer == EGL_BACK_BUFFER, EGL_BAD_PARAMETER, "the buffer must be EGL_BACK_BUFFER");
  throw CallError(EGL_BAD_SURFACE, "no surface can be bound to a texture");
}

EGLBoolean CopyBuffers(EGLDisplay handle, EGLSurface surface, EGLNativePixmapType) {
  displayOf(handle).surfaces[surface];
  throw CallError(EGL_BAD_NATIVE_PIXMAP, "pixmaps are not supported");
}

EGLBoolean SwapBuffers(EGLDisplay handle, EGLSurface surfaceHandle) {
  const auto surface = displayOf(handle).surfaces[surfaceHandle];
  const Context* const context = currentContext();
  require(context != nullptr && context->draw == surface, EGL_BAD_SURFACE,
          "this thread does not draw into that surface");
  bool isShown = false;
  workOnContext(*context->gl, [&] { isShown = surface->swap(context->gl->recorder); });
  require(isShown, EGL_BAD_NATIVE_WINDOW, "the window is gone");
  return EGL_TRUE;
}

// X11 does not tell when the screen refreshes, so a swap never waits.
EGLBoolean SwapInterval(EGLDisplay handle, EGLint /*interval*/) {
  displayOf(handle);
  require(currentContext() != nullptr, EGL_BAD_CONTEXT, "no context is current");
  require(currentContext()->draw != nullptr, EGL_BAD_SURFACE, "the context has no surface");
  return EGL_TRUE;
}

const gl::EntryPoint kSurfaceEntries[] = {
    RASTRUM_EGL_CALL(CreatePbufferSurface),
    RASTRUM_EGL_ALIAS(CreateWindowSurface, CreateWindowSurface<EGLint>),
    RASTRUM_EGL_ALIAS(CreatePlatformWindowSurface, CreatePlatformWindowSurface<EGLAttrib>),
    RASTRUM_EGL_ALIAS(CreatePlatformWindowSurfaceEXT, CreatePlatformWindowSurface<EGLint>),
    RASTRUM_EGL_CALL(CreatePixmapSurface),
    RASTRUM_EGL_ALIAS(CreatePlatformPixmapSurface, CreatePixmapSurface),
    RASTRUM_EGL_ALIAS(CreatePlatformPixmapSurfaceEXT, CreatePixmapSurface),
    RASTRUM_EGL_CALL(CreatePbufferFromClientBuffer),
    RASTRUM_EGL_CALL(DestroySurface),
    RASTRUM_EGL_CALL(QuerySurface),
    RASTRUM_EGL_CALL(SurfaceAttrib),
    RASTRUM_EGL_CALL(BindTexImage),
    RASTRUM_EGL_ALIAS(ReleaseTexImage, BindTexImage),
    RASTRUM_EGL_CALL(CopyBuffers),
    RASTRUM_EGL_CALL(SwapBuffers),
    RASTRUM_EGL_CALL(SwapInterval)};

}  // namespace

Surface::Surface(const Config& config, bool isSrgb)
    : Drawable(isSrgb ? config.srgbColor : config.color, config.depthStencil, config.samples),
      config(config),
      isSrgb(isSrgb) {}

const std::span<const gl::EntryPoint> kSurfaceCalls = kSurfaceEntries;

}  // namespace rastrum::egl
