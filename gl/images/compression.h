// Compressed images. Their blocks lie in rows.
#pragma once

#include "raster/image_view.h"
#include "raster/simd/target.h"

namespace rastrum::gl {

constexpr int kBlockSide = 4;

constexpr size_t blocksAcross(int texels) { return (size_t(texels) + kBlockSide - 1) / kBlockSide; }

// Ericsson Texture Compression: ETC2 and EAC (appendix C). ETC1 is a subset of ETC2's Rgb8.
enum class EtcFormat : uint8_t { Rgb8, Rgb8A1, R11, SignedR11, Rgba8, Rg11, SignedRg11 };

constexpr int blockBytes(EtcFormat format) { return format < EtcFormat::Rgba8 ? 8 : 16; }

// Out come four bytes for a colour, or a float for each channel of 11 bits.
template <Simd>
void decodeEtc(EtcFormat format, const std::byte* blocks, const ImageView& to);

// S3TC and RGTC, which Direct3D calls BC1 to BC5 (EXT_texture_compression_s3tc; OpenGL 4.6, appendix D.1).
enum class BcFormat : uint8_t { Dxt1, Dxt1Alpha, Red, SignedRed, Dxt3, Dxt5, RedGreen, SignedRedGreen };

constexpr int blockBytes(BcFormat format) { return format < BcFormat::Dxt3 ? 8 : 16; }
constexpr bool isSigned(BcFormat format) {
  return format == BcFormat::SignedRed || format == BcFormat::SignedRedGreen;
}

// Each texel has four bytes, which are signed if the format is.
template <Simd>
void decodeBc(BcFormat format, const std::byte* blocks, const ImageView& to);
void encodeBc(BcFormat format, const ConstImageView& from, std::byte* blocks);

// From five, six and five bits to bytes.
inline glm::ivec3 widen565(int color) {
  const glm::ivec3 bits(color >> 11, color >> 5 & 63, color & 31);
  return bits << glm::ivec3(3, 2, 3) | bits >> glm::ivec3(2, 4, 2);
}

}  // namespace rastrum::gl
