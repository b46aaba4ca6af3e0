// Vertex array objects (section 2.11).
#include "gl/vertices/chapters.h"

namespace rastrum::gl {
namespace {

void GenVertexArrays(Context& context, GLsizei count, GLuint* names) {
  context.vertices.arrays.generate(count, names);
}

GLboolean IsVertexArray(Context& context, GLuint name) { return findVertexArray(context, name) != nullptr; }

void BindVertexArray(Context& context, GLuint name) {
  VertexState& state = context.vertices;
  require(name == 0 || state.arrays.isGenerated(name), GL_INVALID_OPERATION,
          "{} is not the name of a vertex array", name);
  state.array = name == 0 ? state.defaultArray : state.arrays.findOrMake(name);
}

void DeleteVertexArrays(Context& context, GLsizei count, const GLuint* names) {
  context.vertices.arrays.remove(count, names, [&](const std::shared_ptr<VertexArray>& array) {
    if (array == context.vertices.array) BindVertexArray(context, 0);
  });
}

std::optional<StateValue> vertexArrayState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (name == GL_VERTEX_ARRAY_BINDING && !index) return context.vertices.array->name;
  return std::nullopt;
}

const EntryPoint kVertexArrayCalls[] = {
    RASTRUM_CALL(GenVertexArrays),    RASTRUM_ALIAS(GenVertexArrays, OES),
    RASTRUM_CALL(IsVertexArray),      RASTRUM_ALIAS(IsVertexArray, OES),
    RASTRUM_CALL(BindVertexArray),    RASTRUM_ALIAS(BindVertexArray, OES),
    RASTRUM_CALL(DeleteVertexArrays), RASTRUM_ALIAS(DeleteVertexArrays, OES)};

}  // namespace

Object* findVertexArray(Context& context, GLuint name) { return context.vertices.arrays.find(name).get(); }

const Chapter kVertexArrayObjects{kVertexArrayCalls, vertexArrayState};

}  // namespace rastrum::gl
