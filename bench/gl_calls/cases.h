// What rastrum_gl_calls times. It links no driver, so it runs on whichever it is started with.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace rastrum::gl_calls {

// OpenGL ES 3.0 or OpenGL 3.3 with no surface, or OpenGL ES with an X11 window.
enum class Setting : uint8_t { Es, Desktop, Window };

using Work = std::function<void()>;

struct Case {
  std::string name;
  std::function<Work()> prepare;  // Only what it returns is timed, with a glFinish after it.
  Setting setting = Setting::Es;
};

void addImageCases(std::vector<Case>& cases);
void addDrawCases(std::vector<Case>& cases);

inline Work repeated(int times, const std::function<void(int)>& step) {
  return [=] {
    for (int index = 0; index < times; ++index) step(index);
  };
}

}  // namespace rastrum::gl_calls
