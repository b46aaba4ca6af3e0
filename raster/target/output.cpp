#include "raster/target/output.h"

#include <span>

#include "raster/fragment/built_ins.h"
#include "raster/fragment/interpolation.h"
#include "raster/fragment/quad_list.h"
#include "raster/target/blending.h"
#include "raster/tile/depth_stencil.h"
#include "raster/trace/observer.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// One sample of a packet's four quads, in one plane of the tile.
class PacketSamples {
 public:
  RASTRUM_INLINE PacketSamples(Tile::Plane& plane, const Quad* quads, int sample) {
    RASTRUM_UNROLL(quad, kQuads,
                   places_[quad] = reinterpret_cast<int32_t*>(&plane[sample]) + quads[quad].offset);
  }

  RASTRUM_INLINE Int read() const {
    return floatBitsToInt(loadQuads({places_[0], places_[1], places_[2], places_[3]}));
  }
  RASTRUM_INLINE void write(const Int& values) const { storeQuads(places_, intBitsToFloat(values)); }
  RASTRUM_INLINE void write(const Int& values, const Mask& chosen) const {
    storeQuads(places_, values, chosen);
  }

 private:
  QuadDestinations places_;
};

RASTRUM_INLINE Mask coveredLanes(const Quad* quads, int sample) {
  return (quadField<3>(quads) & coverageBit(sample)) == coverageBit(sample);
}

// Asked of a whole batch, since packet by packet the answer could not be predicted.
RASTRUM_INLINE bool isWhollyCovered(const FragmentBatch& batch, int samples) {
  Int common = -1;
  for (int packet = 0; packet < batch.packets; ++packet)
    common = common & load(reinterpret_cast<const int32_t*>(batch.quads + packet * kQuads));
  return all(shiftInZeros(quadLane<3>(common), 16) == firstLanes(4 * samples));
}

// Whether two primitives in the packet have the same quad. The copies that pad a packet do not count.
RASTRUM_INLINE bool overlapsItself(const Quad* quads) {
  if (quads[0].id == quads[kQuads - 1].id) return false;  // Ids never fall.
  for (int a = 0; a < kQuads; ++a)
    for (int b = 0; b < a; ++b)
      if (quads[a].offset == quads[b].offset && quads[a].coverage != 0) return true;
  return false;
}

// An opaque draw sets every plane, so that nothing shows of what it hides. A blended one sets what it wrote.
void writeData(Tile& tile, const Draw& draw, const Quad* quads, const FragmentResult& result,
               const Mask& covered) {
  for (int plane = 0; plane < tile.dataPlanes; ++plane) {
    QuadDestinations places;
    for (int i = 0; i < kQuads; ++i)
      places[i] = &tile.data[plane][quads[i].offset / (kLanes * draw.samples)][quads[i].offset % kLanes];
    const Mask written = maskFromBits(result.dataWritten[plane]);
    storeQuads(places, select(written, load(result.data[plane]), Int(0)),
               draw.readsColor() ? covered & written : covered);
  }
}

// The tests are behind these quads, and nothing beneath shows through.
template <int kSamples>
void writeVisible(Tile& tile, const FragmentBatch& batch) {
  const std::span results(batch.results, batch.packets);
  const Quad* quads = batch.quads;
  if (isWhollyCovered(batch, kSamples)) {
    for (const FragmentResult& result : results) {
      const Int color = load(result.color);
      RASTRUM_UNROLL(sample, kSamples, PacketSamples(tile.color, quads, sample).write(color));
      quads += kQuads;
    }
  } else {
    for (const FragmentResult& result : results) {
      const Int color = load(result.color);
      RASTRUM_UNROLL(sample, kSamples,
                     PacketSamples(tile.color, quads, sample).write(color, coveredLanes(quads, sample)));
      quads += kQuads;
    }
  }
  if (tile.dataPlanes == 0) return;
  quads = batch.quads;
  for (const FragmentResult& result : results) {
    writeData(tile, *batch.draw, quads, result, coveredLanes(quads, 0));
    quads += kQuads;
  }
}

[[gnu::noinline]] Mask testLate(Tile& tile, const Draw& draw, const Quad* quads, int sample,
                                const Mask& covered) {
  const DepthStencilTest test(draw.state);
  const PacketSamples depth(tile.depth, quads, sample), stencil(tile.stencil, quads, sample);
  IntLanes depths = lanes(depth.read()), stencils;
  if (test.usesStencil()) store(stencils, stencil.read());
  const Mask passed =
      test.run(!covered, depthInPacket(draw, tile.table, quads, samplePosition(draw.samples, sample)), depths,
               stencils);
  depth.write(load(depths), passed);
  if (test.usesStencil()) stencil.write(load(stencils), covered);
  return passed;
}

class OrderedOutput {
 public:
  OrderedOutput(Tile& tile, const Draw& draw)
      : tile_(tile),
        draw_(draw),
        blend_(draw.state),
        readsColor_(draw.readsColor()),
        writesColor_(draw.state.colorMask != glm::bvec4(false)) {}

  // Returns the samples that passed the tests.
  RASTRUM_INLINE Mask write(const Quad* quads, const FragmentResult& result, int sample, Mask covered) const {
    if (draw_.route >= Route::LateTest) covered = testLate(tile_, draw_, quads, sample, Mask(covered));
    if (!writesColor_) return covered;

    const PacketSamples stored(tile_.color, quads, sample);
    if (readsColor_) {
      stored.write(blend_(load(result.color), stored.read()), covered);
    } else {
      // Whatever was waiting to be shaded here is hidden now.
      stored.write(load(result.color), covered);
      PacketSamples(tile_.visible, quads, sample).write(kNoPrimitive, covered);
    }
    if (sample == 0 && tile_.dataPlanes > 0) writeData(tile_, draw_, quads, result, Mask(covered));
    return covered;
  }

  [[gnu::noinline]] void writeAndTell(const FragmentBatch& batch, int sample, LaneBits covered) const {
    const Quad* quads = batch.quads;
    const PacketSamples color(tile_.color, quads, sample), stencil(tile_.stencil, quads, sample);
    ObservedSamples told{batch, sample, covered, batch.results[0].discarded};
    store(told.depth, depthInPacket(draw_, tile_.table, quads, samplePosition(draw_.samples, sample)));
    store(told.depthBefore, PacketSamples(tile_.depth, quads, sample).read());
    store(told.colorBefore, color.read());
    if (tile_.hasStencil) store(told.stencilBefore, stencil.read());
    told.passedStencil = bits(passesStencil(draw_.state.stencil, load(told.stencilBefore)));

    told.passed = bits(write(quads, batch.results[0], sample, maskFromBits(covered & ~told.discarded)));
    store(told.colorAfter, color.read());
    if (tile_.hasStencil) store(told.stencilAfter, stencil.read());
    tile_.observer->tested(told);
  }

 private:
  Tile& tile_;
  const Draw& draw_;
  Blender blend_;
  bool readsColor_, writesColor_;
};

[[gnu::noinline]] void writeInOrder(Tile& tile, const FragmentBatch& batch) {
  const Draw& draw = *batch.draw;
  const OrderedOutput output(tile, draw);
  for (int packet = 0; packet < batch.packets; ++packet) {
    const Quad* quads = batch.quads + packet * kQuads;
    const FragmentResult& result = batch.results[packet];
    // Quads that overlap take turns.
    const int turnLanes = overlapsItself(quads) ? 4 : kLanes;
    for (int lane = 0; lane < kLanes; lane += turnLanes) {
      const LaneBits turn = firstLanes(turnLanes) << lane, kept = turn & ~result.discarded;
      for (int sample = 0; sample < draw.samples; ++sample) {
        const Mask covered = coveredLanes(quads, sample);
        if (draw.route == Route::Observed) {
          output.writeAndTell(batch, sample, bits(covered) & turn);
        } else if (kept != 0) {
          output.write(quads, result, sample,
                       kept == firstLanes(kLanes) ? covered : covered & maskFromBits(kept));
        }
      }
    }
  }
}

// The commonest blends, with their factors known to the compiler. Returns false for any other.
template <int kSamples, const BlendState& kBlend>
bool blendIfUsual(Tile& tile, const FragmentBatch& batch) {
  const DrawState& state = batch.draw->state;
  if (state.blend.color != kBlend.color || state.blend.alpha != kBlend.alpha ||
      state.colorMask != glm::bvec4(true))
    return false;
  const Blender blend(kBlend.color, kBlend.alpha);
  const FragmentResult* result = batch.results;
  for (const Quad *quads = batch.quads, *end = quads + batch.packets * kQuads; quads != end;
       quads += kQuads, ++result) {
    if (overlapsItself(quads)) {
      FragmentBatch one = batch;
      one.packets = 1;
      one.quads = quads;
      one.results += result - batch.results;
      writeInOrder(tile, one);
      continue;
    }
    RASTRUM_UNROLL(sample, kSamples, {
      const PacketSamples stored(tile.color, quads, sample);
      // Transparent black changes nothing.
      stored.write(blend(zeroUnless(coveredLanes(quads, sample), load(result->color)), stored.read()));
    });
  }
  return true;
}

template <int kSamples>
void writeBatch(Tile& tile, const FragmentBatch& batch) {
  const Route route = batch.draw->route;
  if (route == Route::Deferred) return writeVisible<kSamples>(tile, batch);
  if (route == Route::EarlyTest && tile.dataPlanes == 0 &&
      (blendIfUsual<kSamples, kAlphaBlend>(tile, batch) ||
       blendIfUsual<kSamples, kPremultipliedBlend>(tile, batch)))
    return;
  writeInOrder(tile, batch);
}

}  // namespace

void writeOutput(Tile& tile, const FragmentBatch& batch) {
  (batch.draw->samples == 1 ? writeBatch<1> : writeBatch<kMaxSamples>)(tile, batch);
}

RASTRUM_WIDE_END
}  // namespace rastrum
