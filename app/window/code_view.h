// Source code in the window: with line numbers and syntax colours, and wrapped where it is too long.
#pragma once

#include <map>
#include <span>
#include <string>

#include "raster/image.h"

namespace rastrum {

struct CodeRemark {
  std::string text;
  Rgba8 color;
  bool isBelow = false;  // Otherwise it follows the line, if there is room.
};

struct CodeMarks {
  int firstLine = 1;
  int current = 0;  // This line is highlighted, and scrolled to when it changes.
  Rgba8 highlight{255, 215, 60, 255};
  std::span<const int> linesRun;  // In order.
  std::map<int, CodeRemark> remarks;
};

// A child window; a height of 0 takes the rest. Returns the line that was clicked, or 0.
int layOutCode(const char* id, std::string_view text, const CodeMarks& marks = {}, float height = 0);

}  // namespace rastrum
