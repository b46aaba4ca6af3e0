// The two functions that the pipeline calls, which run generated code and serve its texture reads.
#include <algorithm>
#include <vector>

#include "glsl/run/executable.h"
#include "glsl/run/texture_reads.h"
#include "raster/fragment.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

using glsl::BoundProgram, glsl::CompiledStage;

std::byte* roomForFrames(size_t bytes) {
  thread_local std::vector<IntLanes> room;
  if (room.size() * sizeof(IntLanes) < bytes) room.resize(bytes / sizeof(IntLanes));
  return reinterpret_cast<std::byte*>(room.data());
}

RASTRUM_INLINE glsl::Call callFor(const CompiledStage& stage, int packets, const void* inputs, void* outputs) {
  glsl::Call call;
  store(call.stops, glsl::kFinished);
  call.inputs = inputs;
  call.outputs = outputs;
  call.frames = roomForFrames(size_t(stage.frameBytes) * packets);
  call.frameBytes = stage.frameBytes;
  call.packets = firstLanes(packets);
  return call;
}

// The packets that wait at the earliest read go first, so that they catch up with the others.
// Returns false if a loop had to be stopped.
RASTRUM_INLINE bool runToEnd(const BoundProgram& bound, const CompiledStage& stage, glsl::Call& call, int packets) {
  for (;;) {
    stage.run(&bound.inputs, &call);
    const int32_t earliest = *std::min_element(call.stops.begin(), call.stops.begin() + packets);
    if (earliest == glsl::kFinished || earliest == glsl::kOutOfTurns) return earliest == glsl::kFinished;
    call.packets = bits(load(call.stops) == earliest);
    call.resumeAfter = earliest >> glsl::kSamplerBits;
    readTexture(stage.reads[call.resumeAfter], bound.samplers[earliest & firstLanes(glsl::kSamplerBits)], call);
  }
}

void setBuiltInInputs(const CompiledStage& stage, const FragmentBatch& batch, const glsl::Call& call) {
  for (int packet = 0; packet < batch.packets; ++packet) {
    const Fragment fragment(batch, packet, batch.results[packet]);
    glsl::PacketFrame& frame = frameOf(call, packet);
    if (stage.fragCoordComponents != 0) {
      const Vec4 coord = stage.fragCoordComponents > 2 ? fragment.coord() : Vec4(fragment.position(), 0, 0);
      RASTRUM_UNROLL(i, 4, store(frame.fragCoord[i], component<i>(coord)));
    }
    if (stage.readsPointCoord) {
      const Vec2 coord = batch.draw->topology == Topology::Points ? fragment.pointCoord() : Vec2(0);
      RASTRUM_UNROLL(i, 2, store(frame.pointCoord[i], component<i>(coord)));
    }
    if (stage.readsFrontFacing) store(frame.frontFacing, zeroUnless(fragment.frontFacing(), -1));
  }
}

void finishResults(const BoundProgram& bound, const FragmentBatch& batch) {
  const bool packs = batch.packsColor && (bound.written & 1) != 0;
  for (FragmentResult& result : std::span(batch.results, batch.packets)) {
    result.written = bound.written;
    result.integers = bound.integers;
    result.hasDepth = bound.code->fragment.writesDepth;
    FragmentResult::Output& first = result.outputs[0];
    for (const size_t attachment : EachBit(bound.copies)) result.outputs[attachment] = first;
    if (packs) store(first[0], packRgba8(*reinterpret_cast<const Vec4*>(first.data())));
  }
}

void runVertexStage(const BoundProgram& bound, VertexPacket& packet) {
  glsl::Call call = callFor(bound.code->vertex, 1, &packet, &packet);
  if (runToEnd(bound, bound.code->vertex, call, 1)) return;
  packet.clipPosition = {};
  packet.pointSize = {};
  packet.varyings = {};
}

void runFragmentStage(const BoundProgram& bound, const FragmentBatch& batch) {
  const CompiledStage& stage = bound.code->fragment;
  glsl::Call call = callFor(stage, batch.packets, batch.varyings, batch.results);
  if (stage.fragCoordComponents != 0 || stage.readsPointCoord || stage.readsFrontFacing) setBuiltInInputs(stage, batch, call);
  if (!runToEnd(bound, stage, call, batch.packets)) std::fill_n(batch.results, batch.packets, FragmentResult{});
  finishResults(bound, batch);
}

}  // namespace
RASTRUM_WIDE_END

template <>
void glsl::shadeVertices<kSimd>(const void* bound, VertexPacket& packet) {
  runVertexStage(*static_cast<const BoundProgram*>(bound), packet);
}

template <>
void glsl::shadeFragments<kSimd>(const void* bound, const FragmentBatch& batch) {
  runFragmentStage(*static_cast<const BoundProgram*>(bound), batch);
}

}  // namespace rastrum
