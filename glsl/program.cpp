#include "glsl/program.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "glsl/cache/entries.h"
#include "glsl/link/linkage.h"
#include "glsl/parse/parser.h"
#include "glsl/run/executable.h"

namespace rastrum::glsl {

struct Program::Linked {
  explicit Linked(Linkage&& linkage) : linkage(std::move(linkage)) {}

  Linkage linkage;
  const Cache* cache = nullptr;
  std::string key;
  Effort firstEffort = Effort::Quick;
  std::mutex mutex;
  std::map<Simd, Executable> executables;
  std::array<std::atomic<const Executable*>, 4> ready{};  // For each Simd. Many threads may bind at once.

  const Executable& executableFor(Simd simd) {
    if (const Executable* const known = ready[size_t(simd)]) return *known;
    const std::lock_guard lock(mutex);
    const CodeSource source{linkage, simd, cache, keyOfCode(key, simd)};
    return *(ready[size_t(simd)] = &executables.try_emplace(simd, source, firstEffort).first->second);
  }
};

Program::Program(const Shader& vertex, const Shader& fragment, const LinkOptions& options)
    : Program(std::array{vertex, fragment}, options) {}

Program::Program(std::span<const Shader> shaders, const LinkOptions& options) {
  std::vector<const Parse*> parses;
  std::vector<std::string> keys;
  for (const Shader& shader : shaders) {
    parses.push_back(shader.parse_.get());
    keys.push_back(shader.key_);
  }
  linked_ = std::make_unique<Linked>(link(parses, options));
  linked_->cache = shaders[0].cache_;
  linked_->key = keyOfProgram(keys, options);
  if (options.optimizesAtOnce) linked_->firstEffort = Effort::Thorough;
  if (std::ranges::any_of(parses, [](const Parse* parse) { return parse->version > 330; }))
    requireTranslatable(linked_->linkage);
}

Program::~Program() = default;

const Interface& Program::interface() const { return linked_->linkage.interface; }

BoundShader Program::bind(Frame& frame, const Bindings& bindings) const {
  return linked_->executableFor(frame.simd()).bind(frame, bindings);
}

}  // namespace rastrum::glsl
