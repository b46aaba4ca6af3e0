// Takes a shader's output for one colour attachment through blending and the colour mask, into the tile.
#pragma once

#include "raster/draw.h"
#include "raster/format/codec.h"
#include "raster/target/blending.h"
#include "raster/target/byte_blending.h"
#include "raster/target/packet_samples.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// How one draw sees one attachment.
struct AttachmentUse {
  RASTRUM_INLINE AttachmentUse(const Tile& tile, const Draw& draw, size_t index)
      : format(draw.state.formatSeen(tile.layout->formats[index])),
        layout(layoutOf(format)),
        blends(draw.state.blendOf(index).isUsed() && !layout.isInteger()),
        wantsValues(blends && (format != Format::Rgba8 || (index == 0 && draw.isSorted()))) {}

  Format format;
  const PixelLayout& layout;
  bool blends;
  bool wantsValues;  // Otherwise the output is encoded once, before it is written to any sample.
};

class AttachmentWriter : AttachmentUse {
 public:
  AttachmentWriter(Tile& tile, const Draw& draw, size_t index)
      : AttachmentUse(tile, draw, index),
        planes_(tile.color(index)),
        blend_(draw.state.blendOf(index)),
        byteBlender_(blend_) {
    const glm::bvec4 mask = draw.state.colorMaskOf(index);
    for (int i = 0; i < 4; ++i)
      if (const Channel channel = layout.channels[i]; !mask[i] && channel.bits != 0)
        keptBits_[channel.offset / 32] |= UINT32_MAX >> (32 - channel.bits) << channel.offset % 32;
    isPlainCopy_ = !blends && mask == glm::bvec4(true);
  }

  RASTRUM_INLINE void write(const Quad* quads, const FragmentResult::Output& output, int sample,
                            const Mask& chosen) const {
    if (!isPlainCopy_) return combine(quads, output, sample, Mask(chosen));
    for (int word = 0; word < layout.words(); ++word)
      PacketSamples(planes_[word], quads, sample).write(load(output[word]), chosen);
  }

 private:
  [[gnu::noinline]] void combine(const Quad* quads, const FragmentResult::Output& output, int sample,
                                 const Mask& chosen) const {
    const FourWords stored = readWords(planes_, layout.words(), quads, sample);
    const auto put = [&](int word, const Int& value) RASTRUM_INLINE_LAMBDA {
      PacketSamples(planes_[word], quads, sample)
          .write(value ^ ((value ^ floatBitsToInt(stored.word[word])) & keptBits_[word]), chosen);
    };
    if (wantsValues) {
      const FourWords blended =
          encode(layout, blend(blend_, layout.encoding, outputValue(output), decode(layout, stored)));
      for (int word = 0; word < layout.words(); ++word) put(word, floatBitsToInt(blended.word[word]));
    } else if (blends) {
      put(0, byteBlender_(load(output[0]), floatBitsToInt(stored.word[0])));
    } else {
      for (int word = 0; word < layout.words(); ++word) put(word, load(output[word]));
    }
  }

  Tile::Plane* planes_;
  const BlendState& blend_;
  ByteBlender byteBlender_;
  std::array<uint32_t, 4> keptBits_{};  // Those of the channels that are masked.
  bool isPlainCopy_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
