// The plug-in's side of glsl_program.h, and its only source.
#include <vector>

#include "app/glsl/glsl_program.h"

namespace rastrum {
namespace {

class PluginProgram final : public GlslProgram {
 public:
  PluginProgram(std::span<const glsl::Shader> shaders, const glsl::LinkOptions& options)
      : program_(shaders, options) {}

  const glsl::Interface& interface() const override { return program_.interface(); }
  BoundShader bind(Frame& frame, const glsl::Bindings& bindings) const override {
    return program_.bind(frame, bindings);
  }

 private:
  glsl::Program program_;
};

std::unique_ptr<GlslProgram> compileInPlugin(std::span<const GlslSource> sources,
                                             const glsl::LinkOptions& options, int highestVersion) {
  std::vector<glsl::Shader> shaders;
  for (const GlslSource& source : sources) {
    const glsl::Shader& shader = shaders.emplace_back(source.stage, source.text, highestVersion);
    if (!shader.isValid()) throw GlslError(int(shaders.size()) - 1, shader.log());
  }
  try {
    return std::make_unique<PluginProgram>(shaders, options);
  } catch (const Error& error) {
    throw GlslError(GlslError::kLinking, error.what());
  }
}

}  // namespace

extern "C" const GlslPlugin rastrumGlslPlugin{RASTRUM_VERSION, compileInPlugin};

}  // namespace rastrum
