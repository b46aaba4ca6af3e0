#pragma once

#include "raster/error.h"

namespace rastrum {

enum class ExitCode : uint8_t { Success, Failure, WrongOption, PicturesDiffer };

// An error with an exit code of its own.
struct Failure : Error {
  template <class... Values>
  Failure(ExitCode code, fmt::format_string<Values...> message, Values&&... values)
      : Error(message, std::forward<Values>(values)...), exitCode(code) {}

  ExitCode exitCode;
};

}  // namespace rastrum
