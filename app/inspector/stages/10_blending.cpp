#include <algorithm>

#include "app/inspector/page.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

std::string blendFormula(const BlendFunction& function) {
  constexpr const char* kFactors[] = {"0",
                                      "1",
                                      "new",
                                      "(1 - new)",
                                      "new.a",
                                      "(1 - new.a)",
                                      "old",
                                      "(1 - old)",
                                      "old.a",
                                      "(1 - old.a)",
                                      "k",
                                      "(1 - k)",
                                      "k.a",
                                      "(1 - k.a)",
                                      "min(new.a, 1 - old.a)",
                                      "",
                                      "second",
                                      "(1 - second)",
                                      "second.a",
                                      "(1 - second.a)"};
  const std::string source = fmt::format("new * {}", kFactors[size_t(function.source)]),
                    destination = fmt::format("old * {}", kFactors[size_t(function.destination)]);
  switch (function.equation) {
    case BlendEquation::Add:
      return function == BlendFunction{} ? "new (no blending)" : source + " + " + destination;
    case BlendEquation::Subtract: return source + " - " + destination;
    case BlendEquation::ReverseSubtract: return destination + " - " + source;
    default: return function.equation == BlendEquation::Min ? "min(new, old)" : "max(new, old)";
  }
}

// Colours side by side, each with its name and bytes, and an arrow into the last.
void plotSwatches(FigureGrid& grid, std::string_view caption, const Legend& swatches) {
  const Box room = grid.figure(caption).grown(-10);
  const double step = room.size().x / (double(swatches.size()) + 0.4),
               side = std::clamp(room.size().y - 90, 8.0, std::max(step - 12, 8.0));
  for (size_t index = 0; index < swatches.size(); ++index) {
    const bool isLast = index + 1 == swatches.size();
    const Point low(room.low.x + step * (double(index) + (isLast ? 0.4 : 0)),
                    room.center().y - side / 2 - 24);
    const Polygon square = Box{low, low + side}.corners();
    const auto& [color, name] = swatches[index];
    grid.fill(square, withAlpha(color, 255));
    grid.outline(square, kFaint);
    grid.text(low - Point(0, 17), name);
    for (int i = 0; i < 4; ++i)
      grid.text(low + Point(0, side + 4 + Canvas::kLetter.y * i), fmt::format("{} {:3}", "RGBA"[i], color[i]),
                kFaint);
    if (isLast) grid.arrow(low + Point(side - 1.4 * step + 6, side / 2), low + Point(-6, side / 2), kInk);
  }
}

void describeBlend(const StageContext& context) {
  const BlendState& blend = context.capture.draw().state.blendOf(0);
  Table& table = context.page.table("Blend");
  table.rows = {{"colour", blendFormula(blend.color)}, {"alpha", blendFormula(blend.alpha)}};
  if (context.capture.draw().isSorted()) table.rows.emplace_back("order", "from far to near, in each sample");
  if (context.capture.frame.pass().color[0].target.view.format == Format::Srgb8Alpha8 &&
      context.capture.draw().state.encodesSrgb)
    table.rows.emplace_back("values", "linear light; the bytes are sRGB");
  const trace::PixelEvent* event = context.capture.fragment();
  if (event == nullptr) return context.grid.note("Blend", context.whyNoFragment());
  const auto sample = std::ranges::find(event->samples, trace::Outcome::Passed, &trace::SampleEvent::outcome);
  if (sample == event->samples.end())
    return context.grid.note("Blend", fmt::format("The fragment does not get this far: {}.",
                                                  verdictOn(context.capture.frame, *event).reason));

  const Legend swatches{{event->shaded, "new"}, {sample->colorBefore, "old"}, {sample->colorAfter, "result"}};
  for (const auto& [color, name] : swatches) table.rows.emplace_back(name, color);
  plotSwatches(context.grid,
               fmt::format("Blend: the shader's new colour meets the sample's old one. Result = {}.",
                           blendFormula(blend.color)),
               swatches);
}

void describeResolve(const StageContext& context) {
  const trace::PixelHistory& history = context.capture.history();
  Legend swatches;
  for (const Rgba8 color : history.samples)
    swatches.push_back({color, fmt::format("sample {}", swatches.size())});
  swatches.push_back({history.color, "pixel"});
  Table& table = context.page.table("Resolve, after the last draw");
  for (const auto& [color, name] : swatches) table.rows.emplace_back(name, color);
  plotSwatches(context.grid, "Resolve: after the last draw, the pixel is the mean of its samples.", swatches);
}

void describeBlending(const StageContext& context) {
  constexpr double kRadius = 8;
  const FrameCapture& capture = context.capture;
  const glm::ivec2 size = capture.frame.size();
  context.page.counts = {{Count::In, capture.samplesThat(trace::Outcome::Passed), "coloured samples"},
                         {Count::Out, uint64_t(size.x) * size.y, "pixels of the whole frame"}};
  context.grid.arrange(4);
  describeBlend(context);
  describeResolve(context);
  const Point pixel = capture.followed.pixel;
  context.markedFigure("The finished pixels, close up.", capture.picture(),
                       {pixel - Point(1.5 * kRadius, kRadius), pixel + Point(1.5 * kRadius, kRadius) + 1.0});
  context.markedFigure("Present: the picture goes to the window or the file.", capture.picture(),
                       capture.wholePicture());
}

}  // namespace

const Stage kBlending{
    .name = "blending",
    .title = "Blend, resolve and present",
    .source = "raster/target/blending.h",
    .explanation =
        "A fragment's colour replaces the stored one or, with blending, is mixed with it, which is why "
        "transparent things must be drawn from back to front. After the last draw, each pixel becomes the "
        "mean of its samples. That smooths the edges, where the samples belong to different triangles.",
    .describe = describeBlending};

}  // namespace rastrum::inspector
