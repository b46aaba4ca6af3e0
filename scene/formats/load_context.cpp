#include "scene/formats/load_context.h"

#include <algorithm>

#include "scene/formats/text.h"
#include "scene/image_file.h"

namespace rastrum {

LoadContext::LoadContext(const std::filesystem::path& path, size_t fileSize, const LoadOptions& options)
    : path_(path), options_(options), assets_(path, options.assetRoots), fileBytes_(fileSize) {}

Bytes LoadContext::readAsset(const std::filesystem::path& file) {
  Bytes bytes = readFile(file);
  fileBytes_ += bytes.size();
  files_.push_back(file);
  return bytes;
}

EncodedImage LoadContext::imageAt(const AssetFinder::Result& found) {
  const std::string problem =
      found.path.empty() ? found.problem
      : isImage(found.path)
          ? ""
          : fmt::format("{} is not {}", inQuotes(found.path.filename().string()), kImageFormats);
  if (problem.empty()) return {.name = found.path.string(), .path = found.path};
  warn("drawing without a texture: " + problem);
  return {};
}

bool LoadContext::isImage(const std::filesystem::path& file) {
  const auto [known, isNew] = areImages_.try_emplace(file);
  if (isNew) known->second = claimedImageSize(file) != glm::ivec2(0);
  return known->second;
}

void LoadContext::claimMemory(uint64_t count, uint64_t bytesEach, std::string_view purpose) {
  const uint64_t limit = kFreeBytes + kBytesPerFileByte * fileBytes_;
  if (bytesEach > 0 && count > (limit - claimedBytes_) / bytesEach)
    throw Error("its {} would take it past {} MiB of memory, the limit for a model of {} bytes", purpose,
                limit >> 20, fileBytes_);
  claimedBytes_ += count * bytesEach;
}

void LoadContext::warn(const std::string& message) {
  constexpr size_t kMostWarnings = 50;
  if (warnings_.size() > kMostWarnings) return;
  std::string warning =
      path_.string() + ": " + (warnings_.size() < kMostWarnings ? message : "further warnings are left out");
  if (std::ranges::find(warnings_, warning) == warnings_.end()) warnings_.push_back(std::move(warning));
}

void LoadContext::reportProgress(double share) const {
  if (options_.progress) options_.progress(share);
}

}  // namespace rastrum
