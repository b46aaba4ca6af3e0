// Messages, their filters and their groups (KHR_debug, sections 5.5.1 to 5.5.6).
#include <cstring>

#include "gl/core/chapters.h"

namespace rastrum::gl {
namespace {

constexpr size_t kMaxLoggedMessages = 256, kMaxDebugGroups = 64;

bool isSource(GLenum source) { return source >= GL_DEBUG_SOURCE_API && source <= GL_DEBUG_SOURCE_OTHER; }

bool isMessageType(GLenum type) {
  return (type >= GL_DEBUG_TYPE_ERROR && type <= GL_DEBUG_TYPE_OTHER) ||
         (type >= GL_DEBUG_TYPE_MARKER && type <= GL_DEBUG_TYPE_POP_GROUP);
}

bool isSeverity(GLenum severity) {
  return (severity >= GL_DEBUG_SEVERITY_HIGH && severity <= GL_DEBUG_SEVERITY_LOW) ||
         severity == GL_DEBUG_SEVERITY_NOTIFICATION;
}

// `kinds` is a message, or a rule.
bool coversKinds(const DebugRule& rule, const auto& kinds) {
  const auto covers = [](GLenum wanted, GLenum given) { return wanted == GL_DONT_CARE || wanted == given; };
  return covers(rule.source, kinds.source) && covers(rule.type, kinds.type) &&
         covers(rule.severity, kinds.severity);
}

bool letsThrough(const DebugGroup& group, const DebugMessage& message) {
  bool isEnabled = message.severity != GL_DEBUG_SEVERITY_LOW;
  for (const DebugRule& rule : group.rules)
    if (coversKinds(rule, message) && (!rule.id || rule.id == message.id)) isEnabled = rule.enables;
  return isEnabled;
}

// The rules that it overrides are dropped, so that the list stays short.
void addRule(DebugGroup& group, const DebugRule& rule) {
  std::erase_if(group.rules, [&](const DebugRule& old) {
    return coversKinds(rule, old) && (!rule.id || rule.id == old.id);
  });
  group.rules.push_back(rule);
}

void DebugMessageControl(Context& context, GLenum source, GLenum type, GLenum severity, GLsizei count,
                         const GLuint* ids, GLboolean enables) {
  if (source != GL_DONT_CARE && !isSource(source)) refuseEnum("source of messages", source);
  if (type != GL_DONT_CARE && !isMessageType(type)) refuseEnum("type of message", type);
  if (severity != GL_DONT_CARE && !isSeverity(severity)) refuseEnum("severity", severity);
  require(count >= 0, GL_INVALID_VALUE, "the count is negative");
  require(count == 0 || (source != GL_DONT_CARE && type != GL_DONT_CARE && severity == GL_DONT_CARE),
          GL_INVALID_OPERATION, "ids need a source and a type, and a severity of GL_DONT_CARE");

  DebugGroup& group = context.debug.groups.back();
  if (count == 0) addRule(group, {source, type, severity, std::nullopt, enables != GL_FALSE});
  for (const GLuint id : std::span(ids, count))
    addRule(group, {source, type, severity, id, enables != GL_FALSE});
}

DebugMessage programsMessage(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                             const GLchar* text) {
  if (source != GL_DEBUG_SOURCE_APPLICATION && source != GL_DEBUG_SOURCE_THIRD_PARTY)
    refuseEnum("source of a program's own messages", source);
  if (!isMessageType(type)) refuseEnum("type of message", type);
  if (!isSeverity(severity)) refuseEnum("severity", severity);
  return {source, type, id, severity, debugText(text, length, kMaxDebugMessageLength)};
}

void DebugMessageInsert(Context& context, GLenum source, GLenum type, GLuint id, GLenum severity,
                        GLsizei length, const GLchar* text) {
  context.debug.send(programsMessage(source, type, id, severity, length, text));
}

void DebugMessageCallback(Context& context, GLDEBUGPROC callback, const void* userParameter) {
  context.debug.callback = callback;
  context.debug.userParameter = userParameter;
}

GLuint GetDebugMessageLog(Context& context, GLuint count, GLsizei room, GLenum* sources, GLenum* types,
                          GLuint* ids, GLenum* severities, GLsizei* lengths, GLchar* texts) {
  require(room >= 0 || texts == nullptr, GL_INVALID_VALUE, "the buffer's size is negative");
  std::list<DebugMessage>& log = context.debug.log;
  GLuint done = 0;
  for (; done < count && !log.empty(); ++done, log.pop_front()) {
    const DebugMessage& message = log.front();
    const auto length = GLsizei(message.text.size() + 1);
    if (texts != nullptr) {
      if (length > room) break;
      texts = std::copy_n(message.text.c_str(), length, texts);
      room -= length;
    }
    if (sources != nullptr) sources[done] = message.source;
    if (types != nullptr) types[done] = message.type;
    if (ids != nullptr) ids[done] = message.id;
    if (severities != nullptr) severities[done] = message.severity;
    if (lengths != nullptr) lengths[done] = length;
  }
  return done;
}

void PushDebugGroup(Context& context, GLenum source, GLuint id, GLsizei length, const GLchar* text) {
  std::vector<DebugGroup>& groups = context.debug.groups;
  const DebugMessage message =
      programsMessage(source, GL_DEBUG_TYPE_PUSH_GROUP, id, GL_DEBUG_SEVERITY_NOTIFICATION, length, text);
  require(groups.size() < kMaxDebugGroups, GL_STACK_OVERFLOW, "there are {} groups already", groups.size());
  groups.push_back({message, groups.back().rules});
  context.debug.send(message);
}

void PopDebugGroup(Context& context) {
  std::vector<DebugGroup>& groups = context.debug.groups;
  require(groups.size() > 1, GL_STACK_UNDERFLOW, "no group has been pushed");
  DebugMessage message = std::move(groups.back().message);
  message.type = GL_DEBUG_TYPE_POP_GROUP;
  groups.pop_back();
  context.debug.send(std::move(message));
}

void GetPointerv(Context& context, GLenum name, void** out) {
  if (name == GL_DEBUG_CALLBACK_FUNCTION)
    *out = reinterpret_cast<void*>(context.debug.callback);
  else if (name == GL_DEBUG_CALLBACK_USER_PARAM)
    *out = const_cast<void*>(context.debug.userParameter);
  else
    refuseEnum("pointer's name", name);
}

// EXT_debug_marker's are for a debugger that stands between the program and the driver.
void InsertEventMarkerEXT(Context&, GLsizei, const GLchar*) {}
void PushGroupMarkerEXT(Context&, GLsizei, const GLchar*) {}
void PopGroupMarkerEXT(Context&) {}

std::optional<StateValue> debugOutputState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  const DebugOutput& debug = context.debug;
  switch (name) {
    case GL_DEBUG_OUTPUT: return debug.isEnabled;
    case GL_DEBUG_OUTPUT_SYNCHRONOUS: return debug.isSynchronous;
    case GL_DEBUG_LOGGED_MESSAGES: return debug.log.size();
    case GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH:
      return debug.log.empty() ? 0 : debug.log.front().text.size() + 1;
    case GL_DEBUG_GROUP_STACK_DEPTH: return debug.groups.size();
    case GL_MAX_DEBUG_MESSAGE_LENGTH: return kMaxDebugMessageLength;
    case GL_MAX_DEBUG_LOGGED_MESSAGES: return kMaxLoggedMessages;
    case GL_MAX_DEBUG_GROUP_STACK_DEPTH: return kMaxDebugGroups;
    default: return std::nullopt;
  }
}

const EntryPoint kDebugOutputCalls[] = {
    RASTRUM_KHR_CALL(DebugMessageControl),  RASTRUM_KHR_CALL(DebugMessageInsert),
    RASTRUM_KHR_CALL(DebugMessageCallback), RASTRUM_KHR_CALL(GetDebugMessageLog),
    RASTRUM_KHR_CALL(PushDebugGroup),       RASTRUM_KHR_CALL(PopDebugGroup),
    RASTRUM_KHR_CALL(GetPointerv),          RASTRUM_CALL(InsertEventMarkerEXT),
    RASTRUM_CALL(PushGroupMarkerEXT),       RASTRUM_CALL(PopGroupMarkerEXT)};

}  // namespace

std::string debugText(const GLchar* text, GLsizei length, int limit) {
  if (text == nullptr) return {};
  const size_t size = length < 0 ? std::strlen(text) : size_t(length);
  require(size < size_t(limit), GL_INVALID_VALUE, "the text has {} bytes, and the limit is {}", size,
          limit - 1);
  return {text, size};
}

void DebugOutput::send(DebugMessage message) {
  if (!isEnabled || !letsThrough(groups.back(), message)) return;
  if (message.text.size() >= kMaxDebugMessageLength) message.text.resize(kMaxDebugMessageLength - 1);
  if (callback != nullptr)
    callback(message.source, message.type, message.id, message.severity, GLsizei(message.text.size()),
             message.text.c_str(), userParameter);
  else if (log.size() < kMaxLoggedMessages)
    log.push_back(std::move(message));
}

const Chapter kDebugOutput{kDebugOutputCalls, debugOutputState};

}  // namespace rastrum::gl
