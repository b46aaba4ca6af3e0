#include "app/inspector/figures/diagram_3d.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

constexpr trace::Fate kClipFates[] = {trace::Fate::NotFinite, trace::Fate::BeforeNear, trace::Fate::BeyondFar,
                                      trace::Fate::OffScreen, trace::Fate::ClippedAway};

Rgba8 clipColor(const trace::Outline& outline) {
  if (outline.fate <= trace::Fate::ClippedAway) return kRed;
  return outline.wasClipped ? kOrange : kGreen;
}

void listPlanes(const StageContext& context) {
  const ClipVolume volume(context.capture.draw());
  const bool reversed = hasReversedDepth(context.capture.draw());
  context.page.table("The planes: a vertex is inside if").rows = {
      {"near", reversed ? "z <= w (depth is reversed)" : "z >= -w"},
      {"far", reversed ? "z >= 0" : "z <= w"},
      {"left, right", fmt::format("|x| <= {:.4g} w (the guard band)", volume.guard.x)},
      {"bottom, top", fmt::format("|y| <= {:.4g} w (the guard band)", volume.guard.y)}};

  Table& corners = context.page.table("Corners in clip space: x, y, z, w");
  for (size_t corner = 0; const trace::Vertex& vertex : context.capture.primitive().vertices) {
    corners.rows.emplace_back(cornerName(corner++), vertex.clipPosition);
    std::vector<std::string_view> outside;
    for (int plane = 0; plane < kClipPlanes; ++plane)
      if ((vertex.outsidePlanes >> plane & 1) != 0)
        outside.push_back(nameOf(ClipPlane(plane), context.capture.draw()));
    if (!outside.empty()) corners.rows.emplace_back("  is outside", fmt::to_string(fmt::join(outside, ", ")));
  }
}

void listCuts(const StageContext& context) {
  constexpr size_t kMostListed = 5;
  for (int number = 0; const ClippedVertex& vertex : context.capture.primitive().polygon)
    if (vertex.isNew)
      context.page
          .table(fmt::format("New vertex N{}, on the {} plane", ++number,
                             nameOf(vertex.plane, context.capture.draw())))
          .rows = {{"t", numbers(vertex.t), 4, "from the edge's inside end"},
                   {"clip space", vertex.position},
                   {"shares of A, B, C", vertex.weights}};

  std::vector<double> cut;
  for (const trace::Outline& outline : context.capture.outlines())
    if (outline.wasClipped && cut.size() < kMostListed) cut.push_back(outline.number);
  if (!cut.empty()) context.page.table("Primitives of this draw that are cut").rows = {{"for example", cut}};
}

// The primitive in a standard shape, on which the clipper's own weights place what is left.
void plotCut(const StageContext& context) {
  const trace::Primitive& primitive = context.capture.primitive();
  const Rgba8 whole = primitive.fate <= trace::Fate::ClippedAway ? kRed : kGreen;
  const std::string_view kind = kindOf(context.capture.draw());
  const std::string caption =
      primitive.wasClipped
          ? fmt::format("The {}, laid flat. Each new vertex lies at t along its edge, from the inside end.",
                        kind)
      : whole == kRed ? fmt::format("The {} is dropped whole: it is {}.", kind,
                                    nameOf(primitive.fate, context.capture.draw()))
                      : fmt::format("The {} crosses no plane, so it passes whole.", kind);
  FigureGrid& grid = context.grid;
  const Plot plot(
      {{0, 0}, {1, 0.87}},
      grid.figure(caption, {{kGreen, "kept"}, {kRed, "cut away"}, {kOrange, "new vertex"}}).grown(-24));
  const glm::dmat3x2 flat(plot({0, 0.87}), plot({1, 0.87}), plot({0.5, 0}));
  const auto paint = [&](const Polygon& polygon, Rgba8 color) {
    grid.fill(polygon, dimmed(color, 0.45));
    grid.outline(polygon, color, 2);
  };

  Polygon corners, kept;
  for (int corner = 0; corner < std::ssize(primitive.vertices); ++corner) corners.push_back(flat[corner]);
  for (const ClippedVertex& vertex : primitive.polygon) kept.push_back(flat * vertex.weights);
  paint(corners, primitive.wasClipped ? kRed : whole);
  paint(kept, kGreen);
  for (size_t corner = 2; corner + 1 < kept.size(); ++corner) grid.line(kept[0], kept[corner], kGreen);
  nameCorners(grid, corners);
  for (size_t corner = 0, number = 0; corner < kept.size(); ++corner) {
    const ClippedVertex& vertex = primitive.polygon[corner];
    if (!vertex.isNew) continue;
    grid.dot(kept[corner], 4, kOrange);
    grid.label(
        kept[corner],
        fmt::format("N{} {} t={:.3f}", ++number, nameOf(vertex.plane, context.capture.draw()), vertex.t),
        kOrange);
  }
}

void describeClipping(const StageContext& context) {
  const FrameCapture& capture = context.capture;
  const trace::GeometryCounts& counts = capture.geometry();
  std::vector<Count>& out = context.page.counts;
  out = {
      {Count::In, counts.primitives, "primitives"},
      {Count::Out, counts.primitives, "primitives"},
      {Count::Out, counts.newVertices, fmt::format("new vertices, from {} that were cut", counts.clipped)}};
  for (const trace::Fate fate : kClipFates) {
    out[1].number -= counts.fates[size_t(fate)];
    out.push_back(
        {Count::Rejected, counts.fates[size_t(fate)], std::string(nameOf(fate, context.capture.draw()))});
  }
  listPlanes(context);
  listCuts(context);

  context.grid.arrange(3);
  const Spaces spaces(capture);
  Diagram3D scene(context);
  scene.addDraw([&](const glm::dvec4& clip) { return spaces.inView(clip); }, clipColor);
  scene.addCamera(spaces);
  scene.show(
      "The draw and the view, from outside. The sides cut only at a guard band, far out: the rasterizer "
      "skips a smaller overhang.",
      {{kGreen, "passes whole"},
       {kOrange, "is cut"},
       {kRed, "is dropped"},
       followedKeys(capture)[0],
       {kCyan, "the view's six planes"}});
  plotCut(context);
  context.markedFigure("The part of it that is in the picture.", capture.picture(), capture.wholePicture());
}

}  // namespace

const Stage kClipping{
    .name = "clipping",
    .title = "Clipping",
    .source = "raster/geometry/clipping.cpp",
    .explanation =
        "A primitive that is wholly outside the view is dropped. One that crosses the near or the far plane "
        "is cut there, because dividing by w would turn what is behind the eye inside out. Each cut edge "
        "gets a new vertex, a share t of the way from its inside end, and the varyings are mixed by the "
        "same t.",
    .describe = describeClipping};

}  // namespace rastrum::inspector
