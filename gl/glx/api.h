// GLX 1.4, wholly in the client: another way to the configs, surfaces and contexts of gl/egl/. These are its
// types, and the way in which its calls are entered and fail.
#pragma once

#include "gl/core/driver.h"
#include "gl/egl/context.h"
// Xlib's macros must come after all else.
#include <GL/glx.h>
#include <X11/Xproto.h>
// It needs the types of the protocol.
#include <GL/glxproto.h>
#include <glvnd/libglxabi.h>

namespace rastrum::glx {

// A wrong call throws one. Its code is one of X11's own errors, or glxError() of one of the extension's.
using gl::CallError;
using gl::require;

constexpr GLenum kFirstGlxError = 0x100;
constexpr GLenum glxError(int number) { return kFirstGlxError + number; }

// Gives the exception in flight to the program's error handler, as if the server had refused that request.
void failCall(Display* display, std::string_view name, int request) noexcept;

// As egl::Call does, this lets no exception out. A call that fails returns zero.
template <gl::CallName kName, auto kFunction, int kRequest>
struct Call;

template <gl::CallName kName, class Result, class... Parameters, Result (*kFunction)(Parameters...),
          int kRequest>
struct Call<kName, kFunction, kRequest> {
  static Result enter(Parameters... arguments) noexcept {
    try {
      const gl::DefaultFloatingPointMode mode;
      const std::lock_guard lock(egl::callMutex());
      return kFunction(arguments...);
    } catch (...) {
      failCall(displayOf(arguments...), kName.text, kRequest);
      return Result();
    }
  }

 private:
  static Display* displayOf(Display* display, auto...) { return display; }
  static Display* displayOf(auto...) { return nullptr; }
};

#define RASTRUM_GLX_CALL(function, request)                                                      \
  gl::EntryPoint {                                                                               \
    "glX" #function,                                                                             \
        reinterpret_cast<void (*)()>(&Call<"glX" #function, &(function), X_GLX##request>::enter) \
  }

// Each file's calls.
extern const std::span<const gl::EntryPoint> kScreenCalls, kConfigCalls, kDrawableCalls, kContextCalls;

// libglvnd learns whose the drawables are that GLX makes, but must be told of a plain window.
void claimWindow(Display* display, Window window);
void disclaimWindow(Display* display, Window window);

}  // namespace rastrum::glx
