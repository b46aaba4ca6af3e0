#include "app/io/console.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "raster/error.h"

namespace rastrum {
namespace {

// Allocates nothing, so it works when memory has run out.
void printOnStandardError(const char* before, std::string_view text, const char* after) {
  std::fprintf(stderr, "%s%.*s%s", before, int(text.size()), text.empty() ? "" : text.data(), after);
}

}  // namespace

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void printResult(std::string_view text) {
  if (text.empty()) return;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw Error("cannot write to standard output: {}", std::generic_category().message(errno));
}

void printMessage(std::string_view message) noexcept { printOnStandardError("rastrum: ", message, "\n"); }

void printWarnings(std::span<const std::string> warnings) noexcept {
  for (const std::string& warning : warnings) printOnStandardError("rastrum: warning: ", warning, "\n");
}

void showStatus(std::string_view text) noexcept {
  if (isTerminal(stderr)) printOnStandardError("\r", text, "\033[K");
}

}  // namespace rastrum
