// Fragments that wait to be blended in the order of their depths: see target/sorted_blending.h.
//
// Each quad of the tile has a stack of them. Layer n of a block is the n-th fragment of each of its four
// quads, so a whole block can be sorted and blended in 16 lanes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "raster/memory/large_array.h"
#include "raster/sample_grid.h"
#include "raster/simd/lanes.h"

namespace rastrum {

struct FragmentLayer {
  static constexpr int32_t kEmpty = INT32_MAX;

  std::array<FloatLanes, 4> color;          // Premultiplied.
  std::array<IntLanes, kMaxSamples> order;  // Lower for what is farther away, or kEmpty.
  FloatLanes id;                            // The bits of Quad::id.
};

struct FragmentLayers {
  static constexpr int kBlocks = kTileSide * kTileSide / kLanes;
  // One more, so that a block's layers do not compete for the same places in the cache.
  static constexpr int kLayerPitch = kBlocks + 1;

  FragmentLayer& at(int layer, size_t block) { return memory[layer * kLayerPitch + block]; }

  void makeRoom(int layers) {
    if (size_t(layers) * kLayerPitch <= memory.size()) return;
    LargeArray<FragmentLayer> larger(std::bit_ceil(size_t(layers)) * kLayerPitch);
    std::copy_n(memory.data(), memory.size(), larger.data());
    memory = std::move(larger);
  }

  void forget() {
    if (std::exchange(isEmpty, true)) return;
    heights = {};
  }

  LargeArray<FragmentLayer> memory;
  std::array<std::array<uint16_t, kQuads>, kBlocks> heights{};  // Of each quad's stack.
  bool isEmpty = true;
};

}  // namespace rastrum
