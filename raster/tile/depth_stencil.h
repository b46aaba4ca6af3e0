// The stencil test and the depth test, for 16 samples (OpenGL 4.6, sections 17.3.3 and 17.3.4).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "raster/draw_state.h"
#include "raster/simd/wide.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

constexpr int32_t kFarDepthBits = std::bit_cast<int32_t>(1.0F);

// Depth clamped to 0..1, as the bits of its float. Those sort as integers do.
RASTRUM_INLINE Int depthBits(const Float& depth) { return clamp(floatBitsToInt(depth), 0, kFarDepthBits); }

// All eight compare functions without a branch, for values from 0 to 2^30. Each function accepts one range
// of the difference, if ranges may wrap around; shifting that range to start at the lowest integer leaves
// a single signed comparison.
class Comparison {
 public:
  explicit Comparison(Compare compare) {
    constexpr int64_t kFar = int64_t{1} << 30, kAllButOne = (int64_t{1} << 32) - 1;
    struct Range {
      int64_t first, count;
    };
    static constexpr std::array<Range, 8> kAccepted{{{0, 0},                   // Never
                                                     {-kFar, kFar},            // Less
                                                     {0, 1},                   // Equal
                                                     {-kFar, kFar + 1},        // LessEqual
                                                     {1, kFar},                // Greater
                                                     {1, kAllButOne},          // NotEqual
                                                     {0, kFar + 1},            // GreaterEqual
                                                     {-kFar, 2 * kFar + 1}}};  // Always
    const Range range = kAccepted[size_t(compare)];
    shift_ = int32_t(INT32_MIN - range.first);
    limit_ = int32_t(INT32_MIN + range.count);
  }

  RASTRUM_INLINE Mask operator()(const Int& incoming, const Int& stored) const {
    return incoming - stored + shift_ < limit_;
  }

  bool holds(int32_t incoming, int32_t stored) const {
    return int32_t(uint32_t(incoming - stored) + shift_) < limit_;
  }

 private:
  int32_t shift_, limit_;
};

inline Int applyStencilOp(StencilOp op, const Int& stored, uint8_t reference) {
  switch (op) {
    case StencilOp::Keep: break;
    case StencilOp::Zero: return 0;
    case StencilOp::Replace: return reference;
    case StencilOp::Increment: return min(stored + 1, 255);
    case StencilOp::Decrement: return max(stored - 1, 0);
    case StencilOp::Invert: return stored ^ 255;
    case StencilOp::IncrementWrap: return (stored + 1) & 255;
    case StencilOp::DecrementWrap: return (stored - 1) & 255;
  }
  return stored;
}

RASTRUM_INLINE Mask passesStencil(const StencilState& state, const Int& stored) {
  return Comparison(state.compare)(state.reference & state.compareMask, stored & state.compareMask);
}

// The lanes that would pass, each with its own face's state.
inline LaneBits passStencil(const DrawState& state, LaneBits facesBack, const IntLanes& stored) {
  return (bits(passesStencil(state.stencilOf(false), load(stored))) & ~facesBack) |
         (bits(passesStencil(state.stencilOf(true), load(stored))) & facesBack);
}

// Tests and updates the stencil values of the covered samples, and returns those that passed both tests.
inline LaneBits runStencilTest(const StencilState& state, LaneBits covered, LaneBits passedDepth,
                               IntLanes& stencil) {
  const Int stored = load(stencil);
  const Mask passed = passesStencil(state, stored);
  const Int afterPass =
      select(maskFromBits(passedDepth), applyStencilOp(state.onPass, stored, state.reference),
             applyStencilOp(state.onDepthFail, stored, state.reference));
  const Int updated = select(passed, afterPass, applyStencilOp(state.onFail, stored, state.reference));
  store(stencil, select(maskFromBits(covered), stored ^ ((stored ^ updated) & state.writeMask), stored));
  return bits(passed) & passedDepth & covered;
}

// The same, with each face's own state.
[[gnu::noinline]] inline LaneBits runStencilTests(const DrawState& state, LaneBits covered,
                                                  LaneBits facesBack, LaneBits passedDepth,
                                                  IntLanes& stencil) {
  if (!state.backStencil) facesBack = 0;
  LaneBits passed = 0;
  for (const bool isBack : {false, true})
    if (const LaneBits chosen = covered & (isBack ? facesBack : ~facesBack))
      passed |= runStencilTest(state.stencilOf(isBack), chosen, passedDepth, stencil);
  return passed;
}

class DepthStencilTest {
 public:
  explicit DepthStencilTest(const DrawState& state)
      : comparison_(state.depth.compare),
        stencil_(state.usesStencil() ? &state : nullptr),
        writesDepth_(state.depth.write) {}

  // Only compares, and writes nothing.
  explicit DepthStencilTest(Compare compare) : comparison_(compare), stencil_(nullptr), writesDepth_(false) {}

  bool usesStencil() const { return stencil_ != nullptr; }

  // Returns the samples that are not `outside` and pass, and updates the stored values. `id` is as in Quad.
  template <bool kMayUseStencil = true>
  RASTRUM_INLINE Mask run(const Mask& outside, const Int& incoming, IntLanes& depth, IntLanes& stencil,
                          const Int& id) const {
    const Int stored = load(depth);
    Mask passed = butNot(comparison_(incoming, stored), outside);
    if (kMayUseStencil && usesStencil())
      passed = maskFromBits(
          runStencilTests(*stencil_, bits(!outside), bits((id & 1) == 1), bits(passed), stencil));
    if (writesDepth_) store(depth, select(passed, incoming, stored));
    return passed;
  }

  // The same for one sample, without the stencil and without a branch. All bits are set if it passes.
  RASTRUM_INLINE int32_t runOne(int32_t incoming, int32_t& stored) const {
    const int32_t passed = -int32_t(comparison_.holds(incoming, stored));
    stored ^= (stored ^ incoming) & passed & -int32_t(writesDepth_);
    return passed;
  }

 private:
  Comparison comparison_;
  const DrawState* stencil_;
  bool writesDepth_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
