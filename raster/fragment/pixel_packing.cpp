#include "raster/fragment/pixel_packing.h"

#include <bit>
#include <utility>

#include "raster/fragment/fragment_shading.h"
#include "raster/fragment/quad_list.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Fewer are cheaper as quads.
constexpr int kFewestPixels = 4;

// For each pixel of a block, one primitive of a range and the samples that show it.
template <int kSamples>
struct Layer {
  RASTRUM_INLINE Layer(const IntLanes* visible, int32_t beginId, int32_t endId) : ids(beginId) {
    Mask inRange[kSamples];
    RASTRUM_UNROLL(sample, kSamples, const Int id = load(visible[sample]);
                   inRange[sample] = butNot(id < endId, id < beginId);
                   ids = max(ids, zeroUnless(inRange[sample], id)));
    Mask covered = Int(0) < 0, left = covered;
    RASTRUM_UNROLL(sample, kSamples, samples[sample] = load(visible[sample]) == ids;
                   covered = covered | samples[sample];
                   left = left | butNot(inRange[sample], samples[sample]));
    pixels = std::popcount(bits(covered));
    isLast = kSamples == 1 || !any(left);
  }

  Int ids;  // A pixel that shows none has the range's first, whose vertices are safe to read.
  Mask samples[kSamples];
  int pixels;
  bool isLast;
};

// A packet is one layer of one block. As in visibility.cpp, nothing branches on what a block holds: each
// layer is written, and counts only if it is worth it.
template <int kSamples>
bool packPixels(Tile& tile, const Draw& draw, int32_t beginId, int32_t endId) {
  const QuadMaker<kSamples> maker(tile.origin);
  IntLanes pixelIds[kBatchPackets];
  size_t packets = 0;
  bool tookAll = true;
  const auto shade = [&] {
    shadeQuads(tile, draw, {tile.quads.data(), std::exchange(packets, 0) * kQuads}, pixelIds);
  };

  for (const size_t row : EachBit(tile.rowsWithVisible)) {
    size_t column = 0;
    while (column < kBlocksAcross) {
      IntLanes* const visible = &tile.visible[(row * kBlocksAcross + column) * kSamples];
      const Layer<kSamples> layer(visible, beginId, endId);
      maker.writeBlock(&tile.quads[packets * kQuads], column, row, layer.samples);
      store(pixelIds[packets], layer.ids);

      const bool isWorthIt = layer.pixels >= kFewestPixels;
      const Int eraser = kNoPrimitive * int32_t(isWorthIt);
      RASTRUM_UNROLL(
          sample, kSamples,
          store(visible[sample], load(visible[sample]) | zeroUnless(layer.samples[sample], eraser)));
      tookAll &= isWorthIt || layer.pixels == 0;
      packets += isWorthIt;
      column += layer.isLast || !isWorthIt;
      if (packets == kBatchPackets) shade();
    }
  }
  shade();
  return tookAll;
}

}  // namespace

bool suitsPixelPacking(const Tile& tile, const Draw& draw, uint32_t primitives) {
  constexpr uint32_t kFewestInBlock = 2;
  return primitives >= kFewestInBlock * kBlocksAcross * std::popcount(tile.rowsWithVisible) &&
         !draw.shader.needsQuads && tile.observer == nullptr;
}

bool shadePackedPixels(Tile& tile, const Draw& draw, uint32_t beginPrimitive, uint32_t endPrimitive) {
  return (draw.samples == 1 ? packPixels<1> : packPixels<kMaxSamples>)(tile, draw,
                                                                       int32_t(2 * beginPrimitive),
                                                                       int32_t(2 * endPrimitive));
}

RASTRUM_WIDE_END
}  // namespace rastrum
