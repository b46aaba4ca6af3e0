// The plain rule of output: one sample of one packet, through the late tests and into each attachment.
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

  // Returns the samples that passed the tests.
  RASTRUM_INLINE Mask write(const Quad* quads, const FragmentResult& result, int sample, Mask covered) const {
    if (draw_.route >= Route::LateTest)
      covered = testLate(tile_, draw_, quads, result, sample, Mask(covered));
    for (const size_t index : EachBit(attachments_)) writers_[index]->write(quads, result, sample, covered);
    // Whatever was waiting to be shaded here is hidden now.
    if (attachments_ != 0 && !draw_.readsColor)
      PacketSamples(tile_.visible, quads, sample).write(kNoPrimitive, covered);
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
