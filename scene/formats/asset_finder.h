// Finds the files that a model refers to. A model is someone else's file, so it reaches only its own folder
// tree, a `textures` folder beside that, and the user's asset roots, wherever its links may point.
// The one exception is a model that is itself a link, as in a cache of data sets. Links in those folders may
// then lead into the same store.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace rastrum {

class AssetFinder {
 public:
  enum class Search {
    AsWritten,  // Apart from letter case and the direction of slashes.
    Nearby,     // Failing that, by the last parts of its path, where textures are usually put.
  };

  struct Result {
    std::filesystem::path path;  // A regular file that the model may read, or empty.
    std::string problem;         // If it is empty, why. Names the file.
  };

  AssetFinder(const std::filesystem::path& modelFile, std::span<const std::filesystem::path> assetRoots);

  // `from` is the folder of the file that holds the reference, if that is not the model.
  Result find(std::string_view reference, Search search, const std::filesystem::path& from = {});

 private:
  bool isInStore(const std::filesystem::path& file) const;
  std::filesystem::path resolvedUpToStore(const std::filesystem::path& wanted) const;
  std::filesystem::path entryInAnyCase(const std::filesystem::path& folder, const std::string& name);
  std::filesystem::path reach(const std::filesystem::path& wanted, bool& outside);
  std::filesystem::path findNearby(const std::filesystem::path& reference, const std::filesystem::path& from);

  std::filesystem::path modelFolder_;
  std::vector<std::filesystem::path> roots_;
  // If the model is a link: the folders that its target would reach, and the store that holds the target.
  std::vector<std::filesystem::path> targetRoots_;
  std::filesystem::path store_;
  std::map<std::filesystem::path, std::map<std::string, std::string>> namesByLowerCase_;  // Per folder.
};

}  // namespace rastrum
