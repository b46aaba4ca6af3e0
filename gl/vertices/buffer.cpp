#include "gl/vertices/buffer.h"

#include <algorithm>
#include <cstring>

namespace rastrum::gl {
namespace {

template <class Index>
void scan(std::span<const std::byte> bytes, ScannedIndices& scanned) {
  const std::span indices(reinterpret_cast<const Index*>(bytes.data()), bytes.size() / sizeof(Index));
  scanned.indices = indices;
  scanned.highestBelowRestart = scanned.indices.highest();
  if (scanned.highestBelowRestart != Index(-1)) return;
  Index end = 0;
  for (const Index index : indices) end = std::max(end, Index(index + 1));  // A restart wraps to 0.
  scanned.highestBelowRestart = std::max<uint32_t>(end, 1) - 1;
}

std::shared_ptr<BufferStorage> makeBufferStorage(size_t size) {
  return std::make_shared<BufferStorage>(BufferStorage{LargeArray<std::byte>(size)});
}

}  // namespace

ScannedIndices::ScannedIndices(std::span<const std::byte> bytes, int indexSize) {
  (indexSize == 4 ? scan<uint32_t> : indexSize == 2 ? scan<uint16_t> : scan<uint8_t>)(bytes, *this);
}

std::span<std::byte> Buffer::bytesToWrite(Contents contents) {
  // Making even a small version takes as long as copying this many bytes.
  constexpr size_t kCostOfAllocating = 4096;
  const bool needsVersion = storage_.use_count() > 1 && contents != Contents::Unsynchronized;
  if (needsVersion) {
    auto version = makeBufferStorage(size());
    if (contents == Contents::Kept) std::ranges::copy(bytes(), version->bytes.data());
    storage_ = std::move(version);
  }
  if (needsVersion || copyAllowance_ > 0)
    copyAllowance_ = kCostOfAllocating + (contents == Contents::Kept ? size() : 0);
  ++writeCount_;
  scanned_.clear();
  return {storage_->bytes.data(), size()};
}

void Buffer::respecify(size_t size, const void* data) {
  if (size != this->size()) storage_ = makeBufferStorage(size);
  const std::span<std::byte> to = bytesToWrite(Contents::Replaced);
  mapping = {};
  if (size == 0) return;
  if (data != nullptr) {
    std::memmove(to.data(), data, size);
  } else {
    std::memset(to.data(), 0, size);
  }
}

bool Buffer::prefersCopyOf(size_t count) {
  copyAllowance_ -= std::min(count, copyAllowance_);
  return copyAllowance_ > 0;
}

const ScannedIndices& Buffer::indices(size_t offset, size_t count, int indexSize) {
  constexpr size_t kMostRemembered = 1 << 16;
  if (scanned_.size() == kMostRemembered) scanned_.clear();
  return scanned_
      .try_emplace({offset, count, indexSize}, bytes().subspan(offset, count * indexSize), indexSize)
      .first->second;
}

std::span<const std::byte> BufferRange::bytes() const {
  if (!buffer || offset >= buffer->size()) return {};
  const std::span<const std::byte> rest = buffer->bytes().subspan(offset);
  return size == 0 ? rest : rest.first(std::min(size, rest.size()));
}

void requireRange(GLintptr offset, GLsizeiptr size, size_t limit) {
  require(offset >= 0 && size >= 0 && size_t(offset) + size_t(size) <= limit, GL_INVALID_VALUE,
          "{} bytes from offset {} are not within {} bytes", size, offset, limit);
}

}  // namespace rastrum::gl
