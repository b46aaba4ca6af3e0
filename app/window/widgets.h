// What the panels add to Dear ImGui's widgets.
#pragma once

#include <imgui.h>

#include "app/fonts/font_atlas.h"

namespace rastrum {

// While one exists, text is monospaced.
struct CodeFont {
  static ImFont* get() { return ImGui::GetIO().Fonts->Fonts[int(Typeface::Code)]; }

  CodeFont() { ImGui::PushFont(get()); }
  ~CodeFont() { ImGui::PopFont(); }
  CodeFont(const CodeFont&) = delete;
  CodeFont& operator=(const CodeFont&) = delete;
};

// A slider with its number beside it, clear of the handle. The value is rounded to what the printf format
// shows. Says whether the user moved it.
bool slide(const char* label, double& value, double least, double most, const char* format);

template <class Number>
bool slide(const char* label, Number& value, double least, double most, const char* format) {
  double wide = value;
  if (!slide(label, wide, least, most, format)) return false;
  value = Number(wide);
  return true;
}

}  // namespace rastrum
