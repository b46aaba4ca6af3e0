#pragma once

#include <filesystem>
#include <string_view>

namespace rastrum {

// One of rastrum's shared libraries: beside this program in a build tree, and otherwise where it is
// installed. If it is in neither place, the error says `what` is missing and `howToBuild` it.
std::filesystem::path findLibrary(std::string_view file, std::string_view what, std::string_view howToBuild);

}  // namespace rastrum
