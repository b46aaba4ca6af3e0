// glFlush, glFinish and sync objects (OpenGL ES 3.0, sections 5.1, 5.2 and 6.1.8).
#include "gl/core/synchronization.h"

#include "gl/core/chapters.h"

namespace rastrum::gl {
namespace {

void Finish(Context& context) {
  context.recorder.flush();
  if (context.framebuffers.drawsToFront()) context.framebuffers.drawSurface->showFront(context.recorder);
}

void Flush(Context& context) {
  context.framebuffers.drawsToFront() ? Finish(context) : context.recorder.submit();
}

GLsync FenceSync(Context& context, GLenum condition, GLbitfield flags) {
  if (condition != GL_SYNC_GPU_COMMANDS_COMPLETE) refuseEnum("condition of a fence", condition);
  require(flags == 0, GL_INVALID_VALUE, "the flags must be 0");
  context.recorder.flush();
  const auto object = std::make_shared<SyncObject>();
  auto* const sync = reinterpret_cast<GLsync>(object.get());
  context.shared->syncs.emplace(sync, object);
  return sync;
}

GLboolean IsSync(Context& context, GLsync sync) { return context.shared->syncs.contains(sync); }

void DeleteSync(Context& context, GLsync sync) {
  if (sync == nullptr) return;
  syncNamed(context, sync);
  context.shared->syncs.erase(sync);
}

GLenum ClientWaitSync(Context& context, GLsync sync, GLbitfield flags, GLuint64 /*timeout*/) {
  syncNamed(context, sync);
  require((flags & ~GL_SYNC_FLUSH_COMMANDS_BIT) == 0, GL_INVALID_VALUE,
          "the only flag is GL_SYNC_FLUSH_COMMANDS_BIT");
  return GL_ALREADY_SIGNALED;
}

void WaitSync(Context& context, GLsync sync, GLbitfield flags, GLuint64 timeout) {
  syncNamed(context, sync);
  require(flags == 0, GL_INVALID_VALUE, "the flags must be 0");
  require(timeout == GL_TIMEOUT_IGNORED, GL_INVALID_VALUE, "the timeout must be GL_TIMEOUT_IGNORED");
}

GLint syncProperty(GLenum name) {
  switch (name) {
    case GL_OBJECT_TYPE: return GL_SYNC_FENCE;
    case GL_SYNC_STATUS: return GL_SIGNALED;
    case GL_SYNC_CONDITION: return GL_SYNC_GPU_COMMANDS_COMPLETE;
    case GL_SYNC_FLAGS: return 0;
    default: refuseEnum("property of a sync object", name);
  }
}

void GetSynciv(Context& context, GLsync sync, GLenum name, GLsizei room, GLsizei* length, GLint* values) {
  syncNamed(context, sync);
  require(room >= 0, GL_INVALID_VALUE, "the buffer's size is negative");
  const GLint value = syncProperty(name);
  if (room > 0 && values != nullptr) *values = value;
  if (length != nullptr) *length = std::min(room, 1);
}

std::optional<StateValue> synchronizationState(Context& context, GLenum name, std::optional<GLuint> index) {
  // Fences are passed as they are made, so any limit holds. Desktop programs take 0 for a fault.
  if (name == GL_MAX_SERVER_WAIT_TIMEOUT && !index) return context.isDesktop() ? 1e9 : 0;
  return std::nullopt;
}

const EntryPoint kSynchronizationCalls[] = {
    RASTRUM_CALL(Finish),   RASTRUM_CALL(Flush),      RASTRUM_CALL(FenceSync),
    RASTRUM_CALL(IsSync),   RASTRUM_CALL(DeleteSync), RASTRUM_CALL_OR(ClientWaitSync, GL_WAIT_FAILED),
    RASTRUM_CALL(WaitSync), RASTRUM_CALL(GetSynciv)};

}  // namespace

SyncObject& syncNamed(Context& context, GLsync sync) {
  const auto found = context.shared->syncs.find(sync);
  require(found != context.shared->syncs.end(), GL_INVALID_VALUE, "there is no such sync object");
  return *found->second;
}

const Chapter kSynchronization{kSynchronizationCalls, synchronizationState};

}  // namespace rastrum::gl
