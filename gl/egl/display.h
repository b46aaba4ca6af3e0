// A display, and the objects that belong to it (EGL 1.5, sections 2.1.2 and 3.2).
#pragma once

#include <unordered_map>

#include "gl/egl/api.h"
#include "gl/x11/connection.h"

namespace rastrum::egl {

struct Context;
struct Surface;
struct Sync {};

// A handle is its object's address, and is trusted only once it has been found here. An object that is
// current outlives its handle.
template <class T, EGLint kError>
class Handles {
 public:
  void* add(const std::shared_ptr<T>& object) { return objects_.emplace(object.get(), object).first->first; }

  std::shared_ptr<T> operator[](void* handle) const {
    const auto found = objects_.find(handle);
    require(found != objects_.end(), kError, "{} is no handle of that kind on this display", handle);
    return found->second;
  }

  EGLBoolean remove(void* handle) {
    (*this)[handle];
    objects_.erase(handle);
    return EGL_TRUE;
  }

  void clear() { objects_.clear(); }
  bool any(const auto& predicate) const {
    return std::ranges::any_of(objects_, [&](const auto& entry) { return predicate(*entry.second); });
  }

 private:
  std::unordered_map<void*, std::shared_ptr<T>> objects_;
};

struct Display {
  EGLenum platform;  // EGL_NONE is X11 if there is a server, and otherwise surfaceless.
  void* native;
  int screen;  // -1 for the default.

  bool isInitialized = false;
  std::shared_ptr<x11::Connection> connection;  // Null on the platforms that have no windows.
  Handles<Context, EGL_BAD_CONTEXT> contexts;
  Handles<Surface, EGL_BAD_SURFACE> surfaces;
  Handles<Sync, EGL_BAD_PARAMETER> syncs;
};

// These throw EGL_BAD_DISPLAY, and the second EGL_NOT_INITIALIZED too.
Display& anyDisplay(EGLDisplay handle);
Display& displayOf(EGLDisplay handle);

extern const char* const kPlatformExtensions;

}  // namespace rastrum::egl
