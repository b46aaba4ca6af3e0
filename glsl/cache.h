// Keeps parsed shaders and machine code on disk, so that a program's next run needs neither glslang nor LLVM.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rastrum::glsl {

// Any number of threads and processes may share a folder. Nothing here fails: what cannot be read is a miss,
// and what cannot be written is dropped. Entries serve only the build that wrote them.
class Cache {
 public:
  static constexpr uint64_t kDefaultBytes = 256 << 20;

  // The folder is made when it is first written to.
  explicit Cache(std::filesystem::path folder, uint64_t maxBytes = kDefaultBytes);

  // rastrum/shaders in $XDG_CACHE_HOME or ~/.cache, if the environment names either.
  static std::optional<std::filesystem::path> userFolder();

  std::optional<std::string> load(std::string_view key) const;
  void store(std::string_view key, std::string_view value) const;

 private:
  std::filesystem::path pathOf(std::string_view heading) const;
  void charge(uint64_t bytes) const;
  uint64_t evict() const;

  std::filesystem::path folder_;
  uint64_t maxBytes_;
};

}  // namespace rastrum::glsl
