// rastrum info: what a model file holds, for people or as JSON.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace rastrum {

class ThreadPool;
struct Model;

struct InfoOptions {
  std::filesystem::path model;
  std::vector<std::filesystem::path> assetRoots;
  bool json = false;
  bool strict = false;
};

// What the command prints.
std::string describeModel(const Model& model, ThreadPool& threads, bool json);

void runInfo(const InfoOptions& options);

}  // namespace rastrum
