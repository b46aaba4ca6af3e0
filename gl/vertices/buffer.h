// Buffer objects (section 2.10).
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

#include "gl/core/objects.h"
#include "raster/memory/large_array.h"

namespace rastrum::gl {

struct Context;

// One version of a buffer's bytes. A recorded draw keeps the version that it saw.
struct BufferStorage {
  LargeArray<std::byte> bytes;
};

class Buffer : public Object {
 public:
  size_t size() const;
  bool isMapped() const;

  std::span<const std::byte> bytes() const;
  // To be kept for as long as bytes() is in use.
  std::shared_ptr<const BufferStorage> storage() const;
  // If a recorded draw holds the bytes, this first makes a new version of them.
  std::span<std::byte> bytesToWrite();
};

// What glBindBufferRange sets.
struct BufferRange {
  std::shared_ptr<Buffer> buffer;
  size_t offset = 0, size = 0;  // A size of 0 is all of it.

  // As much of the range as the buffer has now.
  std::span<const std::byte> bytes() const;
};

constexpr int kMaxUniformBufferBindings = 24;

struct BufferBindings {
  std::shared_ptr<Buffer> array, copyRead, copyWrite, pixelPack, pixelUnpack, uniform;
  std::array<BufferRange, kMaxUniformBufferBindings> uniformRanges;
};

}  // namespace rastrum::gl
