// From a user's files to sources that compile: a version, Shadertoy's surroundings and a vertex shader are
// added where they are missing.
#pragma once

#include <array>
#include <filesystem>

#include "app/glsl/glsl_program.h"
#include "app/glsl/outline.h"

namespace rastrum {

bool isShaderFile(const std::filesystem::path& path);

// The vertex shader's, which need not exist, and the fragment shader's. Either one leads to both.
using ShaderPaths = std::array<std::filesystem::path, 2>;
ShaderPaths shaderPathsOf(const std::filesystem::path& either);

struct ShaderFiles {
  // Throws if a file cannot be read. Without a vertex shader's file, and without `otherVertexShader`, there
  // is one that gives the fragment shader the varyings whose names it knows.
  explicit ShaderFiles(const ShaderPaths& paths, std::string_view otherVertexShader = {});

  // In either stage.
  const GlslOutline::Declaration* find(std::string_view name) const;

  std::array<GlslSource, 2> sources;
  std::vector<GlslOutline> outlines;
  bool hasVertexFile;
};

}  // namespace rastrum
