// The plain rule of output: one sample of some packets, through the late tests and into each attachment.
#pragma once

#include <optional>

#include "raster/target/attachment_writer.h"
#include "raster/target/late_tests.h"
#include "raster/target/sorted_blending.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

class OrderedOutput {
 public:
  OrderedOutput(Tile& tile, const Draw& draw)
      : tile_(tile), draw_(draw), attachments_(draw.writtenAttachments & ~uint32_t(draw.isSorted())) {
    for (const size_t index : EachBit(attachments_)) writers_[index].emplace(tile, draw, index);
  }

  // Leaves in each packet's mask the samples that passed the tests. No two of the packets may have the same
  // quad.
  RASTRUM_INLINE void write(const Quad* quads, std::span<const FragmentResult> results, int sample,
                            Mask* covered) const {
    for (size_t packet = 0; draw_.route >= Route::LateTest && packet < results.size(); ++packet)
      covered[packet] =
          testLate(tile_, draw_, quads + packet * kQuads, results[packet], sample, Mask(covered[packet]));
    for (const size_t index : EachBit(attachments_)) writers_[index]->write(quads, results, sample, covered);
    // Whatever was waiting to be shaded here is hidden now.
    for (size_t packet = 0; attachments_ != 0 && !draw_.readsColor && packet < results.size(); ++packet)
      PacketSamples(tile_.visible, quads + packet * kQuads, sample).write(kNoPrimitive, covered[packet]);
  }

  RASTRUM_INLINE Mask write(const Quad* quads, const FragmentResult& result, int sample, Mask covered) const {
    write(quads, {&result, 1}, sample, &covered);
    return covered;
  }

 private:
  Tile& tile_;
  const Draw& draw_;
  uint32_t attachments_;
  std::array<std::optional<AttachmentWriter>, kMaxColorAttachments> writers_;
};

// The same as OrderedOutput::write for a batch of one packet, and tells the tile's observer. It is in trace/.
LaneBits writeObserved(Tile& tile, const OrderedOutput& output, const FragmentBatch& batch, int sample,
                       LaneBits covered);

RASTRUM_WIDE_END
}  // namespace rastrum
