// Perspective divide and viewport: clip positions in, vertex records out.
// x and y snap to 1/256 of a pixel here, so that every later decision on coverage is exact.
#pragma once

#include <bit>

#include "raster/clip_volume.h"
#include "raster/draw.h"
#include "raster/geometry/vertex_records.h"
#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

RASTRUM_INLINE Vec4 clipPositions(const VertexPacket& packet) {
  RASTRUM_COMPONENTWISE(Vec4, i, load(packet.clipPosition[i]));
}

// How far inside each plane of the volume a position is, for a glm::vec4 or a wide Vec4. One formula for
// both means that the clipper and the outcodes never disagree.
template <class Number, class Position>
RASTRUM_INLINE void planeDistances(const ClipVolume& volume, const Position& p,
                                   Number (&distances)[kClipPlanes]) {
  distances[int(ClipPlane::Near)] = volume.near * p.w + p.z;
  distances[int(ClipPlane::Far)] = p.w - p.z;
  distances[int(ClipPlane::Left)] = volume.guard.x * p.w + p.x;
  distances[int(ClipPlane::Right)] = volume.guard.x * p.w - p.x;
  distances[int(ClipPlane::Bottom)] = volume.guard.y * p.w + p.y;
  distances[int(ClipPlane::Top)] = volume.guard.y * p.w - p.y;
}

// w must lie between these for 1/w, and the weights made from it, to be finite and not zero.
constexpr float kSmallestW = 0x1p-72F, kLargestW = 0x1p100F;

// Zero for a vertex inside the volume.
[[gnu::noinline]] inline Int outcodes(const ClipVolume& volume, const Vec4& clip) {
  Float distances[kClipPlanes];
  planeDistances(volume, clip, distances);
  Int code = 0;
  for (int plane = 0; plane < kClipPlanes; ++plane)
    code = code | select(distances[plane] < 0, Int(1 << plane), Int(0));
  const Mask finite = abs(clip.x) + abs(clip.y) + abs(clip.z) + abs(clip.w) < kLargestW;
  const Mask atTheEye = (code == 0) & (clip.w < kSmallestW);
  code = select(butNot(finite, atTheEye), code, Int(kNotFinite));
  return select(code == 0, code, code | kNeedsClipping);
}

class Projection {
 public:
  explicit Projection(const Draw& draw)
      : volume_(draw),
        scale_(glm::vec2(draw.viewport.width, draw.viewport.height) * (kSubpixels / 2.0F)),
        centre_(glm::vec2(draw.viewport.x, draw.viewport.y) * float(kSubpixels) + scale_),
        depthOffset_(volume_.near / 2),
        varyings_(draw.storedVaryings()),
        recordSize_(draw.recordSize) {}

  // Writes 16 records. What the clipper has made is inside by construction, give or take its rounding.
  template <bool kClipped>
  RASTRUM_INLINE void writeRecords(const VertexPacket& packet, RecordUnit* records) const {
    const Vec4 clip = clipPositions(packet);
    Float inverseW = 1 / clip.w;
    Vec2 ndc = clip.xy() * inverseW;
    if constexpr (kClipped) ndc = clamp(ndc, -volume_.guard, volume_.guard);
    const Vec2 window = ndc * scale_ + centre_;
    // A true division, so that z = w gives exactly 1.
    const Float depth = clip.z / clip.w * (1 - depthOffset_) + depthOffset_;

    if (!kClipped && !all(isInside(clip))) {
      const Int code = outcodes(volume_, clip);
      inverseW = select(code == 0, inverseW, intBitsToFloat(code));
    }
    const size_t stride = recordSize_;
    const auto address = [&](int lane) { return records + lane * stride; };
    storeRecords(address, round(window.x), round(window.y), depth, inverseW);

    for (VaryingBits rest = varyings_; rest != 0;) {
      Float word[4];
      RASTRUM_UNROLL(i, 4, word[i] = rest != 0 ? load(packet.varyings[std::countr_zero(rest)]) : Float(0);
                     rest &= rest - 1);
      ++records;
      storeRecords(address, word[0], word[1], word[2], word[3]);
    }
  }

 private:
  // A quick test that is never true where the outcode is not zero.
  RASTRUM_INLINE Mask isInside(const Vec4& clip) const {
    return (abs(clip.x) <= volume_.guard.x * clip.w) & (abs(clip.y) <= volume_.guard.y * clip.w) &
           (clip.z <= clip.w) & (clip.z >= -volume_.near * clip.w) & (clip.w >= kSmallestW) &
           (clip.w < kLargestW * 0x1p-18F);
  }

  ClipVolume volume_;
  glm::vec2 scale_, centre_;
  float depthOffset_;
  VaryingBits varyings_;
  uint32_t recordSize_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
