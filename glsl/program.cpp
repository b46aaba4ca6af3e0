#include "glsl/program.h"

#include "glsl/link/linkage.h"
#include "raster/error.h"

namespace rastrum::glsl {

struct Program::Linked {
  Linkage linkage;
};

Program::Program(const Shader& vertex, const Shader& fragment, const LinkOptions& options)
    : linked_(new Linked{link(*vertex.parse_, *fragment.parse_, options)}) {}

Program::~Program() = default;

const Interface& Program::interface() const { return linked_->linkage.interface; }

BoundShader Program::bind(Frame&, const Bindings&) const { throw Error("GLSL cannot be run yet"); }

}  // namespace rastrum::glsl
