// Occlusion, primitive and timer queries (sections 2.14, 2.16, 4.1.6 and 6.1.7), and conditional rendering.
#include <chrono>

#include "gl/drawing/chapters.h"

namespace rastrum::gl {
namespace {

uint64_t timeNow() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

uint64_t timeOnceDrawn(Context& context) {
  context.recorder.flush();
  return timeNow();
}

bool isBoolean(GLenum target) {
  return target == GL_ANY_SAMPLES_PASSED || target == GL_ANY_SAMPLES_PASSED_CONSERVATIVE;
}

// The kinds of occlusion query share one place.
std::shared_ptr<Query>& activeQuery(Context& context, GLenum target) {
  if (isBoolean(target)) return context.queries.occlusion;
  if (context.isDesktop()) {
    if (target == GL_SAMPLES_PASSED) return context.queries.occlusion;
    if (target == GL_PRIMITIVES_GENERATED) return context.queries.primitivesGenerated;
    if (target == GL_TIME_ELAPSED) return context.queries.timer;
  }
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

std::shared_ptr<Query> queryToRestart(Context& context, GLenum target, GLuint name) {
  require(context.queries.objects.isGenerated(name) || (name != 0 && context.api == Api::Compatibility),
          GL_INVALID_OPERATION, "{} is not the name of a query", name);
  std::shared_ptr<Query> query = context.queries.objects.findOrMake(name);
  require(query->target == GL_NONE || query->target == target, GL_INVALID_OPERATION,
          "query {} is of another kind", name);
  query->samples = std::make_shared<OcclusionQuery>();
  query->primitives = 0;
  query->target = target;
  return query;
}

void BeginQuery(Context& context, GLenum target, GLuint name) {
  std::shared_ptr<Query>& active = activeQuery(context, target);
  require(!active, GL_INVALID_OPERATION, "query {} is still active", nameOf(active.get()));
  active = queryToRestart(context, target, name);
  if (target == GL_TIME_ELAPSED) active->nanoseconds = timeOnceDrawn(context);
}

void EndQuery(Context& context, GLenum target) {
  std::shared_ptr<Query>& active = activeQuery(context, target);
  require(active && active->target == target, GL_INVALID_OPERATION, "no query of that kind is active");
  if (target == GL_TIME_ELAPSED) active->nanoseconds = timeOnceDrawn(context) - active->nanoseconds;
  active.reset();
}

void QueryCounter(Context& context, GLuint name, GLenum target) {
  if (target != GL_TIMESTAMP) refuseEnum("counter", target);
  queryToRestart(context, target, name)->nanoseconds = timeOnceDrawn(context);
}

void GetQueryiv(Context& context, GLenum target, GLenum name, GLint* out) {
  const Query* const active =
      target == GL_TIMESTAMP && context.isDesktop() ? nullptr : activeQuery(context, target).get();
  if (name == GL_QUERY_COUNTER_BITS && context.isDesktop()) {
    *out = isBoolean(target) ? 1 : 64;
    return;
  }
  if (name != GL_CURRENT_QUERY) refuseEnum("parameter of a query target", name);
  *out = active != nullptr && active->target == target ? GLint(active->name) : 0;
}

uint64_t resultOf(Context& context, const Query& query) {
  require(query.target == GL_TIMESTAMP || activeQuery(context, query.target).get() != &query,
          GL_INVALID_OPERATION, "query {} is still active", query.name);
  context.recorder.finishCounting(*query.samples);
  if (isBoolean(query.target)) return uint64_t(query.samples->samples > 0);
  if (query.target == GL_SAMPLES_PASSED) return query.samples->samples;
  return query.target == GL_TIME_ELAPSED || query.target == GL_TIMESTAMP ? query.nanoseconds
                                                                         : query.primitives;
}

// A program may ask until the result is available, so asking makes it so.
template <class Integer>
void getQueryObject(Context& context, GLuint id, GLenum name, Integer* out) {
  if (name != GL_QUERY_RESULT && name != GL_QUERY_RESULT_AVAILABLE) refuseEnum("query parameter", name);
  const std::shared_ptr<Query> query = context.queries.objects.find(id);
  require(query && query->samples, GL_INVALID_OPERATION, "there is no query {}", id);
  const uint64_t result = resultOf(context, *query);
  *out = name == GL_QUERY_RESULT ? Integer(std::min<uint64_t>(result, std::numeric_limits<Integer>::max()))
                                 : GL_TRUE;
}

constexpr auto& GetQueryObjectiv = getQueryObject<GLint>;
constexpr auto& GetQueryObjectuiv = getQueryObject<GLuint>;
constexpr auto& GetQueryObjecti64v = getQueryObject<GLint64>;
constexpr auto& GetQueryObjectui64v = getQueryObject<GLuint64>;

// Every mode waits for the result (OpenGL 3.3, section 2.15, and ARB_conditional_render_inverted).
void BeginConditionalRender(Context& context, GLuint id, GLenum mode) {
  if (mode < GL_QUERY_WAIT || mode > GL_QUERY_BY_REGION_NO_WAIT_INVERTED)
    refuseEnum("mode of conditional rendering", mode);
  require(!context.queries.condition, GL_INVALID_OPERATION, "rendering is conditional already");
  const std::shared_ptr<Query> query = context.queries.objects.find(id);
  require(query && query->samples, GL_INVALID_VALUE, "there is no query {}", id);
  require(isBoolean(query->target) || query->target == GL_SAMPLES_PASSED, GL_INVALID_OPERATION,
          "query {} counts no samples", id);
  context.queries.condition = (resultOf(context, *query) != 0) != (mode >= GL_QUERY_WAIT_INVERTED);
}

void EndConditionalRender(Context& context) {
  require(context.queries.condition.has_value(), GL_INVALID_OPERATION, "rendering is not conditional");
  context.queries.condition.reset();
}

std::optional<StateValue> timeState(Context&, GLenum name, std::optional<GLuint> index) {
  if (name == GL_TIMESTAMP && !index) return timeNow();
  return std::nullopt;
}

const EntryPoint kQueryCalls[] = {RASTRUM_CALL(GenQueries),
                                  RASTRUM_ALIAS(GenQueries, EXT),
                                  RASTRUM_CALL(IsQuery),
                                  RASTRUM_ALIAS(IsQuery, EXT),
                                  RASTRUM_CALL(DeleteQueries),
                                  RASTRUM_ALIAS(DeleteQueries, EXT),
                                  RASTRUM_CALL(BeginQuery),
                                  RASTRUM_ALIAS(BeginQuery, EXT),
                                  RASTRUM_CALL(EndQuery),
                                  RASTRUM_ALIAS(EndQuery, EXT),
                                  RASTRUM_CALL(GetQueryiv),
                                  RASTRUM_ALIAS(GetQueryiv, EXT),
                                  RASTRUM_CALL(GetQueryObjectuiv),
                                  RASTRUM_ALIAS(GetQueryObjectuiv, EXT),
                                  RASTRUM_DESKTOP_CALL(GetQueryObjectiv),
                                  RASTRUM_DESKTOP_CALL(GetQueryObjecti64v),
                                  RASTRUM_DESKTOP_CALL(GetQueryObjectui64v),
                                  RASTRUM_DESKTOP_CALL(QueryCounter),
                                  RASTRUM_DESKTOP_CALL(BeginConditionalRender),
                                  RASTRUM_DESKTOP_CALL(EndConditionalRender)};

}  // namespace

Object* findQuery(Context& context, GLuint name) { return context.queries.objects.find(name).get(); }

const Chapter kQueries{.calls = kQueryCalls, .desktopState = timeState};

}  // namespace rastrum::gl
