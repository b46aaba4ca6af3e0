// What becomes of a call that throws (OpenGL ES 3.0, section 2.5).
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "gl/capturing/capturer.h"
#include "gl/core/api_names.h"

namespace rastrum::gl {
namespace {

struct Fault {
  GLenum code;
  const char* reason;  // Lasts for as long as the exception is in flight.
  bool isProgramsOwn = true;
};

Fault faultInFlight() {
  try {
    throw;
  } catch (const CallError& error) {
    return {error.code, error.what()};
  } catch (const std::bad_alloc&) {
    return {GL_OUT_OF_MEMORY, "there is not enough memory"};
  } catch (const std::length_error&) {
    return {GL_OUT_OF_MEMORY, "no memory could be so large"};
  } catch (const std::exception& error) {
    return {GL_INVALID_OPERATION, error.what(), false};
  } catch (...) {
    return {GL_INVALID_OPERATION, "an unknown exception was thrown", false};
  }
}

// A correct program does not look for errors, so the first few that are not its fault are always told.
bool shouldPrint(const Fault& fault) {
  static std::atomic<int> unaskedReportsLeft = 10;
  if (isVerbose()) return true;
  if (fault.isProgramsOwn || unaskedReportsLeft <= 0) return false;
  return unaskedReportsLeft-- > 0;
}

}  // namespace

bool isVerbose() {
  static const bool kIsVerbose = [] {
    const char* const setting = std::getenv("RASTRUM_VERBOSE");
    return setting != nullptr && *setting != '\0' && std::string_view(setting) != "0";
  }();
  return kIsVerbose;
}

void printMessage(std::string text) {
  // It may quote a name that the program gave.
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, '?');
  std::fprintf(stderr, "rastrum: %s\n", text.c_str());
}

void DebugOutput::warn(std::string_view text) {
  if (isVerbose()) printMessage(std::string(text));
  noteForCapture(text);
  if (isEnabled)
    send({GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, 0, GL_DEBUG_SEVERITY_HIGH,
          std::string(text)});
}

void failCall(Context& context, std::string_view name, std::initializer_list<Argument> arguments) noexcept {
  const Fault fault = faultInFlight();
  if (context.error == GL_NO_ERROR) context.error = fault.code;

  const bool prints = shouldPrint(fault);
  if (!prints && !context.debug.isEnabled && Capturer::instance == nullptr) return;
  try {
    const DefaultFloatingPointMode mode;
    std::string text =
        fmt::format("{} in {}: {}", enumName(fault.code), describeCall(name, arguments), fault.reason);
    if (prints) printMessage(text);
    noteForCapture(text);
    context.debug.send(
        {GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_ERROR, fault.code, GL_DEBUG_SEVERITY_HIGH, std::move(text)});
  } catch (...) {  // NOLINT(bugprone-empty-catch): with no memory for the words, the code must do.
  }
}

}  // namespace rastrum::gl
