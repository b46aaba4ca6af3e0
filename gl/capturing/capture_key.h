// F12 in a program's window. It is grabbed on a connection of our own, so the program's events stay its own.
#pragma once

#include "gl/x11/connection.h"

namespace rastrum::gl {

class CaptureKey {
 public:
  // Says so on standard error if the key cannot be had.
  explicit CaptureKey(xcb_window_t window);

  // Since the last call.
  bool wasPressed();

 private:
  std::shared_ptr<x11::Connection> connection_;
};

}  // namespace rastrum::gl
