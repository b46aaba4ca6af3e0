#include "app/glsl/glsl_program.h"

#include <dlfcn.h>

#include "app/io/library_folder.h"

namespace rastrum {
namespace {

// It is never unloaded.
const GlslPlugin& loadGlslPlugin() {
  const std::filesystem::path file =
      findLibrary("librastrum_glsl.so", "the GLSL compiler", "build with -DRASTRUM_BUILD_GLSL=ON");
  void* const library = dlopen(file.c_str(), RTLD_LAZY);
  const void* const symbol = library != nullptr ? dlsym(library, "rastrumGlslPlugin") : nullptr;
  if (symbol == nullptr) throw Error("the GLSL compiler cannot be loaded: {}", dlerror());
  const auto& plugin = *static_cast<const GlslPlugin*>(symbol);
  if (std::string_view(plugin.version) != RASTRUM_VERSION)
    throw Error("{} belongs to rastrum {}, and this is {}", file.string(), plugin.version, RASTRUM_VERSION);
  return plugin;
}

}  // namespace

std::unique_ptr<GlslProgram> compileGlsl(std::span<const GlslSource> sources,
                                         const glsl::LinkOptions& options, int highestVersion,
                                         glsl::UnusedInputs unused) {
  static const GlslPlugin& plugin = loadGlslPlugin();
  return plugin.compile(sources, options, highestVersion, unused);
}

}  // namespace rastrum
