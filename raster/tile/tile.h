// One thread's working copy of the tile that it is drawing.
//
// A tile is 16x16 blocks. A block is 4x4 pixels: four quads, and so one wide value for each sample.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "raster/geometry/binning.h"
#include "raster/memory/large_array.h"
#include "raster/program.h"
#include "raster/sample_grid.h"
#include "raster/target/tile_layout.h"
#include "raster/tile/fragment_layers.h"

namespace rastrum {

constexpr int kBlockSide = 4;
constexpr int kBlocksAcross = kTileSide / kBlockSide;
constexpr int kTileBlocks = kBlocksAcross * kBlocksAcross;

// The pixel that each lane of a block stands for.
inline constexpr IntLanes kLaneX{{0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 2, 3}};
inline constexpr IntLanes kLaneY{{0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3}};

// A Quad::id for a sample that has no primitive waiting to be shaded.
constexpr int32_t kNoPrimitive = -1;

class Observer;

struct Tile {
  // Indexed by block x samples + sample. The extra block keeps planes from competing for the same cache sets.
  using Plane = std::array<IntLanes, kTileBlocks * kMaxSamples + 5>;

  Plane* color(size_t attachment) { return &colorPlanes[layout->firstPlanes[attachment]]; }

  // A sky, a floor or a wall is often all that a tile has, with nothing to hide it and nothing to hide.
  bool hasLonePrimitive() const { return primitiveCount == 1 && !keepsDepth; }

  glm::ivec2 origin;
  const TileLayout* layout;
  bool hasStencil;
  bool keepsDepth;  // For its target, an observer or a later partial render.
  Observer* observer;
  LargeArray<Plane> colorPlanes;
  Plane depth, stencil;
  bool hasReversedDepth;  // See hi_z.h for this and the next two.
  std::array<IntLanes, kBlocksAcross> farthest;
  int32_t farthestOfAll;
  std::optional<int32_t> nearest;  // See trivial_accept.h. Unknown after a write.
  FragmentLayers layers;

  // Which opaque primitive is in front at each sample, until it has been shaded.
  Plane visible;
  uint32_t rowsWithVisible = UINT32_MAX;  // A bit for each row of blocks. The others hold kNoPrimitive.

  LargeArray<BinnedPrimitive> primitives;
  uint32_t primitiveCount;
  PrimitiveTable table;

  // Quads on their way to the fragment shader: at most one for each sample, and padding.
  alignas(64) std::array<Quad, kTileSide * kTileSide * kMaxSamples + 2 * kQuads> quads;
  LargeArray<Quad> sortedQuads;
  std::vector<uint32_t> runStarts;  // Where the primitives of each waiting draw begin.
  std::vector<uint32_t> runEnds;    // Where its sorted quads end.
  LargeArray<uint32_t> places;      // For each primitive, where its next quad goes.

  std::array<FragmentResult, kBatchPackets> results;
  // A draw's are packed at the start, so the pages of the rest are never touched.
  std::array<FloatLanes, kBatchPackets * kMaxVaryingFloats> varyings;
};

}  // namespace rastrum
