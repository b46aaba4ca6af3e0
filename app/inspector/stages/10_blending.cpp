#include <algorithm>

#include "app/inspector/page.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

std::string blendFormula(const BlendFunction& function) {
  constexpr const char* kFactors[] = {
      "0",           "1",       "new",       "(1 - new)", "new.a",
      "(1 - new.a)", "old",     "(1 - old)", "old.a",     "(1 - old.a)",
      "k",           "(1 - k)", "k.a",       "(1 - k.a)", "min(new.a, 1 - old.a)"};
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
void sketchSwatches(Sheet& sheet, std::string_view caption, const Legend& swatches) {
  const Box room = sheet.figure(caption).grown(-10);
  const double step = room.size().x / (double(swatches.size()) + 0.4),
               side = std::clamp(room.size().y - 90, 8.0, std::max(step - 12, 8.0));
  for (size_t index = 0; index < swatches.size(); ++index) {
    const bool isLast = index + 1 == swatches.size();
    const Point low(room.low.x + step * (double(index) + (isLast ? 0.4 : 0)),
                    room.center().y - side / 2 - 24);
    const Polygon square = Box{low, low + side}.corners();
    const auto& [color, name] = swatches[index];
    sheet.fill(square, withAlpha(color, 255));
    sheet.outline(square, kFaint);
    sheet.text(low - Point(0, 17), name);
    for (int i = 0; i < 4; ++i)
      sheet.text(low + Point(0, side + 4 + Sketch::kLetter.y * i),
                 fmt::format("{} {:3}", "RGBA"[i], color[i]), kFaint);
    if (isLast) sheet.arrow(low + Point(side - 1.4 * step + 6, side / 2), low + Point(-6, side / 2), kInk);
  }
}

void describeBlend(const Desk& desk) {
  const BlendState& blend = desk.probe.draw().state.blend;
  Table& table = desk.page.table("Blend");
  table.rows = {{"colour", blendFormula(blend.color)}, {"alpha", blendFormula(blend.alpha)}};
  const trace::PixelEvent* event = desk.probe.fragment();
  if (event == nullptr) return desk.sheet.note("Blend", desk.whyNoFragment());
  const auto sample = std::ranges::find(event->samples, trace::Outcome::Passed, &trace::SampleEvent::outcome);
  if (sample == event->samples.end())
    return desk.sheet.note("Blend", fmt::format("The fragment does not get this far: {}.",
                                                verdictOn(desk.probe.frame, *event).reason));

  const Legend swatches{{event->shaded, "new"}, {sample->colorBefore, "old"}, {sample->colorAfter, "result"}};
  for (const auto& [color, name] : swatches) table.rows.emplace_back(name, color);
  sketchSwatches(desk.sheet,
                 fmt::format("Blend: the shader's new colour meets the sample's old one. Result = {}.",
                             blendFormula(blend.color)),
                 swatches);
}

void describeResolve(const Desk& desk) {
  const trace::PixelHistory& history = desk.probe.history();
  Legend swatches;
  for (const Rgba8 color : history.samples)
    swatches.push_back({color, fmt::format("sample {}", swatches.size())});
  swatches.push_back({history.color, "pixel"});
  Table& table = desk.page.table("Resolve, after the last draw");
  for (const auto& [color, name] : swatches) table.rows.emplace_back(name, color);
  sketchSwatches(desk.sheet, "Resolve: after the last draw, the pixel is the mean of its samples.", swatches);
}

void describeBlending(const Desk& desk) {
  constexpr double kRadius = 8;
  const Probe& probe = desk.probe;
  const glm::ivec2 size = probe.frame.size();
  desk.page.counts = {{Count::In, probe.samplesThat(trace::Outcome::Passed), "coloured samples"},
                      {Count::Out, uint64_t(size.x) * size.y, "pixels of the whole frame"}};
  desk.sheet.arrange(4);
  describeBlend(desk);
  describeResolve(desk);
  const Point pixel = probe.followed.pixel;
  desk.markedFigure("The finished pixels, close up.", probe.picture(),
                    {pixel - Point(1.5 * kRadius, kRadius), pixel + Point(1.5 * kRadius, kRadius) + 1.0});
  desk.markedFigure("Present: the picture goes to the window or the file.", probe.picture(),
                    probe.wholePicture());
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
