// Standard output, which takes a command's result, and standard error, which takes all else. All text
// is escaped here, so no caller can let a name steer the terminal.
#pragma once

#include <cstdio>
#include <span>
#include <string>
#include <string_view>

#include "scene/file.h"

namespace rastrum {

bool isTerminal(std::FILE* stream);

// These throw unless all of it was written. A result keeps its line feeds, so a name that might hold one goes
// into it through escaped().
void printResult(std::string_view text);
void writeStandardOutput(ByteView bytes);

// These cannot fail: there would be nowhere left to say so. Each string stays on one line.
void printMessage(std::string_view message, std::span<const std::string> furtherLines = {}) noexcept;
void printWarnings(std::span<const std::string> warnings) noexcept;
// Replaces the last line of a terminal, and does nothing elsewhere. Empty text erases the line.
void showStatus(std::string_view text) noexcept;

}  // namespace rastrum
