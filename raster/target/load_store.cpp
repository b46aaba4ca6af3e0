#include "raster/target/load_store.h"

#include <algorithm>
#include <cstring>
#include <glm/common.hpp>
#include <utility>

#include "raster/simd/rgba8.h"
#include "raster/tile/depth_stencil.h"
#include "raster/tile/hi_z.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// An image this large would only push textures out of the cache, and be read from memory just to be
// overwritten.
constexpr size_t kPixelsPastTheCache = 1 << 20;

// The part of an image that lies under a tile. Its pixels have 32 bits.
class ImageWindow {
 public:
  template <class Pixel>
  ImageWindow(Grid<Pixel>& image, glm::ivec2 tileOrigin)
      : bottomRow_(reinterpret_cast<int32_t*>(&image(tileOrigin.x, image.height() - 1 - tileOrigin.y))),
        pitch_(-image.width()),
        size_(glm::min(image.size() - tileOrigin, kTileSide)),
        isLarge_(image.pixels().size() >= kPixelsPastTheCache && image.width() % kLanes == 0) {}

  void fill(const Int& value) const {
    int32_t values[kTileSide];
    RASTRUM_UNROLL(i, kTileSide / kLanes, store(values + i * kLanes, value));
    for (int y = 0; y < size_.y; ++y) writeRow(y, values);
    if (isLarge_) finishStreaming();
  }

  template <class BlockAt>
  RASTRUM_INLINE void write(const BlockAt& blockAt) const {
    alignas(64) int32_t rows[kBlockSide][kTileSide];
    for (int y = 0; y < size_.y; y += kBlockSide) {
      for (int x = 0; x < size_.x; x += kBlockSide)
        storeQuads({&rows[0][x], &rows[1][x], &rows[2][x], &rows[3][x]},
                   swapQuadsAndRows(intBitsToFloat(blockAt(blockIndex(x, y)))));
      for (int i = 0; i < kBlockSide && y + i < size_.y; ++i) writeRow(y + i, rows[i]);
    }
    if (isLarge_) finishStreaming();
  }

  void readInto(Tile::Plane& plane, int samples) const {
    alignas(64) int32_t rows[kBlockSide][kTileSide] = {};
    for (int y = 0; y < size_.y; y += kBlockSide) {
      for (int i = 0; i < kBlockSide && y + i < size_.y; ++i) copyRow(rows[i], row(y + i));
      for (int x = 0; x < size_.x; x += kBlockSide) {
        const Int block =
            floatBitsToInt(swapQuadsAndRows(loadQuads({&rows[0][x], &rows[1][x], &rows[2][x], &rows[3][x]})));
        for (int sample = 0; sample < samples; ++sample)
          store(plane[blockIndex(x, y) * samples + sample], block);
      }
    }
  }

 private:
  static int blockIndex(int x, int y) { return (y * kBlocksAcross + x) / kBlockSide; }
  int32_t* row(int y) const { return bottomRow_ + y * pitch_; }

  RASTRUM_INLINE void writeRow(int y, const int32_t* from) const {
    if (!isLarge_) return copyRow(row(y), from);
    for (int x = 0; x < size_.x; x += kLanes) stream(row(y) + x, load(from + x));
  }

  RASTRUM_INLINE void copyRow(int32_t* to, const int32_t* from) const {
    if (size_.x == kTileSide) {
      RASTRUM_UNROLL(i, kTileSide / kLanes, store(to + i * kLanes, load(from + i * kLanes)));
    } else {
      std::memcpy(to, from, size_.x * sizeof *to);
    }
  }

  int32_t* bottomRow_;
  ptrdiff_t pitch_;
  glm::ivec2 size_;
  bool isLarge_;
};

void fill(IntLanes* blocks, int count, const Int& value) {
  const Int copy = value;
  for (int block = 0; block < count; ++block) store(blocks[block], copy);
}

RASTRUM_INLINE Int meanOfSamples(const IntLanes* samples) {
  constexpr int32_t kHalves = 0x00020002;
  Int even = kHalves, odd = kHalves;
  RASTRUM_UNROLL(sample, kMaxSamples, even = even + evenBytes(load(samples[sample]));
                 odd = odd + oddBytes(load(samples[sample])));
  return evenBytes(even >> 2) | evenBytes(odd >> 2) << 8;
}

// Calls copy(plane, saved, count) for each plane of a tile and its place between partial renders.
template <class Copy>
void forEachSavedPlane(const PartialRender& partial, int tileIndex, Tile& tile, const Copy& copy) {
  const FramebufferOptions& options = partial.target.options();
  IntLanes* saved = &partial.workspace.savedTiles[tileIndex * Tile::savedSize(options)];
  for (Tile::Plane* plane : {&tile.color, &tile.depth, &tile.stencil}) {
    copy(plane->data(), saved, kTileBlocks * options.samples);
    saved += kTileBlocks * options.samples;
  }
  for (int plane = 0; plane < options.dataPlanes; ++plane, saved += kTileBlocks)
    copy(tile.data[plane].data(), saved, kTileBlocks);
}

}  // namespace

void beginTile(const PartialRender& partial, int tileIndex, Tile& tile) {
  const Clear& clear = partial.frame.clear();
  const int samples = partial.target.options().samples, blocks = kTileBlocks * samples;
  tile.origin = partial.grid.origin(tileIndex);
  tile.hasStencil = partial.usesStencil;
  tile.observer = partial.observer;
  tile.keepsDepth = partial.target.options().keepDepth || partial.observer != nullptr || !partial.isLast;
  tile.nearest.reset();
  tile.dataPlanes = partial.target.options().dataPlanes;
  // Shading leaves this plane clear, so only a new tile, or one that a shader threw in, needs it done.
  if (std::exchange(tile.rowsWithVisible, 0) != 0)
    fill(tile.visible.data(), kTileBlocks * kMaxSamples, kNoPrimitive);

  tile.hasReversedDepth = partial.hasReversedDepth;
  const int32_t distance =
      firstLane(DepthDirection{tile.hasReversedDepth}.distance(depthBits(saturate(clear.depth))));
  HiZ::reset(tile, partial.isFirst ? distance : kFarDepthBits);
  if (!partial.isFirst)
    return forEachSavedPlane(partial, tileIndex, tile, [](IntLanes* plane, IntLanes* saved, int count) {
      std::copy_n(saved, count, plane);
    });
  if (clear.color) {
    fill(tile.color.data(), blocks, packRgba8(*clear.color));
  } else {
    ImageWindow(partial.target.color(), tile.origin).readInto(tile.color, samples);
  }
  fill(tile.depth.data(), blocks, depthBits(saturate(clear.depth)));
  tile.nearest = distance;
  if (partial.usesStencil) fill(tile.stencil.data(), blocks, clear.stencil);
  for (int plane = 0; plane < tile.dataPlanes; ++plane) fill(tile.data[plane].data(), kTileBlocks, 0);
}

void finishTile(const PartialRender& partial, int tileIndex, Tile& tile) {
  if (!partial.isLast)
    return forEachSavedPlane(partial, tileIndex, tile, [](IntLanes* plane, IntLanes* saved, int count) {
      std::copy_n(plane, count, saved);
    });
  Framebuffer& target = partial.target;
  const int samples = target.options().samples;
  const ImageWindow color(target.color(), tile.origin);
  if (samples == 1) {
    color.write([&](int block) { return load(tile.color[block]); });
  } else {
    color.write([&](int block) { return meanOfSamples(&tile.color[block * kMaxSamples]); });
  }
  if (target.options().keepDepth)
    ImageWindow(target.depth(), tile.origin).write([&](int block) {
      return load(tile.depth[block * samples]);
    });
  for (int plane = 0; plane < tile.dataPlanes; ++plane)
    ImageWindow(target.data(plane), tile.origin).write([&](int block) {
      return load(tile.data[plane][block]);
    });
}

void clearUntouchedTile(const PartialRender& partial, int tileIndex) {
  const Clear& clear = partial.frame.clear();
  const glm::ivec2 origin = partial.grid.origin(tileIndex);
  Framebuffer& target = partial.target;
  if (clear.color) ImageWindow(target.color(), origin).fill(packRgba8(*clear.color));
  if (target.options().keepDepth) ImageWindow(target.depth(), origin).fill(depthBits(saturate(clear.depth)));
  for (int plane = 0; plane < target.options().dataPlanes; ++plane)
    ImageWindow(target.data(plane), origin).fill(0);
}

RASTRUM_WIDE_END
}  // namespace rastrum
