// Ericsson Texture Compression: ETC2 and EAC (appendix C). ETC1 is a subset of ETC2's Rgb8.
#pragma once

#include "raster/image_view.h"
#include "raster/simd/target.h"

namespace rastrum::gl {

enum class EtcFormat : uint8_t { Rgb8, Rgb8A1, R11, SignedR11, Rgba8, Rg11, SignedRg11 };

constexpr int kEtcBlockSide = 4;
constexpr int blockBytes(EtcFormat format) { return format < EtcFormat::Rgba8 ? 8 : 16; }

// Rows of blocks in. Out come four bytes for a colour, or a float for each channel of 11 bits.
template <Simd>
void decodeEtc(EtcFormat format, const std::byte* blocks, const ImageView& to);

}  // namespace rastrum::gl
