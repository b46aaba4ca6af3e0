#include "app/inspector/figures/figure_grid.h"

#include <algorithm>

#include "scene/text/typed_value.h"

namespace rastrum::inspector {
namespace {

constexpr double kGap = 12, kHeadingHeight = 56, kSwatchWidth = 14;

// Where each of a row of things goes, if they wrap like words.
Polygon flow(const std::vector<double>& widths, double room) {
  Polygon places;
  Point pen(0);
  for (const double width : widths) {
    if (pen.x > 0 && pen.x + width - Canvas::kLetter.x > room) pen = {0, pen.y + Canvas::kLetter.y};
    places.push_back(pen);
    pen.x += width;
  }
  return places;
}

double flowHeight(const Polygon& places) { return places.empty() ? 0 : places.back().y + Canvas::kLetter.y; }

Polygon flowOfKeys(const Legend& legend, double room) {
  std::vector<double> widths;
  for (const Key& key : legend)
    widths.push_back(kSwatchWidth + Canvas::kLetter.x * double(key.meaning.size() + 2));
  return flow(widths, room);
}

// The columns or rows of an image behind one of the figure's. A reduced picture takes the mean of a few, so
// that it keeps its thin lines.
struct Taps {
  Taps(double center, double side, int imageSide) {
    if (center < 0 || center >= imageSide) return;
    count = std::clamp(int(std::ceil(side)), 1, int(places.size()));
    for (int tap = 0; tap < count; ++tap)
      places[tap] = std::clamp(int(center + ((tap + 0.5) / count - 0.5) * side), 0, imageSide - 1);
  }

  std::array<int, 4> places{};
  int count = 0;  // None, outside the image.
};

glm::vec4 meanOf(const Image& image, const Taps& columns, const Taps& rows) {
  // Each channel has 16 bits, so that one addition serves all four.
  uint64_t sums = 0;
  for (int row = 0; row < rows.count; ++row)
    for (int column = 0; column < columns.count; ++column) {
      const Rgba8 pixel = image(columns.places[column], rows.places[row]);
      sums += pixel.r | uint64_t{pixel.g} << 16 | uint64_t{pixel.b} << 32 | uint64_t{pixel.a} << 48;
    }
  return glm::vec4(uint16_t(sums), uint16_t(sums >> 16), uint16_t(sums >> 32), uint16_t(sums >> 48)) /
         float(rows.count * columns.count);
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

void FigureGrid::heading(std::string_view title, std::string_view subtitle) {
  Canvas::title({kGap, 6}, title);
  text({kGap, 34}, subtitle, kYellow);
}

void FigureGrid::arrange(int figures) {
  const Box all{{kGap, kHeadingHeight}, backdrop().size()};
  const bool isTall = all.size().y > all.size().x;  // Then rows and columns change places.
  const auto addCell = [&](Point from, Point to) {
    if (isTall && figures != 4) std::tie(from, to) = std::pair(Point(from.y, from.x), Point(to.y, to.x));
    const Point low = glm::floor(all.low + from * all.size());
    cells_.push_back({low, glm::max(glm::floor(all.low + to * all.size() - kGap), low + 1.0)});
  };
  if (figures == 3) {
    addCell({0, 0}, {0.58, 1});
    addCell({0.58, 0}, {1, 0.5});
    addCell({0.58, 0.5}, {1, 1});
    return;
  }
  const int columns = figures > 9 ? 5 : figures > 6 ? 4 : figures > 4 ? 3 : std::min(figures, 2);
  const Point grid(columns, (figures + columns - 1) / columns);
  for (int index = 0; index < figures; ++index) {
    const Point cell(index % columns, index / columns);
    addCell(cell / grid, (cell + 1.0) / grid);
  }
}

double FigureGrid::writeWrapped(std::string_view words, const Box& box, Rgba8 color) {
  const std::vector<std::string_view> parts = split(words, " ");
  std::vector<double> widths;
  widths.reserve(parts.size());
  for (const std::string_view part : parts) widths.push_back(kLetter.x * double(part.size() + 1));
  const Polygon places = flow(widths, box.size().x);
  for (size_t i = 0; i < parts.size(); ++i) text(box.low + places[i], parts[i], color);
  return flowHeight(places);
}

double FigureGrid::writeLegend(const Legend& legend, const Box& box) {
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

Box FigureGrid::figure(std::string_view caption, const Legend& legend) {
  // Two lines are kept for each, so that neighbours mostly line up.
  constexpr double kLeastText = 2 * kLetter.y, kPadding = 4;
  Box room = cells_.at(nextCell_++);
  confine(room.grown(2));  // The tails of letters hang below their line.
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

void FigureGrid::note(std::string_view caption, std::string_view text) {
  writeWrapped(text, figure(caption).grown(-kGap), kFaint);
}

void FigureGrid::paste(const Image& image, const Plot& plot, double brightness) {
  const glm::ivec2 start = glm::max(glm::ivec2(plot.box.low), 0),
                   end = glm::min(glm::ivec2(plot.box.high + 0.5), backdrop().size());
  std::vector<Taps> columns;
  for (int x = start.x; x < end.x; ++x)
    columns.emplace_back(plot.placeAt({x + 0.5, 0}).x, 1 / plot.scale, image.width());
  for (int y = start.y; y < end.y; ++y) {
    const Taps rows(plot.placeAt({0, y + 0.5}).y, 1 / plot.scale, image.height());
    for (int x = start.x; x < end.x; ++x) {
      if (rows.count == 0 || columns[x - start.x].count == 0) continue;
      const glm::vec4 color = meanOf(image, columns[x - start.x], rows);
      const float chequer = (x / 8 + y / 8) % 2 == 0 ? 50 : 70;  // Shows through what is transparent.
      backdrop()(x, y) = {
          glm::min(glm::vec3(color) + chequer * (1 - color.a / 255), 255.0F) * float(brightness), 255};
    }
  }
}

}  // namespace rastrum::inspector
