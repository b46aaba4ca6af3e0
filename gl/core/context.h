// All the state of one OpenGL context. Each part is described in the folder that owns it.
#pragma once

#include <memory>
#include <mutex>

#include "gl/core/debug_output.h"
#include "gl/core/objects.h"
#include "gl/core/version.h"
#include "gl/drawing/fixed_function.h"
#include "gl/drawing/queries.h"
#include "gl/drawing/recorder.h"
#include "gl/framebuffers/framebuffer.h"
#include "gl/images/texture_units.h"
#include "gl/programs/program_state.h"
#include "gl/vertices/vertex_state.h"

namespace rastrum::gl {

struct SyncObject;

// The objects that several contexts can have in common (appendix D).
struct ShareGroup {
  std::recursive_mutex mutex;  // Held for the length of each call.
  NameTable<Buffer> buffers;
  NameTable<TextureObject> textures;
  NameTable<SamplerObject> samplers;
  NameTable<Renderbuffer> renderbuffers;
  NameTable<ShaderOrProgram> shadersAndPrograms;
  std::unordered_map<GLsync, std::shared_ptr<SyncObject>> syncs;
};

struct Context {
  bool isDesktop() const { return api != Api::Es; }
  bool isCore() const { return api == Api::Core; }
  Version version() const { return isDesktop() ? desktopVersion() : kEsVersion; }

  Api api = Api::Es;
  std::shared_ptr<ShareGroup> shared;
  GLint flags = 0;  // GL_CONTEXT_FLAGS.
  GLenum error = GL_NO_ERROR;
  DebugOutput debug;

  BufferBindings buffers;
  VertexState vertices;
  ProgramState programs;
  TextureUnits textures;
  FixedFunction fixed;
  FramebufferState framebuffers;
  QueryState queries;

  Recorder recorder;
};

// For glBind*: the core profile takes only 0, and the names that glGen* gave.
template <class T>
void requireGenerated(const Context& context, const NameTable<T>& table, GLuint name) {
  require(!context.isCore() || name == 0 || table.isGenerated(name), GL_INVALID_OPERATION,
          "{} is no name that was generated", name);
}

// This thread's, or null.
Context* currentContext();

}  // namespace rastrum::gl
