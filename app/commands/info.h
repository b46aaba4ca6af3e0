// rastrum info: what a model file holds, for people or as JSON.
#pragma once

#include <filesystem>
#include <vector>

namespace rastrum {

struct InfoOptions {
  std::filesystem::path model;
  std::vector<std::filesystem::path> assetRoots;
  bool json = false;
};

void runInfo(const InfoOptions& options);

}  // namespace rastrum
