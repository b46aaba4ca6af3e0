// The names that a program gives its objects (KHR_debug, section 5.5.9).
#include "gl/core/chapters.h"
#include "gl/core/synchronization.h"
#include "gl/programs/program_objects.h"

namespace rastrum::gl {
namespace {

constexpr int kMaxLabelLength = 256;

Object* findObject(Context& context, GLenum kind, GLuint name) {
  const ShareGroup& shared = *context.shared;
  switch (kind) {
    case GL_BUFFER: return shared.buffers.find(name).get();
    case GL_TEXTURE: return shared.textures.find(name).get();
    case GL_SAMPLER: return shared.samplers.find(name).get();
    case GL_RENDERBUFFER: return shared.renderbuffers.find(name).get();
    case GL_SHADER: return dynamic_cast<ShaderObject*>(shared.shadersAndPrograms.find(name).get());
    case GL_PROGRAM: return dynamic_cast<ProgramObject*>(shared.shadersAndPrograms.find(name).get());
    case GL_FRAMEBUFFER: return findFramebuffer(context, name);
    case GL_QUERY: return findQuery(context, name);
    case GL_VERTEX_ARRAY: return findVertexArray(context, name);
    case GL_TRANSFORM_FEEDBACK: return findTransformFeedback(context, name);
    default: refuseEnum("kind of object", kind);
  }
}

Object& labelled(Context& context, GLenum kind, GLuint name) {
  Object* const object = findObject(context, kind, name);
  require(object != nullptr, GL_INVALID_VALUE, "there is no such object");
  return *object;
}

Object& labelled(Context& context, const void* sync) {
  return syncNamed(context, static_cast<GLsync>(const_cast<void*>(sync)));
}

// With nowhere to put it, this gives the whole length.
void copyLabel(const Object& object, GLsizei room, GLsizei* length, GLchar* out) {
  require(room >= 0, GL_INVALID_VALUE, "the buffer's size is negative");
  size_t size = object.label.size();
  if (out != nullptr) {
    size = object.label.copy(out, std::max(room - 1, 0));
    if (room > 0) out[size] = '\0';
  }
  if (length != nullptr) *length = GLsizei(size);
}

void ObjectLabel(Context& context, GLenum kind, GLuint name, GLsizei length, const GLchar* label) {
  labelled(context, kind, name).label = debugText(label, length, kMaxLabelLength);
}

void ObjectPtrLabel(Context& context, const void* sync, GLsizei length, const GLchar* label) {
  labelled(context, sync).label = debugText(label, length, kMaxLabelLength);
}

void GetObjectLabel(Context& context, GLenum kind, GLuint name, GLsizei room, GLsizei* length, GLchar* out) {
  copyLabel(labelled(context, kind, name), room, length, out);
}

void GetObjectPtrLabel(Context& context, const void* sync, GLsizei room, GLsizei* length, GLchar* out) {
  copyLabel(labelled(context, sync), room, length, out);
}

std::optional<StateValue> labelState(Context&, GLenum name, std::optional<GLuint> index) {
  if (name == GL_MAX_LABEL_LENGTH && !index) return kMaxLabelLength;
  return std::nullopt;
}

const EntryPoint kLabelCalls[] = {RASTRUM_KHR_CALL(ObjectLabel), RASTRUM_KHR_CALL(ObjectPtrLabel),
                                  RASTRUM_KHR_CALL(GetObjectLabel), RASTRUM_KHR_CALL(GetObjectPtrLabel)};

}  // namespace

const Chapter kDebugLabels{kLabelCalls, labelState};

}  // namespace rastrum::gl
