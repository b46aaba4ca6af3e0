#include "glsl/program.h"

#include <algorithm>
#include <mutex>

#include "glsl/link/linkage.h"
#include "glsl/parse/parser.h"
#include "glsl/run/executable.h"

namespace rastrum::glsl {

struct Program::Linked {
  explicit Linked(Linkage&& linkage) : linkage(std::move(linkage)) {}

  Linkage linkage;
  std::mutex mutex;
  std::map<Simd, Executable> executables;

  const Executable& executableFor(Simd simd) {
    const std::lock_guard lock(mutex);
    return executables.try_emplace(simd, linkage, simd).first->second;
  }
};

Program::Program(const Shader& vertex, const Shader& fragment, const LinkOptions& options)
    : Program(std::array{vertex, fragment}, options) {}

Program::Program(std::span<const Shader> shaders, const LinkOptions& options) {
  std::vector<const Parse*> parses(shaders.size());
  std::ranges::transform(shaders, parses.begin(), [](const Shader& shader) { return shader.parse_.get(); });
  linked_ = std::make_unique<Linked>(link(parses, options));
  if (std::ranges::any_of(parses, [](const Parse* parse) { return parse->version > 330; }))
    requireTranslatable(linked_->linkage);
}

Program::~Program() = default;

const Interface& Program::interface() const { return linked_->linkage.interface; }

BoundShader Program::bind(Frame& frame, const Bindings& bindings) const {
  return linked_->executableFor(frame.simd()).bind(frame, bindings);
}

}  // namespace rastrum::glsl
