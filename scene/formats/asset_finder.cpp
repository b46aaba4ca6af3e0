#include "scene/formats/asset_finder.h"

#include <algorithm>

#include "raster/error.h"
#include "scene/text/tokenizer.h"

namespace rastrum {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLongestReference = 4096;

// With every link followed. Empty if that fails, as it does for a loop of links.
fs::path realPath(const fs::path& path) {
  std::error_code failure;
  return fs::weakly_canonical(path, failure);
}

bool isUrl(std::string_view reference) {
  const size_t colon = reference.find(':');
  return colon > 1 && colon < reference.find('/') && reference.substr(colon).starts_with("://");
}

bool hasDriveLetter(std::string_view reference) { return reference.size() > 1 && reference[1] == ':'; }

// The folder beside it is taken by name: were it a link, what it leads to would be outside.
std::vector<fs::path> rootsAround(const fs::path& folder) {
  return {folder, folder.parent_path() / "textures", folder.parent_path() / "Textures"};
}

const fs::path* rootOf(const fs::path& file, std::span<const fs::path> roots) {
  for (const fs::path& root : roots)
    if (!root.empty() &&
        std::mismatch(root.begin(), root.end(), file.begin(), file.end()).first == root.end())
      return &root;
  return nullptr;
}

// Whether a folder's name may be a piece of a hash.
bool isBucket(const fs::path& folder) {
  const std::string name = lowerCase(folder.filename().string());
  const char* digits = name.size() == 3 ? "0123456789abcdef" : "0123456789abcdefghijklmnopqrstuvwxyz";
  return !name.empty() && name.size() <= 3 && name.find_first_not_of(digits) == std::string::npos;
}

// Stores name files by a hash, and most spread them over buckets. This is the folder above those:
//   Hugging Face   blobs/HASH
//   DVC            md5/1f/HASH
//   git-annex      objects/Xk/3p/KEY/KEY
fs::path storeOf(const fs::path& file) {
  fs::path folder = file.parent_path();
  if (folder.filename() == file.filename()) folder = folder.parent_path();
  for (int level = 0; level < 2 && isBucket(folder); ++level) folder = folder.parent_path();
  return folder;
}

}  // namespace

AssetFinder::AssetFinder(const fs::path& modelFile, std::span<const fs::path> assetRoots)
    : modelFolder_(realPath(fs::absolute(modelFile).parent_path())), roots_(rootsAround(modelFolder_)) {
  if (std::error_code failure; fs::is_symlink(modelFile, failure)) {
    const fs::path target = realPath(modelFile);
    targetRoots_ = rootsAround(target.parent_path());
    store_ = storeOf(target);
  }
  for (const fs::path& root : assetRoots) {
    if (std::error_code failure; !fs::is_directory(root, failure))
      throw Error("the asset root {} is not a folder", root.string());
    roots_.push_back(fs::canonical(root));
  }
}

AssetFinder::Result AssetFinder::find(std::string_view reference, Search search, const fs::path& from) {
  const auto failure = [&](const char* cause) { return Result{.problem = inQuotes(reference) + cause}; };
  if (reference.empty() || reference.size() > kLongestReference || reference.find('\0') != std::string::npos)
    return failure(" is not a file name");

  std::string name(reference);
  std::ranges::replace(name, '\\', '/');
  if (lowerCase(name).starts_with("file://")) name.erase(0, 7);
  const fs::path& base = from.empty() ? modelFolder_ : from;

  // Even asking whether //host/file exists would use the network on some systems.
  const bool remote = isUrl(name) || name.starts_with("//");
  bool outside = hasDriveLetter(name);
  fs::path file = remote ? fs::path() : reach(base / name, outside);
  if (file.empty() && search == Search::Nearby) file = findNearby(name, base);

  if (!file.empty()) return {.path = file};
  if (remote)
    return failure(
        " is on the network, which is never used; download it, refer to the copy, and allow its "
        "folder with --asset-root=DIR if that is not the model's");
  if (outside)
    return failure(" is outside the model's folder; allow the folder that holds it with --asset-root=DIR");
  return failure(" was not found");
}

bool AssetFinder::isInStore(const fs::path& file) const {
  return !store_.empty() && (rootOf(file, targetRoots_) || storeOf(file) == store_);
}

// Follows every link but one that leads into the store, since that is judged by where it lies.
fs::path AssetFinder::resolvedUpToStore(const fs::path& wanted) const {
  fs::path head = wanted, real = realPath(head), tail;
  while (isInStore(real) && !rootOf(real, roots_) && head.has_filename() && head.filename() != "..") {
    tail = tail.empty() ? head.filename() : head.filename() / tail;
    head = head.parent_path();
    real = realPath(head);
  }
  return tail.empty() || real.empty() ? real : real / tail;
}

fs::path AssetFinder::entryInAnyCase(const fs::path& folder, const std::string& name) {
  std::error_code failure;
  if (fs::exists(folder / name, failure)) return folder / name;

  const auto [listing, isNew] = namesByLowerCase_.try_emplace(folder);
  if (isNew)
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
      // The lowest of several spellings wins, so that the order of the listing does not matter.
      const std::string spelling = entry.path().filename().string();
      std::string& chosen = listing->second[lowerCase(spelling)];
      if (chosen.empty() || spelling < chosen) chosen = spelling;
    }
  const auto match = listing->second.find(lowerCase(name));
  return match == listing->second.end() ? fs::path() : folder / match->second;
}

// The regular file at a path, or nothing. Sets `outside` if the path leaves the allowed folders.
fs::path AssetFinder::reach(const fs::path& wanted, bool& outside) {
  const fs::path real = resolvedUpToStore(wanted);
  if (real.empty()) return {};
  const fs::path* root = rootOf(real, roots_);
  outside |= !root;
  if (!root) return {};

  fs::path file = *root;
  for (const fs::path& part : real.lexically_relative(*root)) {
    file = entryInAnyCase(file, part.string());
    if (file.empty()) return {};
    // Another spelling of a name may be a link. One into the store keeps its own path, so that a library's
    // textures are looked for beside the link.
    if (const fs::path target = realPath(file); rootOf(target, roots_)) {
      file = target;
    } else if (!isInStore(target)) {
      outside = true;
      return {};
    }
  }
  std::error_code failure;
  return fs::is_regular_file(file, failure) ? file : fs::path();
}

// For paths from the author's machine: tries "maps/wood.png", then "wood.png".
fs::path AssetFinder::findNearby(const fs::path& reference, const fs::path& from) {
  std::vector<fs::path> folders = {from, modelFolder_ / "textures"};
  folders.insert(folders.end(), roots_.begin(), roots_.end());
  for (const fs::path& tail :
       {reference.parent_path().filename() / reference.filename(), reference.filename()})
    for (const fs::path& folder : folders) {
      bool outside = false;
      if (fs::path file = reach(folder / tail, outside); !file.empty()) return file;
    }
  return {};
}

}  // namespace rastrum
