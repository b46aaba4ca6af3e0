// Variables, and pointers into them. Every index is clamped, so no pointer leaves its variable.
//
// A word of wide storage is 16 lanes. Where the index differs between lanes, each gathers or scatters its
// own.
#include <set>

#include "glsl/translate/translator.h"

namespace rastrum::glsl::translate {
namespace {

Address addressOfWord(Address base, Int word, bool isWide) {
  return builder().offset(base, word * (isWide ? sizeof(IntLanes) : sizeof(int32_t)));
}

Int wordOfEachLane(Int word, bool isWide) {
  return isWide ? word * kLanes + Int(builder().laneNumbers()) : word;
}

}  // namespace

Scalars loadWide(Address first, int count) {
  Scalars value;
  for (int index = 0; index < count; ++index)
    value.push_back(builder().load(addressOfWord(first, index, true), true));
  return value;
}

void storeWide(Address base, size_t offset, const Scalars& value) {
  for (size_t index = 0; index < value.size(); ++index)
    builder().store(builder().offset(base, offset + index * sizeof(IntLanes)), builder().widen(value[index]));
}

void Translator::placeVariables() {
  std::set<Id> indexed;
  module_.forEachInstruction([&](const Instruction& chain) {
    if (chain.op != spv::OpAccessChain) return;
    for (const Id index : chain.operands.subspan(1))
      if (module_[index].op != spv::OpConstant) indexed.insert(module_.variableBehind(chain.result));
  });
  for (const Id variable : module_.variables()) {
    switch (module_.storageOf(variable)) {
      case spv::StorageClassInput: storage_[variable] = inputStorage(variable); break;
      case spv::StorageClassUniform:
      case spv::StorageClassUniformConstant: storage_[variable] = uniformStorage(variable); break;
      default:
        storage_[variable] = localStorage(variable, indexed.contains(variable));
        if (module_[variable].operands.size() > 1) store(variable, valueOf(module_[variable][1]));
    }
  }
}

Translator::Storage Translator::localStorage(Id variable, bool isIndexed) {
  const Layout& layout = module_.layoutOf(variable);
  if (const Id constant = module_.constantIn(variable))
    return {.base = builder().constantTable(valueOf(constant)), .layout = &layout, .isReadOnly = true};
  return {.base = isIndexed ? coroutine_.newArray(layout.scalars) : coroutine_.newRegisters(layout.scalars),
          .layout = &layout,
          .isWide = true};
}

const Layout& Translator::layoutBehind(Id pointer) const {
  const Instruction& chain = module_[pointer];
  if (chain.op == spv::OpVariable) return *storage_.at(pointer).layout;
  const Layout* layout = &layoutBehind(chain[0]);
  for (const Id index : chain.operands.subspan(1))
    layout = &layout->part(layout->kind == Layout::Kind::Struct ? int(module_[index][0]) : 0);
  return *layout;
}

Scalars Translator::accessChain(const Instruction& chain) {
  const Scalars start = valueOf(chain[0]);
  Int word(start[0]), binding(start[1]);
  const Layout* layout = &layoutBehind(chain[0]);
  for (const Id index : chain.operands.subspan(1)) {
    const bool isMember = layout->kind == Layout::Kind::Struct;
    const int member = isMember ? int(module_[index][0]) : 0;
    const Place step = isMember ? layout->placeOf(member) : layout->stride;
    const Int steps = isMember ? Int(1) : clamp(Int(valueOf(index)[0]), 0, layout->count - 1);
    if (step.word != 0) word = word + steps * step.word;
    if (step.binding != 0) binding = binding + steps * step.binding;
    layout = &layout->part(member);
  }
  return {word, binding};
}

Scalars Translator::load(Id pointer) {
  Builder& code = builder();
  const Storage& storage = storage_.at(module_.variableBehind(pointer));
  const Scalars start = valueOf(pointer);
  const Int word(start[0]), binding(start[1]);
  Address base = storage.base;
  if (base.ref == nullptr) {
    const Address blocks = code.loadAddress(code.offset(coroutine_.draw(), offsetof(DrawInputs, blocks)));
    base = code.loadAddress(code.offset(blocks, Int(code.lane(binding, Int(0))) * sizeof(BlockStorage)));
  }
  if (!word.isWide()) base = addressOfWord(base, word, storage.isWide);

  Scalars value;
  const bool isUniform =
      module_.storageOf(module_.variableBehind(pointer)) <= spv::StorageClassUniform && !storage.isWide;
  layoutBehind(pointer).forEachScalar([&](Layout::Kind kind, Place place) {
    if (kind == Layout::Kind::Sampler && isUniform) return value.push_back(binding + place.binding);
    const Address address = addressOfWord(base, place.word, storage.isWide);
    const Int scalar(word.isWide()        ? code.gather(address, wordOfEachLane(word, storage.isWide))
                     : storage.isReadOnly ? code.loadInput(address, storage.isWide)
                                          : code.load(address, storage.isWide));
    value.push_back(kind == Layout::Kind::Bool && isUniform ? Int(scalar != 0) : scalar);
  });
  return value;
}

void Translator::store(Id pointer, const Scalars& value) {
  Builder& code = builder();
  const Storage& storage = storage_.at(module_.variableBehind(pointer));
  if (storage.isReadOnly) return;  // It holds this constant already.
  const Int word(valueOf(pointer)[0]);
  const Address base = word.isWide() ? storage.base : addressOfWord(storage.base, word, true);
  for (int index = 0; index < int(value.size()); ++index) {
    const Address address = addressOfWord(base, index, true);
    if (word.isWide()) {
      code.scatter(address, wordOfEachLane(word, true), value[index], active_);
    } else {
      code.store(address, hasAllLanes() ? code.widen(value[index])
                                        : code.select(active_, value[index], code.load(address, true)));
    }
  }
}

}  // namespace rastrum::glsl::translate
