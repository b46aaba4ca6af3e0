#pragma once

namespace rastrum::gl {

struct DebugOutput {
  bool isEnabled = false, isSynchronous = false;
};

}  // namespace rastrum::gl
