#include "app/io/library_folder.h"

#include "raster/error.h"

namespace rastrum {

std::filesystem::path findLibrary(std::string_view file, std::string_view what, std::string_view howToBuild) {
  const std::filesystem::path here = std::filesystem::canonical("/proc/self/exe").parent_path();
  const std::filesystem::path installed = (here / RASTRUM_LIBRARIES_FROM_PROGRAM).lexically_normal();
  for (const std::filesystem::path& folder : {here, installed})
    if (exists(folder / file)) return folder / file;
  throw Error("{} is not in {}: install the package rastrum-gl, or {}", what, installed.string(), howToBuild);
}

}  // namespace rastrum
