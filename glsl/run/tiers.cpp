#include "glsl/run/tiers.h"

#include "glsl/cache/entries.h"
#include "glsl/ir/loader.h"

namespace rastrum::glsl {
namespace {

// What compiling takes, for a byte of quick code.
constexpr int64_t kNanosecondsForByte = 300;

}  // namespace

CompiledProgram::CompiledProgram(const ObjectCode& object)
    : memory(std::make_shared<ir::MachineCode>(object.file)),
      effort(object.effort),
      vertex{object.vertex, memory->function<ShaderFunction>(ObjectCode::kVertex)},
      fragment{object.fragment, memory->function<ShaderFunction>(ObjectCode::kFragment)},
      hoistedWords(object.hoistedWords) {
  if (object.geometry) geometry = {*object.geometry, memory->function<ShaderFunction>(ObjectCode::kGeometry)};
  if (hoistedWords != 0) computeHoisted = memory->function<HoistedFunction>(ObjectCode::kHoisted);
}

Tiers::Tiers(CodeSource source, Effort effort) : source_(std::move(source)) {
  std::optional<ObjectCode> object = recall<ObjectCode>(source_.cache, source_.key);
  if (!object) object = compileAndRemember(effort);
  best_ = &code_[size_t(object->effort)].emplace(*object);
  nanosecondsLeft_ = kNanosecondsForByte * std::ssize(object->file);
}

ObjectCode Tiers::compileAndRemember(Effort effort) const {
  ObjectCode object = compile(source_.linkage, source_.simd, effort);
  remember(source_.cache, source_.key, object);
  return object;
}

void Tiers::charge(std::chrono::nanoseconds time) const noexcept {
  const int64_t left = nanosecondsLeft_.fetch_sub(time.count(), std::memory_order_relaxed);
  if (left <= 0 || left > time.count()) return;
  try {
    best_ = &code_[size_t(Effort::Thorough)].emplace(compileAndRemember(Effort::Thorough));
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the quick code goes on serving.
  }
}

}  // namespace rastrum::glsl
