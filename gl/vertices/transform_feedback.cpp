// Transform feedback objects (section 2.15). What a draw does with one is in drawing/capture.cpp.
#include "gl/vertices/chapters.h"

namespace rastrum::gl {
namespace {

void GenTransformFeedbacks(Context& context, GLsizei count, GLuint* names) {
  context.vertices.feedbacks.generate(count, names);
}

GLboolean IsTransformFeedback(Context& context, GLuint name) {
  return findTransformFeedback(context, name) != nullptr;
}

void BindTransformFeedback(Context& context, GLenum target, GLuint name) {
  VertexState& state = context.vertices;
  if (target != GL_TRANSFORM_FEEDBACK) refuseEnum("transform feedback target", target);
  require(!isCapturing(context), GL_INVALID_OPERATION, "transform feedback is active and not paused");
  require(name == 0 || state.feedbacks.isGenerated(name), GL_INVALID_OPERATION,
          "{} is not the name of a transform feedback object", name);
  state.feedback = name == 0 ? state.defaultFeedback : state.feedbacks.findOrMake(name);
}

void DeleteTransformFeedbacks(Context& context, GLsizei count, const GLuint* names) {
  VertexState& state = context.vertices;
  for (GLsizei i = 0; i < count; ++i) {
    const auto feedback = state.feedbacks.find(names[i]);
    require(!feedback || !feedback->isActive, GL_INVALID_OPERATION, "transform feedback object {} is active",
            names[i]);
  }
  state.feedbacks.remove(count, names, [&](const std::shared_ptr<TransformFeedback>& feedback) {
    if (feedback == state.feedback) state.feedback = state.defaultFeedback;
  });
}

void BeginTransformFeedback(Context& context, GLenum mode) {
  TransformFeedback& feedback = *context.vertices.feedback;
  const Executable* const executable = context.programs.executable.get();
  if (mode != GL_POINTS && mode != GL_LINES && mode != GL_TRIANGLES) refuseEnum("primitive mode", mode);
  require(!feedback.isActive, GL_INVALID_OPERATION, "transform feedback is already active");
  const size_t varyings = executable != nullptr ? executable->program->interface().captured.size() : 0;
  require(varyings > 0, GL_INVALID_OPERATION, "no program with transform feedback varyings is in use");
  for (size_t index = 0; index < (executable->captureMode == GL_SEPARATE_ATTRIBS ? varyings : 1); ++index)
    require(feedback.ranges.at(index).buffer != nullptr, GL_INVALID_OPERATION, "binding {} has no buffer",
            index);

  context.vertices.activeFeedbacks.push_back(&feedback);
  feedback.isActive = true;
  feedback.mode = mode;
  feedback.program = context.programs.current;
  feedback.verticesWritten = 0;
}

void EndTransformFeedback(Context& context) {
  TransformFeedback& feedback = *context.vertices.feedback;
  require(feedback.isActive, GL_INVALID_OPERATION, "transform feedback is not active");
  feedback.isActive = feedback.isPaused = false;
  std::erase(context.vertices.activeFeedbacks, &feedback);
}

void PauseTransformFeedback(Context& context) {
  require(isCapturing(context), GL_INVALID_OPERATION,
          "transform feedback is not active, or is already paused");
  context.vertices.feedback->isPaused = true;
}

void ResumeTransformFeedback(Context& context) {
  TransformFeedback& feedback = *context.vertices.feedback;
  require(feedback.isPaused, GL_INVALID_OPERATION, "transform feedback is not paused");
  require(context.programs.current && feedback.program.lock() == context.programs.current,
          GL_INVALID_OPERATION, "the program that it began with is not in use");
  feedback.isPaused = false;
}

std::optional<StateValue> transformFeedbackState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  const TransformFeedback& feedback = *context.vertices.feedback;
  switch (name) {
    case GL_TRANSFORM_FEEDBACK_BINDING: return feedback.name;
    case GL_TRANSFORM_FEEDBACK_ACTIVE: return feedback.isActive;
    case GL_TRANSFORM_FEEDBACK_PAUSED: return feedback.isPaused;
    default: return std::nullopt;
  }
}

const EntryPoint kFeedbackCalls[] = {
    RASTRUM_CALL(GenTransformFeedbacks),  RASTRUM_CALL(IsTransformFeedback),
    RASTRUM_CALL(BindTransformFeedback),  RASTRUM_CALL(DeleteTransformFeedbacks),
    RASTRUM_CALL(BeginTransformFeedback), RASTRUM_CALL(EndTransformFeedback),
    RASTRUM_CALL(PauseTransformFeedback), RASTRUM_CALL(ResumeTransformFeedback)};

}  // namespace

bool isCapturing(const Context& context) {
  return context.vertices.feedback->isActive && !context.vertices.feedback->isPaused;
}

bool isUsedByTransformFeedback(const Context& context, const Object& program) {
  return std::ranges::any_of(context.vertices.activeFeedbacks, [&](const TransformFeedback* feedback) {
    return feedback->program.lock().get() == &program;
  });
}

Object* findTransformFeedback(Context& context, GLuint name) {
  return context.vertices.feedbacks.find(name).get();
}

const Chapter kTransformFeedback{kFeedbackCalls, transformFeedbackState};

}  // namespace rastrum::gl
