// Traces that give a value for every pixel or tile.
#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
#include <set>

#include "raster/geometry/culled.h"
#include "raster/renderer.h"
#include "raster/trace/replay.h"

namespace rastrum::trace {
namespace {

template <class Pixel>
Pixel* atWindow(Grid<Pixel>& image, glm::ivec2 pixel) {
  return pixel.x < image.width() && pixel.y < image.height() ? &image(pixel.x, image.height() - 1 - pixel.y)
                                                             : nullptr;
}

class SampleReplay : public Replay {
 public:
  SampleReplay(const Frame& frame, const Part& drawn, const Part& counted)
      : Replay(frame, drawn), counted_(counted) {
    counts = {decltype(counts.ofDraws)(draws.size()), decltype(counts.ofPixels)(frame.size()),
              Grid<uint8_t>(frame.size()), Grid<uint8_t>(frame.size())};
    pass.stencil.resolve = counts.stencil;
    for (size_t index = counted.firstDraw; index < draws.size() && index <= counted.lastDraw; ++index)
      draws[index].route =
          draws[index].route < Route::LateTest && !isCut(draws[index]) ? Route::Counted : Route::Observed;
  }

  void beginGeometry(std::span<const Draw>) override { chosen_.clear(); }

  // A tile does not know a primitive's number, so where the count starts or ends within a draw, the
  // primitives to count are noted by their records.
  LaneBits culled(const ObservedPrimitives& primitives) override {
    if (isCut(primitives.draw)) {
      const int corners = primitives.cornerCount();
      const std::lock_guard lock(mutex_);
      for (const size_t lane :
           EachBit(lanesWithin(counted_, indexOf(primitives.draw), primitives) & primitives.culled.visible)) {
        const int32_t* first = primitives.corners + corners * lane;
        chosen_.insert(keyOf({RecordIndex(first[corners - 1]), RecordIndex(first[0]),
                              RecordIndex(first[corners == 3 ? 1 : 0])}));
      }
    }
    return Replay::culled(primitives);
  }

  void tested(const ObservedSamples& samples) override {
    const FragmentBatch& batch = samples.batch;
    Outcomes sum{};
    for (const size_t lane : EachBit(samples.covered)) {
      if (isCut(*batch.draw) &&
          !chosen_.contains(keyOf(batch.primitives->list[batch.quads[lane / 4].id >> 1].vertices)))
        continue;
      Outcomes one{};
      one[size_t(outcomeOf(samples, lane))] = 1;
      addToPixel(pixelOfLane(batch.quads, lane), one, 1 << samples.sample, sum);
    }
    addToDraw(*batch.draw, sum);
  }

  void counted(const Draw& draw, glm::ivec2 firstPixel, const CountedBlock& block) override {
    Outcomes sum{};
    for (int lane = 0; lane < kLanes; ++lane) {
      const uint64_t failedStencil = block.failedStencil[lane], passed = block.passed[lane];
      addToPixel(firstPixel + glm::ivec2(kLaneX[lane], kLaneY[lane]),
                 {0, failedStencil, block.covered[lane] - failedStencil - passed, passed},
                 block.sampleBits[lane], sum);
    }
    addToDraw(draw, sum);
  }

  SampleCounts counts;

 private:
  using Key = std::array<RecordIndex, 3>;
  using Outcomes = std::array<uint64_t, kOutcomes>;

  // Adds them to `sum` too, if the pixel is in the picture.
  void addToPixel(glm::ivec2 pixel, const Outcomes& outcomes, int sampleBits, Outcomes& sum) {
    auto* ofPixel = atWindow(counts.ofPixels, pixel);
    if (ofPixel == nullptr) return;
    for (int outcome = 0; outcome < kOutcomes; ++outcome) {
      sum[outcome] += outcomes[outcome];
      (*ofPixel)[outcome] = std::min<uint64_t>((*ofPixel)[outcome] + outcomes[outcome], UINT16_MAX);
    }
    *atWindow(counts.coverage, pixel) |= sampleBits;
  }

  void addToDraw(const Draw& draw, const Outcomes& sum) {
    for (int outcome = 0; outcome < kOutcomes; ++outcome)
      if (sum[outcome] > 0)
        __atomic_fetch_add(&counts.ofDraws[indexOf(draw)][outcome], sum[outcome], __ATOMIC_RELAXED);
  }

  static Key keyOf(Key vertices) {
    std::ranges::sort(vertices);
    return vertices;
  }

  bool isCut(const Draw& draw) const {
    return (indexOf(draw) == counted_.firstDraw && counted_.firstPrimitive > 0) ||
           (indexOf(draw) == counted_.lastDraw && counted_.lastPrimitive < draw.primitiveCount - 1);
  }

  Part counted_;

  std::mutex mutex_;
  std::set<Key> chosen_;
};

// Up to four floats for each lane, of which `components` are known.
struct LaneValues {
  std::array<FloatLanes, 4> values{};
  int components = 0;

  void set(std::span<const FloatLanes> from) {
    std::ranges::copy(from, values.begin());
    components = int(from.size());
  }
};

class FirstValueWatch : public ShaderWatch {
 public:
  FirstValueWatch(Quantity quantity, std::string_view name, LaneValues& out)
      : quantity_(quantity), name_(name), out_(out) {}

  void named(std::string_view name, std::span<const FloatLanes> components) override {
    if (quantity_ == Quantity::Named && name == name_ && out_.components == 0) out_.set(components);
  }
  void read(const WatchedRead& read) override {
    if (quantity_ == Quantity::MipLevel && out_.components == 0) out_.set({&read.levelOfDetail, 1});
  }

 private:
  Quantity quantity_;
  std::string_view name_;
  LaneValues& out_;
};

// Draws a quantity in place of the colours.
class MeasureReplay : public Replay {
 public:
  MeasureReplay(const Frame& frame, Quantity quantity, std::string_view name, const Part& part, Measured& out)
      : Replay(frame, part), quantity_(quantity), name_(name) {
    if (quantity == Quantity::AffineVarying)
      for (Draw& draw : draws) draw.state.interpolation = Interpolation::Affine;
    drawValuesInto(out);
  }

  void shade(const FragmentBatch& batch) override {
    LaneValues found;
    {
      const FirstValueWatch watch(quantity_, name_, found);
      Replay::shade(batch);
    }
    readStages(batch, found);
    FragmentResult& result = batch.results[0];
    result.outputs[0] = std::bit_cast<FragmentResult::Output>(found.values);
    result.outputs[1][0].fill(found.components > 0 ? int32_t(indexOf(*batch.draw)) : -1);
    result.written = 0b11;
    result.integers = 0b10;
    for (int most = components;
         most < found.components && !components.compare_exchange_weak(most, found.components);) {
    }
  }

  std::atomic<int> components = 0;

 private:
  void readStages(const FragmentBatch& batch, LaneValues& found) const {
    if (quantity_ == Quantity::Named || quantity_ == Quantity::MipLevel) return;
    if (quantity_ == Quantity::Output) {
      const FragmentResult& result = batch.results[0];
      if ((result.written & ~result.integers & 1) != 0)
        found.set(std::bit_cast<std::array<FloatLanes, 4>>(result.outputs[0]));
      return;
    }
    if (quantity_ == Quantity::Varying || quantity_ == Quantity::AffineVarying) {
      for (const Varying& varying : batch.draw->shader.program->varyings) {
        if (varying.name != name_ || (batch.draw->shader.usedVaryings & varying.bits()) == 0) continue;
        found.components = varying.floats;
        for (int i = 0; i < varying.floats; ++i)
          for (int lane = 0; lane < kLanes; ++lane)
            found.values[i][lane] = valueOf(varying, batch.varyings, i, lane);
      }
      return;
    }
    const Weights weights = dispatch(frame.simd(), [&]<Simd target>() { return weightsOf<target>(batch); });
    if (quantity_ == Quantity::Barycentrics) found.set(weights.perspective);
    if (quantity_ == Quantity::AffineBarycentrics) found.set(weights.affine);
    if (quantity_ == Quantity::InverseW) found.set({&weights.inverseW, 1});
    if (batch.draw->drawnCorners < 3) return;
    if (quantity_ == Quantity::Area) found.set({&weights.area, 1});
    if (quantity_ == Quantity::EdgeDistance) found.set({&weights.edgeDistance, 1});
  }

  Quantity quantity_;
  std::string_view name_;
};

class TileReplay : public Replay {
 public:
  explicit TileReplay(const Frame& frame) : Replay(frame), work(TileGrid(frame.size()).size) {}

  bool watchesFragments() const override { return false; }

  void beginTile(int thread) override { stopwatches_[thread] = {}; }

  void finished(const Tile& tile, int thread) override {
    TileWork& entry = work(tile.origin.x / kTileSide, tile.origin.y / kTileSide);
    entry = {entry.primitives + tile.primitiveCount, entry.seconds + stopwatches_[thread].seconds(), thread};
  }

  Grid<TileWork> work;

 private:
  std::array<Stopwatch, kMaxThreads> stopwatches_;
};

}  // namespace

SampleCounts countSamples(const Frame& frame, const Part& drawn, const Part& counted) {
  SampleReplay replay(frame, drawn, counted);
  replay.run();
  return std::move(replay.counts);
}

Framebuffer picture(const Frame& frame, const Part& part) { return Replay(frame, part).runToPicture(); }

Texture attachment(const Frame& frame, int index, const Part& part) {
  Replay replay(frame, part);
  ColorAttachment& attached = replay.pass.color.at(index);
  if (!attached.target) throw Error("the pass has no colour attachment {}", index);
  Texture result({.format = attached.target.view.format, .size = frame.size()});
  attached.resolve = result;
  replay.run();
  result.endDrawing(0, 0);
  return result;
}

Measured measure(const Frame& frame, Quantity quantity, std::string_view name, const Part& part) {
  Measured out{Grid<glm::vec4>(frame.size()), Grid<int32_t>(frame.size())};
  MeasureReplay replay(frame, quantity, name, part, out);
  replay.run();
  out.components = replay.components;
  return out;
}

Grid<TileWork> tiles(const Frame& frame) {
  TileReplay replay(frame);
  replay.run();
  return std::move(replay.work);
}

}  // namespace rastrum::trace
