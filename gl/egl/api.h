// EGL's types and constants, and the way in which its calls are entered and fail.
#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <map>
#include <mutex>

#include "gl/core/chapter.h"

namespace rastrum::egl {

// A wrong call throws one, with an EGL error as its code.
using gl::CallError;
using gl::require;

// A list of names and values that ends with EGL_NONE, or in GLX with 0. Each is taken out as it is
// understood.
class Attributes {
 public:
  template <class Integer>
  explicit Attributes(const Integer* list, EGLint end = EGL_NONE) {
    for (; list != nullptr && *list != end; list += 2) values_[list[0]] = list[1];
  }

  EGLAttrib take(EGLint name, EGLAttrib byDefault);
  // Throws EGL_BAD_ATTRIBUTE unless it is one of these. The first is the default.
  EGLAttrib takeChoice(EGLint name, std::initializer_list<EGLAttrib> choices);
  // Throws EGL_BAD_ATTRIBUTE if one has not been taken.
  void requireNoMore() const;

 private:
  std::map<EGLAttrib, EGLAttrib> values_;
};

[[noreturn]] void refuseAttribute(EGLAttrib name);

template <class T, class Value>
EGLBoolean answer(T* out, Value value) {
  require(out != nullptr, EGL_BAD_PARAMETER, "the pointer for the answer is null");
  *out = T(value);
  return EGL_TRUE;
}

// Held for the length of each call, but for slow work on what is current to the caller's thread.
std::mutex& callMutex();

// Does such work, with the context's share group locked instead.
template <class Work>
void workOnContext(gl::Context& context, const Work& work) {
  struct Relock {
    ~Relock() { callMutex().lock(); }
  };
  callMutex().unlock();
  const Relock relock;
  const std::lock_guard lock(context.shared->mutex);
  context.framebuffers.known.forget();
  work();
}

// What eglBindAPI last chose on this thread.
EGLenum boundApi();

// What eglGetError will return on this thread.
EGLint& lastError();
// Sets it for the exception in flight.
void failCall(std::string_view name) noexcept;

// As gl::Call does, this lets no exception out. A call that fails returns zero.
template <gl::CallName kName, auto kFunction>
struct Call;

template <gl::CallName kName, class Result, class... Parameters, Result (*kFunction)(Parameters...)>
struct Call<kName, kFunction> {
  static Result EGLAPIENTRY enter(Parameters... arguments) noexcept {
    const gl::DefaultFloatingPointMode mode;
    try {
      const std::lock_guard lock(callMutex());
      lastError() = EGL_SUCCESS;
      return kFunction(arguments...);
    } catch (...) {
      failCall(kName.text);
      return Result();
    }
  }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RASTRUM_EGL_ALIAS(name, function) \
  gl::EntryPoint { "egl" #name, reinterpret_cast<void (*)()>(&Call<"egl" #name, &function>::enter) }
#define RASTRUM_EGL_CALL(function) RASTRUM_EGL_ALIAS(function, function)
// NOLINTEND(bugprone-macro-parentheses)

// Each file's calls.
extern const std::span<const gl::EntryPoint> kDisplayCalls, kConfigCalls, kSurfaceCalls, kContextCalls,
    kSyncCalls;

}  // namespace rastrum::egl
