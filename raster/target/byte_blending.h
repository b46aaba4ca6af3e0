// The fast form of blending.h, for Rgba8. It works on bytes, all four channels at once, and rounds once.
#pragma once

#include "raster/draw_state.h"
#include "raster/simd/rgba8.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

constexpr uint32_t kAlphaByte = 0xff000000;

// `a`, with the chosen bytes from `b`.
RASTRUM_INLINE Int mixBytes(const Int& a, const Int& b, const Int& chosen) { return a ^ ((a ^ b) & chosen); }

class ByteBlender {
 public:
  RASTRUM_INLINE ByteBlender(BlendFunction color, BlendFunction alpha) : color_(color), alpha_(alpha) {}

  explicit ByteBlender(const BlendState& state)
      : color_(state.color), alpha_(state.alpha), constant_(firstLane(packRgba8(state.constant))) {}

  RASTRUM_INLINE Int operator()(const Int& source, const Int& stored) const {
    const BlendFunction color = color_, alpha = alpha_;
    const Int sourceFactor = factors(color.source, alpha.source, source, stored);
    const Int storedFactor = factors(color.destination, alpha.destination, source, stored);
    Int result = combine(color.equation, source, sourceFactor, stored, storedFactor);
    if (alpha.equation != color.equation)
      result =
          mixBytes(result, combine(alpha.equation, source, sourceFactor, stored, storedFactor), kAlphaByte);
    return result;
  }

 private:
  RASTRUM_INLINE Int factor(BlendFactor which, const Int& source, const Int& stored) const {
    // 255 - x is x with its bits flipped.
    const int32_t flip = -(int(which) & 1);
    switch (BlendFactor(int(which) & ~1)) {
      case BlendFactor::SourceColor: return source ^ flip;
      case BlendFactor::SourceAlpha: return alphaInAllBytes(source) ^ flip;
      case BlendFactor::DestinationColor: return stored ^ flip;
      case BlendFactor::DestinationAlpha: return alphaInAllBytes(stored) ^ flip;
      case BlendFactor::ConstantColor: return constant_ ^ flip;
      case BlendFactor::ConstantAlpha: return alphaInAllBytes(constant_) ^ flip;
      case BlendFactor::SourceAlphaSaturate: return alphaInAllBytes(minBytes(source, ~stored)) | kAlphaByte;
      default: return flip;
    }
  }

  RASTRUM_INLINE Int factors(BlendFactor color, BlendFactor alpha, const Int& source,
                             const Int& stored) const {
    const Int forColor = factor(color, source, stored);
    return alpha == color ? forColor : mixBytes(forColor, factor(alpha, source, stored), kAlphaByte);
  }

  static RASTRUM_INLINE Int combineWords(BlendEquation equation, const Int& source, const Int& stored) {
    return divideWordsBy255(equation == BlendEquation::Add        ? addWordsSaturating(source, stored)
                            : equation == BlendEquation::Subtract ? subtractWordsSaturating(source, stored)
                                                                  : subtractWordsSaturating(stored, source));
  }

  static RASTRUM_INLINE Int combine(BlendEquation equation, const Int& source, const Int& sourceFactor,
                                    const Int& stored, const Int& storedFactor) {
    if (equation == BlendEquation::Min) return minBytes(source, stored);
    if (equation == BlendEquation::Max) return maxBytes(source, stored);
    return combineWords(equation, multiplyWords(evenBytes(source), evenBytes(sourceFactor)),
                        multiplyWords(evenBytes(stored), evenBytes(storedFactor))) |
           combineWords(equation, multiplyWords(oddBytes(source), oddBytes(sourceFactor)),
                        multiplyWords(oddBytes(stored), oddBytes(storedFactor)))
               << 8;
  }

  BlendFunction color_, alpha_;
  int32_t constant_ = 0;
};

// Faster still: the commonest blends move each stored byte towards another, as far as the source's alpha
// says. For the colour, that other is the source's. For alpha, it is the source's, the stored one, or 1.
class AlphaMixer {
 public:
  static bool suits(const BlendState& state) {
    return state.color == kAlphaBlend.color &&
           (state.alpha == state.color || state.alpha == kAlphaBlend.alpha || state.alpha == kKeep);
  }

  RASTRUM_INLINE AlphaMixer(const BlendState& state, uint32_t maskedBytes)
      : fromStored_(maskedBytes | (state.alpha == kKeep ? kAlphaByte : 0)),
        full_(state.alpha == kAlphaBlend.alpha ? kAlphaByte : 0) {}

  // The weights add up to 255, so one instruction can multiply both sides and add them. It takes the colours
  // as signed bytes, 128 too low. Adding 0x8000 makes up those 128 x 255, with 128 more to round, and
  // 257 / 65536 divides by 255.
  RASTRUM_INLINE Int operator()(const Int& source, const Int& stored) const {
    constexpr uint32_t kSigns = 0x80808080, kBothWords = 0x10001;
    Int towards = source | full_;
    if (fromStored_ != 0) towards = mixBytes(towards, stored, fromStored_);
    const Int below = stored ^ kSigns, above = towards ^ kSigns;
    const auto half = [&]<uint8_t kA, uint8_t kB>(const Int& pairs) RASTRUM_INLINE_LAMBDA {
      const Int weights =
          shuffleBytes<kA, kA, kA, kA, kA, kA, kA, kA, kB, kB, kB, kB, kB, kB, kB, kB>(source) ^
          (255 * kBothWords);
      return multiplyWordsHigh(weighBytePairs(weights, pairs) ^ (0x8000 * kBothWords), 257 * kBothWords);
    };
    return narrowWords(half.operator()<3, 7>(interleaveBytes<false>(below, above)),
                       half.operator()<11, 15>(interleaveBytes<true>(below, above)));
  }

 private:
  static constexpr BlendFunction kKeep{BlendFactor::Zero, BlendFactor::One};

  uint32_t fromStored_, full_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
