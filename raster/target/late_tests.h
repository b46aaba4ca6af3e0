// The tests that must wait for the shader, in OpenGL's order (4.6, section 17.3): what it discarded, the
// sample mask, alpha to coverage, and then stencil and depth.
#pragma once

#include "raster/fragment/built_ins.h"
#include "raster/target/packet_samples.h"
#include "raster/tile/depth_stencil.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Alpha covers its share of the samples, to the nearest. Call this before the output is encoded.
inline void coverByAlpha(FragmentResult& result) {
  if ((result.written & ~result.integers & 1) == 0) return result.droppedSamples.fill(0);
  const Float alpha = intBitsToFloat(load(result.outputs[0][3]));
  for (int sample = 0; sample < kMaxSamples; ++sample)
    result.droppedSamples[sample] = uint16_t(~bits(alpha >= (float(sample) + 0.5F) / kMaxSamples));
}

inline void makeOpaque(FragmentResult& result) {
  if ((result.written & ~result.integers & 1) != 0) store(result.outputs[0][3], floatBitsToInt(Float(1)));
}

// The lanes whose sample goes no further.
RASTRUM_INLINE LaneBits droppedLanes(const Draw& draw, const FragmentResult& result, int sample) {
  if (draw.samples == 1) return result.discarded;
  if ((draw.state.sampleMask >> sample & 1) == 0) return firstLanes(kLanes);
  return result.discarded | (draw.state.alphaToCoverage ? result.droppedSamples[sample] : 0);
}

// The depth that is tested and written.
inline Int fragmentDepth(const Tile& tile, const Draw& draw, const Quad* quads, const FragmentResult& result,
                         int sample) {
  const Int depth = result.hasDepth ? depthBits(saturate(load(result.depth)))
                                    : depthInPacket(draw, tile.table, quads,
                                                    samplePosition(draw.coverageSamples(), sample));
  if (!draw.state.depthClamp) return depth;
  const auto [near, far] = draw.state.depthRange;
  return clamp(depth, depthBits(std::min(near, far)), depthBits(std::max(near, far)));
}

RASTRUM_INLINE LaneBits backFacingLanes(const Quad* quads) { return bits((quadField<0>(quads) & 1) == 1); }

// Returns the samples that pass, and updates the tile's depth and stencil.
[[gnu::noinline]] inline Mask testLate(Tile& tile, const Draw& draw, const Quad* quads,
                                       const FragmentResult& result, int sample, const Mask& covered) {
  const DepthStencilTest test(draw.state);
  const PacketSamples depth(tile.depth, quads, sample), stencil(tile.stencil, quads, sample);
  IntLanes depths = lanes(depth.read()), stencils;
  if (test.usesStencil()) store(stencils, stencil.read());
  const Mask passed = test.run(!covered, fragmentDepth(tile, draw, quads, result, sample), depths, stencils,
                               quadField<0>(quads));
  depth.write(load(depths), passed);
  if (test.usesStencil()) stencil.write(load(stencils), covered);
  return passed;
}

RASTRUM_WIDE_END
}  // namespace rastrum
