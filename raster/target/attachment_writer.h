// Takes a shader's output for one colour attachment through blending, the logic operation and the colour
// mask, into the tile.
#pragma once

#include <span>

#include "raster/draw.h"
#include "raster/format/codec.h"
#include "raster/target/blending.h"
#include "raster/target/byte_blending.h"
#include "raster/target/packet_samples.h"
#include "raster/target/usual_blends.h"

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
    storesAsIs_ = blend_.logicOp == LogicOp::Copy && mask == glm::bvec4(true);
  }

  // No two of the packets may have the same quad.
  RASTRUM_INLINE void write(const Quad* quads, std::span<const FragmentResult> results, int sample,
                            const Mask* chosen) const {
    if (wantsValues) return blendValues(quads, results, sample, chosen);
    for (const FragmentResult& result : results) {
      if (storesAsIs_ && !blends) {
        for (int word = 0; word < layout.words(); ++word)
          PacketSamples(planes_[word], quads, sample).write(load(result.outputs[index_][word]), *chosen);
      } else {
        combineBits(quads, result.outputs[index_], sample, Mask(*chosen));
      }
      quads += kQuads, ++chosen;
    }
  }

 private:
  RASTRUM_INLINE void put(const PacketSamples& place, int word, Int value, const Int& stored,
                          const Mask& chosen) const {
    if (blend_.logicOp != LogicOp::Copy) value = applyLogicOp(blend_.logicOp, value, stored);
    place.write(value ^ ((value ^ stored) & keptBits_[word]), chosen);
  }

  [[gnu::noinline]] void combineBits(const Quad* quads, const FragmentResult::Output& output, int sample,
                                     const Mask& chosen) const {
    for (int word = 0; word < layout.words(); ++word) {
      const PacketSamples place(planes_[word], quads, sample);
      const Int stored = place.read();
      put(place, word, blends ? byteBlender_(load(output[0]), stored) : load(output[word]), stored, chosen);
    }
  }

  [[gnu::noinline]] void blendValues(const Quad* quads, std::span<const FragmentResult> results, int sample,
                                     const Mask* chosen) const {
    const size_t packets = results.size();
    FourWords stored[kBatchPackets], blended[kBatchPackets];
    Vec4 values[kBatchPackets];
    for (int word = 0; word < layout.words(); ++word) {
      Tile::Plane& plane = planes_[word];
      for (size_t packet = 0; packet < packets; ++packet)
        stored[packet].word[word] =
            intBitsToFloat(PacketSamples(plane, quads + packet * kQuads, sample).read());
    }
    decode(layout, {stored, packets}, values);
    blendInto(values, results);
    encode(layout, {values, packets}, blended);

    Mask inAll(storesAsIs_);
    for (size_t packet = 0; packet < packets; ++packet) inAll = inAll & chosen[packet];
    const bool isWhole = all(inAll);
    for (int word = 0; word < layout.words(); ++word) {
      Tile::Plane& plane = planes_[word];
      for (size_t packet = 0; packet < packets; ++packet) {
        const PacketSamples place(plane, quads + packet * kQuads, sample);
        const Int value = floatBitsToInt(blended[packet].word[word]);
        isWhole ? place.write(value)
                : put(place, word, value, floatBitsToInt(stored[packet].word[word]), chosen[packet]);
      }
    }
  }

  RASTRUM_FLATTEN void blendInto(Vec4* values, std::span<const FragmentResult> results) const {
    const Encoding encoding = layout.encoding;
    const size_t index = index_;
    const bool isUsual = withUsualBlend(blend_, [&]<const BlendState & kBlend>() RASTRUM_INLINE_LAMBDA {
      for (const FragmentResult& result : results)
        *values = blend(kBlend, encoding, outputValue(result.outputs[index]), Vec4(0), *values), ++values;
    });
    if (isUsual) return;
    for (const FragmentResult& result : results) {
      const Vec4 second = readsSecondOutput_ && (result.written & 2) != 0
                              ? heldToRange(outputValue(result.outputs[1]), encoding)
                              : Vec4(0);
      *values = blend(blend_, encoding, outputValue(result.outputs[index]), second, *values), ++values;
    }
  }

  Tile::Plane* planes_;
  const BlendState& blend_;
  ByteBlender byteBlender_;
  std::array<uint32_t, 4> keptBits_{};  // Those of the channels that are masked.
  size_t index_;
  bool readsSecondOutput_, storesAsIs_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
