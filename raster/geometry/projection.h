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
RASTRUM_INLINE void planeDistances(const ClipVolume& volume, const Position& p, Number* distances) {
  distances[int(ClipPlane::Near)] = volume.near * p.w + volume.zWeight * p.z;
  distances[int(ClipPlane::Far)] = p.w - volume.zWeight * p.z;
  distances[int(ClipPlane::Left)] = volume.guard.x * p.w + p.x;
  distances[int(ClipPlane::Right)] = volume.guard.x * p.w - p.x;
  distances[int(ClipPlane::Bottom)] = volume.guard.y * p.w + p.y;
  distances[int(ClipPlane::Top)] = volume.guard.y * p.w - p.y;
}

// w must lie between these for 1/w, and the weights made from it, to be finite and not zero.
constexpr float kSmallestW = 0x1p-72F, kLargestW = 0x1p100F;

// Zero for a vertex inside the volume.
[[gnu::noinline]] inline Int outcodes(const ClipVolume& volume, const VertexPacket& packet) {
  const Vec4 clip = clipPositions(packet);
  Float distances[kClipPlanes];
  planeDistances(volume, clip, distances);
  Float magnitude = abs(clip.x) + abs(clip.y) + abs(clip.z) + abs(clip.w);
  Int code = 0;
  for (int plane = 0; plane < kClipPlanes; ++plane)
    code = code | select(distances[plane] < 0, Int(1 << plane), Int(0));
  for (const size_t plane : EachBit(volume.distances)) {
    const Float distance = load(packet.clipDistances[plane]);
    code = code | select(distance < 0, Int(1 << (kClipPlanes + plane)), Int(0));
    magnitude += 0 * distance;  // It may have any size, if it is finite.
  }
  const Mask finite = magnitude < kLargestW;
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
        varyings_(draw.shader.usedVaryings),
        recordSize_(draw.recordSize),
        storesPointSize_(draw.storesPointSize()),
        clampsDepth_(draw.state.depthClamp) {
    if (draw.state.flipsY) scale_.y = -scale_.y;
    const auto [near, far] = draw.state.depthRange;
    depthScale_ = (far - near) * (draw.state.clipDepth == ClipDepth::MinusWToW ? 0.5F : 1);
    depthOffset_ = draw.state.clipDepth == ClipDepth::MinusWToW ? far - depthScale_ : near;
  }

  // Writes 16 records. What the clipper has made is inside by construction, give or take its rounding.
  template <bool kClipped>
  RASTRUM_INLINE void writeRecords(const VertexPacket& packet, RecordUnit* records) const {
    const Vec4 clip = clipPositions(packet);
    Float inverseW = 1 / clip.w;
    Vec2 ndc = clip.xy() * inverseW;
    if constexpr (kClipped) ndc = clamp(ndc, -volume_.guard, volume_.guard);
    const Vec2 window = ndc * scale_ + centre_;
    // A true division, so that z = w gives exactly 1.
    Float depth = clip.z / clip.w * depthScale_ + depthOffset_;
    // Only so that its slopes stay finite: a NaN's sign would choose between depth 0 and 1.
    if (kClipped || clampsDepth_) depth = clamp(depth, -kLargestDepth, kLargestDepth);

    if (!kClipped && (volume_.distances != 0 || !all(isInside(clip)))) {
      const Int code = outcodes(volume_, packet);
      inverseW = select(code == 0, inverseW, intBitsToFloat(code));
    }
    const size_t stride = recordSize_;
    const auto address = [&](int lane) { return records + lane * stride; };
    storeRecords(address, round(window.x), round(window.y), depth, inverseW);

    const auto storeHalf = [&](uint64_t rest, const FloatLanes* varyings) RASTRUM_INLINE_LAMBDA {
      while (rest != 0) {
        Float word[4];
        RASTRUM_UNROLL(i, 4, word[i] = rest != 0 ? load(varyings[std::countr_zero(rest)]) : Float(0);
                       rest &= rest - 1);
        ++records;
        storeRecords(address, word[0], word[1], word[2], word[3]);
      }
    };
    storeHalf(lowHalf(varyings_), packet.varyings.data());
    storeHalf(highHalf(varyings_), packet.varyings.data() + kHalfOfVaryings);
    if (!storesPointSize_) return;
    ++records;
    storeRecords(address, load(packet.pointSize), 0, 0, 0);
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
  float depthScale_, depthOffset_;
  VaryingBits varyings_;
  uint32_t recordSize_;
  bool storesPointSize_, clampsDepth_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
