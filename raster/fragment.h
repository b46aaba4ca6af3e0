#pragma once

#include <type_traits>

#include "raster/error.h"
#include "raster/program.h"
#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// GLSL's built-in variables, for the 16 fragments being shaded. A fragment shader that takes a
// `const Fragment&` can read them; one that takes a `Fragment&` can also discard.
class Fragment {
 public:
  RASTRUM_INLINE Fragment(const FragmentBatch& batch, size_t packet, FragmentResult& result)
      : batch_(batch), packet_(packet), result_(result) {}

  // gl_FragCoord.xy: the pixel's centre, from the window's bottom left.
  Vec2 position() const;

  // gl_FragCoord: the position, the depth and 1/w.
  Vec4 coord() const;

  // gl_PointCoord: from 0 at a point's top left to 1 at its bottom right.
  Vec2 pointCoord() const;

  // gl_FrontFacing. Points and lines always face the front.
  RASTRUM_INLINE Mask frontFacing() const {
    if (batch_.pixelIds != nullptr) return (load(batch_.pixelIds[packet_]) & 1) == 0;
    return (quadLane<0>(load(reinterpret_cast<const int32_t*>(quads()))) & 1) == 0;
  }

  // The chosen fragments change nothing. The shader still runs to its end for them.
  RASTRUM_INLINE void discard(const Mask& chosen) { result_.discarded |= bits(chosen); }

  // If so, the rest of the shader can be skipped.
  bool isAllDiscarded() const { return result_.discarded == firstLanes(kLanes); }

  // Sets one of the framebuffer's data planes, where `chosen` holds. Data is never blended.
  // What an opaque draw leaves unwritten becomes 0; what a blended draw leaves unwritten stays as it was.
  RASTRUM_INLINE void write(int plane, const Int& value, const Mask& chosen) const {
    if (plane < 0 || plane >= kMaxDataPlanes)
      throw Error("a shader wrote data plane {} of {}", plane, kMaxDataPlanes);
    store(result_.data[plane], value);
    result_.dataWritten[plane] = uint16_t(bits(chosen));
  }
  RASTRUM_INLINE void write(int plane, const Float& value, const Mask& chosen) const {
    write(plane, floatBitsToInt(value), chosen);
  }
  template <class Value>
  RASTRUM_INLINE void write(int plane, const Value& value) const {
    write(plane, value, Int(0) == 0);
  }

 private:
  const Quad* quads() const { return batch_.quads + packet_ * kQuads; }

  const FragmentBatch& batch_;
  size_t packet_;
  FragmentResult& result_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
