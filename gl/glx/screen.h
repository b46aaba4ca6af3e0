// What the driver keeps for each screen of a program's display, until that is closed.
#pragma once

#include "gl/glx/api.h"

namespace rastrum::glx {

struct Config;

struct Screen {
  std::shared_ptr<x11::Connection> connection;
  // Those of true colour, with the default one first. Each config has its own, as far as they go.
  std::vector<XVisualInfo> visuals;
  // Where several configs share a visual, it stands for the last that the program asked about.
  std::map<VisualID, const Config*> configOfVisual;
};

Screen& screenOf(Display* display, int number);

}  // namespace rastrum::glx
