#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <span>

namespace rastrum {

// The files that a command reads, each known under any of its names.
class InputSet {
 public:
  explicit InputSet(std::span<const std::filesystem::path> files = {}) { add(files); }

  void add(std::span<const std::filesystem::path> files);

  // Throws if writing to `output` would replace one of them.
  void protectFrom(const std::filesystem::path& output) const;

 private:
  std::set<std::pair<uint64_t, uint64_t>> devicesAndInodes_;
};

}  // namespace rastrum
