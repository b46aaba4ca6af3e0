#pragma once

#include <cfenv>

namespace rastrum::gl {

// A program may round upward, flush small numbers to zero or trap on overflow. None of that may change our
// bytes, so this sets the default mode while it lasts, and then puts back the program's, flags and all.
// Threads that start meanwhile inherit the default.
class DefaultFloatingPointMode {
 public:
  DefaultFloatingPointMode() {
    if (isDefault()) return;
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatingPointMode(const DefaultFloatingPointMode&) = delete;
  ~DefaultFloatingPointMode() { isDefault() ? restoreFlags() : void(std::fesetenv(&saved_)); }

 private:
#if defined(__x86_64__)
  // Saving the whole environment takes longer than most calls do, and one register tells whether it is
  // needed.
  static constexpr unsigned kFlags = 0x3f, kDefault = 0x1f80;
  bool isDefault() const { return (mxcsr_ & ~kFlags) == kDefault; }
  void restoreFlags() const {
    if (__builtin_ia32_stmxcsr() != mxcsr_) __builtin_ia32_ldmxcsr(mxcsr_);
  }

  unsigned mxcsr_ = __builtin_ia32_stmxcsr();
#else
  static bool isDefault() { return false; }
  static void restoreFlags() {}
#endif
  std::fenv_t saved_;
};

}  // namespace rastrum::gl
