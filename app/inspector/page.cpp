#include "app/inspector/page.h"

#include <algorithm>

#include "app/inspector/wording.h"

namespace rastrum::inspector {

std::string Row::text() const {
  const bool allTiny = std::ranges::all_of(values, [](double value) { return std::abs(value) < 0.005; });
  std::vector<std::string> parts;
  for (const double exact : values) {
    const double value = withoutNoise(exact);
    std::string part = allTiny || !(std::abs(value) < 1e10)
                           ? fmt::format("{:.{}g}", value, std::max(decimals, 3))
                           : fmt::format("{:.{}f}", value, decimals);
    if (part.find('.') != std::string::npos && part.find('e') == std::string::npos) {
      part.erase(part.find_last_not_of('0') + 1);
      if (part.back() == '.') part.pop_back();
    }
    parts.push_back(fmt::format("{:>{}}", part == "-0" ? "0" : part, values.size() > 1 ? 8 : 0));
  }
  if (!words.empty()) parts.push_back(words);
  return fmt::to_string(fmt::join(parts, " "));
}

Table countsTable(const Page& page) {
  Table table{"Counts for this draw"};
  for (const Count& count : page.counts)
    table.rows.emplace_back(std::string(count.kindName()), numbers(count.number), 0, count.what);
  return table;
}

Plot StageContext::frameFigure(std::string_view caption, const Image& image, const Box& region,
                               const Legend& legend, double brightness) const {
  const Plot plot(region, grid.figure(caption, legend));
  grid.paste(image, plot, brightness);
  grid.confine(plot.box);
  grid.outline(plot.box.corners(), kRule, 2);
  return grid.framePlots.emplace_back(plot);
}

Plot StageContext::markedFigure(std::string_view caption, const Image& image, const Box& region,
                                Legend legend) const {
  if (legend.empty()) legend = followedKeys(capture);
  const Plot plot = frameFigure(caption, image, region, legend);
  markFollowed(grid, capture, plot);
  return plot;
}

std::function<void()> StageContext::addShader(ShaderStage stage) const {
  return variableFigure(*this, page.shader.emplace(capture, stage, viewing.shaders[size_t(stage)].corner));
}

std::string StageContext::whyNoFragment() const {
  const trace::Fate fate = capture.primitive().fate;
  if (fate == trace::Fate::Binned)
    return fmt::format("This {} covers no sample of the pixel.", kindOf(capture.draw()));
  return fmt::format("This {} does not get this far: it is {}.", kindOf(capture.draw()),
                     nameOf(fate, capture.draw()));
}

std::string numberedTitle(const Stage& stage) {
  return fmt::format("{}. {}", std::ranges::find(kStages, &stage) - kStages.begin() + 1, stage.title);
}

std::string followedText(const FrameCapture& capture) {
  const auto& [draw, primitive, pixel] = capture.followed;
  return fmt::format("{}{}, pixel {},{}",
                     capture.pass.all.size() > 1 ? fmt::format("pass {}, ", capture.pass.number) : "",
                     primitiveName(capture.frame, draw, primitive), pixel.x, pixel.y);
}

Page describe(const Stage& stage, const FrameCapture& capture, const Viewing& viewing, glm::ivec2 size) {
  Page page;
  FigureGrid grid(size);
  grid.heading(numberedTitle(stage), "Following " + followedText(capture));
  stage.describe({capture, viewing, grid, page});
  page.framePlots = std::move(grid.framePlots);
  page.picture = std::move(grid).finish(capture.frame.renderer());
  return page;
}

void markFollowed(Canvas& canvas, const FrameCapture& capture, const Plot& plot) {
  const Point pixel = plot(Point(capture.followed.pixel) + 0.5);
  const Polygon ring = Box{pixel, pixel}.grown(std::max(plot.scale / 2, 4.0)).corners();
  const Polygon shape = capture.hasPrimitive() ? plot(capture.inPicture(capture.clipCorners())) : Polygon();
  for (const auto& [polygon, color] : {std::pair(shape, kYellow), std::pair(ring, kCyan)}) {
    canvas.outline(polygon, withAlpha(kCanvas, 160), 3.5);
    canvas.outline(polygon, color, 1.5);
  }
}

Legend followedKeys(const FrameCapture& capture) {
  return {{kYellow, fmt::format("the {}", kindOf(capture.draw()))}, {kCyan, "the pixel"}};
}

void nameCorners(Canvas& canvas, const Polygon& corners) {
  for (size_t corner = 0; corner < corners.size(); ++corner) {
    canvas.dot(corners[corner], 3, kYellow);
    canvas.label(corners[corner], cornerName(corner), kYellow);
  }
}

}  // namespace rastrum::inspector
