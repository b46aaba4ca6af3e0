// Blending: the shader's colour and the stored one in, the colour to store out (OpenGL 4.6, section 17.3.6).
// byte_blending.h is the fast form of this for Rgba8.
#pragma once

#include "raster/draw_state.h"
#include "raster/format.h"
#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// A format that is not float holds the source and the constant to its own range first.
RASTRUM_INLINE Vec4 heldToRange(const Vec4& color, Encoding encoding) {
  if (encoding == Encoding::Float) return color;
  return encoding == Encoding::Snorm ? clamp(color, -1, 1) : saturate(color);
}

inline Vec4 blendFactor(BlendFactor which, const Vec4& source, const Vec4& second, const Vec4& stored,
                        const Vec4& constant) {
  Vec4 factor(0);
  switch (BlendFactor(int(which) & ~1)) {
    case BlendFactor::SourceColor: factor = source; break;
    case BlendFactor::SourceAlpha: factor = Vec4(source.w); break;
    case BlendFactor::DestinationColor: factor = stored; break;
    case BlendFactor::DestinationAlpha: factor = Vec4(stored.w); break;
    case BlendFactor::ConstantColor: factor = constant; break;
    case BlendFactor::ConstantAlpha: factor = Vec4(constant.w); break;
    case BlendFactor::SecondColor: factor = second; break;
    case BlendFactor::SecondAlpha: factor = Vec4(second.w); break;
    case BlendFactor::SourceAlphaSaturate: return {Vec3(min(source.w, 1 - stored.w)), 1};
    default: break;
  }
  return (int(which) & 1) != 0 ? 1 - factor : factor;
}

inline Vec4 blend(const BlendFunction& function, const Vec4& source, const Vec4& second, const Vec4& stored,
                  const Vec4& constant) {
  if (function.equation == BlendEquation::Min) return min(source, stored);
  if (function.equation == BlendEquation::Max) return max(source, stored);
  // A side that is multiplied by Zero is left out, even if it is not finite.
  const auto term = [&](const Vec4& side, BlendFactor factor) RASTRUM_INLINE_LAMBDA {
    if (factor == BlendFactor::Zero) return Vec4(0);
    return factor == BlendFactor::One ? side : side * blendFactor(factor, source, second, stored, constant);
  };
  const Vec4 ofSource = term(source, function.source), ofStored = term(stored, function.destination);
  if (function.equation == BlendEquation::Add) return ofSource + ofStored;
  return function.equation == BlendEquation::Subtract ? ofSource - ofStored : ofStored - ofSource;
}

// `second` is the second source of dual-source blending, already held to the range.
inline Vec4 blend(const BlendState& state, Encoding encoding, const Vec4& given, const Vec4& second,
                  const Vec4& stored) {
  const Vec4 source = heldToRange(given, encoding), constant = heldToRange(state.constant, encoding);
  Vec4 result = blend(state.color, source, second, stored, constant);
  if (state.alpha != state.color) result.w = blend(state.alpha, source, second, stored, constant).w;
  return result;
}

// OpenGL 4.6, section 17.3.9.
RASTRUM_INLINE Int applyLogicOp(LogicOp operation, const Int& source, const Int& stored) {
  const auto row = [operation](int bit) { return -(int(operation) >> bit & 1); };
  return (source & ((stored & row(0)) | (~stored & row(1)))) |
         (~source & ((stored & row(2)) | (~stored & row(3))));
}

RASTRUM_WIDE_END
}  // namespace rastrum
