#include "glsl/program.h"

#include <mutex>

#include "glsl/link/linkage.h"
#include "glsl/run/executable.h"

namespace rastrum::glsl {

struct Program::Linked {
  Linkage linkage;
  std::mutex mutex;
  std::map<Simd, Executable> executables;

  const Executable& executableFor(Simd simd) {
    const std::lock_guard lock(mutex);
    return executables.try_emplace(simd, linkage, simd).first->second;
  }
};

Program::Program(const Shader& vertex, const Shader& fragment, const LinkOptions& options)
    : linked_(new Linked{link(*vertex.parse_, *fragment.parse_, options)}) {}

Program::~Program() = default;

const Interface& Program::interface() const { return linked_->linkage.interface; }

BoundShader Program::bind(Frame& frame, const Bindings& bindings) const {
  return linked_->executableFor(frame.simd()).bind(frame, bindings);
}

}  // namespace rastrum::glsl
