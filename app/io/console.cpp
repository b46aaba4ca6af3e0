#include "app/io/console.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "app/io/escape.h"
#include "raster/error.h"

namespace rastrum {
namespace {

// A line of usual length allocates nothing, so this works when memory has run out. It is one write, so that
// the lines of jobs that share a log do not mix.
void printOnStandardError(std::string_view before, std::string_view text, std::string_view after) try {
  fmt::memory_buffer line;
  line.append(before);
  appendEscaped(line, text);
  line.append(after);
  std::fwrite(line.data(), 1, line.size(), stderr);
} catch (...) {  // Nothing but memory can fail here.
  std::fputs("rastrum: out of memory\n", stderr);
}

}  // namespace

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void printResult(std::string_view text) {
  fmt::memory_buffer lines;
  for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
    appendEscaped(lines, text.substr(0, end));
    lines.push_back('\n');
  }
  appendEscaped(lines, text);
  writeStandardOutput(asBytes({lines.data(), lines.size()}));
}

void writeStandardOutput(ByteView bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0)
    throw Error("cannot write to standard output: {}", std::generic_category().message(errno));
}

void printMessage(std::string_view message, std::span<const std::string> furtherLines) noexcept {
  printOnStandardError("rastrum: ", message, "\n");
  for (const std::string& line : furtherLines) printOnStandardError("", line, "\n");
}

void printWarnings(std::span<const std::string> warnings) noexcept {
  for (const std::string& warning : warnings) printOnStandardError("rastrum: warning: ", warning, "\n");
}

void showStatus(std::string_view text) noexcept {
  if (isTerminal(stderr)) printOnStandardError("\r", text, "\033[K");
}

}  // namespace rastrum
