// Standard output, which takes a command's result, and standard error, which takes all else.
#pragma once

#include <cstdio>
#include <span>
#include <string>
#include <string_view>

namespace rastrum {

bool isTerminal(std::FILE* stream);

// Throws unless all of it was written.
void printResult(std::string_view text);

// These cannot fail: there would be nowhere left to say so.
void printMessage(std::string_view message) noexcept;
void printWarnings(std::span<const std::string> warnings) noexcept;
// Replaces the last line of a terminal, and does nothing elsewhere. Empty text erases the line.
void showStatus(std::string_view text) noexcept;

}  // namespace rastrum
