#include "raster/target/output.h"

#include <bit>
#include <bitset>
#include <span>

#include "raster/error.h"
#include "raster/target/ordered_output.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Puts what the shader gave for one attachment into the form that its writer takes. What it left out is zero.
void prepareOutputs(const Tile& tile, const FragmentBatch& batch, size_t index) {
  const AttachmentUse use(tile, *batch.draw, index);
  const bool isPacked = index == 0 && batch.packsColor;
  const std::span results(batch.results, batch.packets);
  for (FragmentResult& result : results) {
    if ((result.written >> index & 1) == 0) {
      RASTRUM_UNROLL(word, 4, store(result.outputs[index][word], Int(0)));
    } else if (((result.integers ^ tile.layout->integerAttachments) >> index & 1) != 0) {
      throw Error("{} gave {} for colour attachment {}, which is {}", batch.draw->shader.program->name,
                  use.layout.isInteger() ? "floats" : "integers", index, name(use.format));
    }
  }
  if (isPacked || use.wantsValues) return;

  Vec4 values[kBatchPackets];
  FourWords encoded[kBatchPackets];
  for (size_t packet = 0; packet < results.size(); ++packet)
    values[packet] = outputValue(results[packet].outputs[index]);
  encode(use.layout, {values, results.size()}, encoded);
  for (int word = 0; word < use.layout.words(); ++word)
    for (size_t packet = 0; packet < results.size(); ++packet)
      store(results[packet].outputs[index][word], floatBitsToInt(encoded[packet].word[word]));
}

FragmentBatch partOf(FragmentBatch batch, int first, int packets) {
  batch.quads += first * kQuads;
  batch.results += first;
  batch.packets = packets;
  return batch;
}

// Whether two primitives in the packet have the same quad. The copies that pad a packet do not count.
RASTRUM_INLINE bool overlapsItself(const Quad* quads) {
  if (quads[0].id == quads[kQuads - 1].id) return false;  // Ids never fall.
  for (int a = 0; a < kQuads; ++a)
    for (int b = 0; b < a; ++b)
      if (quads[a].offset == quads[b].offset && quads[a].coverage != 0) return true;
  return false;
}

[[gnu::noinline]] void writeInOrder(Tile& tile, const FragmentBatch& batch) {
  const Draw& draw = *batch.draw;
  const OrderedOutput output(tile, draw);
  uint64_t samplesPassed = 0;
  for (int packet = 0; packet < batch.packets; ++packet) {
    const Quad* quads = batch.quads + packet * kQuads;
    const FragmentResult& result = batch.results[packet];
    std::array<LaneBits, kMaxSamples> passed{};
    // Quads that overlap take turns.
    const int turnLanes = overlapsItself(quads) ? 4 : kLanes;
    for (int lane = 0; lane < kLanes; lane += turnLanes) {
      for (int sample = 0; sample < draw.samples; ++sample) {
        const LaneBits turn = firstLanes(turnLanes) << lane,
                       kept = turn & ~droppedLanes(draw, result, sample);
        const Mask covered = coveredLanes(quads, sample);
        if (draw.route == Route::Observed) {
          passed[sample] |= writeObserved(tile, output, batch, sample, bits(covered) & turn);
        } else if (kept != 0) {
          passed[sample] |= bits(output.write(
              quads, result, sample, kept == firstLanes(kLanes) ? covered : covered & maskFromBits(kept)));
        }
      }
    }
    if (draw.isSorted()) addToLayers(tile, draw, quads, result, passed);
    for (const LaneBits lanes : passed) samplesPassed += std::popcount(lanes);
  }
  if (draw.state.query != nullptr && draw.route == Route::LateTest)
    draw.state.query->samples += samplesPassed;
}

// Three fast forms follow.

// Asked of a whole batch, since packet by packet the answer could not be predicted.
RASTRUM_INLINE bool isWhollyCovered(const FragmentBatch& batch, int samples) {
  Int common = -1;
  for (int packet = 0; packet < batch.packets; ++packet)
    common = common & load(reinterpret_cast<const int32_t*>(batch.quads + packet * kQuads));
  return all(shiftInZeros(quadLane<3>(common), 16) == firstLanes(4 * samples));
}

// On the deferred route the tests are behind the quads, and nothing beneath shows through. So this is a copy.
template <int kSamples>
RASTRUM_INLINE void copyToPlane(Tile::Plane& plane, const FragmentBatch& batch, size_t attachment, int word,
                                bool isWhole) {
  const Quad* quads = batch.quads;
  for (const FragmentResult& result : std::span(batch.results, batch.packets)) {
    const Int value = load(result.outputs[attachment][word]);
    if (isWhole) {
      RASTRUM_UNROLL(sample, kSamples, PacketSamples(plane, quads, sample).write(value));
    } else {
      RASTRUM_UNROLL(sample, kSamples,
                     PacketSamples(plane, quads, sample).write(value, coveredLanes(quads, sample)));
    }
    quads += kQuads;
  }
}

// blend(source, stored, covered) gives the new bytes.
template <int kSamples, class Blend>
RASTRUM_INLINE void blendPackets(Tile& tile, const FragmentBatch& batch, const Blend& blend) {
  Tile::Plane& plane = *tile.color(0);
  const FragmentResult* result = batch.results;
  for (const Quad *quads = batch.quads, *end = quads + batch.packets * kQuads; quads != end;
       quads += kQuads, ++result) {
    if (overlapsItself(quads)) {
      writeInOrder(tile, partOf(batch, int(result - batch.results), 1));
      continue;
    }
    RASTRUM_UNROLL(sample, kSamples, {
      const PacketSamples stored(plane, quads, sample);
      stored.write(blend(load(result->outputs[0][0]), stored.read(), coveredLanes(quads, sample)));
    });
  }
}

// After early tests, and into one attachment of bytes, only the blend is left to do.
template <int kSamples>
[[gnu::noinline]] void blendBytes(Tile& tile, const FragmentBatch& batch) {
  const BlendState& state = batch.draw->state.blendOf(0);
  uint32_t masked = 0;
  RASTRUM_UNROLL(i, 4, if (!batch.draw->state.colorMaskOf(0)[i]) masked |= 0xffU << 8 * i);
  // Under these, transparent black changes nothing.
  const auto blendOver = [&](const auto& blend) RASTRUM_INLINE_LAMBDA {
    blendPackets<kSamples>(tile, batch,
                           [&](const Int& source, const Int& stored, const Mask& covered)
                               RASTRUM_INLINE_LAMBDA { return blend(zeroUnless(covered, source), stored); });
  };
  if (AlphaMixer::suits(state)) return blendOver(AlphaMixer(state, masked));
  if (state.mixesAs(kPremultipliedBlend) && masked == 0)
    return blendOver(ByteBlender(kPremultipliedBlend.color, kPremultipliedBlend.alpha));
  const ByteBlender blend(state);
  blendPackets<kSamples>(
      tile, batch, [&](const Int& source, const Int& stored, const Mask& covered) RASTRUM_INLINE_LAMBDA {
        return mixBytes(stored, blend(source, stored), zeroUnless(covered, ~masked));
      });
}

// How many of the first packets have no quad twice among them.
int countDisjoint(const FragmentBatch& batch) {
  const std::span quads(batch.quads, batch.packets * kQuads);
  if (quads.front().id == quads.back().id) return batch.packets;
  std::bitset<size_t{kTileBlocks} * kMaxSamples * kQuads> isTaken;
  for (const Quad& quad : quads) {
    if (quad.coverage == 0) continue;
    if (isTaken[quad.offset / 4]) return int(&quad - batch.quads) / kQuads;
    isTaken[quad.offset / 4] = true;
  }
  return batch.packets;
}

// Other formats are decoded and encoded for each blend, which is far cheaper for many packets at once. Their
// order does not matter while they are disjoint.
[[gnu::noinline]] void blendDisjointRuns(Tile& tile, const FragmentBatch& batch) {
  const Draw& draw = *batch.draw;
  const OrderedOutput output(tile, draw);
  for (int first = 0; first < batch.packets;) {
    const FragmentBatch run =
        partOf(batch, first, countDisjoint(partOf(batch, first, batch.packets - first)));
    if (run.packets == 0) writeInOrder(tile, partOf(batch, first, 1));
    for (int sample = 0; run.packets > 0 && sample < draw.samples; ++sample) {
      Mask covered[kBatchPackets];
      for (int packet = 0; packet < run.packets; ++packet)
        covered[packet] = coveredLanes(run.quads + packet * kQuads, sample);
      output.write(run.quads, {run.results, size_t(run.packets)}, sample, covered);
    }
    first += std::max(run.packets, 1);
  }
}

template <int kSamples>
void writeBatch(Tile& tile, const FragmentBatch& batch) {
  const Draw& draw = *batch.draw;
  if (draw.route == Route::Deferred) {
    const bool isWhole = isWhollyCovered(batch, kSamples);
    for (const size_t index : EachBit(draw.writtenAttachments))
      for (int word = 0; word < layoutOf(tile.layout->formats[index]).words(); ++word)
        copyToPlane<kSamples>(tile.color(index)[word], batch, index, word, isWhole);
    return;
  }
  if (draw.route != Route::EarlyTest || draw.isSorted()) return writeInOrder(tile, batch);
  if (draw.writtenAttachments == 1 && draw.packsColor && draw.readsColor &&
      draw.state.blendOf(0).logicOp == LogicOp::Copy)
    return blendBytes<kSamples>(tile, batch);
  blendDisjointRuns(tile, batch);
}

}  // namespace

void writeOutput(Tile& tile, const FragmentBatch& batch) {
  const Draw& draw = *batch.draw;
  if (draw.state.alphaToCoverage)
    std::ranges::for_each(std::span(batch.results, batch.packets), coverByAlpha);
  if (draw.state.alphaToOne && draw.samples > 1)
    std::ranges::for_each(std::span(batch.results, batch.packets), makeOpaque);
  const bool isReady = draw.packsColor && draw.shader.program->returnsFloats;
  for (const size_t index : EachBit(draw.writtenAttachments & ~uint32_t(isReady)))
    prepareOutputs(tile, batch, index);
  (draw.samples == 1 ? writeBatch<1> : writeBatch<kMaxSamples>)(tile, batch);
}

RASTRUM_WIDE_END
}  // namespace rastrum
