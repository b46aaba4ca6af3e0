// Inputs and uniforms are read where they lie. Outputs are variables like any other, copied out at the end.
#include "glsl/translate/translator.h"
#include "raster/error.h"

namespace rastrum::glsl::translate {

Translator::Storage Translator::inputStorage(Id variable) {
  const auto at = [&](Address base, size_t offset) {
    return Storage{.base = builder().offset(base, offset), .layout = &module_.layoutOf(variable), .isWide = true, .isReadOnly = true};
  };
  if (const auto home = linked_.homes.find(variable); home != linked_.homes.end()) {
    Storage storage = at(coroutine_.inputs(), stage_ == Stage::Vertex ? offsetof(VertexPacket, attributes) : 0);
    storage.layout = &home->second.layout;
    storage.start = home->second.start;
    return storage;
  }
  const std::string_view name = module_.nameOf(variable);
  if (name == "gl_VertexID") return at(coroutine_.inputs(), offsetof(VertexPacket, vertexId));
  if (name == "gl_InstanceID") return at(coroutine_.inputs(), offsetof(VertexPacket, instanceId));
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
  throw Error("the input {} is not supported", name);
}

Translator::Storage Translator::uniformStorage(Id variable) {
  const auto field = [&](size_t offset) { return builder().offset(coroutine_.draw(), offset); };
  if (module_.nameOf(variable) == "gl_DepthRange")
    return {.base = field(offsetof(DrawInputs, depthRange)), .layout = &module_.layoutOf(variable), .isReadOnly = true};
  const Home& home = linked_.homes.at(variable);
  const bool isBlock = module_.storageOf(variable) == spv::StorageClassUniform;
  return {.base = isBlock ? Address() : builder().loadAddress(field(offsetof(DrawInputs, uniforms))),
          .layout = &home.layout, .start = home.start, .isReadOnly = true};
}

// The scalars of all outputs that have a home, by their words.
std::map<int, Value> Translator::outputWords() {
  std::map<int, Value> words;
  for (const auto& [variable, home] : linked_.homes) {
    if (module_.storageOf(variable) != spv::StorageClassOutput) continue;
    const Scalars value = load(variable);
    size_t next = 0;
    home.layout.forEachScalar([&](Layout::Kind, Place place) { words[place.word] = value[next++]; }, home.start);
  }
  return words;
}

void Translator::writeBuiltIn(std::string_view name, size_t offset, size_t count) {
  const Id variable = module_.find(name);
  const Scalars value = variable != 0 ? load(variable) : Scalars(count, Int(0));
  for (size_t index = 0; index < count; ++index)
    builder().store(builder().offset(coroutine_.outputs(), offset + index * sizeof(FloatLanes)), builder().widen(value[index]));
}

void Translator::writeVertexOutputs() {
  writeBuiltIn("gl_Position", offsetof(VertexPacket, clipPosition), 4);
  writeBuiltIn("gl_PointSize", offsetof(VertexPacket, pointSize), module_.find("gl_PointSize") != 0 ? 1 : 0);
  std::map<int, Value> words = outputWords();
  for (const size_t word : EachBit(linkage_.unwrittenVaryings)) words[int(word)] = Int(0);
  for (const auto& [word, value] : words)
    builder().store(builder().offset(coroutine_.outputs(), offsetof(VertexPacket, varyings) + word * sizeof(FloatLanes)), builder().widen(value));
}

void Translator::writeFragmentOutputs() {
  Builder& code = builder();
  std::map<int, Value> words = outputWords();
  for (const size_t location : EachBit(linkage_.writtenOutputs)) {
    const Value one = (linkage_.integerOutputs >> location & 1) != 0 ? Value(Int(1)) : Float(1);
    for (int component = 0; component < 4; ++component) {
      const int word = 4 * int(location) + component;
      const Value value = words.emplace(word, component == 3 ? one : Int(0)).first->second;
      code.store(code.offset(coroutine_.outputs(), offsetof(FragmentResult, outputs) + word * sizeof(IntLanes)), code.widen(value));
    }
  }
  for (const std::string_view name : {"gl_FragDepth", "gl_FragDepthEXT"}) {
    if (module_.find(name) == 0) continue;
    info_.writesDepth = true;
    writeBuiltIn(name, offsetof(FragmentResult, depth), 1);
  }
  if (module_.discards())
    code.store(code.offset(coroutine_.outputs(), offsetof(FragmentResult, discarded)), laneBits(Mask(discardedLanes_.get())));
}

}  // namespace rastrum::glsl::translate
