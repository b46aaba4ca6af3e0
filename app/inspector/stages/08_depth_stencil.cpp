#include <algorithm>
#include <set>

#include "app/inspector/figures/charts.h"
#include "app/inspector/page.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

Chart outcomeChart(const trace::SampleCounts& counts) {
  const Legend legend{{kGreen, "passed"},
                      {kRed, "failed depth"},
                      {kOrange, "some of each"},
                      {kViolet, "failed stencil"},
                      {kRule, "discarded"}};
  const auto colorAt = [&](int x, int y) {
    const auto [discarded, failedStencil, failedDepth, passed] = counts.ofPixels(x, y);
    if (passed > 0) return failedDepth > 0 ? kOrange : kGreen;
    if (failedDepth > 0) return kRed;
    if (failedStencil > 0) return kViolet;
    return discarded > 0 ? kRule : kCanvas;
  };
  return {paintEach(counts.ofPixels.size(), colorAt), legend};
}

Chart stencilChart(const Grid<uint8_t>& stencil) {
  constexpr size_t kMostKeys = 12;
  const std::set<uint8_t> values(stencil.pixels().begin(), stencil.pixels().end());
  const auto colorOf = [&](uint8_t value) {
    return heat(double(value) / std::max<int>(*values.rbegin(), 1));
  };
  Chart chart{paintEach(stencil.size(), [&](int x, int y) { return colorOf(stencil(x, y)); })};
  for (const uint8_t value : values)
    if (chart.legend.size() < kMostKeys) chart.legend.push_back({colorOf(value), std::to_string(value)});
  return chart;
}

bool frameUsesStencil(const Frame& frame) {
  return std::ranges::any_of(frame.draws(), [](const Draw& draw) { return draw.state.usesStencil(); });
}

// Depth before the draw, depth after it, the outcomes and, if it is used, the stencil.
std::vector<Chart> bufferCharts(const FrameCapture& capture) {
  const size_t draw = capture.followed.draw;
  const float cleared = capture.frame.pass().depth.clear;
  const Grid<float> after = capture.upTo(draw).depth().read<float>();
  const trace::Part earlier =
      draw == 0 ? trace::Part{.firstDraw = SIZE_MAX} : trace::Part{.lastDraw = draw - 1};
  const Grid<float> before = trace::picture(capture.frame, earlier).depth().read<float>();
  std::vector<Chart> charts{depthChart(before, after, cleared), depthChart(after, after, cleared),
                            outcomeChart(capture.samples())};
  if (frameUsesStencil(capture.frame)) charts.push_back(stencilChart(capture.samples().stencil));
  return charts;
}

void listTests(const StageContext& context) {
  const DrawState& state = context.capture.draw().state;
  context.page.table("The draw's settings").rows = {
      {"depth runs",
       hasReversedDepth(context.capture.draw()) ? "from 1 (near) to 0 (far)" : "from 0 (near) to 1 (far)"},
      {"depth passes if", std::string(kCompareNames[size_t(state.depth.compare)])},
      {"depth is written", state.depth.write ? "yes" : "no"},
      {"stencil passes if",
       state.stencil.isUsed() ? fmt::format("{}, reference {}", kCompareNames[size_t(state.stencil.compare)],
                                            state.stencil.reference)
                              : "not used"}};
  const trace::PixelEvent* event = context.capture.fragment();
  Table& table = context.page.table("At the pixel: its depth, the stored depth");
  if (event == nullptr) {
    table.rows.emplace_back("no fragment", context.whyNoFragment());
    return;
  }
  for (const trace::SampleEvent& sample : event->samples) {
    table.rows.emplace_back(fmt::format("sample {}", sample.sample),
                            numbers(sample.depth, sample.depthBefore), 7,
                            std::string(nameOf(sample.outcome)));
    if (state.stencil.isUsed())
      table.rows.emplace_back("  stencil from, to", numbers(sample.stencilBefore, sample.stencilAfter));
  }
}

void describeDepthStencil(const StageContext& context) {
  using trace::Outcome;
  const FrameCapture& capture = context.capture;
  const uint64_t discarded = capture.samplesThat(Outcome::Discarded);
  context.page.counts = {
      {Count::In, capture.coveredSamples(), "samples"},
      {Count::Out, capture.samplesThat(Outcome::Passed), "samples"},
      {Count::Rejected, capture.samplesThat(Outcome::FailedDepth), "failed the depth test"},
      {Count::Rejected, capture.samplesThat(Outcome::FailedStencil), "failed the stencil test"},
      {Count::Rejected, discarded, "discarded by the shader first"}};
  listTests(context);

  constexpr const char* kCaptions[] = {
      "The depth buffer before this draw.", "The depth buffer after it.",
      "The draw's fragments. Where it overlaps itself, some may pass and some fail.",
      "The stencil buffer after this draw."};
  const std::vector<Chart>& charts = capture.ofDraw("buffers", [&] { return bufferCharts(capture); });
  context.grid.arrange(4);
  for (size_t i = 0; i < charts.size(); ++i)
    context.markedFigure(kCaptions[i], charts[i].image, capture.wholePicture(), charts[i].legend);
  if (charts.size() < 4)
    context.markedFigure("No draw uses the stencil buffer. For comparison, the finished picture.",
                         capture.picture(), capture.wholePicture());
}

}  // namespace

const Stage kDepthStencil{
    .name = "depth-stencil",
    .title = "Depth and stencil",
    .source = "raster/tile/depth_stencil.h",
    .explanation =
        "The depth buffer remembers how near the nearest surface so far is at each sample. A fragment that "
        "is behind it fails, so opaque things can be drawn in any order. The stencil buffer holds a small "
        "number for each sample, which one draw can write and another can test, to mask a part of the "
        "picture. A model's depth is reversed: nearer is greater, and the far plane is at 0, where floats "
        "are "
        "finest.",
    .describe = describeDepthStencil};

}  // namespace rastrum::inspector
