#include "raster/trace/observed_output.h"

#include "raster/target/ordered_output.h"
#include "raster/target/resolve.h"
#include "raster/trace/replay.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// `words(count)` gives that many of a sample's words.
template <class Words>
IntLanes wordsAsShown(const Tile& tile, const Words& words) {
  if ((tile.layout->attachments & 1) == 0) return {};
  const Format format = tile.layout->formats[0];
  const FourWords stored = words(layoutOf(format).words());
  if (format == trace::shownFormat(format)) return lanes(floatBitsToInt(stored.word[0]));
  return asShown(tile, decode(layoutOf(format), stored));
}

IntLanes shadedAsShown(const Tile& tile, const FragmentBatch& batch) {
  const FragmentResult::Output& output = batch.results[0].outputs[0];
  if ((batch.results[0].written & 1) == 0) return {};
  if (batch.packsColor) return output[0];
  if ((batch.draw->writtenAttachments & 1) == 0 || AttachmentUse(tile, *batch.draw, 0).wantsValues)
    return asShown(tile, outputValue(output));
  return wordsAsShown(tile, [&](int) { return std::bit_cast<FourWords>(output); });
}

IntLanes blockAsShown(const Tile& tile, size_t index) {
  return wordsAsShown(tile, [&](int count) { return loadWords(tile.colorPlanes.data(), count, index); });
}

}  // namespace

IntLanes asShown(const Tile& tile, const Vec4& value) {
  return lanes(floatBitsToInt(encode(layoutOf(trace::shownFormat(tile.layout->formats[0])), value).word[0]));
}

LaneBits writeObserved(Tile& tile, const OrderedOutput& output, const FragmentBatch& batch, int sample,
                       LaneBits covered) {
  const Draw& draw = *batch.draw;
  const Quad* quads = batch.quads;
  const FragmentResult& result = batch.results[0];
  const PacketSamples stencil(tile.stencil, quads, sample);
  const auto color = [&] {
    return wordsAsShown(tile, [&](int count) { return readWords(tile.color(0), count, quads, sample); });
  };

  ObservedSamples told{batch, sample, covered, droppedLanes(draw, result, sample)};
  store(told.depth, fragmentDepth(tile, draw, quads, result, sample));
  store(told.depthBefore, PacketSamples(tile.depth, quads, sample).read());
  told.shaded = shadedAsShown(tile, batch);
  told.colorBefore = color();
  if (tile.hasStencil) store(told.stencilBefore, stencil.read());
  told.passedStencil = passStencil(draw.state, backFacingLanes(quads), told.stencilBefore);

  told.passed = bits(output.write(quads, result, sample, maskFromBits(covered & ~told.discarded)));
  told.colorAfter = color();
  if (tile.hasStencil) store(told.stencilAfter, stencil.read());
  tile.observer->tested(told);
  return told.passed;
}

RASTRUM_WIDE_END

template <>
IntLanes trace::colorsOf<kSimd>(const Tile& tile, size_t index) {
  return blockAsShown(tile, index);
}

}  // namespace rastrum
