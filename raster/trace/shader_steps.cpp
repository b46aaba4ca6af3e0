// One lane's way through a shader, from what its probes report.
#include <algorithm>

#include "raster/error.h"
#include "raster/geometry/emitted_vertices.h"
#include "raster/trace/probed_shader.h"
#include "raster/trace/replay.h"

namespace rastrum::trace {
namespace {

using ProbeKind = Probe::Kind;

// A later variable of the same name hides an earlier one.
void assignVariable(std::vector<VariableValue>& variables, const VariableValue& value) {
  const auto known = std::ranges::find_if(variables, [&](const VariableValue& other) {
    return other.scope == value.scope && other.name == value.name;
  });
  (known == variables.end() ? variables.emplace_back() : *known) = value;
}

class StepRecorder : public ShaderWatch {
 public:
  StepRecorder(const ProbedShader& shader, int lane)
      : probes_(shader.probes), lane_(lane), turns_(probes_.size()), lastValues_(probes_.size()) {
    run_.unusedInputs.assign(shader.unusedInputs.begin(), shader.unusedInputs.end());
  }

  void probed(int number, LaneBits lanes, const IntLanes* words) override {
    if ((lanes >> lane_ & 1) == 0) return;
    const Probe& probe = probes_[number];
    std::vector<ShaderValue> values;
    for (const ShaderVariable& part : probe.parts) {
      ShaderValue& value = values.emplace_back(ShaderValue{part});
      while (std::ssize(value.numbers) < part.scalars())
        value.numbers.push_back(part.numberIn((*words++)[lane_]));
    }
    probe.kind == ProbeKind::Variable ? noteWrite(number, std::move(values))
                                      : endStep(number, std::move(values));
  }

  ShaderRun finish() && {
    if (!run_.steps.empty())
      for (const VariableValue& change : changes_) assignVariable(run_.steps.back().changes, change);
    return std::move(run_);
  }

 private:
  struct Activation {
    int scope;
    bool isCalling = false;
  };

  // A struct or an array is reported whole. Only the parts that differ count as changed.
  void noteWrite(int number, std::vector<ShaderValue> values) {
    std::vector<ShaderValue>& last = lastValues_[number];
    for (int part = 0; part < std::ssize(values); ++part)
      if (values.size() == 1 || last.empty() || last[part].numbers != values[part].numbers)
        assignVariable(changes_, {values[part], probes_[number].scope, number, part});
    last = std::move(values);
  }

  // GLSL has no recursion, so a step's function tells which calls have ended.
  void followCalls(const Probe& probe) {
    const bool enters = probe.kind == ProbeKind::Entry;
    while (!calls_.empty() && (enters ? !calls_.back().isCalling : calls_.back().scope != probe.scope)) {
      for (size_t other = 0; other < probes_.size(); ++other)
        if (probes_[other].scope == calls_.back().scope) lastValues_[other].clear();
      calls_.pop_back();
    }
    if (enters || calls_.empty()) calls_.push_back({probe.scope});
    calls_.back().isCalling = probe.kind == ProbeKind::Call;
  }

  void endStep(int number, std::vector<ShaderValue> result) {
    const Probe& probe = probes_[number];
    const Moment moment{number, ++turns_[number]};
    followCalls(probe);
    if (probe.line == 0) {
      // What was put around the listing has variables of its own, which are not shown either.
      std::erase_if(changes_, [&](const VariableValue& change) {
        return change.scope == probe.scope && change.scope != Probe::kGlobal;
      });
      return;
    }

    // A statement and what follows it on its line are one step, as are a loop's increment and its test.
    std::vector<ShaderStep>& steps = run_.steps;
    const bool goesOn = !steps.empty() && steps.back().kind == ProbeKind::Statement &&
                        steps.back().line == probe.line && probe.kind != ProbeKind::Entry;
    const bool isFull = steps.size() == ShaderRun::kMostSteps;
    if (!goesOn && isFull) ++run_.skippedSteps;
    ShaderStep& step = goesOn || isFull ? steps.back() : steps.emplace_back();
    for (const VariableValue& change : std::exchange(changes_, {})) assignVariable(step.changes, change);
    step = {probe.kind,         probe.line, probe.function,          probe.scope,
            int(calls_.size()), moment,     std::move(step.changes), std::move(result)};
  }

  std::span<const Probe> probes_;
  int lane_;
  std::vector<int> turns_;
  std::vector<std::vector<ShaderValue>> lastValues_;
  std::vector<VariableValue> changes_;  // Since the last step.
  std::vector<Activation> calls_;
  ShaderRun run_;
};

// As in the pixel's history, the draw is scissored to the pixel and nothing is rejected early.
class FragmentStepReplay : public Replay {
 public:
  FragmentStepReplay(const Frame& frame, size_t index, uint32_t primitive, glm::ivec2 pixel)
      : Replay(frame, {index, primitive, index, primitive}),
        probed_(probedShaderOf(drawAt(frame, index), ShaderStage::Fragment)),
        lane_(pixel.y % 2 * 2 + pixel.x % 2) {
    Draw& draw = draws[index];
    feedProbes(draw);
    draw.bounds = {pixel, pixel};
    draw.scissored = true;
    draw.route = Route::Observed;
  }

  void shade(const FragmentBatch& batch) override {
    if (!found.steps.empty()) return Replay::shade(batch);
    StepRecorder recorder(probed_, lane_);
    probed_.shader.program->shadeFragments(probed_.shader.uniforms, batch);
    found = std::move(recorder).finish();
  }

  ShaderRun found;

 private:
  ProbedShader probed_;
  int lane_;
};

}  // namespace

const ShaderSource* sourceOf(const Draw& draw, ShaderStage stage) {
  return stage == ShaderStage::Vertex && isEmitted(draw.shader) ? nullptr : draw.shader.program->source;
}

std::vector<ShaderValue> uniformsOf(const Draw& draw) {
  const ShaderSource* source = draw.shader.program->source;
  return source != nullptr ? source->uniforms(originalOf(draw.shader)) : std::vector<ShaderValue>();
}

ProbedShader probedShaderOf(const Draw& draw, ShaderStage stage) {
  const ShaderSource* source = sourceOf(draw, stage);
  if (source == nullptr) throw Error("this shader has no source to step through");
  return source->probed(originalOf(draw.shader), stage);
}

void feedProbes(Draw& draw) {
  if (!isEmitted(draw.shader)) draw.shader.usedVaryings = firstVaryings(draw.shader.program->varyingFloats);
  draw.shader.needsQuads = true;
  draw.configureRecords();
}

std::vector<VariableValue> ShaderRun::variablesAfter(size_t last) const {
  std::vector<VariableValue> variables;
  for (const ShaderStep& step : std::span(steps).first(last + 1)) {
    if (step.kind == ProbeKind::Entry)
      std::erase_if(variables, [&](const VariableValue& old) { return old.scope == step.scope; });
    for (const VariableValue& change : step.changes)
      if (change.scope == steps[last].scope || change.scope == Probe::kGlobal)
        assignVariable(variables, change);
  }
  return variables;
}

ShaderRun vertexShaderRun(const Frame& frame, size_t index, uint32_t primitive, int corner) {
  Draw draw = drawAt(frame, index);
  if (primitive >= draw.primitiveCount || corner < 0 || corner >= draw.corners())
    throw Error("draw {} has no corner {} of a primitive {}", index, corner, primitive);
  const ProbedShader probed = probedShaderOf(draw, ShaderStage::Vertex);
  draw.shader = probed.shader;
  StepRecorder recorder(probed, corner);
  VertexPacket packet;
  dispatch(frame.simd(), [&]<Simd target>() { shadeCorners<target>(draw, primitive, packet); });
  return std::move(recorder).finish();
}

ShaderRun fragmentShaderRun(const Frame& frame, size_t draw, uint32_t primitive, glm::ivec2 fromTopLeft) {
  const glm::ivec2 pixel(fromTopLeft.x, frame.size().y - 1 - fromTopLeft.y);
  const PixelBox& bounds = drawAt(frame, draw).bounds;
  if (pixel.x < bounds.min.x || pixel.y < bounds.min.y || pixel.x > bounds.max.x || pixel.y > bounds.max.y)
    return {};
  FragmentStepReplay replay(frame, draw, primitive, pixel);
  replay.run(pixel);
  return std::move(replay.found);
}

}  // namespace rastrum::trace
