// Where a texture is drawn at its own size or larger, as in a blur, a user interface or a sky, the texels of
// a 4x4 block of pixels lie close together. A few wide loads then fetch them all, in place of one or two for
// each pixel. The results are those of bilinear.h.
#pragma once

#include "raster/simd/patch.h"
#include "raster/texture/filtering.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

#ifdef RASTRUM_HAS_PATCHES

// The first level of an Rgba8 texture, with its layers one above the other.
template <TextureType kType>
class PatchReader {
 public:
  static bool suits(const Texture& texture) {
    return texture.format() == Format::Rgba8 && texture.level(0).pitch >= Patch::kColumns &&
           rowsOf(texture) > Patch::kRows;
  }

  RASTRUM_INLINE explicit PatchReader(const Texture& texture)
      : texels_(reinterpret_cast<const Rgba8Texel*>(texture.texels()) + texture.level(0).start),
        pitch_(texture.level(0).pitch),
        sizes_(sizesOf(texture.level(0))),
        lastCorner_(uint32_t(rowsOf(texture) - Patch::kRows - 1) << 16 | (pitch_ - Patch::kColumns)) {}

  // Where a packet reads: its patch's place, and each lane's lower-left texel in that.
  struct Located {
    Int index, fractionX, fractionY;
    uint32_t corner;
  };

  // These two return false if the texels are too far apart.
  RASTRUM_INLINE bool locateNearest(const TexturePoint& point, Located& out) const {
    return locate(nearestTexel(point.u, sizes_.width), nearestTexel(point.v, sizes_.height), point.layer, 0,
                  out);
  }

  RASTRUM_INLINE bool locateBilinear(const Sampling& sampling, const TexturePoint& point,
                                     Located& out) const {
    const auto [x, y] = texelPositions<kType>(sampling, point, nullptr, sizes_);
    out.fractionX = x & kTexelFractionMask;
    out.fractionY = y & kTexelFractionMask;
    return locate(x >> kTexelFractionBits, y >> kTexelFractionBits, point.layer, 1, out);
  }

  RASTRUM_INLINE Texels nearest(const Located& at) const {
    constexpr uint8_t kNone = 0x80;
    const Int texels = patchAt(at.corner, 0)[at.index];
    return {
        shuffleBytes<0, kNone, 1, kNone, 2, kNone, 3, kNone, 4, kNone, 5, kNone, 6, kNone, 7, kNone>(texels)
            << kTexelFractionBits,
        shuffleBytes<8, kNone, 9, kNone, 10, kNone, 11, kNone, 12, kNone, 13, kNone, 14, kNone, 15, kNone>(
            texels)
            << kTexelFractionBits};
  }

  RASTRUM_INLINE Texels bilinear(const Located& at) const {
    const Patch lower = patchAt(at.corner, 0), upper = patchAt(at.corner, 1);
    const Float left = intBitsToFloat(at.index), right = intBitsToFloat(at.index + 1);
    const Int first = floatBitsToInt(interleave<uint32_t, false>(left, right)),
              second = floatBitsToInt(interleave<uint32_t, true>(left, right));
    return {filterTwoFootprints<0>({lower[first], upper[first]}, at.fractionX, at.fractionY),
            filterTwoFootprints<2>({lower[second], upper[second]}, at.fractionX, at.fractionY)};
  }

  // The next batch mostly reads the rows just above or below this one's, which a CPU does not foresee. Four
  // packets in a row share their cache lines, so each asks for one row on either side.
  RASTRUM_INLINE void prefetchAround(const Located& at, int packet) const {
    const Rgba8Texel* const corner = texelAt(at.corner);
    const size_t distance = (packet % 4 + 1) * pitch_;
    __builtin_prefetch(corner - distance);
    __builtin_prefetch(corner + Patch::kRows * pitch_ + distance);
  }

 private:
  static int rowsOf(const Texture& texture) { return (texture.size().y + 2) * texture.layerCount(); }

  // `reach` is how many texels to the right of each are read too.
  RASTRUM_INLINE bool locate(const Int& column, const Int& row, const Int& layer, int reach,
                             Located& out) const {
    const Int places =
        (kType == TextureType::TwoD ? row : row + multiplyWords(layer, sizes_.layerRows)) << 16 | column;
    const Int corner = Patch::cornerFor(places, lastCorner_), inPatch = places - corner;
    out.index = Patch::indexOf(inPatch);
    out.corner = firstLane(corner);
    return Patch::holds(inPatch | (inPatch + reach));
  }

  RASTRUM_INLINE const Rgba8Texel* texelAt(uint32_t place) const {
    return texels_ + (place >> 16) * pitch_ + (place & 0xffff);
  }

  RASTRUM_INLINE Patch patchAt(uint32_t corner, size_t rowsUp) const {
    return {texelAt(corner) + rowsUp * pitch_, pitch_ * sizeof(Rgba8Texel)};
  }

  const Rgba8Texel* texels_;
  size_t pitch_;
  LevelSizes sizes_;
  Int lastCorner_;  // No patch may reach past the level.
};

// Reads the first level at pointOf(packet), until a packet does not fit a patch. Returns how many did.
template <TextureType kType, class PointOf>
RASTRUM_INLINE int filterInPatches(const Texture& texture, const Sampling& sampling, int packets,
                                   const PointOf& pointOf, Texels* out) {
  if (!PatchReader<kType>::suits(texture)) return 0;
  const PatchReader<kType> reader(texture);
  typename PatchReader<kType>::Located located[kBatchPackets];
  int count = 0;
  Int anyFraction = 0;
  if (sampling.magnify == Filter::Nearest) {
    while (count < packets && reader.locateNearest(pointOf(count), located[count])) ++count;
  } else {
    for (; count < packets && reader.locateBilinear(sampling, pointOf(count), located[count]); ++count)
      anyFraction = anyFraction | located[count].fractionX | located[count].fractionY;
  }
  const bool isOnCentres = all(anyFraction == 0);
  for (int packet = 0; packet < count; ++packet) {
    out[packet] = isOnCentres ? reader.nearest(located[packet]) : reader.bilinear(located[packet]);
    reader.prefetchAround(located[packet], packet);
  }
  return count;
}

#else

template <TextureType, class PointOf>
RASTRUM_INLINE int filterInPatches(const Texture&, const Sampling&, int, const PointOf&, Texels*) {
  return 0;
}

#endif

RASTRUM_WIDE_END
}  // namespace rastrum
