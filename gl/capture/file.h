// A capture as the bytes of a .rastrum file: a signature, a version, and two Zstandard frames with checksums.
// The first holds JSON, and the second the data.
#pragma once

#include "gl/capture/capture.h"

namespace rastrum::capture {

constexpr std::string_view kExtension = ".rastrum";
constexpr uint32_t kVersion = 1;

std::string encode(const Capture& capture);

// The result has been checked. An error says what is wrong, but not in which file.
Capture decode(std::string_view file, const Limits& limits = {});

// All of a capture but its data. Nothing is checked but that each member is there, and fits its type.
std::string toJson(const Capture& capture);
Capture fromJson(std::string_view text);

}  // namespace rastrum::capture
