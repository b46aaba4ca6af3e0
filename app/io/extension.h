#pragma once

#include <filesystem>

#include "scene/text/tokenizer.h"

namespace rastrum {

// With its dot, in lower case.
inline std::string extensionOf(const std::filesystem::path& name) {
  return lowerCase(name.extension().string());
}

}  // namespace rastrum
