#include "scene/formats/load_context.h"

#include <algorithm>
#include <glm/common.hpp>

#include "scene/image_file.h"
#include "scene/text/tokenizer.h"

namespace rastrum {

LoadContext::LoadContext(const std::filesystem::path& path, size_t fileSize, const LoadOptions& options)
    : path_(path), options_(options), assets_(path, options.assetRoots), fileBytes_(fileSize) {}

Bytes LoadContext::readAsset(const std::filesystem::path& file) {
  Bytes bytes = readFile(file);
  fileBytes_ += bytes.size();
  files_.push_back(file);
  return bytes;
}

std::string LoadContext::faultOf(const AssetFinder::Result& found, ImageCheck check) {
  if (found.path.empty()) return found.problem;
  const auto [known, isNew] = imageFaults_.try_emplace(found.path);
  if (isNew) known->second = faultOf({.path = found.path}, inQuotes(found.path.filename().string()), check);
  return known->second;
}

std::string LoadContext::faultOf(const EncodedImage& image, std::string_view label, ImageCheck check) {
  glm::ivec2 size;
  try {
    size = image.path.empty() ? claimedImageSize(image.bytes) : claimedImageSize(image.path);
  } catch (const Error& error) {
    return fmt::format("{} cannot be read: {}", label, error.what());
  }
  if (size == glm::ivec2(0))
    return fmt::format("{} is not {}, or its header is damaged", label, kImageFormats);
  if (check == ImageCheck::Header) return {};

  // The limit on all of a model's pixels is applied after it is read, and must not be kept waiting.
  constexpr uint64_t kMostCheckedPixels = 1 << 30;
  size = glm::clamp(size, 0, kMaxImageSide);
  checkedPixels_ += uint64_t(size.x) * size.y;
  if (checkedPixels_ > kMostCheckedPixels) return {};
  try {
    const Bytes file = image.path.empty() ? Bytes() : readFile(image.path);
    decodeImage(image.path.empty() ? image.bytes : file, label);
    return {};
  } catch (const BadImage& error) {
    return error.what();
  }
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
