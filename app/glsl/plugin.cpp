// The plug-in's side of glsl_program.h, and its only source.
#include "app/glsl/glsl_program.h"

namespace rastrum {
namespace {

class PluginProgram final : public GlslProgram {
 public:
  PluginProgram(std::span<const GlslSource> sources, const glsl::LinkOptions& options, int highestVersion,
                glsl::UnusedInputs unused)
      : program_(sources, options, highestVersion, unused) {}

  const glsl::Interface& interface() const override { return program_.interface(); }
  BoundShader bind(Frame& frame, const glsl::Bindings& bindings) const override {
    return program_.bind(frame, bindings);
  }

 private:
  glsl::DebuggableProgram program_;
};

std::unique_ptr<GlslProgram> compileInPlugin(std::span<const GlslSource> sources,
                                             const glsl::LinkOptions& options, int highestVersion,
                                             glsl::UnusedInputs unused) {
  return std::make_unique<PluginProgram>(sources, options, highestVersion, unused);
}

}  // namespace

extern "C" const GlslPlugin rastrumGlslPlugin{RASTRUM_VERSION, compileInPlugin};

}  // namespace rastrum
