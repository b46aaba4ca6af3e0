#include <algorithm>

#include "app/inspector/page.h"
#include "app/inspector/wording.h"
#include "raster/sample_grid.h"

namespace rastrum::inspector {
namespace {

constexpr std::array kEdgeColors{kOrange, kViolet, kBlue, kRed};

// Places are in the picture, as everywhere in a figure.
double edgeValue(const FrameCapture& capture, const trace::EdgeFunction& edge, Point place) {
  const Point window = capture.fromWindow(place);
  return edge.a * window.x + edge.b * window.y + edge.c;
}

Point inwardOf(const trace::EdgeFunction& edge) { return glm::normalize(Point(edge.a, -edge.b)); }

Point footOn(const FrameCapture& capture, const trace::EdgeFunction& edge, Point place) {
  return place - inwardOf(edge) * (edgeValue(capture, edge, place) / std::hypot(edge.a, edge.b));
}

Point samplePlace(const FrameCapture& capture, glm::ivec2 pixel, int sample) {
  const SamplePosition position = samplePosition(capture.frame.samples(), sample);
  return Point(pixel) + Point(inPixels(position.x), 1 - inPixels(position.y));
}

// Of a clipped primitive, the piece that the pixel is in, or least outside.
const trace::Piece& pieceAtPixel(const FrameCapture& capture) {
  const Point pixel = Point(capture.followed.pixel) + 0.5;
  return *std::ranges::max_element(capture.primitive().pieces, {}, [&](const trace::Piece& piece) {
    double depth = piece.edges.empty() ? -HUGE_VAL : HUGE_VAL;
    for (const trace::EdgeFunction& edge : piece.edges)
      depth = std::min(depth, edgeValue(capture, edge, pixel) / std::hypot(edge.a, edge.b));
    return depth;
  });
}

// The pixel's surroundings or, if no edge is near, the nearest stretch of one.
Box closeUp(const FrameCapture& capture, const trace::Piece& piece, double radius) {
  const Point pixel = Point(capture.followed.pixel) + 0.5;
  Point center = pixel;
  double nearest = HUGE_VAL;
  for (const trace::EdgeFunction& edge : piece.edges) {
    const Point foot = footOn(capture, edge, pixel);
    if (!capture.wholePicture().holds(foot) || glm::distance(foot, pixel) >= nearest) continue;
    nearest = glm::distance(foot, pixel);
    center = nearest < radius - 1 ? pixel : foot;
  }
  return {glm::floor(center) - radius, glm::floor(center) + radius + 1.0};
}

// An edge that does not own its ties is dashed.
void plotEdges(const StageContext& context, const trace::Piece& piece, const Plot& plot) {
  constexpr double kDash = 8;
  const double reach = glm::length(plot.box.size()) / 2;
  for (size_t index = 0; index < piece.edges.size(); ++index) {
    const trace::EdgeFunction& edge = piece.edges[index];
    if (edge.a == 0 && edge.b == 0) continue;
    const Point inward = inwardOf(edge), along(inward.y, -inward.x),
                foot = plot(footOn(context.capture, edge, plot.region.center()));
    for (int dash = -int(reach / kDash); dash * kDash < reach; dash += 2)
      context.grid.line(foot + along * (dash * kDash),
                        foot + along * ((dash + (edge.ownsTies ? 2 : 1)) * kDash), kEdgeColors[index], 2);
    const Point aside = foot + along * (reach / 3);  // Clear of the pixel in the middle.
    context.grid.arrow(aside, aside + inward * 26.0, kEdgeColors[index], 1.5);
    context.grid.label(aside + inward * 26.0, fmt::format("E{} > 0", index), kEdgeColors[index]);
  }
}

void plotSamples(const StageContext& context, const trace::Piece& piece) {
  const FrameCapture& capture = context.capture;
  const glm::ivec2 extent = piece.box.max - piece.box.min;
  const double radius = std::clamp(std::max(extent.x, extent.y), 2, 6) / context.viewing.zoom;
  const Box region = closeUp(capture, piece, std::round(std::clamp(radius, 1.0, 24.0)));
  const bool holdsPixel = region.holds(capture.followed.pixel);
  Legend legend{{kGreen, "covered sample"}, {kFaint, "not covered"}};
  if (holdsPixel) legend.push_back({kCyan, "the pixel"});
  for (size_t index = 0; index < piece.edges.size(); ++index)
    legend.push_back(
        {kEdgeColors[index], fmt::format("E{} {}", index,
                                         piece.edges[index].ownsTies ? "solid: top or left, owns ties"
                                                                     : "dashed: gives up ties")});
  const Plot plot = context.frameFigure(
      fmt::format("Close up {}. Each square is a pixel. A sample is covered if it is on the "
                  "inner side of every edge.",
                  holdsPixel ? "at the pixel" : "at the edge nearest to the pixel"),
      capture.picture(), region, legend, 0.25);
  const Grid<uint8_t>& coverage = capture.coverage();
  for (int y = int(region.low.y); y < region.high.y; ++y)
    for (int x = int(region.low.x); x < region.high.x; ++x) {
      if (!capture.wholePicture().holds({x, y})) continue;
      const Polygon square = plot(Box{{x, y}, {x + 1, y + 1}}.corners());
      if (coverage(x, y) != 0) context.grid.fill(square, withAlpha(kGreen, 50));
      context.grid.outline(square, kRule);
      for (int sample = 0; sample < capture.frame.samples(); ++sample)
        context.grid.dot(plot(samplePlace(capture, {x, y}, sample)), std::clamp(plot.scale / 14, 1.0, 4.0),
                         (coverage(x, y) >> sample & 1) != 0 ? kGreen : dimmed(kFaint, 0.8));
    }
  plotEdges(context, piece, plot);
  context.grid.outline(plot(Box{capture.followed.pixel, capture.followed.pixel + 1}.corners()), kCyan, 2);
}

void plotTiles(const StageContext& context) {
  const FrameCapture& capture = context.capture;
  const Plot plot = context.frameFigure(
      fmt::format("The picture is cut into tiles of {0}x{0} pixels.", kTileSide), capture.picture(),
      capture.wholePicture(), {{kBlue, "tiles that list it"}, followedKeys(capture)[0]}, 0.6);
  const auto squareOf = [&](glm::ivec2 tile) {
    return plot(
        Box{capture.fromWindow(tile * kTileSide), capture.fromWindow((tile + 1) * kTileSide)}.corners());
  };
  const glm::ivec2 tiles = (capture.frame.size() + (kTileSide - 1)) / kTileSide;
  for (int y = 0; y < tiles.y; ++y)
    for (int x = 0; x < tiles.x; ++x) context.grid.outline(squareOf({x, y}), withAlpha(kFaint, 60));
  for (const trace::Piece& piece : capture.primitive().pieces)
    for (const glm::ivec2 tile : piece.tiles) context.grid.fill(squareOf(tile), withAlpha(kBlue, 120));
  markFollowed(context.grid, capture, plot);
}

void listEdges(const StageContext& context, const trace::Piece& piece) {
  const FrameCapture& capture = context.capture;
  context.page.table("Binning").rows = {
      {"box in the window", numbers(piece.box.min.x, piece.box.min.y, piece.box.max.x, piece.box.max.y)},
      {"tiles that list it", numbers(piece.tiles.size())}};
  Table& edges = context.page.table("Edge functions a x + b y + c: a, b, c");
  for (const trace::EdgeFunction& edge : piece.edges)
    edges.rows.emplace_back(fmt::format("E{}{}", edges.rows.size(), edge.ownsTies ? ", owns ties" : ""),
                            numbers(edge.a, edge.b, edge.c), 2);
  Table& samples = context.page.table("Their values at the pixel's samples");
  const glm::ivec2 pixel = capture.followed.pixel;
  for (int sample = 0; sample < capture.frame.samples(); ++sample) {
    std::vector<double> values;
    values.reserve(piece.edges.size());
    for (const trace::EdgeFunction& edge : piece.edges)
      values.push_back(edgeValue(capture, edge, samplePlace(capture, pixel, sample)));
    samples.rows.emplace_back(
        fmt::format("{}: {}", sample,
                    (capture.coverage()(pixel.x, pixel.y) >> sample & 1) != 0 ? "covered" : "not covered"),
        values, 2);
  }
}

void describeCoverage(const StageContext& context) {
  const FrameCapture& capture = context.capture;
  context.page.counts = {{Count::In, capture.geometry().pieces, "primitives and clipped pieces"},
                         {Count::Out, capture.geometry().binEntries, "entries in the tiles' lists"},
                         {Count::Out, capture.coveredSamples(), "covered samples"}};
  context.grid.arrange(3);
  if (capture.primitive().fate == trace::Fate::Binned) {
    listEdges(context, pieceAtPixel(capture));
    plotSamples(context, pieceAtPixel(capture));
  } else {
    context.page.table("The primitive").rows = {
        {"it is", std::string(nameOf(capture.primitive().fate, context.capture.draw()))}};
    context.grid.note("Close up", context.whyNoFragment());
  }
  plotTiles(context);
  const auto [draw, primitive, pixel] = capture.followed;
  const Image& soFar = capture.memo.recall("so far", {int64_t(draw), primitive}, [&] {
    return std::move(
        pictureOf(capture.frame, capture.pass, {0, 0, capture.followed.draw, capture.followed.primitive})
            .color());
  });
  context.markedFigure("The picture so far: everything up to and including this primitive.", soFar,
                       capture.aroundDraw());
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
