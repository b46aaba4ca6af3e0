// Buffer objects (section 2.10).
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <tuple>

#include "gl/core/objects.h"
#include "raster/geometry.h"
#include "raster/memory/large_array.h"

namespace rastrum::gl {

struct Context;

// One version of a buffer's bytes. A recorded draw keeps the version that it saw.
struct BufferStorage {
  LargeArray<std::byte> bytes;
};

// Indices of 1, 2 or 4 bytes, with the range of the vertices that they name.
struct ScannedIndices {
  // The bytes must be aligned to the size.
  ScannedIndices(std::span<const std::byte> bytes, int indexSize);

  Indices indices;
  uint32_t highestBelowRestart = 0;
};

class Buffer : public Object {
 public:
  struct Mapping {
    std::span<std::byte> bytes;
    size_t offset = 0;
    GLbitfield access = 0;
  };

  size_t size() const { return storage_->bytes.size(); }
  // It grows whenever the bytes may change.
  uint64_t writeCount() const { return writeCount_; }
  bool isMapped() const { return mapping.access != 0; }

  std::span<const std::byte> bytes() const { return {storage_->bytes.data(), size()}; }
  // To be kept for as long as bytes() is in use.
  const std::shared_ptr<BufferStorage>& storage() const { return storage_; }

  // What a write needs of the bytes that are there.
  enum class Contents : uint8_t {
    Kept,
    Replaced,        // It writes all of them.
    Unsynchronized,  // The program promises to change none that a recorded draw reads.
  };
  // If a recorded draw holds the bytes, this first makes a new version of them.
  std::span<std::byte> bytesToWrite(Contents contents = Contents::Kept);

  // Without `data`, all are zero.
  void respecify(size_t size, const void* data);

  // A program that writes a little between draws would pay for a whole new version each time. So once that
  // has happened, draws copy the bytes that they read, until that has cost as much since the last write as a
  // version does. This says whether a draw should, and counts them.
  bool prefersCopyOf(size_t count);

  // The part is scanned only once for each change.
  const ScannedIndices& indices(size_t offset, size_t count, int indexSize);

  GLenum usage = GL_STATIC_DRAW;
  Mapping mapping;

 private:
  std::shared_ptr<BufferStorage> storage_ = std::make_shared<BufferStorage>();
  std::map<std::tuple<size_t, size_t, int>, ScannedIndices> scanned_;
  size_t copyAllowance_ = 0;
  uint64_t writeCount_ = 0;
};

// What glBindBufferRange sets.
struct BufferRange {
  std::shared_ptr<Buffer> buffer;
  size_t offset = 0, size = 0;  // A size of 0 is all of it.

  // As much of the range as the buffer has now.
  std::span<const std::byte> bytes() const;
};

constexpr int kMaxUniformBufferBindings = 48;
// OpenGL ES has fewer.
GLuint uniformBufferBindingCount(const Context& context);

struct BufferBindings {
  std::shared_ptr<Buffer> array, copyRead, copyWrite, pixelPack, pixelUnpack, uniform, transformFeedback,
      texture;
  std::array<BufferRange, kMaxUniformBufferBindings> uniformRanges;
};

// The buffer that a call names by its target. Throws if there is none.
Buffer& boundBuffer(Context& context, GLenum target);

// Throws GL_INVALID_VALUE unless the first `limit` bytes hold the range.
void requireRange(GLintptr offset, GLsizeiptr size, size_t limit);

// Throws GL_INVALID_OPERATION if it is mapped. It may be null.
inline void requireUnmapped(const Buffer* buffer) {
  require(buffer == nullptr || !buffer->isMapped(), GL_INVALID_OPERATION, "buffer {} is mapped",
          nameOf(buffer));
}

}  // namespace rastrum::gl
