#pragma once

#include <new>
#include <string_view>

#include "raster/error.h"

namespace rastrum {

// Returns what `read` does, and puts the file's name before any failure.
template <class Read>
auto withFileName(std::string_view name, const Read& read) {
  try {
    return read();
  } catch (const Error& error) {
    throw Error("{}: {}", name, error.what());
  } catch (const std::bad_alloc&) {
    throw Error("{}: there is not enough memory to load it", name);
  }
}

}  // namespace rastrum
