#include "app/batch/sources.h"

#include <algorithm>

#include "raster/error.h"
#include "scene/load_model.h"

namespace rastrum {
namespace {

namespace fs = std::filesystem;

// Hidden names are passed over: they include .git, and the ._ files that macOS leaves beside every model.
std::vector<fs::path> modelsBelow(const fs::path& folder) try {
  std::vector<fs::path> models;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (isModelFile(entry->path()) && !entry->is_directory()) {
      models.push_back(entry->path());
    }
  }
  if (models.empty())
    throw Error("{}: this folder holds no .gltf, .glb, .obj, .stl or .ply", folder.string());
  std::ranges::sort(models);
  return models;
} catch (const fs::filesystem_error& fault) {
  throw Error("{}: cannot list all of it: {}", folder.string(), fault.code().message());
}

}  // namespace

std::vector<Source> findSources(std::span<const fs::path> filesAndFolders) {
  std::vector<Source> sources;
  for (const fs::path& given : filesAndFolders) {
    if (std::error_code unreadable; !fs::is_directory(given, unreadable)) {
      sources.push_back({given, given.stem()});
      continue;
    }
    for (const fs::path& model : modelsBelow(given))
      sources.push_back({model, model.lexically_relative(given).replace_extension()});
  }
  return sources;
}

}  // namespace rastrum
