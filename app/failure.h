#pragma once

#include <fmt/format.h>

#include <span>
#include <string>
#include <vector>

#include "raster/error.h"

namespace rastrum {

enum class ExitCode : uint8_t {
  Success,
  Failure,
  WrongOption,
  PicturesDiffer,
  ProgramNotRunnable = 126,
  ProgramNotFound
};

// An error with an exit code of its own.
struct Failure : Error {
  template <class... Values>
  Failure(ExitCode code, fmt::format_string<Values...> message, Values&&... values)
      : Error(message, std::forward<Values>(values)...), exitCode(code) {}

  ExitCode exitCode;
  std::vector<std::string> furtherLines;  // The message itself is one line.
};

// What --strict makes of warnings.
inline void failOnWarnings(std::span<const std::string> warnings) {
  if (!warnings.empty()) throw Error("{} (an error under --strict)", fmt::join(warnings, "; "));
}

// What to tell the user.
inline const char* messageOf(const std::exception& fault) {
  return dynamic_cast<const std::bad_alloc*>(&fault) ? "out of memory" : fault.what();
}

}  // namespace rastrum
