// Inputs and uniforms are read where they lie. Outputs are variables like any other, copied out at the
// end, or by EmitVertex().
#include "glsl/limits.h"
#include "glsl/translate/translator.h"
#include "raster/error.h"

namespace rastrum::glsl::translate {
namespace {

// Adding 2^23 rounds a float to a whole number, which is then its lowest bits.
Int packRgba8(const Scalars& color) {
  const auto channel = [&](int index) {
    return min(floatBitsToInt(max(Float(color[index]), 0) * 255 + 0x1p23F),
               floatBitsToInt(Float(0x1p23F + 255)));
  };
  return (channel(0) & 0xff) | channel(1) << 8 | channel(2) << 16 | channel(3) << 24;
}

}  // namespace

Translator::Storage Translator::inputStorage(Id variable) {
  const auto at = [&](Address base, size_t offset) {
    return Storage{.base = builder().offset(base, offset),
                   .layout = &module_.layoutOf(variable),
                   .isWide = true,
                   .isReadOnly = true};
  };
  if (const auto home = linked_.homes.find(variable); home != linked_.homes.end()) {
    constexpr std::array<size_t, 3> kStartOfInputs{
        offsetof(VertexPacket, attributes),
        offsetof(GeometryPacket, inputs) + offsetof(VertexPacket, varyings), 0};
    Storage storage = at(coroutine_.inputs(), kStartOfInputs[size_t(stage_)]);
    storage.layout = &home->second.layout;
    storage.start = home->second.start;
    return storage;
  }
  const std::string_view name = module_.nameOf(variable);
  if (name == "gl_VertexID") return at(coroutine_.inputs(), offsetof(VertexPacket, vertexId));
  if (name == "gl_InstanceID") return at(coroutine_.inputs(), offsetof(VertexPacket, instanceId));
  if (name == "gl_PrimitiveIDIn") return at(coroutine_.inputs(), offsetof(GeometryPacket, primitiveId));
  if (name == "gl_PrimitiveID") {
    info_.readsPrimitiveId = true;
    return at(coroutine_.frame(), offsetof(PacketFrame, primitiveId));
  }
  if (name == "gl_FragCoord") {
    info_.fragCoordComponents = module_.partsReached(variable);
    return at(coroutine_.frame(), offsetof(PacketFrame, fragCoord));
  }
  if (name == "gl_PointCoord") {
    info_.readsPointCoord = true;
    return at(coroutine_.frame(), offsetof(PacketFrame, pointCoord));
  }
  if (name == "gl_FrontFacing") {
    info_.readsFrontFacing = true;
    return at(coroutine_.frame(), offsetof(PacketFrame, frontFacing));
  }
  if (!linked_.probes.empty()) return localStorage(variable, true);  // Only probes need it, and it is zero.
  throw Error("the input {} is not supported", name);
}

Translator::Storage Translator::uniformStorage(Id variable) {
  const auto field = [&](size_t offset) { return builder().offset(coroutine_.draw(), offset); };
  if (module_.nameOf(variable) == "gl_DepthRange")
    return {.base = field(offsetof(DrawInputs, depthRange)),
            .layout = &module_.layoutOf(variable),
            .isReadOnly = true};
  const Home& home = linked_.homes.at(variable);
  const bool isBlock = module_.storageOf(variable) == spv::StorageClassUniform;
  return {.base = isBlock ? Address() : builder().loadAddress(field(offsetof(DrawInputs, uniforms))),
          .layout = &home.layout,
          .start = home.start,
          .isReadOnly = true};
}

// The scalars of all outputs that have a home, by their words.
std::map<int, Value> Translator::outputWords() {
  std::map<int, Value> words;
  for (const auto& [variable, home] : linked_.homes) {
    if (module_.storageOf(variable) != spv::StorageClassOutput) continue;
    const Scalars value = load(variable);
    size_t next = 0;
    home.layout.forEachScalar([&](Layout::Kind, Place place) { words[place.word] = value[next++]; },
                              home.start);
  }
  return words;
}

// Returns whether the shader has it.
bool Translator::writeBuiltIn(std::string_view name, size_t offset) {
  const Id variable = module_.find(name);
  if (variable != 0) storeWide(coroutine_.outputs(), offset, load(variable));
  return variable != 0;
}

void Translator::writeVertex(Address vertex) {
  std::map<int, Value> words = outputWords();
  for (const auto& [word, source] : linked_.requiredWords)
    words.try_emplace(word, words.contains(source) ? words[source] : Int(0));
  for (const auto& [word, value] : words)
    if (word < kUnusedWord)
      storeWide(vertex, offsetof(VertexPacket, varyings) + word * sizeof(FloatLanes), {value});
}

// EmitVertex() and EndPrimitive() call the pipeline, for the lanes that have come to them.
void Translator::emit(spv::Op operation) {
  if (operation > spv::OpEndPrimitive) throw Error("streams of vertices are not supported");
  Builder& code = builder();
  const Address packet = coroutine_.outputs();
  const bool isVertex = operation == spv::OpEmitVertex;
  if (isVertex) writeVertex(code.offset(packet, offsetof(GeometryPacket, output)));
  const size_t function =
      isVertex ? offsetof(GeometryPacket, emitVertex) : offsetof(GeometryPacket, endPrimitive);
  code.call(code.loadAddress(code.offset(packet, function)), packet, laneBits(active_));
}

void Translator::report(int probe, const Scalars& value) {
  Builder& code = builder();
  mayInterleave_ = false;
  if (probeWords_.ref == nullptr) probeWords_ = code.allocate(kMaxProbeScalars * sizeof(IntLanes));
  storeWide(probeWords_, 0, value);
  code.call(code.loadAddress(code.offset(coroutine_.draw(), offsetof(DrawInputs, report))), probeWords_,
            laneBits(active_) | probe << kLanes);
}

void Translator::writeFragmentOutputs() {
  Builder& code = builder();
  const Address result = coroutine_.outputs();
  const std::map<int, Value> words = outputWords();
  for (const size_t location : EachBit(linkage_.writtenOutputs)) {
    Scalars output{Int(0), Int(0), Int(0),
                   (linkage_.integerOutputs >> location & 1) != 0 ? Value(Int(1)) : Float(1)};
    for (int component = 0; component < 4; ++component)
      if (const auto word = words.find(4 * int(location) + component); word != words.end())
        output[component] = word->second;
    const size_t offset = offsetof(FragmentResult, outputs) + location * sizeof(FragmentResult::Output);
    if (location != 0) {
      storeWide(result, offset, output);
    } else {
      ir::ifElse(
          code.load(coroutine_.call(offsetof(Call, packsColor)), false),
          [&] { storeWide(result, offset, {packRgba8(output)}); },
          [&] { storeWide(result, offset, output); });
    }
  }
  info_.writesDepth = writeBuiltIn("gl_FragDepth", offsetof(FragmentResult, depth)) ||
                      writeBuiltIn("gl_FragDepthEXT", offsetof(FragmentResult, depth));
  if (module_.discards())
    code.store(code.offset(result, offsetof(FragmentResult, discarded)),
               laneBits(Mask(discardedLanes_.get())));
}

}  // namespace rastrum::glsl::translate
