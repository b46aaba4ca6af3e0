// The drawing commands (section 2.9.3).
#include "gl/capturing/capturer.h"
#include "gl/drawing/capture.h"
#include "gl/drawing/chapters.h"
#include "gl/drawing/state_translation.h"
#include "gl/drawing/vertex_sources.h"

namespace rastrum::gl {
namespace {

// The attachments that lie within the levels which a sampler can read.
AttachmentSet attachmentsRead(const BoundTexture& texture, const DrawTargets& targets) {
  const Sampling& sampling = texture.binding.sampling;
  AttachmentSet read = 0;
  for (int point = 0; texture.storage && point <= kDepthPoint; ++point) {
    const Image& image = imageAt(targets, point);
    if (image.storage == texture.storage && image.level >= sampling.baseLevel &&
        image.level <= sampling.maxLevel)
      read |= 1U << point;
  }
  return read;
}

void replaceByCopy(BoundTexture& texture, const InternalFormat& format) {
  const Texture& from = texture.storage->texels;
  const auto copy = std::make_shared<ImageStorage>(format, from.description());
  for (int level = 0; level < from.levelCount(); ++level)
    for (int layer = 0; layer < from.imageCount(level); ++layer)
      copy->texels.write(from.view(level, layer), level, layer);
  texture.binding.texture = &copy->texels;
  texture.storage = copy;
}

// A draw that samples what it writes is undefined (section 4.4.3). Here it reads what was there before it.
void breakFeedbackLoops(Recorder& recorder, const DrawTargets& targets, BoundTextures& textures,
                        AttachmentAccess& access) {
  for (BoundTexture& texture : textures.list) {
    const AttachmentSet read = attachmentsRead(texture, targets);
    if ((read & access.written) == 0) {
      access.sampled |= read;
      continue;
    }
    recorder.finish();
    replaceByCopy(texture, *imageAt(targets, std::countr_zero(read)).format);
  }
}

void recordDraw(Context& context, const DrawTargets& targets, const DrawCall& call, BoundTextures& textures) {
  TranslatedState translated(context.fixed, targets, context.programs.executable->program->interface());
  if (context.isDesktop()) translated.addDesktop(context.fixed.desktop, targets);
  const Query* const query = context.queries.occlusion.get();

  breakFeedbackLoops(context.recorder, targets, textures, translated.access);
  if (Capturer::instance != nullptr)
    Capturer::instance->draw(context, targets, call, textures, translated.state, translated.access);
  if (translated.access.written == 0 && query == nullptr) return;
  PendingPass& pass = context.recorder.passFor(targets, translated.access);
  RecordedDraw draw{.state = translated.state};
  if (!draw.gather(context, call, textures, pass.resources())) return;
  draw.state.attachments = pass.resources().copy(draw.state.attachments);
  if (query != nullptr) {
    pass.resources().hold(query->samples);
    draw.state.query = query->samples.get();
  }
  pass.draw(draw, translated.access);
}

DrawCall checkedCall(const Context& context, GLenum mode, GLint first, GLsizei count, GLsizei instances) {
  if (context.api == Api::Compatibility && mode >= GL_QUADS && mode <= GL_POLYGON)
    reportFixedFunction("a draw of GL_QUADS, GL_QUAD_STRIP or GL_POLYGON");
  require(!context.isCore() || context.vertices.array != context.vertices.defaultArray, GL_INVALID_OPERATION,
          "no vertex array is bound");
  const bool isAdjacency = mode >= GL_LINES_ADJACENCY && mode <= GL_TRIANGLE_STRIP_ADJACENCY;
  if (mode > GL_TRIANGLE_FAN && !(isAdjacency && context.isDesktop())) refuseEnum("primitive mode", mode);
  require(first >= 0, GL_INVALID_VALUE, "the first vertex, {}, is negative", first);
  require(count >= 0, GL_INVALID_VALUE, "the count, {}, is negative", count);
  require(instances >= 0, GL_INVALID_VALUE, "the count of instances, {}, is negative", instances);
  return {Topology(mode), uint32_t(first), uint32_t(count), uint32_t(instances)};
}

// What leaves the last of the vertex stages.
Topology outputTopology(const Executable* executable, Topology input) {
  if (executable == nullptr || !executable->program->interface().geometry) return input;
  const glsl::GeometryLayout& geometry = *executable->program->interface().geometry;
  require(verticesInPrimitive(input) == verticesInPrimitive(geometry.input), GL_INVALID_OPERATION,
          "the geometry shader takes another kind of primitive");
  return geometry.output;
}

// Desktop OpenGL captures indexed draws too, and strips as lists.
void checkCapture(const Context& context, const DrawCall& call, Topology output) {
  const auto begun = Topology(context.vertices.feedback->mode);
  require(context.isDesktop() || call.indexSize == 0, GL_INVALID_OPERATION,
          "transform feedback cannot capture a draw with indices");
  require(context.isDesktop() ? cornerCount(output) == cornerCount(begun) : output == begun,
          GL_INVALID_OPERATION, "transform feedback began with another primitive mode");
}

// What the state allows only in some combinations.
void checkDesktopState(const FixedFunction& fixed, const DrawTargets& targets) {
  const bool isDualSource = std::ranges::count(fixed.blends, true) > 0 &&
                            (fixed.blend.color.readsSecondOutput() || fixed.blend.alpha.readsSecondOutput());
  require(!isDualSource || colorAttachments(targets) <= 1, GL_INVALID_OPERATION,
          "only the first draw buffer can be blended with two sources");
}

void submit(Context& context, const DrawCall& call) {
  const DrawTargets& targets = knownDrawTargets(context);
  const bool captures = isCapturing(context);
  const Topology output = outputTopology(context.programs.executable.get(), call.topology);
  if (captures) checkCapture(context, call, output);
  if (context.isDesktop()) checkDesktopState(context.fixed, targets);
  const Executable* const executable = executableToDraw(context);
  if (executable == nullptr && context.api == Api::Compatibility)
    reportFixedFunction("a draw without a program");
  if (executable == nullptr)
    return noteForCapture("a draw is skipped, since no program is in use: call glUseProgram");
  requireInputsUnmapped(context, *executable, call);
  if (call.count == 0 || call.instances == 0 || context.queries.skipsRendering()) return;
  if (primitiveCount(call.topology, call.count) == 0)
    return noteForCapture(
        "a draw is skipped, since its count is too low for one primitive: it counts vertices");

  BoundTextures textures(context, *executable);
  // Binding may have gathered the levels of an attached texture into new storage.
  if (std::ranges::any_of(textures.list, &BoundTexture::isAttached))
    context.framebuffers.known.targets = drawTargets(context);
  if (captures || context.queries.primitivesGenerated) captureDraw(context, call, textures);
  if (!mayRasterize(context.fixed, targets, output)) return;
  if (context.isDesktop()) reportIgnoredState(context.fixed, targets, output);
  recordDraw(context, targets, call, textures);
}

void DrawArraysInstanced(Context& context, GLenum mode, GLint first, GLsizei count, GLsizei instances) {
  submit(context, checkedCall(context, mode, first, count, instances));
}

void DrawArrays(Context& context, GLenum mode, GLint first, GLsizei count) {
  DrawArraysInstanced(context, mode, first, count, 1);
}

DrawCall checkedIndexedCall(const Context& context, GLenum mode, GLsizei count, GLenum type,
                            const void* indices, GLsizei instances, GLint baseVertex) {
  DrawCall call = checkedCall(context, mode, 0, count, instances);
  call.indexSize = type == GL_UNSIGNED_BYTE    ? 1
                   : type == GL_UNSIGNED_SHORT ? 2
                   : type == GL_UNSIGNED_INT   ? 4
                                               : 0;
  call.indices = indices;
  call.baseVertex = baseVertex;
  if (call.indexSize == 0) refuseEnum("index type", type);
  return call;
}

void DrawElementsInstancedBaseVertex(Context& context, GLenum mode, GLsizei count, GLenum type,
                                     const void* indices, GLsizei instances, GLint baseVertex) {
  submit(context, checkedIndexedCall(context, mode, count, type, indices, instances, baseVertex));
}

void DrawElementsInstanced(Context& context, GLenum mode, GLsizei count, GLenum type, const void* indices,
                           GLsizei instances) {
  DrawElementsInstancedBaseVertex(context, mode, count, type, indices, instances, 0);
}

void DrawElementsBaseVertex(Context& context, GLenum mode, GLsizei count, GLenum type, const void* indices,
                            GLint baseVertex) {
  DrawElementsInstancedBaseVertex(context, mode, count, type, indices, 1, baseVertex);
}

void DrawElements(Context& context, GLenum mode, GLsizei count, GLenum type, const void* indices) {
  DrawElementsInstanced(context, mode, count, type, indices, 1);
}

// Programs get the range wrong, so it is not trusted.
void DrawRangeElementsBaseVertex(Context& context, GLenum mode, GLuint start, GLuint end, GLsizei count,
                                 GLenum type, const void* indices, GLint baseVertex) {
  require(start <= end, GL_INVALID_VALUE, "the range ends at {}, before its start at {}", end, start);
  DrawElementsBaseVertex(context, mode, count, type, indices, baseVertex);
}

void DrawRangeElements(Context& context, GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                       const void* indices) {
  DrawRangeElementsBaseVertex(context, mode, start, end, count, type, indices, 0);
}

// None is drawn unless all are right.
template <class CheckedCall>
void submitEach(Context& context, GLsizei draws, const CheckedCall& callAt) {
  require(draws >= 0, GL_INVALID_VALUE, "the count of draws, {}, is negative", draws);
  for (GLsizei i = 0; i < draws; ++i) callAt(i);
  for (GLsizei i = 0; i < draws; ++i) submit(context, callAt(i));
}

void MultiDrawArrays(Context& context, GLenum mode, const GLint* firsts, const GLsizei* counts,
                     GLsizei draws) {
  checkedCall(context, mode, 0, 0, 1);
  submitEach(context, draws, [&](GLsizei i) { return checkedCall(context, mode, firsts[i], counts[i], 1); });
}

void MultiDrawElementsBaseVertex(Context& context, GLenum mode, const GLsizei* counts, GLenum type,
                                 const void* const* indices, GLsizei draws, const GLint* baseVertices) {
  checkedIndexedCall(context, mode, 0, type, nullptr, 1, 0);
  submitEach(context, draws, [&](GLsizei i) {
    return checkedIndexedCall(context, mode, counts[i], type, indices[i], 1,
                              baseVertices != nullptr ? baseVertices[i] : 0);
  });
}

void MultiDrawElements(Context& context, GLenum mode, const GLsizei* counts, GLenum type,
                       const void* const* indices, GLsizei draws) {
  MultiDrawElementsBaseVertex(context, mode, counts, type, indices, draws, nullptr);
}

std::optional<StateValue> drawLimits(Context&, GLenum name, std::optional<GLuint> index) {
  const bool isKnown =
      name == GL_MAX_ELEMENT_INDEX || name == GL_MAX_ELEMENTS_INDICES || name == GL_MAX_ELEMENTS_VERTICES;
  if (isKnown && !index) return kMaxVerticesDrawn - 1;
  return std::nullopt;
}

const EntryPoint kDrawEntryPoints[] = {RASTRUM_CALL(DrawArrays),
                                       RASTRUM_CALL(DrawElements),
                                       RASTRUM_CALL(DrawRangeElements),
                                       RASTRUM_CALL(DrawArraysInstanced),
                                       RASTRUM_ALIAS(DrawArraysInstanced, EXT),
                                       RASTRUM_CALL(DrawElementsInstanced),
                                       RASTRUM_ALIAS(DrawElementsInstanced, EXT),
                                       RASTRUM_DESKTOP_CALL(DrawElementsBaseVertex),
                                       RASTRUM_DESKTOP_CALL(DrawRangeElementsBaseVertex),
                                       RASTRUM_DESKTOP_CALL(DrawElementsInstancedBaseVertex),
                                       RASTRUM_DESKTOP_CALL(MultiDrawArrays),
                                       RASTRUM_DESKTOP_CALL(MultiDrawElements),
                                       RASTRUM_DESKTOP_CALL(MultiDrawElementsBaseVertex)};

}  // namespace

const Chapter kDrawCalls{kDrawEntryPoints, drawLimits};

}  // namespace rastrum::gl
