// The models that a batch draws.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace rastrum {

struct Source {
  std::filesystem::path model;  // Empty for a lesson.
  std::string name;             // What {model} stands for.
};

// A folder gives every model below it, in an order that is the same on all machines. Each is named by its
// path from that folder, without the extension.
std::vector<Source> findSources(std::span<const std::filesystem::path> filesAndFolders);

}  // namespace rastrum
