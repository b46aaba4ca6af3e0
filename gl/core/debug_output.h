// The messages that a context sends to its program (KHR_debug).
#pragma once

#include <list>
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

// What one glDebugMessageControl said. GL_DONT_CARE matches all, and so does an empty list.
struct DebugRule {
  GLenum source, type, severity;
  std::vector<GLuint> ids;
  bool enables;
};

struct DebugGroup {
  DebugMessage message;          // Sent as it begins, and as it ends.
  std::vector<DebugRule> rules;  // The last one that matches decides.
};

struct DebugOutput {
  // To the callback, or else to the log, unless a rule keeps it back.
  void send(DebugMessage message);

  bool isEnabled = false, isSynchronous = false;
  GLDEBUGPROC callback = nullptr;
  const void* userParameter = nullptr;
  std::vector<DebugGroup> groups{1};
  std::list<DebugMessage> log;
};

}  // namespace rastrum::gl
