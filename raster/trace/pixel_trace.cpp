// A pixel's history. Each draw is scissored to the pixel, so that little is binned and one quad is shaded for
// each primitive, and takes the route that shades every fragment. All routes give the same bytes.
#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>
#include <mutex>
#include <ranges>

#include "raster/error.h"
#include "raster/geometry/culled.h"
#include "raster/schedule/schedule.h"
#include "raster/trace/replay.h"

namespace rastrum::trace {
namespace {

Rgba8 asColor(int32_t packed) { return std::bit_cast<Rgba8>(packed); }

class PixelReplay : public Replay {
 public:
  PixelReplay(const Frame& frame, glm::ivec2 pixel) : Replay(frame), binned_(draws.size()), pixel_(pixel) {
    for (Draw& draw : draws) {
      if (glm::clamp(pixel, draw.bounds.min, draw.bounds.max) != pixel || draw.bounds.min.x > pixel.x ||
          draw.bounds.min.y > pixel.y)
        draw.vertexCount = draw.primitiveCount = 0;
      draw.bounds = {pixel, pixel};
      draw.scissored = true;
      draw.route = Route::Observed;
    }
  }

  // One event for each piece whose box holds the pixel.
  std::vector<PixelEvent> events() {
    color = runToPicture(pixel_).color()(pixel_.x, frame.size().y - 1 - pixel_.y);
    std::vector<PixelEvent> all;
    for (std::vector<PixelEvent>& ofDraw : binned_) std::ranges::move(ofDraw, std::back_inserter(all));
    return all;
  }

  void beginGeometry(std::span<const Draw> batch) override {
    for (const Draw& draw : batch) binned_[indexOf(draw)].clear();
  }

  LaneBits culled(const ObservedPrimitives& primitives) override {
    const Culled& culled = primitives.culled;
    const size_t draw = indexOf(primitives.draw);
    for (const size_t lane : EachBit(culled.visible | culled.outside | culled.needsClipping)) {
      const uint32_t number = primitives.first + (primitives.arePieces ? 0 : lane);
      const bool visible = (culled.visible >> lane & 1) != 0;
      const std::optional<ClipPlane> plane = visible ? std::nullopt : planeThatCuts(primitives.draw, number);
      const std::lock_guard lock(mutex_);
      if (visible)
        binned_[draw].push_back(
            {draw, number, PixelEvent::Kind::Missed, {}, (culled.facesBack >> lane & 1) != 0});
      if (plane) clippedEvents.push_back({draw, number, PixelEvent::Kind::Clipped, *plane});
    }
    return firstLanes(kLanes);
  }

  // Sorted, each draw's events are in the order of the tile's list.
  bool binned(std::span<const Draw> batch, std::span<const Bins>) override {
    inTile_.clear();
    for (const Draw& draw : batch) {
      std::ranges::stable_sort(binned_[indexOf(draw)], {}, &PixelEvent::primitive);
      for (PixelEvent& event : binned_[indexOf(draw)]) inTile_.push_back(&event);
    }
    return true;
  }

  // A watch follows one lane, so the shader runs once for each quad.
  void shade(const FragmentBatch& batch) override {
    const Weights weights = dispatch(frame.simd(), [&]<Simd target>() { return weightsOf<target>(batch); });
    for (int quad = 0; quad < kQuads && batch.quads[quad].coverage != 0; ++quad) {
      const int lane = 4 * quad + pixel_.y % 2 * 2 + pixel_.x % 2;
      PixelEvent& event = *inTile_[batch.quads[quad].id >> 1];
      const LaneWatch watch(lane, event.named, &event.textureReads);
      Replay::shade(batch);
      event.kind = PixelEvent::Kind::Shaded;
      for (int corner = 0; corner < 3; ++corner) {
        event.barycentrics[corner] = weights.perspective[corner][lane];
        event.affineBarycentrics[corner] = weights.affine[corner][lane];
      }
      event.inverseW = weights.inverseW[lane];
      event.varyings = varyingValues(*batch.draw, batch.varyings, lane);
    }
  }

  void tested(const ObservedSamples& samples) override {
    for (const size_t lane : EachBit(samples.covered)) {
      PixelEvent& event = *inTile_[samples.batch.quads[lane / 4].primitive()];
      if (!firstColor) firstColor = asColor(samples.colorBefore[lane]);
      event.shaded = asColor(samples.shaded[lane]);
      event.samples.push_back({samples.sample, outcomeOf(samples, lane),
                               std::bit_cast<float>(samples.depth[lane]),
                               std::bit_cast<float>(samples.depthBefore[lane]),
                               uint8_t(samples.stencilBefore[lane]), uint8_t(samples.stencilAfter[lane]),
                               asColor(samples.colorBefore[lane]), asColor(samples.colorAfter[lane])});
    }
  }

  void blended(const ObservedBlend& blend) override {
    const PlaceInTile place(pixel_ % kTileSide);
    if (blend.block != place.block || (blend.present >> place.lane & 1) == 0) return;
    SampleEvent& event =
        *std::ranges::find(inTile_[blend.id[place.lane] >> 1]->samples, blend.sample, &SampleEvent::sample);
    event.colorBefore = asColor(blend.colorBefore[place.lane]);
    event.colorAfter = asColor(blend.colorAfter[place.lane]);
  }

  void finished(const Tile& tile, int) override {
    const PlaceInTile place(pixel_ - tile.origin);
    const int count = frame.samples();
    sampleColors.resize(count);
    for (int sample = 0; sample < count; ++sample)
      sampleColors[sample] = asColor(dispatch(frame.simd(), [&]<Simd target>() {
        return colorsOf<target>(tile, place.block * count + sample);
      })[place.lane]);
  }

  std::vector<PixelEvent> clippedEvents;
  std::vector<Rgba8> sampleColors;
  std::optional<Rgba8> firstColor;  // What the first fragment found.
  Rgba8 color{0};
  bool findsClipped = true;

 private:
  // No stage ever looks at what was clipped away, so this meets the triangle with the pixel's ray.
  std::optional<ClipPlane> planeThatCuts(const Draw& draw, uint32_t number) const {
    if (!findsClipped || draw.corners() < 3 || draw.state.depthClamp) return std::nullopt;
    VertexPacket packet;
    dispatch(frame.simd(), [&]<Simd target>() { shadeCorners<target>(draw, number, packet); });
    const auto& clip = packet.clipPosition;
    glm::dvec2 ndc = (glm::dvec2(pixel_ - glm::ivec2(draw.viewport.x, draw.viewport.y)) + 0.5) * 2.0 /
                         glm::dvec2(draw.viewport.width, draw.viewport.height) -
                     1.0;
    if (draw.state.flipsY) ndc.y = -ndc.y;
    const auto ofCorners = [&](int axis) { return glm::dvec3(clip[axis][0], clip[axis][1], clip[axis][2]); };
    glm::dvec3 weights = glm::cross(ofCorners(0) - ndc.x * ofCorners(3), ofCorners(1) - ndc.y * ofCorners(3));
    weights /= weights.x + weights.y + weights.z;
    const double z = glm::dot(weights, ofCorners(2)), w = glm::dot(weights, ofCorners(3));
    if (!(w > 0 && weights.x >= 0 && weights.y >= 0 && weights.z >= 0)) return std::nullopt;
    if (z < -ClipVolume(draw).near * w) return ClipPlane::Near;
    return z > w ? std::optional(ClipPlane::Far) : std::nullopt;
  }

  std::mutex mutex_;
  std::vector<std::vector<PixelEvent>> binned_;
  std::vector<PixelEvent*> inTile_;
  glm::ivec2 pixel_;
};

// Draws again only what was culled, to learn which of it covers the pixel.
std::vector<PixelEvent> culledEvents(const Frame& frame, glm::ivec2 pixel) {
  PixelReplay replay(frame, pixel);
  replay.findsClipped = false;
  for (Draw& draw : replay.draws) {
    if (draw.state.cull == Cull::None || draw.corners() < 3) draw.vertexCount = draw.primitiveCount = 0;
    draw.state.cull = draw.state.cull == Cull::Back ? Cull::Front : Cull::Back;
  }
  std::vector<PixelEvent> culled;
  for (const PixelEvent& event : replay.events())
    if (event.kind == PixelEvent::Kind::Shaded)
      culled.push_back({event.draw, event.primitive, PixelEvent::Kind::Culled, {}, event.facesBack});
  return culled;
}

// Each row of events whose draws blend by depth goes from far to near, after those that reached no sample.
void sortByDepth(const Frame& frame, std::vector<PixelEvent>& events) {
  const std::span<const Draw> draws = frame.draws();
  const auto isSorted = [&](const PixelEvent& event) { return draws[event.draw].isSorted(); };
  const float towardsEye = hasReversedDepth(draws) ? 1 : -1;
  for (auto begin = events.begin(); (begin = std::find_if(begin, events.end(), isSorted)) != events.end();) {
    const size_t afterRow =
        std::ranges::find_if(draws.subspan(begin->draw), &Draw::endsSortedRow) - draws.begin();
    const auto end = std::ranges::lower_bound(begin, events.end(), afterRow, {}, &PixelEvent::draw);
    std::ranges::stable_sort(std::exchange(begin, end), end, {}, [&](const PixelEvent& event) {
      return event.samples.empty() ? -INFINITY : towardsEye * event.samples[0].depth;
    });
  }
}

// From the last event back: a sample is closed by the first that replaced its colour outright.
void markVisible(const Frame& frame, std::vector<PixelEvent>& events) {
  unsigned closed = 0;
  for (PixelEvent& event : std::views::reverse(events)) {
    const Draw& draw = frame.draws()[event.draw];
    for (const SampleEvent& sample : event.samples) {
      if (sample.outcome != Outcome::Passed || (draw.writtenAttachments & 1) == 0 ||
          (closed >> sample.sample & 1) != 0)
        continue;
      event.isVisible = true;
      if (!draw.state.blendOf(0).isUsed() && draw.state.colorMaskOf(0) == glm::bvec4(true))
        closed |= 1U << sample.sample;
    }
  }
}

}  // namespace

PixelHistory pixel(const Frame& frame, glm::ivec2 fromTopLeft) {
  const glm::ivec2 size = frame.size(), inWindow(fromTopLeft.x, size.y - 1 - fromTopLeft.y);
  if (glm::clamp(fromTopLeft, glm::ivec2(0), size - 1) != fromTopLeft)
    throw Error("pixel {},{} is outside the {}x{} picture", fromTopLeft.x, fromTopLeft.y, size.x, size.y);

  PixelReplay replay(frame, inWindow);
  PixelHistory history{.events = replay.events(), .samples = replay.sampleColors, .color = replay.color};
  std::vector<PixelEvent>& events = history.events;
  std::ranges::move(culledEvents(frame, inWindow), std::back_inserter(events));
  std::ranges::move(replay.clippedEvents, std::back_inserter(events));

  // A clipped primitive has an event for each piece. Those that say least go, unless they are all it has.
  const auto rank = [](const PixelEvent& event) {
    return event.kind == PixelEvent::Kind::Shaded ? 0 : 1 + int(event.kind);
  };
  std::ranges::stable_sort(events, {}, [&](const PixelEvent& event) {
    return std::tuple(event.draw, event.primitive, rank(event));
  });
  const auto repeats = std::ranges::unique(events, [&](const PixelEvent& a, const PixelEvent& b) {
    return a.draw == b.draw && a.primitive == b.primitive && std::max(rank(a), rank(b)) > 0;
  });
  events.erase(repeats.begin(), repeats.end());
  sortByDepth(frame, events);
  markVisible(frame, events);
  history.clearColor = replay.firstColor.value_or(history.color);
  return history;
}

}  // namespace rastrum::trace
