// The functions that the pipeline calls, which run generated code and serve its texture reads.
#include <algorithm>
#include <vector>

#include "glsl/run/executable.h"
#include "glsl/run/texture_reads.h"
#include "raster/fragment.h"
#include "raster/fragment/interpolation.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

using glsl::BoundProgram, glsl::CompiledStage;

std::byte* roomForFrames(size_t bytes) {
  thread_local std::vector<IntLanes> room;
  if (room.size() * sizeof(IntLanes) < bytes) room.resize(bytes / sizeof(IntLanes));
  return reinterpret_cast<std::byte*>(room.data());
}

RASTRUM_INLINE glsl::Call callFor(const CompiledStage& stage, int packets, const void* inputs,
                                  void* outputs) {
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
RASTRUM_INLINE bool runToEnd(const BoundProgram& bound, const CompiledStage& stage, glsl::Call& call,
                             int packets) {
  for (;;) {
    stage.run(&bound.inputs, &call);
    int32_t earliest = call.stops[0], differences = 0;
    for (int packet = 1; packet < packets; ++packet) differences |= call.stops[packet] ^ earliest;
    if (differences != 0) earliest = *std::min_element(call.stops.begin(), call.stops.begin() + packets);
    if (earliest == glsl::kFinished || earliest == glsl::kOutOfTurns) return earliest == glsl::kFinished;
    // A wide load of what was just stored in pieces would have to wait.
    call.packets = differences == 0 ? firstLanes(packets) : bits(load(call.stops) == earliest);
    call.resumeAfter = earliest >> glsl::kSamplerBits;
    readTexture(stage.reads[call.resumeAfter], bound.samplers[earliest & firstLanes(glsl::kSamplerBits)],
                call);
  }
}

void setBuiltInInputs(const CompiledStage& stage, const FragmentBatch& batch, const glsl::Call& call) {
  for (int packet = 0; packet < batch.packets; ++packet) {
    const Fragment fragment(batch, packet, batch.results[packet]);
    glsl::PacketFrame& frame = frameOf(call, packet);
    if (stage.fragCoordComponents > 2) {
      const Vec4 coord = fragment.coord();
      RASTRUM_UNROLL(i, 4, store(frame.fragCoord[i], component<i>(coord)));
    } else if (stage.fragCoordComponents > 0) {
      const Vec2 position = pixelCentres(batch.quads + packet * kQuads) * inPixels(1);
      RASTRUM_UNROLL(i, 2, store(frame.fragCoord[i], component<i>(position)));
    }
    if (stage.readsPointCoord) {
      const Vec2 coord = batch.draw->drawnCorners == 1 ? fragment.pointCoord() : Vec2(0);
      RASTRUM_UNROLL(i, 2, store(frame.pointCoord[i], component<i>(coord)));
    }
    if (stage.readsFrontFacing) store(frame.frontFacing, zeroUnless(fragment.frontFacing(), -1));
    if (stage.readsPrimitiveId) store(frame.primitiveId, fragment.primitiveId());
  }
}

void moveFragCoord(const BoundProgram& bound, const FragmentBatch& batch, const glsl::Call& call) {
  for (int packet = 0; packet < batch.packets; ++packet) {
    std::array<FloatLanes, 4>& coord = frameOf(call, packet).fragCoord;
    RASTRUM_UNROLL(i, 2,
                   store(coord[i], load(coord[i]) * bound.fragCoordScale[i] + bound.fragCoordOffset[i]));
  }
}

// gl_FragColor goes to every attachment, so it can be packed for the first only after it has been copied.
void broadcastColor(const BoundProgram& bound, const FragmentBatch& batch) {
  for (FragmentResult& result : std::span(batch.results, batch.packets)) {
    FragmentResult::Output& first = result.outputs[0];
    for (const size_t attachment : EachBit(bound.copies)) result.outputs[attachment] = first;
    if (batch.packsColor) store(first[0], packRgba8(*reinterpret_cast<const Vec4*>(first.data())));
  }
}

void runVertexStage(const BoundProgram& bound, VertexPacket& packet) {
  glsl::Call call = callFor(bound.code->vertex, 1, &packet, &packet);
  if (runToEnd(bound, bound.code->vertex, call, 1)) return;
  packet.clipPosition = {};
  packet.pointSize = {};
  packet.varyings = {};
  packet.clipDistances = {};
}

// If a loop has to be stopped, what was emitted until then is drawn.
void runGeometryStage(const BoundProgram& bound, GeometryPacket& packet) {
  glsl::Call call = callFor(bound.code->geometry, 1, &packet, &packet);
  runToEnd(bound, bound.code->geometry, call, 1);
}

void runFragmentStage(const BoundProgram& bound, const FragmentBatch& batch) {
  const CompiledStage& stage = bound.code->fragment;
  glsl::Call call = callFor(stage, batch.packets, batch.varyings, batch.results);
  call.packsColor = int32_t(batch.packsColor && bound.copies == 0);
  if (stage.fragCoordComponents != 0 || stage.readsPointCoord || stage.readsFrontFacing ||
      stage.readsPrimitiveId)
    setBuiltInInputs(stage, batch, call);
  if (bound.movesFragCoord) moveFragCoord(bound, batch, call);
  if (!runToEnd(bound, stage, call, batch.packets))
    std::fill_n(batch.results, batch.packets, FragmentResult{});
  if (bound.copies != 0) broadcastColor(bound, batch);
  for (FragmentResult& result : std::span(batch.results, batch.packets)) {
    result.written = bound.written;
    result.integers = bound.integers;
    result.hasDepth = stage.writesDepth;
  }
}

// A draw that was bound to quick code has its time counted, and moves to better code as soon as there is any.
template <class Work>
[[gnu::noinline]] void runQuickDraw(void (*run)(const BoundProgram&, Work&), BoundProgram bound, Work& work) {
  if (const glsl::CompiledProgram& best = bound.tiers->best(); &best != bound.code) {
    thread_local std::vector<int32_t> hoisted;
    hoisted.resize(best.hoistedWords);
    if (best.computeHoisted != nullptr) best.computeHoisted(&bound.inputs, hoisted.data());
    bound.inputs.hoisted = hoisted.data();
    bound.code = &best;
    return run(bound, work);
  }
  const auto start = std::chrono::steady_clock::now();
  run(bound, work);
  bound.tiers->charge(std::chrono::steady_clock::now() - start);
}

template <auto kRun, class Work>
void shadeWith(const void* uniforms, Work& work) {
  const auto& bound = *static_cast<const BoundProgram*>(uniforms);
  bound.code->effort == glsl::Effort::Quick ? runQuickDraw(kRun, bound, work) : kRun(bound, work);
}

}  // namespace
RASTRUM_WIDE_END

template <>
void glsl::shadeVertices<kSimd>(const void* bound, VertexPacket& packet) {
  shadeWith<runVertexStage>(bound, packet);
}

template <>
void glsl::shadePrimitives<kSimd>(const void* bound, GeometryPacket& packet) {
  shadeWith<runGeometryStage>(bound, packet);
}

template <>
void glsl::shadeFragments<kSimd>(const void* bound, const FragmentBatch& batch) {
  shadeWith<runFragmentStage>(bound, batch);
}

}  // namespace rastrum
