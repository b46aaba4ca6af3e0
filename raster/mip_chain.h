// The storage behind every colour texture: each face at each mip level, in rows, inside a border of one
// texel. The border holds whatever lies beyond the edge (the opposite side, or a cube's next face), so that
// filtering has no edge cases.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>

#include "raster/memory/large_array.h"
#include "raster/simd/target.h"

namespace rastrum {

enum class TexelFormat : uint8_t {
  Bytes,  // RGBA, 8 bits each.
  Words,  // RGBA, 15 bits each in 16, for linear light: 8 would show bands in the dark.
  Roots,  // Opaque linear light in half that memory: see RootTexel.
  Floats,
  Columns,  // Bytes, for speed in twice the memory: see ColumnTexel. Made from a finished chain.
};

// What stands for 1 in TexelFormat::Words.
constexpr int kFullWord = 255 * 128;

// The square roots of red, green and blue in ten bits each, from the lowest, and one bit of alpha. A root
// spends its steps on the dark much as sRGB does, but one multiplication undoes it.
enum class RootTexel : uint32_t {};
constexpr int kRootBits = 10;
constexpr int kFullRoot = 1022;  // Its square, over 32, is kFullWord.
constexpr uint32_t kOpaqueRoots = 1U << (3 * kRootBits);

// Each of a texel's bytes, followed by that of the texel in the next row. A whole 2x2 is then one load.
enum class ColumnTexel : uint64_t {};

// Four words, so that each quad can load its own.
struct MipLevel {
  float width = 0, height = 0;
  int32_t pitch = 0;  // Texels from one row to the next.
  int32_t start = 0;  // The corner of the first face's border. The others follow, each `pitch` rows on.
};

class MipChain {
 public:
  static constexpr int kMaxLevels = 15;

  MipChain() = default;
  MipChain(glm::ivec2 size, int faces, int levels, TexelFormat format);

  // The levels from `size` down to 1x1.
  static int fullLevelCount(glm::ivec2 size);

  bool empty() const { return levelCount_ == 0; }
  int faceCount() const { return faceCount_; }
  int levelCount() const { return levelCount_; }
  const MipLevel& level(int index) const { return levels_[index]; }
  glm::ivec2 size(int level = 0) const { return {levels_[level].width, levels_[level].height}; }
  TexelFormat format() const { return format_; }
  bool keepsBytes() const { return format_ == TexelFormat::Bytes || format_ == TexelFormat::Columns; }
  size_t texelSize() const {
    if (format_ == TexelFormat::Floats) return 16;
    return format_ == TexelFormat::Words || format_ == TexelFormat::Columns ? 8 : 4;
  }
  const std::byte* data() const { return bytes_.data(); }

  // x and y run from -1 to the width and the height, which reaches the border.
  std::byte* texel(int level, int face, int x, int y) { return bytes_.data() + offset(level, face, x, y); }
  const std::byte* texel(int level, int face, int x, int y) const {
    return data() + offset(level, face, x, y);
  }

  // Call once all faces of `level` are written.
  void fillBorder(int level);

 private:
  size_t offset(int level, int face, int x, int y) const;
  void fillRepeatingBorder(int level);
  void fillCubeBorder(int level);

  // One more than there can be, so that the level after the last is safe to look up.
  std::array<MipLevel, kMaxLevels + 1> levels_;
  LargeArray<std::byte> bytes_;
  int levelCount_ = 0, faceCount_ = 0;
  TexelFormat format_ = TexelFormat::Bytes;
};

// Writes one face of `level` by filtering the level before it.
template <Simd>
void shrinkLevel(MipChain& chain, int level, int face);

// The same texels, from TexelFormat::Bytes to TexelFormat::Columns.
template <Simd>
MipChain inColumns(const MipChain& bytes);

}  // namespace rastrum
