#include "gl/egl/api.h"

namespace rastrum::egl {
namespace {

// They follow each other from EGL_SUCCESS on.
constexpr std::string_view kErrorNames[] = {
    "SUCCESS",           "NOT_INITIALIZED",   "BAD_ACCESS",          "BAD_ALLOC",   "BAD_ATTRIBUTE",
    "BAD_CONFIG",        "BAD_CONTEXT",       "BAD_CURRENT_SURFACE", "BAD_DISPLAY", "BAD_MATCH",
    "BAD_NATIVE_PIXMAP", "BAD_NATIVE_WINDOW", "BAD_PARAMETER",       "BAD_SURFACE"};

}  // namespace

EGLAttrib Attributes::take(EGLint name, EGLAttrib byDefault) {
  const auto entry = values_.extract(name);
  return entry ? entry.mapped() : byDefault;
}

EGLAttrib Attributes::takeChoice(EGLint name, std::initializer_list<EGLAttrib> choices) {
  const EGLAttrib value = take(name, *choices.begin());
  require(std::ranges::count(choices, value) > 0, EGL_BAD_ATTRIBUTE, "attribute {:#x} cannot be {:#x}", name,
          value);
  return value;
}

void Attributes::requireNoMore() const {
  if (!values_.empty()) refuseAttribute(values_.begin()->first);
}

void refuseAttribute(EGLAttrib name) {
  throw CallError(EGL_BAD_ATTRIBUTE, "this has no attribute {:#x}", name);
}

std::mutex& callMutex() {
  static auto& mutex = *new std::mutex;
  return mutex;
}

EGLint& lastError() {
  static constinit thread_local EGLint error = EGL_SUCCESS;
  return error;
}

void failCall(std::string_view name) noexcept {
  lastError() = EGL_BAD_ALLOC;
  try {
    try {
      throw;
    } catch (const std::exception& fault) {
      const auto* wrongCall = dynamic_cast<const CallError*>(&fault);
      const bool isProgramsOwn = wrongCall != nullptr && wrongCall->code >= EGL_SUCCESS;
      if (isProgramsOwn) lastError() = EGLint(wrongCall->code);
      if (gl::isVerbose() || !isProgramsOwn)
        gl::printMessage(
            fmt::format("EGL_{} in {}: {}", kErrorNames[lastError() - EGL_SUCCESS], name, fault.what()));
    }
  } catch (...) {  // NOLINT(bugprone-empty-catch): with no memory for the words, the code must do.
  }
}

}  // namespace rastrum::egl
