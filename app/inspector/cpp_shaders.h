// The text of the C++ shaders that lessons and models are drawn with. The program carries their files.
#pragma once

#include "app/subject/subject.h"
#include "raster/shader_source.h"

namespace rastrum::inspector {

struct CppShader {
  // The parameters of vertex() that are attributes.
  std::vector<std::string> attributeNames() const;

  ShaderListing listing;  // One struct.
  int firstLine;          // In its file.
  int startLine;          // Of the stage's function.
};

// The struct of that name, or the nearest of its bases, that has the stage's function.
std::optional<CppShader> findCppShader(const Subject& subject, std::string_view name, ShaderStage stage);

}  // namespace rastrum::inspector
