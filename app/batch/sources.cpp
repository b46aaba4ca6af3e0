#include "app/batch/sources.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "app/io/extension.h"
#include "raster/error.h"
#include "scene/load_model.h"

namespace rastrum {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kUnreadExtensions[] = {
    ".3dm",  ".3ds",  ".3mf",  ".abc",  ".amf", ".blend", ".c4d",    ".dae",   ".drc",  ".dwg", ".dxf",
    ".e57",  ".fbx",  ".ifc",  ".iges", ".igs", ".las",   ".laz",    ".lwo",   ".ma",   ".max", ".mb",
    ".md2",  ".md3",  ".off",  ".pcd",  ".pmx", ".skp",   ".sldprt", ".splat", ".step", ".stp", ".usd",
    ".usda", ".usdc", ".usdz", ".vox",  ".vrm", ".vrml",  ".vtk",    ".wrl",   ".x3d",  ".xyz"};

// Finds the models below a folder. Links to folders are followed, but each folder is listed only once, so
// neither a loop nor a web of links can prolong the search.
class FolderSearch {
 public:
  explicit FolderSearch(const fs::path& root) {
    // A link to a folder that holds the root is a loop too.
    for (fs::path above = fs::canonical(root); above.has_relative_path();)
      listed_.insert(above = above.parent_path());
    // Links wait until the real folders are done, so that a model has its real name if it can.
    for (waiting_.insert(root); !waiting_.empty();) list(waiting_.extract(waiting_.begin()).value());
    std::ranges::sort(models);
  }

  std::vector<fs::path> models;
  UnreadFormats unread;

 private:
  void list(const fs::path& folder) {
    if (!listed_.insert(fs::canonical(folder)).second) return;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      // Hidden names include .git, and the ._ files that macOS leaves beside every model.
      if (entry.path().filename().string().starts_with('.')) continue;
      if (std::error_code brokenLink; !entry.is_directory(brokenLink)) {
        addFile(entry);
      } else if (entry.is_symlink()) {
        waiting_.insert(entry);
      } else {
        list(entry);
      }
    }
  }

  void addFile(const fs::path& file) {
    if (isModelFile(file)) return models.push_back(file);
    const std::string extension = extensionOf(file);
    if (std::ranges::count(kUnreadExtensions, extension) > 0) ++unread[extension];
  }

  std::set<fs::path> listed_, waiting_;
};

std::vector<fs::path> modelsBelow(const fs::path& folder, UnreadFormats& unread) try {
  FolderSearch search(folder);
  if (search.models.empty())
    throw Error("{}: this folder holds no .gltf, .glb, .obj, .stl or .ply{}", folder.string(),
                search.unread.empty() ? "" : ", only " + describeUnread(search.unread));
  for (const auto& [extension, count] : search.unread) unread[extension] += count;
  return std::move(search.models);
} catch (const fs::filesystem_error& fault) {
  throw Error("{}: cannot list this folder: {}", (fault.path1().empty() ? folder : fault.path1()).string(),
              fault.code().message());
}

// Takes sources that are named with their extensions. One stays where dropping it would give two models one
// name, as with a.obj and a.stl, or give a name that means a folder, as with ...obj.
void dropExtensions(std::vector<Source>& sources) {
  const auto shortened = [](const std::string& name) { return fs::path(name).replace_extension().string(); };
  std::map<std::string, std::set<std::string>> fullNames;
  for (const Source& source : sources) fullNames[shortened(source.name)].insert(source.name);

  // In this order a.obj is settled before a.obj.ply, whose short name it may have kept.
  std::set<std::string> kept;
  for (const auto& [shortName, names] : fullNames)
    if (names.size() > 1 || shortName == "." || shortName == ".." || kept.contains(shortName))
      kept.insert(names.begin(), names.end());
  for (Source& source : sources)
    if (!kept.contains(source.name)) source.name = shortened(source.name);
}

}  // namespace

std::vector<Source> findSources(std::span<const fs::path> filesAndFolders, UnreadFormats& unread) {
  std::vector<Source> sources;
  for (const fs::path& given : filesAndFolders) {
    if (std::error_code unreadable; !fs::is_directory(given, unreadable)) {
      sources.push_back({given, given.filename()});
      continue;
    }
    for (const fs::path& model : modelsBelow(given, unread))
      sources.push_back({model, model.lexically_relative(given)});
  }
  dropExtensions(sources);
  return sources;
}

std::string describeUnread(const UnreadFormats& unread) {
  size_t total = 0;
  std::vector<std::string> counts;
  for (const auto& [extension, count] : unread) {
    total += count;
    counts.push_back(fmt::format("{} {}", count, extension));
  }
  return fmt::format("{} model {} that rastrum does not read ({})", total,
                     total == 1 ? "file in a format" : "files in formats", fmt::join(counts, ", "));
}

}  // namespace rastrum
