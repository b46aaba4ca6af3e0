// Takes a shader's output for one colour attachment through blending, the logic operation and the colour
// mask, into the tile.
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
        wantsValues(blends &&
                    (format != Format::Rgba8 || (index == 0 && draw.isSorted()) || draw.readsSecondOutput)) {}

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
        byteBlender_(blend_),
        index_(index),
        readsSecondOutput_(draw.readsSecondOutput) {
    const glm::bvec4 mask = draw.state.colorMaskOf(index);
    for (int i = 0; i < 4; ++i)
      if (const Channel channel = layout.channels[i]; !mask[i] && channel.bits != 0)
        keptBits_[channel.offset / 32] |= UINT32_MAX >> (32 - channel.bits) << channel.offset % 32;
    // What lies above a pixel of under four bytes must not be inverted.
    if (blend_.logicOp != LogicOp::Copy && layout.bytes % 4 != 0)
      keptBits_[layout.bytes / 4] |= UINT32_MAX << 8 * (layout.bytes % 4);
    isPlainCopy_ = !blends && blend_.logicOp == LogicOp::Copy && mask == glm::bvec4(true);
  }

  RASTRUM_INLINE void write(const Quad* quads, const FragmentResult& result, int sample,
                            const Mask& chosen) const {
    if (!isPlainCopy_) return combine(quads, result, sample, Mask(chosen));
    for (int word = 0; word < layout.words(); ++word)
      PacketSamples(planes_[word], quads, sample).write(load(result.outputs[index_][word]), chosen);
  }

 private:
  [[gnu::noinline]] void combine(const Quad* quads, const FragmentResult& result, int sample,
                                 const Mask& chosen) const {
    const FragmentResult::Output& output = result.outputs[index_];
    const FourWords stored = readWords(planes_, layout.words(), quads, sample);
    const auto put = [&](int word, Int value) RASTRUM_INLINE_LAMBDA {
      if (blend_.logicOp != LogicOp::Copy)
        value = applyLogicOp(blend_.logicOp, value, floatBitsToInt(stored.word[word]));
      PacketSamples(planes_[word], quads, sample)
          .write(value ^ ((value ^ floatBitsToInt(stored.word[word])) & keptBits_[word]), chosen);
    };
    if (wantsValues) {
      const Vec4 second = readsSecondOutput_ && (result.written & 2) != 0
                              ? heldToRange(outputValue(result.outputs[1]), layout.encoding)
                              : Vec4(0);
      const FourWords blended =
          encode(layout, blend(blend_, layout.encoding, outputValue(output), second, decode(layout, stored)));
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
  size_t index_;
  bool readsSecondOutput_, isPlainCopy_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
