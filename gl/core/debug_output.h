// The messages that a context sends to its program (KHR_debug).
#pragma once

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "gl/core/api.h"

namespace rastrum::gl {

constexpr int kMaxDebugMessageLength = 1024;  // With the zero at its end.

struct DebugMessage {
  GLenum source, type;
  GLuint id;
  GLenum severity;
  std::string text;
};

// What glDebugMessageControl said. GL_DONT_CARE matches all, and so does no id.
struct DebugRule {
  GLenum source, type, severity;
  std::optional<GLuint> id;
  bool enables;
};

struct DebugGroup {
  DebugMessage message;          // Sent as it begins, and as it ends.
  std::vector<DebugRule> rules;  // The last one that matches decides.
};

struct DebugOutput {
  // To the callback, or else to the log, unless a rule keeps it back.
  void send(DebugMessage message);
  // For a call that is no error, but whose result is undefined.
  void warn(std::string_view text);

  bool isEnabled = false, isSynchronous = false;
  GLDEBUGPROC callback = nullptr;
  const void* userParameter = nullptr;
  std::vector<DebugGroup> groups{1};
  std::list<DebugMessage> log;
};

// A message or a label, which must be shorter than `limit`. With a negative length, it ends at a zero.
std::string debugText(const GLchar* text, GLsizei length, int limit);

// Whether RASTRUM_VERBOSE asks for each error to be explained.
bool isVerbose();
// One line on standard error.
void printMessage(std::string text);

}  // namespace rastrum::gl
