// The models that a batch draws.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace rastrum {

struct Source {
  std::filesystem::path model;                       // Empty for a lesson.
  std::string name;                                  // What {model} stands for.
  std::vector<std::filesystem::path> furtherModels;  // Under --together.
};

// How many model files there are of each format that rastrum does not read, by extension.
using UnreadFormats = std::map<std::string, size_t>;

// A folder gives every model below it, in an order that is the same on all machines. Each is named by its
// path from that folder, without the extension unless that is needed to tell it from another.
std::vector<Source> findSources(std::span<const std::filesystem::path> filesAndFolders,
                                UnreadFormats& unread);

// As in "3 model files in formats that rastrum does not read (1 .dae, 2 .fbx)".
std::string describeUnread(const UnreadFormats& unread);

}  // namespace rastrum
