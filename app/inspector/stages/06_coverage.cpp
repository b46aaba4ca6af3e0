#include <algorithm>

#include "app/inspector/page.h"
#include "app/inspector/wording.h"
#include "raster/sample_grid.h"

namespace rastrum::inspector {
namespace {

constexpr std::array kEdgeColors{kOrange, kViolet, kBlue, kRed};

// Places are in the picture, as everywhere in a figure.
double edgeValue(const Probe& probe, const trace::EdgeFunction& edge, Point place) {
  const Point window = probe.fromWindow(place);
  return edge.a * window.x + edge.b * window.y + edge.c;
}

Point inwardOf(const trace::EdgeFunction& edge) { return glm::normalize(Point(edge.a, -edge.b)); }

Point footOn(const Probe& probe, const trace::EdgeFunction& edge, Point place) {
  return place - inwardOf(edge) * (edgeValue(probe, edge, place) / std::hypot(edge.a, edge.b));
}

Point samplePlace(const Probe& probe, glm::ivec2 pixel, int sample) {
  const SamplePosition position = samplePosition(probe.frame.options().samples, sample);
  return Point(pixel) + Point(inPixels(position.x), 1 - inPixels(position.y));
}

// Of a clipped primitive, the piece that the pixel is in, or least outside.
const trace::Piece& pieceAtPixel(const Probe& probe) {
  const Point pixel = Point(probe.followed.pixel) + 0.5;
  return *std::ranges::max_element(probe.primitive().pieces, {}, [&](const trace::Piece& piece) {
    double depth = piece.edges.empty() ? -HUGE_VAL : HUGE_VAL;
    for (const trace::EdgeFunction& edge : piece.edges)
      depth = std::min(depth, edgeValue(probe, edge, pixel) / std::hypot(edge.a, edge.b));
    return depth;
  });
}

// The pixel's surroundings or, if no edge is near, the nearest stretch of one.
Box closeUp(const Probe& probe, const trace::Piece& piece, double radius) {
  const Point pixel = Point(probe.followed.pixel) + 0.5;
  Point center = pixel;
  double nearest = HUGE_VAL;
  for (const trace::EdgeFunction& edge : piece.edges) {
    const Point foot = footOn(probe, edge, pixel);
    if (!probe.wholePicture().holds(foot) || glm::distance(foot, pixel) >= nearest) continue;
    nearest = glm::distance(foot, pixel);
    center = nearest < radius - 1 ? pixel : foot;
  }
  return {glm::floor(center) - radius, glm::floor(center) + radius + 1.0};
}

// An edge that does not own its ties is dashed.
void sketchEdges(const Desk& desk, const trace::Piece& piece, const Plot& plot) {
  constexpr double kDash = 8;
  const double reach = glm::length(plot.box.size()) / 2;
  for (size_t index = 0; index < piece.edges.size(); ++index) {
    const trace::EdgeFunction& edge = piece.edges[index];
    if (edge.a == 0 && edge.b == 0) continue;
    const Point inward = inwardOf(edge), along(inward.y, -inward.x),
                foot = plot(footOn(desk.probe, edge, plot.region.center()));
    for (int dash = -int(reach / kDash); dash * kDash < reach; dash += 2)
      desk.sheet.line(foot + along * (dash * kDash),
                      foot + along * ((dash + (edge.ownsTies ? 2 : 1)) * kDash), kEdgeColors[index], 2);
    const Point aside = foot + along * (reach / 3);  // Clear of the pixel in the middle.
    desk.sheet.arrow(aside, aside + inward * 26.0, kEdgeColors[index], 1.5);
    desk.sheet.label(aside + inward * 26.0, fmt::format("E{} > 0", index), kEdgeColors[index]);
  }
}

void sketchSamples(const Desk& desk, const trace::Piece& piece) {
  const Probe& probe = desk.probe;
  const glm::ivec2 extent = piece.box.max - piece.box.min;
  const double radius = std::clamp(std::max(extent.x, extent.y), 2, 6) / desk.viewing.zoom;
  const Box region = closeUp(probe, piece, std::round(std::clamp(radius, 1.0, 24.0)));
  const bool holdsPixel = region.holds(probe.followed.pixel);
  Legend legend{{kGreen, "covered sample"}, {kFaint, "not covered"}};
  if (holdsPixel) legend.push_back({kCyan, "the pixel"});
  for (size_t index = 0; index < piece.edges.size(); ++index)
    legend.push_back(
        {kEdgeColors[index], fmt::format("E{} {}", index,
                                         piece.edges[index].ownsTies ? "solid: top or left, owns ties"
                                                                     : "dashed: gives up ties")});
  const Plot plot =
      desk.frameFigure(fmt::format("Close up {}. Each square is a pixel. A sample is covered if it is on the "
                                   "inner side of every edge.",
                                   holdsPixel ? "at the pixel" : "at the edge nearest to the pixel"),
                       probe.picture(), region, legend, 0.25);
  const Grid<uint8_t>& coverage = probe.coverage();
  for (int y = int(region.low.y); y < region.high.y; ++y)
    for (int x = int(region.low.x); x < region.high.x; ++x) {
      if (!probe.wholePicture().holds({x, y})) continue;
      const Polygon square = plot(Box{{x, y}, {x + 1, y + 1}}.corners());
      if (coverage(x, y) != 0) desk.sheet.fill(square, withAlpha(kGreen, 50));
      desk.sheet.outline(square, kRule);
      for (int sample = 0; sample < probe.frame.options().samples; ++sample)
        desk.sheet.dot(plot(samplePlace(probe, {x, y}, sample)), std::clamp(plot.scale / 14, 1.0, 4.0),
                       (coverage(x, y) >> sample & 1) != 0 ? kGreen : dimmed(kFaint, 0.8));
    }
  sketchEdges(desk, piece, plot);
  desk.sheet.outline(plot(Box{probe.followed.pixel, probe.followed.pixel + 1}.corners()), kCyan, 2);
}

void sketchTiles(const Desk& desk) {
  const Probe& probe = desk.probe;
  const Plot plot = desk.frameFigure(
      fmt::format("The picture is cut into tiles of {0}x{0} pixels.", kTileSide), probe.picture(),
      probe.wholePicture(), {{kBlue, "tiles that list it"}, followedKeys(probe)[0]}, 0.6);
  const auto squareOf = [&](glm::ivec2 tile) {
    return plot(Box{probe.fromWindow(tile * kTileSide), probe.fromWindow((tile + 1) * kTileSide)}.corners());
  };
  const glm::ivec2 tiles = TileGrid(probe.frame.size()).size;
  for (int y = 0; y < tiles.y; ++y)
    for (int x = 0; x < tiles.x; ++x) desk.sheet.outline(squareOf({x, y}), withAlpha(kFaint, 60));
  for (const trace::Piece& piece : probe.primitive().pieces)
    for (const glm::ivec2 tile : piece.tiles) desk.sheet.fill(squareOf(tile), withAlpha(kBlue, 120));
  markFollowed(desk.sheet, probe, plot);
}

void listEdges(const Desk& desk, const trace::Piece& piece) {
  const Probe& probe = desk.probe;
  desk.page.table("Binning").rows = {
      {"box in the window", numbers(piece.box.min.x, piece.box.min.y, piece.box.max.x, piece.box.max.y)},
      {"tiles that list it", numbers(piece.tiles.size())}};
  Table& edges = desk.page.table("Edge functions a x + b y + c: a, b, c");
  for (const trace::EdgeFunction& edge : piece.edges)
    edges.rows.emplace_back(fmt::format("E{}{}", edges.rows.size(), edge.ownsTies ? ", owns ties" : ""),
                            numbers(edge.a, edge.b, edge.c), 2);
  Table& samples = desk.page.table("Their values at the pixel's samples");
  const glm::ivec2 pixel = probe.followed.pixel;
  for (int sample = 0; sample < probe.frame.options().samples; ++sample) {
    std::vector<double> values;
    values.reserve(piece.edges.size());
    for (const trace::EdgeFunction& edge : piece.edges)
      values.push_back(edgeValue(probe, edge, samplePlace(probe, pixel, sample)));
    samples.rows.emplace_back(
        fmt::format("{}: {}", sample,
                    (probe.coverage()(pixel.x, pixel.y) >> sample & 1) != 0 ? "covered" : "not covered"),
        values, 2);
  }
}

void describeCoverage(const Desk& desk) {
  const Probe& probe = desk.probe;
  desk.page.counts = {{Count::In, probe.geometry().pieces, "primitives and clipped pieces"},
                      {Count::Out, probe.geometry().binEntries, "entries in the tiles' lists"},
                      {Count::Out, probe.coveredSamples(), "covered samples"}};
  desk.sheet.arrange(3);
  if (probe.primitive().fate == trace::Fate::Binned) {
    listEdges(desk, pieceAtPixel(probe));
    sketchSamples(desk, pieceAtPixel(probe));
  } else {
    desk.page.table("The primitive").rows = {
        {"it is", std::string(nameOf(probe.primitive().fate, desk.probe.draw()))}};
    desk.sheet.note("Close up", desk.whyNoFragment());
  }
  sketchTiles(desk);
  const auto [draw, primitive, pixel] = probe.followed;
  const Image& soFar = probe.memo.recall("so far", {int64_t(draw), primitive}, [&] {
    return std::move(
        trace::picture(probe.frame, {0, 0, probe.followed.draw, probe.followed.primitive}).color());
  });
  desk.markedFigure("The picture so far: everything up to and including this primitive.", soFar,
                    probe.aroundDraw());
}

}  // namespace

const Stage kCoverage{
    .name = "coverage",
    .title = "Binning and coverage",
    .source = "raster/tile/coverage.h",
    .explanation =
        "Each primitive is listed in the tiles that it may touch, so that threads can draw tiles "
        "independently. Each of its edges is a function that is positive on the inner side, and a sample is "
        "covered where all are. A sample exactly on an edge counts only for a top or a left edge, so "
        "neighbours never both cover it.",
    .describe = describeCoverage};

}  // namespace rastrum::inspector
