#include "raster/stages/pixel_packing.h"

#include <bit>

#include "raster/stages/fragment_shading.h"
#include "raster/stages/quad_list.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Fewer are cheaper as quads.
constexpr int kFewestPixels = 4;

// A packet is one block. With four samples a pixel may show several primitives, so a block may take several.
template <int kSamples>
bool packPixels(Tile& tile, const Draw& draw, int32_t beginId, int32_t endId) {
  const QuadMaker<kSamples> maker(tile.origin);
  IntLanes pixelIds[kBatchPackets];
  size_t packets = 0;
  bool tookAll = true;
  const auto shade = [&] { shadeQuads(tile, draw, {tile.quads.data(), packets * kQuads}, pixelIds); };

  for (const size_t row : EachBit(tile.rowsWithVisible)) {
    for (size_t column = 0; column < kBlocksAcross;) {
      IntLanes* const stored = &tile.visible[(row * kBlocksAcross + column) * kSamples];
      Int ids[kSamples], highest = beginId;
      Mask ours[kSamples], taken[kSamples];
      RASTRUM_UNROLL(kSamples, ids[i] = load(stored[i]); ours[i] = butNot(ids[i] < endId, ids[i] < beginId);
                     highest = max(highest, zeroUnless(ours[i], ids[i])));
      Mask anyTaken = Int(0) < 0, anyLeft = anyTaken;
      RASTRUM_UNROLL(kSamples, taken[i] = ids[i] == highest; anyTaken = anyTaken | taken[i];
                     anyLeft = anyLeft | butNot(ours[i], taken[i]));
      const int pixels = std::popcount(bits(anyTaken));
      const bool isWorthIt = pixels >= kFewestPixels;
      tookAll &= isWorthIt || pixels == 0;
      RASTRUM_UNROLL(kSamples, store(stored[i], ids[i] | zeroUnless(taken[i], -int32_t(isWorthIt))));

      maker.writeBlock(&tile.quads[packets * kQuads], column, row, taken);
      store(pixelIds[packets], highest);
      packets += isWorthIt;
      column += kSamples == 1 || !isWorthIt || !any(anyLeft);
      if (packets < kBatchPackets) continue;
      shade();
      packets = 0;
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
