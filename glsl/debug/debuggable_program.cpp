#include "glsl/debuggable_program.h"

#include <algorithm>
#include <cstring>
#include <mutex>

#include "glsl/debug/probed_linkage.h"
#include "glsl/run/executable.h"
#include "raster/shader/watch.h"

namespace rastrum::glsl {
namespace {

// What BoundShader::uniforms points to. The rest is for binding the same draw again.
struct DebuggableDraw {
  BoundProgram program;
  Frame* frame;
  Bindings bindings;
};

template <class Value>
const Value* keepOne(Frame& frame, const Value& value) {
  return frame.keep(std::span(&value, 1)).data();
}

void reportToWatch(const IntLanes* words, int32_t probeAndLanes) {
  if (ShaderWatch* watch = ShaderWatch::current)
    watch->probed(probeAndLanes >> kLanes, probeAndLanes & firstLanes(kLanes), words);
}

ShaderValue valueOf(const Uniform& uniform, int element, std::span<const std::byte> storage) {
  const Type& type = uniform.type;
  ShaderValue value{{uniform.arraySize > 0 ? fmt::format("{}[{}]", uniform.name, element) : uniform.name,
                     ShaderVariable::Scalar(type.scalar), type.columns, type.rows}};
  for (int scalar = 0; scalar < value.scalars(); ++scalar) {
    int major = scalar / type.rows, minor = scalar % type.rows;
    if (uniform.isRowMajor) std::swap(major, minor);
    int32_t word = 0;
    const size_t at =
        uniform.offset + element * uniform.arrayStride + major * uniform.matrixStride + minor * sizeof word;
    if (at + sizeof word <= storage.size()) std::memcpy(&word, &storage[at], sizeof word);
    value.numbers.push_back(value.numberIn(word));
  }
  return value;
}

}  // namespace

class DebuggableProgram::Builds final : public ShaderSource {
 public:
  explicit Builds(ProgramSources sources)
      : sources_(std::move(sources)),
        linkage_(sources_.link()),
        listings_{sources_.listingOf(Stage::Vertex), sources_.listingOf(Stage::Fragment)} {}

  const Interface& interface() const { return linkage_.interface; }

  BoundShader bind(Frame& frame, Bindings bindings) const {
    const std::lock_guard lock(mutex_);
    BoundShader shader = executableOf(linkage_, frame.simd()).bind(frame, bindings);
    rastrum::Program& program = programs_.try_emplace(frame.simd(), *shader.program).first->second;
    if (program.source == nullptr) program.source = this;
    bindings.blocks = frame.keep(bindings.blocks);
    shader.program = &program;
    shader.uniforms =
        keepOne(frame, DebuggableDraw{*static_cast<const BoundProgram*>(shader.uniforms), &frame, bindings});
    return shader;
  }

  const ShaderListing& listing(ShaderStage stage) const override { return listings_[size_t(stage)]; }

  std::string attributeName(size_t slot) const override {
    const int location = interface().locationOfSlot.at(slot);
    for (const LocatedVariable& attribute : interface().attributes) {
      const int part = location - attribute.location, parts = attribute.scalars() / attribute.type.rows;
      if (attribute.location >= 0 && part >= 0 && part < parts)
        return parts == 1 ? attribute.name : fmt::format("{}[{}]", attribute.name, part);
    }
    return {};
  }

  std::vector<ShaderValue> uniforms(const BoundShader& shader) const override {
    const Bindings& given = static_cast<const DebuggableDraw*>(shader.uniforms)->bindings;
    std::vector<ShaderValue> values;
    for (const Uniform& uniform : interface().uniforms) {
      if (uniform.type.sampler || uniform.block >= std::ssize(given.blocks)) continue;
      for (int element = 0; element < std::max(uniform.arraySize, 1); ++element)
        values.push_back(
            valueOf(uniform, element, uniform.block < 0 ? given.uniforms : given.blocks[uniform.block]));
    }
    return values;
  }

  ProbedShader probed(const BoundShader& plain, ShaderStage stage) const override {
    const std::lock_guard lock(mutex_);
    if (!probed_) probed_.emplace(sources_);
    const auto& draw = *static_cast<const DebuggableDraw*>(plain.uniforms);
    Frame& frame = *draw.frame;

    const auto given = draw.bindings.samplers.first(interface().samplerCount);
    std::vector<SamplerBinding> samplers(given.begin(), given.end());
    samplers.resize(probed_->linkage.interface.samplerCount);
    Bindings bindings = draw.bindings;
    bindings.uniforms =
        bindings.uniforms.first(std::min<size_t>(bindings.uniforms.size(), interface().uniformBytes));
    bindings.samplers = frame.keep(samplers);

    BoundShader shader = executableOf(probed_->linkage, frame.simd()).bind(frame, bindings);
    BoundProgram reporting = *static_cast<const BoundProgram*>(shader.uniforms);
    reporting.inputs.report = reportToWatch;
    shader.uniforms = keepOne(frame, reporting);
    const ProbedLinkage::ProbedStage& probes = probed_->stages[size_t(stage)];
    return {shader, probes.probes, probes.unusedInputs};
  }

 private:
  const Executable& executableOf(const Linkage& linkage, Simd simd) const {
    return executables_.try_emplace({&linkage == &linkage_, simd}, CodeSource{linkage, simd}, Effort::Quick)
        .first->second;
  }

  ProgramSources sources_;
  Linkage linkage_;
  std::array<ShaderListing, 2> listings_;

  mutable std::mutex mutex_;
  mutable std::optional<ProbedLinkage> probed_;
  mutable std::map<std::pair<bool, Simd>, Executable> executables_;
  mutable std::map<Simd, rastrum::Program> programs_;  // Those of the plain executables, with this source.
};

DebuggableProgram::DebuggableProgram(std::span<const Source> sources, const LinkOptions& options,
                                     int highestVersion, UnusedInputs unused)
    : builds_(std::make_unique<Builds>(
          ProgramSources{{sources.begin(), sources.end()}, options, highestVersion, unused})) {}

DebuggableProgram::~DebuggableProgram() = default;

const Interface& DebuggableProgram::interface() const { return builds_->interface(); }

BoundShader DebuggableProgram::bind(Frame& frame, const Bindings& bindings) const {
  return builds_->bind(frame, bindings);
}

}  // namespace rastrum::glsl
