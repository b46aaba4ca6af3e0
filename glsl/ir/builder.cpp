#include "glsl/ir/builder.h"

#include <array>
#include <cstring>
#include <string_view>

#include "raster/simd/lanes.h"

namespace rastrum::glsl::ir {
namespace {

thread_local Builder* currentBuilder = nullptr;

constexpr unsigned kWordBytes = 4;

LLVMTypeRef wide(LLVMTypeRef scalar) { return LLVMVectorType(scalar, kLanes); }

LLVMValueRef aligned(LLVMValueRef access, bool isWide) {
  LLVMSetAlignment(access, isWide ? sizeof(IntLanes) : kWordBytes);
  return access;
}

unsigned invariantKind() {
  constexpr std::string_view kName = "invariant.load";
  return LLVMGetMDKindIDInContext(LLVMGetModuleContext(builder().module()), kName.data(), kName.size());
}

LLVMValueRef invariant(LLVMValueRef load) {
  LLVMContextRef context = LLVMGetModuleContext(builder().module());
  LLVMSetMetadata(load, invariantKind(),
                  LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, nullptr, 0)));
  return load;
}

}  // namespace

Builder& builder() { return *currentBuilder; }

bool Value::isWide() const { return LLVMGetTypeKind(LLVMTypeOf(ref)) == LLVMVectorTypeKind; }

bool Value::isFloat() const {
  LLVMTypeRef type = LLVMTypeOf(ref);
  return LLVMGetTypeKind(isWide() ? LLVMGetElementType(type) : type) == LLVMFloatTypeKind;
}

std::optional<int32_t> Value::bits() const {
  if (!isConstant() || isWide()) return std::nullopt;
  return int32_t(LLVMConstIntGetSExtValue(builder().asInt(*this).ref));
}

Builder::Builder()
    : context_(LLVMContextCreate()),
      module_(LLVMModuleCreateWithNameInContext("shader", context_)),
      builder_(LLVMCreateBuilderInContext(context_)),
      int_(LLVMInt32TypeInContext(context_)),
      float_(LLVMFloatTypeInContext(context_)),
      pointer_(LLVMPointerTypeInContext(context_, 0)) {
  LLVMContextSetDiscardValueNames(context_, 1);
  currentBuilder = this;
}

Builder::~Builder() {
  currentBuilder = nullptr;
  LLVMDisposeBuilder(builder_);
  LLVMContextDispose(context_);
}

LLVMValueRef Builder::beginFunction() {
  std::array parameters{pointer_, pointer_};
  function_ = LLVMAddFunction(module_, "",
                              LLVMFunctionType(LLVMVoidTypeInContext(context_), parameters.data(), 2, 0));
  moveTo(newLabel());
  return function_;
}

// Values

Value Builder::constant(int32_t number) const { return {LLVMConstInt(int_, uint32_t(number), 0)}; }
Value Builder::constant(float number) const { return {LLVMConstReal(float_, number)}; }

LLVMTypeRef Builder::typeLike(Value value, LLVMTypeRef scalar) const {
  return value.isWide() ? wide(scalar) : scalar;
}

Value Builder::asFloat(Value value) {
  return {LLVMBuildBitCast(builder_, value.ref, typeLike(value, float_), "")};
}
Value Builder::asInt(Value value) {
  return {LLVMBuildBitCast(builder_, value.ref, typeLike(value, int_), "")};
}

Value Builder::widen(Value value) {
  if (value.isWide()) return value;
  LLVMValueRef nothing = LLVMGetPoison(wide(LLVMTypeOf(value.ref)));
  return shuffle({LLVMBuildInsertElement(builder_, nothing, value.ref, constant(0).ref, "")}, {nothing},
                 std::array<int, kLanes>{});
}

void Builder::match(Value& a, Value& b) {
  if (a.isWide()) b = widen(b);
  if (b.isWide()) a = widen(a);
}

Value Builder::lane(Value value, Value index) {
  return value.isWide() ? Value{LLVMBuildExtractElement(builder_, value.ref, index.ref, "")} : value;
}

Value Builder::laneNumbers() const {
  std::array<LLVMValueRef, kLanes> numbers{};
  for (int lane = 0; lane < kLanes; ++lane) numbers[lane] = constant(lane).ref;
  return {LLVMConstVector(numbers.data(), kLanes)};
}

Value Builder::shuffle(Value first, Value second, std::span<const int> lanes) {
  std::array<LLVMValueRef, kLanes> order{};
  for (int lane = 0; lane < kLanes; ++lane) order[lane] = constant(lanes[lane]).ref;
  return {LLVMBuildShuffleVector(builder_, first.ref, second.ref, LLVMConstVector(order.data(), kLanes), "")};
}

Value Builder::binary(LLVMOpcode operation, Value a, Value b) {
  match(a, b);
  return {LLVMBuildBinOp(builder_, operation, a.ref, b.ref, "")};
}

Value Builder::callIntrinsic(const char* name, std::vector<LLVMTypeRef> overload,
                             std::vector<LLVMValueRef> arguments) {
  LLVMValueRef function = LLVMGetIntrinsicDeclaration(module_, LLVMLookupIntrinsicID(name, std::strlen(name)),
                                                      overload.data(), overload.size());
  return {LLVMBuildCall2(builder_, LLVMGlobalGetValueType(function), function, arguments.data(),
                         arguments.size(), "")};
}

void Builder::call(Address function, Address first, Value second) {
  LLVMTypeRef parameters[] = {pointer_, int_};
  LLVMValueRef arguments[] = {first.ref, second.ref};
  LLVMBuildCall2(builder_, LLVMFunctionType(LLVMVoidTypeInContext(context_), parameters, 2, 0), function.ref,
                 arguments, 2, "");
}

Value Builder::intrinsic(const char* name, Value a) {
  return callIntrinsic(name, {LLVMTypeOf(a.ref)}, {a.ref});
}

Value Builder::lowestBit(Value notZero) {
  return callIntrinsic("llvm.cttz", {int_}, {notZero.ref, LLVMConstAllOnes(LLVMInt1TypeInContext(context_))});
}

Value Builder::convert(LLVMOpcode conversion, Value a) {
  return {LLVMBuildCast(builder_, conversion, a.ref, typeLike(a, a.isFloat() ? int_ : float_), "")};
}

Value Builder::divide(Value a, Value b, bool isSigned) {
  if (b.isConstant() || (!a.isWide() && !b.isWide())) return binary(isSigned ? LLVMSDiv : LLVMUDiv, a, b);
  // No CPU divides vectors of integers. Doubles are exact enough to truncate to the same quotient.
  const auto toDouble = [&](Value value) {
    return LLVMBuildCast(builder_, isSigned ? LLVMSIToFP : LLVMUIToFP, widen(value).ref,
                         wide(LLVMDoubleTypeInContext(context_)), "");
  };
  LLVMValueRef dividend = toDouble(a), divisor = toDouble(b);
  return {LLVMBuildCast(builder_, isSigned ? LLVMFPToSI : LLVMFPToUI,
                        LLVMBuildFDiv(builder_, dividend, divisor, ""), wide(int_), "")};
}

Value Builder::compare(LLVMRealPredicate predicate, Value a, Value b) {
  match(a, b);
  return {
      LLVMBuildSExt(builder_, LLVMBuildFCmp(builder_, predicate, a.ref, b.ref, ""), typeLike(a, int_), "")};
}

Value Builder::compare(LLVMIntPredicate predicate, Value a, Value b) {
  match(a, b);
  return {
      LLVMBuildSExt(builder_, LLVMBuildICmp(builder_, predicate, a.ref, b.ref, ""), typeLike(a, int_), "")};
}

// By the sign bit, which is what x86's blends look at.
Value Builder::isSet(Value mask) {
  return {LLVMBuildICmp(builder_, LLVMIntSLT, mask.ref, LLVMConstNull(LLVMTypeOf(mask.ref)), "")};
}

Value Builder::select(Value mask, Value yes, Value no) {
  if (const std::optional<int32_t> known = mask.bits()) return *known != 0 ? yes : no;
  no = yes.isFloat() ? asFloat(no) : asInt(no);
  if (mask.isWide()) yes = widen(yes);
  match(yes, no);
  return {LLVMBuildSelect(builder_, isSet(mask).ref, yes.ref, no.ref, "")};
}

Value Builder::laneBits(Value mask) {
  LLVMValueRef bits =
      LLVMBuildBitCast(builder_, isSet(widen(mask)).ref, LLVMIntTypeInContext(context_, kLanes), "");
  return {LLVMBuildZExt(builder_, bits, int_, "")};
}

// Memory

// Only there does LLVM turn them into registers.
Address Builder::allocateAtEntry(LLVMTypeRef type) {
  const Detour detour(LLVMGetEntryBasicBlock(function_));
  return {aligned(LLVMBuildAlloca(builder_, type, ""), type != int_)};
}

Address Builder::allocate(size_t bytes) {
  return allocateAtEntry(LLVMArrayType(wide(int_), (bytes + sizeof(IntLanes) - 1) / sizeof(IntLanes)));
}

Address Builder::allocateValue(bool isWide) { return allocateAtEntry(isWide ? wide(int_) : int_); }

Address Builder::constantTable(std::span<const Value> constants) {
  std::vector<LLVMValueRef> words;
  for (const Value constant : constants) words.push_back(asInt(constant).ref);
  LLVMValueRef contents = LLVMConstArray(int_, words.data(), words.size());
  LLVMValueRef table = LLVMAddGlobal(module_, LLVMTypeOf(contents), "");
  LLVMSetInitializer(table, contents);
  LLVMSetGlobalConstant(table, 1);
  LLVMSetLinkage(table, LLVMPrivateLinkage);
  return {table};
}

Address Builder::offset(Address base, Value bytes) {
  if (bytes.bits() == 0) return base;
  return {LLVMBuildGEP2(builder_, LLVMInt8TypeInContext(context_), base.ref, &bytes.ref, 1, "")};
}

Value Builder::load(Address from, bool isWide) {
  return {aligned(LLVMBuildLoad2(builder_, isWide ? wide(int_) : int_, from.ref, ""), isWide)};
}

Value Builder::loadInput(Address from, bool isWide) { return {invariant(load(from, isWide).ref)}; }

LLVMValueRef Builder::loadInput(Address from, LLVMTypeRef type) {
  return invariant(LLVMBuildLoad2(builder_, type, from.ref, ""));
}

Address Builder::loadAddress(Address from) { return {loadInput(from, pointer_)}; }

bool Builder::loadsInput(LLVMValueRef instruction) {
  return LLVMGetMetadata(instruction, invariantKind()) != nullptr;
}

void Builder::store(Address to, Value value) {
  aligned(LLVMBuildStore(builder_, asInt(value).ref, to.ref), value.isWide());
}

void Builder::clear(Address start, size_t bytes) {
  LLVMBuildMemSet(builder_, start.ref, LLVMConstNull(LLVMInt8TypeInContext(context_)),
                  constant(int32_t(bytes)).ref, sizeof(IntLanes));
}

Value Builder::gather(Address base, Value words) {
  LLVMValueRef addresses = LLVMBuildGEP2(builder_, int_, base.ref, &words.ref, 1, "");
  return callIntrinsic("llvm.masked.gather", {wide(int_), wide(pointer_)},
                       {addresses, constant(int32_t(kWordBytes)).ref, isSet(widen(constant(-1))).ref,
                        LLVMGetPoison(wide(int_))});
}

void Builder::scatter(Address base, Value words, Value value, Value mask) {
  LLVMValueRef addresses = LLVMBuildGEP2(builder_, int_, base.ref, &words.ref, 1, "");
  callIntrinsic(
      "llvm.masked.scatter", {wide(int_), wide(pointer_)},
      {asInt(widen(value)).ref, addresses, constant(int32_t(kWordBytes)).ref, isSet(widen(mask)).ref});
}

// Control flow

Label Builder::newLabel() { return LLVMAppendBasicBlockInContext(context_, function_, ""); }

void Builder::begin(Label label) {
  LLVMMoveBasicBlockAfter(label, here());
  moveTo(label);
}

void Builder::moveTo(Label label) {
  LLVMPositionBuilder(builder_, label, LLVMGetBasicBlockTerminator(label));
}
void Builder::jump(Label to) { LLVMBuildBr(builder_, to); }
void Builder::finish() { LLVMBuildRetVoid(builder_); }

void Builder::branch(Value unlessZero, Label yes, Label no) {
  LLVMBuildCondBr(builder_, LLVMBuildIsNotNull(builder_, unlessZero.ref, ""), yes, no);
}

void Builder::expectYes() {
  constexpr std::string_view kKind = "prof", kName = "branch_weights";
  std::array weights{LLVMMDStringInContext2(context_, kName.data(), kName.size()),
                     LLVMValueAsMetadata(constant(100).ref), LLVMValueAsMetadata(constant(1).ref)};
  LLVMSetMetadata(
      LLVMGetBasicBlockTerminator(here()), LLVMGetMDKindIDInContext(context_, kKind.data(), kKind.size()),
      LLVMMetadataAsValue(context_, LLVMMDNodeInContext2(context_, weights.data(), weights.size())));
}

std::vector<Label> blocksOf(LLVMValueRef function) {
  std::vector<Label> blocks(LLVMCountBasicBlocks(function));
  LLVMGetBasicBlocks(function, blocks.data());
  return blocks;
}

std::vector<LLVMValueRef> instructionsOf(Label block) {
  std::vector<LLVMValueRef> instructions;
  for (LLVMValueRef next = LLVMGetFirstInstruction(block); next != nullptr;
       next = LLVMGetNextInstruction(next))
    instructions.push_back(next);
  return instructions;
}

}  // namespace rastrum::glsl::ir
