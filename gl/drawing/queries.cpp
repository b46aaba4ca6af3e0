// Occlusion and primitive queries (sections 2.14, 2.16, 4.1.6 and 6.1.7).
#include "gl/drawing/chapters.h"

namespace rastrum::gl {
namespace {

// The two kinds of occlusion query share one place.
std::shared_ptr<Query>& activeQuery(Context& context, GLenum target) {
  if (target == GL_ANY_SAMPLES_PASSED || target == GL_ANY_SAMPLES_PASSED_CONSERVATIVE)
    return context.queries.occlusion;
  if (target == GL_PRIMITIVES_GENERATED && context.isDesktop()) return context.queries.primitivesGenerated;
  if (target != GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN) refuseEnum("query target", target);
  return context.queries.primitivesWritten;
}

void GenQueries(Context& context, GLsizei count, GLuint* names) {
  context.queries.objects.generate(count, names);
}

GLboolean IsQuery(Context& context, GLuint name) { return findQuery(context, name) != nullptr; }

// One that is active stays so until it is ended.
void DeleteQueries(Context& context, GLsizei count, const GLuint* names) {
  context.queries.objects.remove(count, names, [](const std::shared_ptr<Query>&) {});
}

void BeginQuery(Context& context, GLenum target, GLuint name) {
  std::shared_ptr<Query>& active = activeQuery(context, target);
  require(!active, GL_INVALID_OPERATION, "query {} is still active", nameOf(active.get()));
  require(context.queries.objects.isGenerated(name), GL_INVALID_OPERATION, "{} is not the name of a query",
          name);
  std::shared_ptr<Query> query = context.queries.objects.findOrMake(name);
  require(query->target == GL_NONE || query->target == target, GL_INVALID_OPERATION,
          "query {} is of another kind", name);
  query->samples = std::make_shared<OcclusionQuery>();
  query->primitives = 0;
  query->target = target;
  active = std::move(query);
}

void EndQuery(Context& context, GLenum target) {
  std::shared_ptr<Query>& active = activeQuery(context, target);
  require(active && active->target == target, GL_INVALID_OPERATION, "no query of that kind is active");
  active.reset();
}

void GetQueryiv(Context& context, GLenum target, GLenum name, GLint* out) {
  const std::shared_ptr<Query>& active = activeQuery(context, target);
  if (name != GL_CURRENT_QUERY) refuseEnum("parameter of a query target", name);
  *out = active && active->target == target ? GLint(active->name) : 0;
}

// A program may ask until the result is available, so asking makes it so.
void GetQueryObjectuiv(Context& context, GLuint id, GLenum name, GLuint* out) {
  if (name != GL_QUERY_RESULT && name != GL_QUERY_RESULT_AVAILABLE) refuseEnum("query parameter", name);
  const std::shared_ptr<Query> query = context.queries.objects.find(id);
  require(query && query->samples, GL_INVALID_OPERATION, "there is no query {}", id);
  require(activeQuery(context, query->target) != query, GL_INVALID_OPERATION, "query {} is still active", id);
  context.recorder.finishCounting(*query->samples);
  if (name == GL_QUERY_RESULT_AVAILABLE) {
    *out = GL_TRUE;
  } else if (query->target == GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN ||
             query->target == GL_PRIMITIVES_GENERATED) {
    *out = GLuint(std::min<size_t>(query->primitives, UINT32_MAX));
  } else {
    *out = GLuint(query->samples->samples > 0);
  }
}

const EntryPoint kQueryCalls[] = {RASTRUM_CALL(GenQueries),        RASTRUM_ALIAS(GenQueries, EXT),
                                  RASTRUM_CALL(IsQuery),           RASTRUM_ALIAS(IsQuery, EXT),
                                  RASTRUM_CALL(DeleteQueries),     RASTRUM_ALIAS(DeleteQueries, EXT),
                                  RASTRUM_CALL(BeginQuery),        RASTRUM_ALIAS(BeginQuery, EXT),
                                  RASTRUM_CALL(EndQuery),          RASTRUM_ALIAS(EndQuery, EXT),
                                  RASTRUM_CALL(GetQueryiv),        RASTRUM_ALIAS(GetQueryiv, EXT),
                                  RASTRUM_CALL(GetQueryObjectuiv), RASTRUM_ALIAS(GetQueryObjectuiv, EXT)};

}  // namespace

Object* findQuery(Context& context, GLuint name) { return context.queries.objects.find(name).get(); }

const Chapter kQueries{kQueryCalls};

}  // namespace rastrum::gl
