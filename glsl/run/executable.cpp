#include "glsl/run/executable.h"

#include <algorithm>

#include "glsl/link/linkage.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

VaryingBits varyingsThatAre(const Linkage& linkage, bool Varying::* qualifier) {
  VaryingBits chosen = 0;
  for (const Varying& varying : linkage.varyings) chosen |= varying.*qualifier ? varying.bits() : 0;
  return chosen;
}

rastrum::Program describe(const Linkage& linkage, Simd simd) {
  const spirv::Module& vertex = *linkage.vertex.code;
  rastrum::Program program{.name = "a GLSL program",
                           .attributeSizes = linkage.attributeSizes,
                           .varyings = linkage.varyings,
                           .varyingFloats = linkage.varyingFloats,
                           .flatVaryings = varyingsThatAre(linkage, &Varying::flat),
                           .noPerspectiveVaryings = varyingsThatAre(linkage, &Varying::noPerspective),
                           .centroidVaryings = varyingsThatAre(linkage, &Varying::centroid),
                           .integerAttributes = linkage.integerAttributes,
                           .clipDistances = linkage.builtIns.clipDistances,
                           .setsPointSize = linkage.builtIns.pointSize,
                           .readsIds = vertex.find("gl_VertexID") != 0 || vertex.find("gl_InstanceID") != 0,
                           .returnsFloats = (linkage.writtenOutputs & 1) != 0};
  dispatch(simd, [&]<Simd target>() {
    program.shadeVertices = shadeVertices<target>;
    program.shadeFragments = shadeFragments<target>;
  });
  return program;
}

GeometryStage describe(const GeometryLayout& layout, bool setsLayer, Simd simd) {
  GeometryStage stage{nullptr, verticesInPrimitive(layout.input), layout.output, layout.maxVertices,
                      setsLayer};
  dispatch(simd, [&]<Simd target>() { stage.shadePrimitives = shadePrimitives<target>; });
  return stage;
}

void placeFragCoord(BoundProgram& bound, FragCoordLayout layout, int height) {
  bound.movesFragCoord = layout != FragCoordLayout();
  if (layout.startsAtTop) {
    bound.fragCoordScale.y = -1;
    bound.fragCoordOffset.y = float(height);
  }
  if (layout.hasWholeCentres) bound.fragCoordOffset -= 0.5F;
}

// The code checks no bounds, so storage that is too short gives way to a copy that ends in zeros.
const std::byte* atLeast(size_t bytes, std::span<const std::byte> given, Frame& frame) {
  if (given.size() >= bytes) return given.data();
  std::vector<int32_t> padded((bytes + 3) / 4);
  std::ranges::copy(given, reinterpret_cast<std::byte*>(padded.data()));
  return reinterpret_cast<const std::byte*>(frame.keep(padded).data());
}

TextureExtent extentOf(const SamplerBinding& sampler) {
  const int level = sampler.sampling.baseLevel;
  if (sampler.texture == nullptr || level >= sampler.texture->levelCount()) return {};
  if (sampler.bufferTexels != 0) return {sampler.bufferTexels};
  return {sampler.texture->size(level).x, sampler.texture->size(level).y, sampler.texture->layerCount(level)};
}

}  // namespace

Executable::Executable(const CodeSource& source, Effort firstEffort)
    : linkage_(source.linkage), tiers_(source, firstEffort), program_(describe(linkage_, source.simd)) {
  const StageInfo& fragment = tiers_.best().fragment;
  unbound_ = {.program = &program_,
              .usedVaryings = linkage_.usedVaryings,
              .mayDiscard = linkage_.fragment.code->discards(),
              .writesDepth = fragment.writesDepth,
              .readsPrimitiveId = fragment.readsPrimitiveId};
  unbound_.needsQuads = linkage_.fragment.code->takesDerivatives() || unbound_.qualifiedVaryings() != 0 ||
                        fragment.fragCoordComponents != 0 || fragment.readsPointCoord ||
                        fragment.readsPrimitiveId;
  if (linkage_.interface.geometry) {
    geometry_ = describe(*linkage_.interface.geometry, linkage_.builtIns.layer, source.simd);
    program_.geometry = &geometry_;
  }
}

DrawInputs Executable::inputsFor(const CompiledProgram& code, Frame& frame, const Bindings& bindings) const {
  const Interface& interface = linkage_.interface;
  const auto [near, far] = bindings.depthRange;
  DrawInputs inputs{.uniforms = atLeast(interface.uniformBytes, bindings.uniforms, frame),
                    .depthRange = {near, far, far - near}};

  const auto blocks = frame.allocate<BlockStorage>(interface.blocks.size());
  for (size_t index = 0; index < blocks.size(); ++index)
    blocks[index].start = atLeast(
        interface.blocks[index].bytes,
        index < bindings.blocks.size() ? bindings.blocks[index] : std::span<const std::byte>(), frame);
  inputs.blocks = blocks.data();

  if (code.vertex.asksTextureSizes || code.geometry.asksTextureSizes || code.fragment.asksTextureSizes) {
    const auto extents = frame.allocate<TextureExtent>(bindings.samplers.size());
    std::ranges::transform(bindings.samplers, extents.begin(), extentOf);
    inputs.extents = extents.data();
  }
  if (code.computeHoisted != nullptr) {
    const auto hoisted = frame.allocate<int32_t>(code.hoistedWords);
    code.computeHoisted(&inputs, hoisted.data());
    inputs.hoisted = hoisted.data();
  }
  return inputs;
}

BoundShader Executable::bind(Frame& frame, const Bindings& bindings) const {
  if (std::ssize(bindings.samplers) < linkage_.interface.samplerCount)
    throw Error("a GLSL program has {} samplers, but was given {}", linkage_.interface.samplerCount,
                bindings.samplers.size());
  const CompiledProgram& code = tiers_.best();
  BoundProgram bound{.inputs = inputsFor(code, frame, bindings),
                     .tiers = &tiers_,
                     .code = &code,
                     .samplers = bindings.samplers.data()};
  // In GLSL it is no fault to write floats to an attachment of integers, or the reverse. It gets the bits.
  for (int index = 0; index < kMaxColorAttachments; ++index) {
    const RenderTarget& target = frame.pass().color[index].target;
    if (!target) continue;
    if (layoutOf(target.view.format).isInteger()) bound.integers |= 1 << index;
    if (index != 0 && linkage_.interface.broadcastsColor && (linkage_.writtenOutputs & 1) != 0)
      bound.copies |= 1 << index;
  }
  bound.written = linkage_.writtenOutputs | bound.copies;
  placeFragCoord(bound, linkage_.fragCoord, frame.size().y);

  BoundShader shader = unbound_;
  shader.uniforms = frame.keep(std::span(&bound, 1)).data();
  return shader;
}

}  // namespace rastrum::glsl
