#include "raster/transform_feedback.h"

#include <algorithm>

#include "raster/error.h"
#include "raster/geometry/capture.h"
#include "raster/renderer.h"

namespace rastrum {
namespace {

void checkCaptured(const CapturedOutput& captured) {
  const auto [source, first, count] = captured.output;
  const int available = std::array{kMaxVaryingFloats, kClipPosition.count, kPointSize.count}[size_t(source)];
  if (first < 0 || count < 1 || count > available - first)
    throw Error("{} values from {} on cannot be captured: there are {}", count, first, available);
  if (captured.stride < count * sizeof(float))
    throw Error("{} values cannot be captured with a stride of {} bytes", count, captured.stride);
}

}  // namespace

VertexOutput varyingNamed(const Draw& draw, std::string_view name) {
  const Program& program = *draw.shader.program;
  const auto varying = std::ranges::find(program.varyings, name, &Varying::name);
  if (varying == program.varyings.end()) throw Error("{} has no varying named '{}'", program.name, name);
  return {.first = varying->first, .count = varying->floats};
}

size_t CapturedOutput::capacity() const {
  const size_t size = output.count * sizeof(float);
  return bytes.size() < size ? 0 : (bytes.size() - size) / stride + 1;
}

size_t captureVertices(const Frame& frame, std::span<const CapturedOutput> outputs) {
  constexpr size_t kVerticesInJob = 4096;
  size_t primitives = 0, written = 0;
  for (const Draw& draw : frame.draws()) {
    size_t fitting = draw.primitiveCount;
    for (const CapturedOutput& captured : outputs) {
      checkCaptured(captured);
      fitting = std::min(fitting, (captured.capacity() - written) / draw.corners());
    }
    const size_t vertices = fitting * draw.corners();
    frame.renderer().threads().forEach(
        (vertices + kVerticesInJob - 1) / kVerticesInJob, [&](size_t job, int) {
          const size_t begin = job * kVerticesInJob, end = std::min(begin + kVerticesInJob, vertices);
          dispatch(frame.simd(),
                   [&]<Simd target>() { captureCorners<target>(draw, begin, end, outputs, written); });
        });
    written += vertices;
    primitives += fitting;
    if (fitting < draw.primitiveCount) break;
  }
  return primitives;
}

}  // namespace rastrum
