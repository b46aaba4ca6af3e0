#include "app/inspector/overlays.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "app/inspector/normals.h"
#include "raster/sample_grid.h"

namespace rastrum::inspector {
namespace {

Rgba8 tinted(Rgba8 color, Rgba8 tint, float share) {
  return glm::mix(glm::vec4(color), glm::vec4(tint), share);
}

Chart wireframeOverlay(const FrameCapture& capture) {
  const trace::Measured edges = trace::measure(capture.frame, trace::Quantity::EdgeDistance);
  const Image& picture = capture.picture();
  const auto colorAt = [&](int x, int y) {
    const float onEdge =
        edges.draws(x, y) < 0 ? 0 : std::fmin(std::fmax(1 - edges.values(x, y).x, 0.0F), 1.0F);
    return tinted(dimmed(picture(x, y), 0.6), kInk, onEdge);
  };
  return {paintEach(picture.size(), colorAt), {{kInk, "edge"}}};
}

Chart normalsOverlay(const FrameCapture& capture) {
  Chart chart = valueChart(measureNormals(capture), {glm::vec4(-1), glm::vec4(1)});
  chart.legend.push_back({kCanvas, "no surface"});
  return chart;
}

Chart depthOverlay(const FrameCapture& capture) {
  const Framebuffer target = trace::picture(capture.frame);
  const Grid<float> depth = target.depth().read<float>();
  return depthChart(depth, depth, capture.frame.pass().depth.clear);
}

Chart overdrawOverlay(const FrameCapture& capture) {
  const trace::SampleCounts counts = trace::countSamples(capture.frame);
  const auto colorOf = [](double layers) { return layers == 0 ? kCanvas : heat((layers - 1) / 8); };
  Chart chart{paintEach(capture.frame.size(), [&](int x, int y) {
    const auto& outcomes = counts.ofPixels(x, y);
    return colorOf(std::accumulate(outcomes.begin(), outcomes.end(), 0.0) / capture.frame.samples());
  })};
  for (const int layers : {0, 1, 2, 3, 5, 7, 9})
    chart.legend.push_back({colorOf(layers), std::to_string(layers)});
  chart.legend.back().meaning += " or more";
  return chart;
}

Chart sizeOverlay(const FrameCapture& capture) {
  return heatChart(
      trace::measure(capture.frame, trace::Quantity::Area),
      [](double area) { return 1 - std::log10(std::abs(area)) / 4; }, {1, 10, 100, 1000, 10000},
      " pixels or more");
}

template <class ColorOf>
Image tintTiles(const FrameCapture& capture, const Grid<trace::TileWork>& tiles, const ColorOf& colorOf) {
  const Image& picture = capture.picture();
  return paintEach(picture.size(), [&](int x, int y) {
    const int up = picture.height() - 1 - y;
    if (x % kTileSide == 0 || up % kTileSide == 0) return kCanvas;
    return tinted(picture(x, y), colorOf(tiles(x / kTileSide, up / kTileSide)), 0.7F);
  });
}

Chart tileCostOverlay(const FrameCapture& capture) {
  const Grid<trace::TileWork> tiles = trace::tiles(capture.frame);
  const double most = std::ranges::max(tiles.pixels(), {}, &trace::TileWork::seconds).seconds;
  Chart chart{
      tintTiles(capture, tiles, [&](const trace::TileWork& work) { return heat(work.seconds / most); })};
  for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0})
    chart.legend.push_back({heat(share), fmt::format("{:.3f} ms", 1000 * most * share)});
  return chart;
}

Chart threadOverlay(const FrameCapture& capture) {
  constexpr std::array kColors{kBlue, kOrange, kGreen, kViolet, kRed, kCyan, kYellow, kFaint};
  const Grid<trace::TileWork> tiles = trace::tiles(capture.frame);
  const size_t threads = std::ranges::max(tiles.pixels(), {}, &trace::TileWork::thread).thread + 1;
  Chart chart{tintTiles(capture, tiles,
                        [&](const trace::TileWork& work) { return kColors[work.thread % kColors.size()]; })};
  for (size_t thread = 0; thread < std::min(threads, kColors.size()); ++thread)
    chart.legend.push_back({kColors[thread], fmt::format("thread {}{}", thread,
                                                         thread + kColors.size() < threads ? ", ..." : "")});
  return chart;
}

constexpr FrameOverlay kOverlays[] = {
    {"none", "", [](const FrameCapture& capture) { return Chart{capture.picture()}; }},
    {"wireframe", "The edges of the visible triangles", wireframeOverlay},
    {"normals", "The direction that the surface faces", normalsOverlay},
    {"depth", "The depth buffer", depthOverlay},
    {"overdraw", "How many primitives cover each pixel, hidden ones too", overdrawOverlay},
    {"triangle size", "The area of each triangle on the screen", sizeOverlay},
    {"mip level", "The level of the first texture that is read",
     [](const FrameCapture& capture) { return mipLevelChart(capture.frame); }},
    {"tile cost", "The time that each tile took", tileCostOverlay},
    {"thread", "The thread that drew each tile", threadOverlay},
};

}  // namespace

std::span<const FrameOverlay> frameOverlays() { return kOverlays; }

void Breaks::applyTo(Frame& frame) const {
  if (ignoresMips) frame.ignoreMips();
  for (size_t index = 0; index < frame.draws().size(); ++index) {
    DrawState state = frame.draws()[index].state;
    state.depth.compare = depthCompare.value_or(state.depth.compare);
    state.cull = cull.value_or(state.cull);
    if (flipsWinding)
      state.frontFace =
          state.frontFace == Winding::Clockwise ? Winding::CounterClockwise : Winding::Clockwise;
    if (isAffine) state.interpolation = Interpolation::Affine;
    frame.restate(index, state);
  }
}

}  // namespace rastrum::inspector
