// The part of an image that lies under a tile. An image has rows of pixels, and a tile has blocks of quads
// with a plane for each word, so this turns one into the other.
#pragma once

#include <algorithm>
#include <cstring>
#include <glm/common.hpp>

#include "raster/format/codec.h"
#include "raster/image_view.h"
#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

class TileImage {
 public:
  TileImage(const ImageView& image, int sample, glm::ivec2 tileOrigin, glm::ivec2 passSize)
      : bottomRow_(image.at(tileOrigin.x, tileOrigin.y, sample)),
        pitch_(image.rowPitch),
        size_(glm::min(passSize - tileOrigin, kTileSide)),
        bytes_(layoutOf(image.format).bytes),
        rowBytes_(size_t(size_.x) * bytes_),
        streams_(size_t(passSize.x) * passSize.y * bytes_ >= kBytesPastTheCache &&
                 (uintptr_t(bottomRow_) | pitch_ | rowBytes_) % sizeof(Int) == 0) {}

  // Calls setBlock(block, words) for each.
  template <class SetBlock>
  RASTRUM_INLINE void read(const SetBlock& setBlock) const {
    Rows rows;
    for (int y = 0; y < size_.y; y += kBlockSide) {
      for (int row = 0; row < kBlockSide; ++row) {
        std::memcpy(rows[row].data(), rowAt(std::min(y + row, size_.y - 1)), rowBytes_);
        std::memset(&rows[row][rowBytes_], 0, kBlockSide * sizeof(glm::vec4));
      }
      for (int x = 0; x < size_.x; x += kBlockSide) {
        FourWords words;
        if (bytes_ == 4) {
          words.word[0] = swapQuadsAndRows(
              loadQuads({&rows[0][4 * x], &rows[1][4 * x], &rows[2][4 * x], &rows[3][4 * x]}));
        } else if (bytes_ == 8) {
          const Float lower = loadQuads(pairsOfQuads<QuadSources>(rows, x, 0)),
                      upper = loadQuads(pairsOfQuads<QuadSources>(rows, x, 1));
          words.word[0] = everyOther<false>(lower, upper), words.word[1] = everyOther<true>(lower, upper);
        } else {
          words = loadRecords([&](int lane) { return &rows[kLaneY[lane]][(x + kLaneX[lane]) * bytes_]; });
          if (bytes_ < 4)
            words.word[0] = intBitsToFloat(floatBitsToInt(words.word[0]) & firstLanes(8 * bytes_));
        }
        setBlock(blockIndex(x, y), words);
      }
    }
  }

  // blockAt(block) gives its FourWords or, if pixels have four bytes, may give an Int.
  template <class BlockAt>
  RASTRUM_INLINE void write(const BlockAt& blockAt) const {
    Rows rows;
    for (int y = 0; y < size_.y; y += kBlockSide) {
      for (int x = 0; x < size_.x; x += kBlockSide) place(rows, x, blockAt(blockIndex(x, y)));
      for (int row = 0; row < kBlockSide && y + row < size_.y; ++row) writeRow(y + row, rows[row].data());
    }
  }

  void fill(const FourWords& words) const {
    Rows rows;
    for (int x = 0; x < size_.x; x += kBlockSide) place(rows, x, words);
    for (int y = 0; y < size_.y; ++y) writeRow(y, rows[0].data());
  }

 private:
  // An image this large would only push textures out of the cache, and be read from memory just to be
  // overwritten.
  static constexpr size_t kBytesPastTheCache = 4 << 20;

  struct alignas(64) Row : std::array<std::byte, (kTileSide + kBlockSide) * sizeof(glm::vec4)> {};
  using Rows = Row[kBlockSide];

  static int blockIndex(int x, int y) { return (y * kBlocksAcross + x) / kBlockSide; }
  std::byte* rowAt(int y) const { return bottomRow_ + y * pitch_; }

  // For pixels of 8 bytes: where the lower two of each quad of a block are, or the upper two.
  template <class Places>
  static RASTRUM_INLINE Places pairsOfQuads(Rows& rows, int x, int row) {
    return {&rows[row][8 * x], &rows[row][8 * x + 16], &rows[row + 2][8 * x], &rows[row + 2][8 * x + 16]};
  }

  static RASTRUM_INLINE void place(Rows& rows, int x, const Int& block) {
    storeQuads({&rows[0][4 * x], &rows[1][4 * x], &rows[2][4 * x], &rows[3][4 * x]},
               swapQuadsAndRows(intBitsToFloat(block)));
  }

  // Within each row of a block, the lanes rise from left to right, as storePixels() needs.
  RASTRUM_INLINE void place(Rows& rows, int x, const FourWords& block) const {
    if (bytes_ == 4) return place(rows, x, floatBitsToInt(block.word[0]));
    if (bytes_ != 8)
      return storePixels([&](int lane) { return &rows[kLaneY[lane]][(x + kLaneX[lane]) * bytes_]; }, block);
    storeQuads(pairsOfQuads<QuadDestinations>(rows, x, 0),
               interleave<uint32_t, false>(block.word[0], block.word[1]));
    storeQuads(pairsOfQuads<QuadDestinations>(rows, x, 1),
               interleave<uint32_t, true>(block.word[0], block.word[1]));
  }

  RASTRUM_INLINE void writeRow(int y, const std::byte* row) const {
    auto* const to = reinterpret_cast<int32_t*>(rowAt(y));
    const auto* const from = reinterpret_cast<const int32_t*>(row);
    if (streams_) {
      for (size_t word = 0; word < rowBytes_ / 4; word += kLanes) stream(to + word, load(from + word));
    } else {
      std::memcpy(rowAt(y), row, rowBytes_);
    }
  }

  std::byte* bottomRow_;
  ptrdiff_t pitch_;
  glm::ivec2 size_;
  int bytes_;
  size_t rowBytes_;
  bool streams_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
