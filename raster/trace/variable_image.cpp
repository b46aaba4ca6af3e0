// A shader's variable at every pixel of a draw.
#include <algorithm>

#include "raster/trace/probed_shader.h"
#include "raster/trace/replay.h"

namespace rastrum::trace {
namespace {

struct WantedVariable {
  ProbedShader probed;
  const VariableValue& variable;
  Moment moment;
};

// Four components, and then 1 in the lanes that have written them.
constexpr int kSnapshotFloats = 5;
using Snapshot = std::array<FloatLanes, kSnapshotFloats>;

// Each lane follows the variable until its moment comes.
class SnapshotWatch : public ShaderWatch {
 public:
  explicit SnapshotWatch(const WantedVariable& wanted) : wanted_(wanted) {}

  void probed(int number, LaneBits lanes, const IntLanes* words) override {
    const VariableValue& variable = wanted_.variable;
    if (number == wanted_.moment.probe)
      for (const size_t lane : EachBit(lanes))
        if (++turns_[lane] == wanted_.moment.turn) frozen_ |= 1U << lane;
    if (number != variable.probe) return;
    for (const ShaderVariable& earlier : std::span(wanted_.probed.probes[number].parts).first(variable.part))
      words += earlier.scalars();
    for (const size_t lane : EachBit(lanes & ~frozen_)) {
      for (int row = 0; row < variable.rows; ++row)
        snapshot[row][lane] = float(variable.numberIn(words[row][lane]));
      snapshot.back()[lane] = 1;
    }
  }

  Snapshot snapshot{};

 private:
  const WantedVariable& wanted_;
  Lanes<int32_t> turns_{};
  LaneBits frozen_ = 0;
};

// A vertex shader whose only varying is the snapshot.
void shadeToSnapshot(const void* uniforms, VertexPacket& packet) {
  const auto& wanted = *static_cast<const WantedVariable*>(uniforms);
  SnapshotWatch watch(wanted);
  wanted.probed.shader.program->shadeVertices(wanted.probed.shader.uniforms, packet);
  std::ranges::copy(watch.snapshot, packet.varyings.begin());
}

class VariableReplay : public Replay {
 public:
  VariableReplay(const Frame& frame, size_t index, ShaderStage stage, const WantedVariable& wanted,
                 Measured& out)
      : Replay(frame, {.firstDraw = index, .lastDraw = index}),
        stage_(stage),
        wanted_(wanted),
        program_(*draws[index].shader.program) {
    static constexpr std::array kVaryings{Varying{.floats = kSnapshotFloats}};
    Draw& draw = draws[index];
    if (stage == ShaderStage::Vertex) {
      program_.shadeVertices = shadeToSnapshot;
      program_.varyings = kVaryings;
      program_.varyingFloats = kSnapshotFloats;
      program_.flatVaryings = program_.noPerspectiveVaryings = program_.centroidVaryings = 0;
      draw.shader = {&program_, &wanted};
    }
    feedProbes(draw);
    draw.writtenAttachments = 1;
    drawValuesInto(out);
  }

  void shade(const FragmentBatch& batch) override {
    SnapshotWatch watch(wanted_);
    if (stage_ == ShaderStage::Vertex) {
      std::copy_n(batch.varyings, kSnapshotFloats, watch.snapshot.begin());
    } else {
      wanted_.probed.shader.program->shadeFragments(wanted_.probed.shader.uniforms, batch);
    }
    FragmentResult& result = batch.results[0];
    for (int row = 0; row < 4; ++row) result.outputs[0][row] = std::bit_cast<IntLanes>(watch.snapshot[row]);
    for (int lane = 0; lane < kLanes; ++lane)
      result.outputs[1][0][lane] = watch.snapshot.back()[lane] > 0.5F ? int32_t(indexOf(*batch.draw)) : -1;
    result.written = 0b11;
    result.integers = 0b10;
  }

 private:
  ShaderStage stage_;
  const WantedVariable& wanted_;
  Program program_;
};

}  // namespace

Measured measureVariable(const Frame& frame, size_t draw, ShaderStage stage, const VariableValue& variable,
                         const Moment& moment) {
  const WantedVariable wanted{probedShaderOf(drawAt(frame, draw), stage), variable, moment};
  Measured out{Grid<glm::vec4>(frame.size()), Grid<int32_t>(frame.size()), variable.rows};
  VariableReplay(frame, draw, stage, wanted, out).run();
  return out;
}

}  // namespace rastrum::trace
