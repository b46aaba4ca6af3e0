#include "gl/drawing/capture.h"

#include "raster/transform_feedback.h"

namespace rastrum::gl {
namespace {

VertexOutput outputOf(const glsl::CapturedVarying& varying) {
  if (varying.first == glsl::CapturedVarying::kPosition) return kClipPosition;
  if (varying.first == glsl::CapturedVarying::kPointSize) return kPointSize;
  return {.first = varying.first,
          .count = varying.type.columns * varying.type.rows * std::max(varying.arraySize, 1)};
}

size_t bytesOf(const glsl::CapturedVarying& varying) { return outputOf(varying).count * sizeof(float); }

// The varyings that go to one buffer, one after another for each vertex.
struct CaptureStream {
  const BufferRange* range;
  std::span<const glsl::CapturedVarying> varyings;
  size_t stride = 0;
};

template <class Visit>
void forEachStream(const Executable& executable, const TransformFeedback& feedback, const Visit& visit) {
  const std::span all(executable.program->interface().captured);
  const size_t together = executable.captureMode == GL_SEPARATE_ATTRIBS ? 1 : all.size();
  for (size_t first = 0; first < all.size(); first += together) {
    CaptureStream stream{&feedback.ranges.at(first), all.subspan(first, together)};
    for (const glsl::CapturedVarying& varying : stream.varyings) stream.stride += bytesOf(varying);
    visit(stream);
  }
}

std::span<std::byte> withoutFirst(std::span<std::byte> bytes, size_t count) {
  return bytes.subspan(std::min(count, bytes.size()));
}

std::span<const CapturedOutput> openOutputs(const Executable& executable, const TransformFeedback& feedback,
                                            DrawResources& resources) {
  const auto outputs = resources.allocate<CapturedOutput>(executable.program->interface().captured.size());
  auto next = outputs.begin();
  forEachStream(executable, feedback, [&](const CaptureStream& stream) {
    const BufferRange& range = *stream.range;
    std::span<std::byte> bytes = range.buffer->bytesToWrite();
    bytes = withoutFirst(withoutFirst(bytes, range.offset).first(range.bytes().size()),
                         feedback.verticesWritten * stream.stride);
    for (const glsl::CapturedVarying& varying : stream.varyings) {
      *next++ = CapturedOutput(outputOf(varying), bytes, stream.stride);
      bytes = withoutFirst(bytes, bytesOf(varying));
    }
  });
  return outputs;
}

struct ClearAtExit {
  ~ClearAtExit() { resources.clear(); }
  DrawResources& resources;
};

// OpenGL ES refuses a draw that does not fit. Desktop OpenGL keeps the primitives that do.
void checkBuffers(const Context& context, const DrawCall& call) {
  const TransformFeedback& feedback = *context.vertices.feedback;
  const size_t vertices = feedback.verticesWritten + primitiveCount(call.topology, call.count) *
                                                         call.instances * cornerCount(call.topology);
  forEachStream(*context.programs.executable, feedback, [&](const CaptureStream& stream) {
    const size_t room = stream.range->bytes().size() / stream.stride;
    requireUnmapped(stream.range->buffer.get());
    require(context.isDesktop() || vertices <= room, GL_INVALID_OPERATION,
            "transform feedback needs room for {} vertices, and has it for {}", vertices, room);
  });
}

void writeToBuffers(Context& context, const Frame& frame, DrawResources& resources) {
  TransformFeedback& feedback = *context.vertices.feedback;
  const size_t primitives =
      captureVertices(frame, openOutputs(*context.programs.executable, feedback, resources));
  feedback.verticesWritten += primitives * cornerCount(Topology(feedback.mode));
  if (const auto& query = context.queries.primitivesWritten) query->primitives += primitives;
}

}  // namespace

void captureDraw(Context& context, const DrawCall& call, const BoundTextures& textures) {
  if (isCapturing(context)) checkBuffers(context, call);
  for (const BoundTexture& texture : textures.list)
    if (texture.storage) context.recorder.finishDrawingInto(*texture.storage);
  const ClearAtExit scratch{context.recorder.scratch()};
  RecordedDraw draw;
  draw.state.provokingVertex = context.fixed.desktop.provokingVertex;
  if (!draw.gather(context, call, textures, scratch.resources)) return;
  context.recorder.renderer().inspect({.size = glm::ivec2(1)}, [&](Frame& frame) {
    draw.addTo(frame);
    if (isCapturing(context)) writeToBuffers(context, frame, scratch.resources);
    if (const auto& query = context.queries.primitivesGenerated)
      for (const Draw& part : frame.draws()) query->primitives += part.primitiveCount;
  });
}

}  // namespace rastrum::gl
