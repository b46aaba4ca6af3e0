// How a file shows its part of the specification to the rest of the driver: its calls, and the state that
// glGet* can ask it for.
//
//   void LineWidth(Context& context, GLfloat width) { ... }     // In an unnamed namespace.
//   const EntryPoint kCalls[] = {RASTRUM_CALL(LineWidth), RASTRUM_ALIAS(BindVertexArray, OES)};
//   const Chapter kRasterization{kCalls, rasterizationState};    // Listed in chapters.h.
//
// All that is in OpenGL ES is in desktop OpenGL too. What only that has is marked so: a call by
// RASTRUM_DESKTOP_CALL, state by a chapter's `desktopState`, an extension by its list in chapters.h, and an
// enum or a rule by asking context.isDesktop(). Section numbers are those of OpenGL ES 3.0, unless they say
// otherwise.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "gl/core/context.h"
#include "gl/core/floating_point_mode.h"
#include "gl/core/lacking_calls.h"

namespace rastrum::gl {

// The answer to a glGet*, before it is converted to the type that was asked for (section 6.1.2).
struct StateValue {
  // As integers, colours and depths are scaled to the whole range, and other floats are rounded.
  enum class Kind : uint8_t { Plain, Normalized };

  StateValue(double value, Kind kind = Kind::Plain) : values{value}, kind(kind) {}
  StateValue(std::vector<double> values, Kind kind = Kind::Plain) : values(std::move(values)), kind(kind) {}

  // For GLboolean, GLint, GLuint, GLint64, GLuint64, GLfloat and GLdouble.
  template <class T>
  void writeTo(T* out) const;

  std::vector<double> values;
  Kind kind;
};

struct EntryPoint {
  std::string_view name;
  void (*address)();
};

struct Chapter {
  // None if the name is not this chapter's. `index` is given by glGet*i_v, and checked here.
  using State = std::optional<StateValue> (*)(Context& context, GLenum name, std::optional<GLuint> index);

  std::span<const EntryPoint> calls;
  State state = nullptr;
  State desktopState = nullptr;  // A desktop context asks all of these first.
};

// One value of a call, for a message.
struct Argument {
  template <class T>
  explicit Argument(T given) {
    if constexpr (std::is_pointer_v<T>)
      value = reinterpret_cast<const void*>(given);
    else if constexpr (std::is_floating_point_v<T>)
      value = double(given);
    else if constexpr (std::is_same_v<T, GLenum>)
      value = given;
    else
      value = int64_t(given);
  }

  std::variant<const void*, double, GLenum, int64_t> value;
};

// Sets the GL error for the exception in flight, and reports it with the call and its values.
void failCall(Context& context, std::string_view name, std::initializer_list<Argument> arguments) noexcept;

template <size_t kLength>
struct CallName {
  constexpr CallName(const char (&given)[kLength]) { std::copy_n(given, kLength, text); }
  constexpr bool startsWithAny(std::initializer_list<std::string_view> starts) const {
    return std::ranges::any_of(
        starts, [&](std::string_view start) { return std::string_view(text).starts_with(start); });
  }

  // The calls that programs make between one draw and the next. None can change what is drawn into.
  constexpr bool keepsDrawTargets() const {
    return startsWithAny({"glActiveTexture",   "glBindBuffer", "glBindSampler", "glBindTexture",
                          "glBindVertexArray", "glBlend",      "glBuffer",      "glColorMask",
                          "glCullFace",        "glDepth",      "glDisable",     "glDrawArrays",
                          "glDrawElements",    "glDrawRange",  "glEnable",      "glFrontFace",
                          "glGetError",        "glMultiDraw",  "glScissor",     "glStencil",
                          "glUniform",         "glUseProgram", "glVertexAttrib"});
  }
  // These only write values into a program that their context holds, and a lock would double their cost.
  constexpr bool needsNoLock() const {
    return startsWithAny({"glUniform1f", "glUniform2", "glUniform3", "glUniform4", "glUniformMatrix"});
  }

  char text[kLength];
};

// What a program calls: it finds the context, locks what that shares, and lets no exception out.
template <CallName kName, auto kFunction, int64_t kFailure = 0, bool kIsDesktopOnly = false>
struct Call;

template <CallName kName, class Result, class... Parameters, Result (*kFunction)(Context&, Parameters...),
          int64_t kFailure, bool kIsDesktopOnly>
struct Call<kName, kFunction, kFailure, kIsDesktopOnly> {
  static Result GL_APIENTRY enter(Parameters... arguments) noexcept {
    Context* const context = currentContext();
    if (context == nullptr) return Result(kFailure);
    if (kIsDesktopOnly && !context->isDesktop()) {
      reportLackingCall(*context, kName.text);
      return Result(kFailure);
    }
    try {
      const DefaultFloatingPointMode mode;
      std::unique_lock lock(context->shared->mutex, std::defer_lock);
      if constexpr (!kName.needsNoLock()) lock.lock();
      if constexpr (!kName.keepsDrawTargets()) context->framebuffers.known.forget();
      return kFunction(*context, arguments...);
    } catch (...) {
      failCall(*context, kName.text, {Argument(arguments)...});
      return Result(kFailure);
    }
  }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RASTRUM_ALIAS(function, suffix) \
  EntryPoint { "gl" #function #suffix, reinterpret_cast<void (*)()>(&Call<"gl" #function, &function>::enter) }
#define RASTRUM_CALL(function) RASTRUM_ALIAS(function, )
// For a call that returns something other than zero when it fails.
#define RASTRUM_CALL_OR(function, failure)                                                         \
  EntryPoint {                                                                                     \
    "gl" #function, reinterpret_cast<void (*)()>(&Call<"gl" #function, &function, failure>::enter) \
  }
#define RASTRUM_DESKTOP_CALL_OR(function, failure)                                                         \
  EntryPoint {                                                                                             \
    "gl" #function, reinterpret_cast<void (*)()>(&Call<"gl" #function, &(function), failure, true>::enter) \
  }
#define RASTRUM_DESKTOP_CALL(function) RASTRUM_DESKTOP_CALL_OR(function, 0)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace rastrum::gl
