// A program's machine code, in two tiers. Most shaders of a test suite colour a few thousand pixels, which
// takes far less time than optimizing them would. So the first code is compiled quickly. Once it has run for
// about as long as that took, the thread that notices compiles it thoroughly, and all switch at their next
// batch.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <string>

#include "glsl/cache.h"
#include "glsl/compile.h"

namespace rastrum::glsl {

namespace ir {
class MachineCode;
}

struct CompiledStage : StageInfo {
  ShaderFunction run = nullptr;
};

// Object code, loaded into this process.
struct CompiledProgram {
  explicit CompiledProgram(const ObjectCode& object);

  std::shared_ptr<const ir::MachineCode> memory;
  Effort effort;
  CompiledStage vertex, geometry, fragment;
  HoistedFunction computeHoisted = nullptr;  // If there are any such words.
  int hoistedWords;
};

struct CodeSource {
  const Linkage& linkage;
  Simd simd;
  const Cache* cache;
  std::string key;
};

class Tiers {
 public:
  // Starts from what the cache has, or else with that effort.
  Tiers(CodeSource source, Effort effort);

  // It stays valid when a better one takes its place.
  const CompiledProgram& best() const { return *best_.load(std::memory_order_acquire); }

  // Counts the time that quick code has run.
  void charge(std::chrono::nanoseconds time) const noexcept;

 private:
  ObjectCode compileAndRemember(Effort effort) const;

  CodeSource source_;
  mutable std::array<std::optional<CompiledProgram>, 2> code_;  // For each Effort.
  mutable std::atomic<const CompiledProgram*> best_;
  mutable std::atomic<int64_t> nanosecondsLeft_;
};

}  // namespace rastrum::glsl
