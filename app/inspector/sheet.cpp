#include "app/inspector/sheet.h"

#include <algorithm>

#include "scene/typed_value.h"

namespace rastrum::inspector {
namespace {

constexpr double kGap = 12, kHeadingHeight = 56, kSwatchWidth = 14;

// Where each of a row of things goes, if they wrap like words.
Polygon flow(const std::vector<double>& widths, double room) {
  Polygon places;
  Point pen(0);
  for (const double width : widths) {
    if (pen.x > 0 && pen.x + width - Sketch::kLetter.x > room) pen = {0, pen.y + Sketch::kLetter.y};
    places.push_back(pen);
    pen.x += width;
  }
  return places;
}

double flowHeight(const Polygon& places) { return places.empty() ? 0 : places.back().y + Sketch::kLetter.y; }

Polygon flowOfKeys(const Legend& legend, double room) {
  std::vector<double> widths;
  for (const Key& key : legend)
    widths.push_back(kSwatchWidth + Sketch::kLetter.x * double(key.meaning.size() + 2));
  return flow(widths, room);
}

// The mean of a few pixels spread over a square, so that a reduced picture keeps its thin lines.
glm::dvec4 meanAround(const Image& image, Point center, double side) {
  const int taps = std::clamp(int(std::ceil(side)), 1, 4);
  glm::dvec4 sum(0);
  for (int row = 0; row < taps; ++row)
    for (int column = 0; column < taps; ++column) {
      const Point place = center + ((Point(column, row) + 0.5) / double(taps) - 0.5) * side;
      const glm::ivec2 pixel = glm::clamp(glm::ivec2(place), glm::ivec2(0), image.size() - 1);
      sum += image(pixel.x, pixel.y);
    }
  return sum / double(taps * taps);
}

}  // namespace

Plot::Plot(const Box& shown, const Box& room) : region(shown.empty() ? Box{{0, 0}, {1, 1}} : shown) {
  const Point ratios = glm::max(room.size(), 1.0) / glm::max(region.size(), 1e-30);
  scale = std::min(ratios.x, ratios.y);
  box.low = glm::round(room.center() - region.size() * (scale / 2));
  box.high = box.low + region.size() * scale;
}

Polygon Plot::operator()(Polygon places) const {
  for (Point& place : places) place = (*this)(place);
  return places;
}

void Sheet::heading(std::string_view title, std::string_view subtitle) {
  text({kGap, 6}, title, kInk, 2);
  text({kGap, 34}, subtitle, kYellow);
}

void Sheet::arrange(int figures) {
  const Box all{{kGap, kHeadingHeight}, backdrop().size()};
  const auto addCell = [&](Point from, Point to) {
    const Point low = glm::floor(all.low + from * all.size());
    cells_.push_back({low, glm::max(glm::floor(all.low + to * all.size() - kGap), low + 1.0)});
  };
  if (figures == 3) {
    addCell({0, 0}, {0.58, 1});
    addCell({0.58, 0}, {1, 0.5});
    addCell({0.58, 0.5}, {1, 1});
    return;
  }
  const int columns = figures > 4 ? 3 : std::min(figures, 2);
  const Point grid(columns, (figures + columns - 1) / columns);
  for (int index = 0; index < figures; ++index) {
    const Point cell(index % columns, index / columns);
    addCell(cell / grid, (cell + 1.0) / grid);
  }
}

double Sheet::writeWrapped(std::string_view words, const Box& box, Rgba8 color) {
  const std::vector<std::string_view> parts = split(words, " ");
  std::vector<double> widths;
  widths.reserve(parts.size());
  for (const std::string_view part : parts) widths.push_back(kLetter.x * double(part.size() + 1));
  const Polygon places = flow(widths, box.size().x);
  for (size_t i = 0; i < parts.size(); ++i) text(box.low + places[i], parts[i], color);
  return flowHeight(places);
}

double Sheet::writeLegend(const Legend& legend, const Box& box) {
  const Polygon places = flowOfKeys(legend, box.size().x);
  for (size_t i = 0; i < legend.size(); ++i) {
    const Point corner = box.low + places[i];
    const Polygon swatch = Box{corner + Point(1, 2), corner + Point(11, 12)}.corners();
    outline(swatch, kRule, 2);
    fill(swatch, legend[i].color);
    text(corner + Point(kSwatchWidth, 0), legend[i].meaning, kFaint);
  }
  return flowHeight(places);
}

Box Sheet::figure(std::string_view caption, const Legend& legend) {
  // Two lines are kept for each, so that neighbours mostly line up.
  constexpr double kLeastText = 2 * kLetter.y, kPadding = 4;
  Box room = cells_.at(nextCell_++);
  confine(room);
  room.low.y += std::max(writeWrapped(caption, room, kInk), kLeastText) + kPadding;
  const double legendHeight = std::max(flowHeight(flowOfKeys(legend, room.size().x)), kLeastText);
  room.high.y = std::max(room.high.y - legendHeight - kPadding, room.low.y + 1);
  writeLegend(legend, {{room.low.x, room.high.y + kPadding}, room.high});

  const glm::ivec2 end = glm::min(glm::ivec2(room.high), backdrop().size());
  for (int y = int(room.low.y); y < end.y; ++y)
    for (int x = int(room.low.x); x < end.x; ++x) backdrop()(x, y) = kCanvas;
  confine(room);
  return room;
}

void Sheet::note(std::string_view caption, std::string_view text) {
  writeWrapped(text, figure(caption).grown(-kGap), kFaint);
}

void Sheet::paste(const Image& image, const Plot& plot, double brightness) {
  const glm::ivec2 start = glm::max(glm::ivec2(plot.box.low), 0),
                   end = glm::min(glm::ivec2(plot.box.high + 0.5), backdrop().size());
  const Box whole{{0, 0}, image.size()};
  for (int y = start.y; y < end.y; ++y)
    for (int x = start.x; x < end.x; ++x) {
      const Point place = plot.placeAt(Point(x, y) + 0.5);
      if (!whole.holds(place)) continue;
      const glm::dvec4 color = meanAround(image, place, 1 / plot.scale);
      const double chequer = (x / 8 + y / 8) % 2 == 0 ? 50 : 70;  // Shows through what is transparent.
      backdrop()(x, y) = {glm::min(glm::dvec3(color) + chequer * (1 - color.a / 255), 255.0) * brightness,
                          255};
    }
}

}  // namespace rastrum::inspector
