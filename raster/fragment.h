#pragma once

#include <type_traits>

#include "raster/error.h"
#include "raster/program.h"
#include "raster/simd/int_vectors.h"
#include "raster/simd/rgba8.h"
#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// GLSL's built-in variables and outputs, for the 16 fragments being shaded. A fragment shader that takes a
// `const Fragment&` can use them; one that takes a `Fragment&` can also discard.
class Fragment {
 public:
  RASTRUM_INLINE Fragment(const FragmentBatch& batch, size_t packet, FragmentResult& result)
      : batch_(batch), packet_(packet), result_(result) {}

  // gl_FragCoord.xy: the pixel's centre, from the window's bottom left.
  Vec2 position() const;

  // gl_FragCoord: the position, the depth and 1/w.
  Vec4 coord() const;

  // gl_PointCoord: from 0 at a point's top left to 1 at its bottom right, unless DrawState::pointOrigin turns
  // it over.
  Vec2 pointCoord() const;

  // gl_PrimitiveID, for a shader whose readsPrimitiveId() is true: it counts from 0 in each instance. After a
  // geometry shader there is none; that passes on its own as a flat varying.
  Int primitiveId() const;

  // gl_FrontFacing. Points and lines face the front, unless they are those of a triangle.
  RASTRUM_INLINE Mask frontFacing() const {
    if (batch_.pixelIds != nullptr) return (load(batch_.pixelIds[packet_]) & 1) == 0;
    return (quadLane<0>(load(reinterpret_cast<const int32_t*>(quads()))) & 1) == 0;
  }

  // The chosen fragments change nothing. The shader still runs to its end for them.
  RASTRUM_INLINE void discard(const Mask& chosen) { result_.discarded |= bits(chosen); }

  // If so, the rest of the shader can be skipped.
  bool isAllDiscarded() const { return result_.discarded == firstLanes(kLanes); }

  // gl_FragDepth, for a shader whose writesDepth() is true.
  void setDepth(const Float& depth) const;

  // The output for a colour attachment. What fragment() returns is the first one's. An integer format takes
  // integers, and any other floats. Components that are left out are (0, 0, 0, 1), and an output that is left
  // out is zero.
  RASTRUM_INLINE void write(int attachment, const Vec4& value) const {
    FragmentResult::Output& output = outputFor(attachment);
    if (attachment == 0 && batch_.packsColor) return store(output[0], packRgba8(value));
    RASTRUM_UNROLL(i, 4, store(output[i], floatBitsToInt(component<i>(value))));
  }
  RASTRUM_INLINE void write(int attachment, const Vec3& value) const { write(attachment, Vec4(value, 1)); }
  RASTRUM_INLINE void write(int attachment, const Vec2& value) const { write(attachment, Vec4(value, 0, 1)); }
  RASTRUM_INLINE void write(int attachment, const Float& value) const {
    write(attachment, Vec4(value, 0, 0, 1));
  }

  RASTRUM_INLINE void write(int attachment, const IVec4& value) const {
    FragmentResult::Output& output = outputFor(attachment);
    result_.integers |= 1 << attachment;
    store(output[0], value.x), store(output[1], value.y), store(output[2], value.z),
        store(output[3], value.w);
  }
  RASTRUM_INLINE void write(int attachment, const IVec3& value) const {
    write(attachment, IVec4{value.x, value.y, value.z, 1});
  }
  RASTRUM_INLINE void write(int attachment, const IVec2& value) const {
    write(attachment, IVec4{value.x, value.y, 0, 1});
  }
  RASTRUM_INLINE void write(int attachment, const Int& value) const {
    write(attachment, IVec4{value, 0, 0, 1});
  }

 private:
  const Quad* quads() const { return batch_.quads + packet_ * kQuads; }

  RASTRUM_INLINE FragmentResult::Output& outputFor(int attachment) const {
    if (attachment < 0 || attachment >= kMaxColorAttachments)
      throw Error("a shader wrote colour attachment {} of {}", attachment, kMaxColorAttachments);
    result_.written |= 1 << attachment;
    return result_.outputs[attachment];
  }

  const FragmentBatch& batch_;
  size_t packet_;
  FragmentResult& result_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
