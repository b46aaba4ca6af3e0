// What every reader has at hand during one load. Only the loading thread may use it.
#pragma once

#include "scene/formats/asset_finder.h"
#include "scene/load_model.h"

namespace rastrum {

// Compression, and parts that share data, let a small file claim any amount of memory. Arrays may take
// this much, plus so many bytes for each byte of the model's files.
constexpr uint64_t kFreeBytes = uint64_t(512) << 20;
constexpr uint64_t kBytesPerFileByte = 64;

constexpr size_t kMaxVertices = 1'000'000'000;  // Also the most indices, in one mesh.

// A painter leaves out a texture that it cannot decode. So a reader spends time on the pixels only if it
// would put something in the texture's place, such as MTL's Kd, a scan's vertex colours or a glTF fallback.
enum class ImageCheck : uint8_t { Header, Pixels };

class LoadContext {
 public:
  LoadContext(const std::filesystem::path& path, size_t fileSize, const LoadOptions& options);

  const std::filesystem::path& path() const { return path_; }
  ThreadPool* threads() const { return options_.threads; }
  AssetFinder& assets() { return assets_; }

  // Reads a file that the AssetFinder gave.
  Bytes readAsset(const std::filesystem::path& file);

  // Why the image counts as missing, or nothing. `label` names it.
  std::string faultOf(const EncodedImage& image, std::string_view label, ImageCheck check);
  std::string faultOf(const AssetFinder::Result& found, ImageCheck check);

  // Call before making an array whose size the file only claims. Throws when the total passes the limit.
  void claimMemory(uint64_t count, uint64_t bytesEach, std::string_view purpose);

  // Keeps each message once, and only the first few dozen.
  void warn(const std::string& message);
  std::vector<std::string> takeWarnings() { return std::move(warnings_); }

  std::vector<std::filesystem::path> takeFiles() { return std::move(files_); }

  void reportProgress(double share) const;

 private:
  std::filesystem::path path_;
  const LoadOptions& options_;
  AssetFinder assets_;
  uint64_t fileBytes_;
  uint64_t claimedBytes_ = 0;
  std::vector<std::string> warnings_;
  std::vector<std::filesystem::path> files_;
  std::map<std::filesystem::path, std::string> imageFaults_;
  uint64_t checkedPixels_ = 0;
};

}  // namespace rastrum
