#include "app/inspector/figures/diagram_3d.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

// Mixing before the divide keeps straight lines straight all the way.
void plotMorph(const StageContext& context, const Spaces& spaces, double share, std::string_view caption) {
  const glm::dvec4& farCorner = spaces.frustum[6];
  const glm::dvec3 nearest = spaces.inView(spaces.frustum[2]), farthest = spaces.inView(farCorner);
  const glm::dvec3 middle(0, 0, (nearest.z + farthest.z) / 2);
  // The weight at which the near face has grown evenly, which it would otherwise do only at the very end.
  const double narrowing = spaces.frustum[2].w / farCorner.w;
  const double weight =
      narrowing > 0.99 ? share : (1 - narrowing / glm::mix(narrowing, 1.0, share)) / (1 - narrowing);
  const auto place = [&](const glm::dvec4& clip) {
    const glm::dvec4 before((spaces.inView(clip) - middle) / farthest.y, 1);
    const glm::dvec4 after =
        glm::dvec4(clip.x, clip.y, spaces.hasCamera ? spaces.nearness(clip) : clip.z, clip.w) / farCorner.w;
    const glm::dvec4 mixed = glm::mix(before, after, weight);
    return glm::dvec3(mixed) / mixed.w;
  };
  Diagram3D diagram(context);
  diagram.addDraw(place, plainGrey, true);
  if (share < 1) {
    diagram.addFrustum(spaces, place);
  } else {
    Solid cube;
    for (const glm::dvec4& corner : spaces.frustum)
      cube.push_back(place({Point(corner) / corner.w, cube.size() < 4 ? spaces.nearZ() : spaces.farZ(), 1}));
    diagram.addCage(cube, kCyan);
    diagram.addName(cube[0], fmt::format("-1,-1,{} near", spaces.nearZ()), kCyan);
    diagram.addName(cube[6], fmt::format("1,1,{} far", spaces.farZ()), kCyan);
  }
  diagram.show(caption, diagramKeys(context.capture));
}

void listDivide(const StageContext& context) {
  const trace::Primitive& primitive = context.capture.primitive();
  const Rect& viewport = context.capture.draw().viewport;
  context.page.table("Viewport").rows = {{"corner", numbers(viewport.x, viewport.y)},
                                         {"size", numbers(viewport.width, viewport.height)}};

  ClipPolygon corners = primitive.wasClipped ? ClipPolygon() : context.capture.clipCorners();
  for (const ClippedVertex& vertex : primitive.polygon) corners.emplace_back(vertex.position);
  Table& divided = context.page.table("After the divide: x/w, y/w, z/w");
  for (size_t i = 0; i < corners.size() && !primitive.pieces.empty(); ++i)
    divided.rows.emplace_back(
        fmt::format("{} (w = {:.4g})", primitive.wasClipped ? std::to_string(i) : cornerName(i),
                    corners[i].w),
        glm::dvec3(corners[i]) / corners[i].w, 4);
  if (primitive.pieces.empty())
    divided.rows.emplace_back("none", std::string(nameOf(primitive.fate, context.capture.draw())));

  for (size_t number = 0; const trace::Piece& piece : primitive.pieces) {
    Table& table = context.page.table(fmt::format(
        "{} the window: x, y up, depth", primitive.wasClipped ? fmt::format("Piece {} in", number++) : "In"));
    for (size_t i = 0; const trace::WindowCorner& corner : piece.corners)
      table.rows.emplace_back(
          primitive.wasClipped ? "corner" : cornerName(i++),
          numbers(corner.position.x, corner.position.y, corner.depth), 4,
          corner.depth > 0 && corner.depth < 1e-3F ? fmt::format("(depth {:.4g})", corner.depth) : "");
  }
}

void describeDivide(const StageContext& context) {
  const FrameCapture& capture = context.capture;
  uint64_t passing = 0;
  for (int fate = int(trace::Fate::NoArea); fate < trace::kFates; ++fate)
    passing += capture.geometry().fates[fate];
  context.page.counts = {{Count::In, passing, "primitives in clip space"},
                         {Count::Out, passing, "primitives in the window"}};
  listDivide(context);

  const Spaces spaces(capture);
  const double morph = context.viewing.morph;
  context.grid.arrange(4);
  plotMorph(context, spaces, 0,
            spaces.view.isOrthographic()
                ? "Before: with no perspective, w is 1 and the view is a box already."
                : "Before: the view is a frustum, which widens with distance.");
  plotMorph(
      context, spaces, morph,
      fmt::format("{:.0f}% of the way: the near end widens, until it matches the far one.", 100 * morph));
  plotMorph(
      context, spaces, 1,
      fmt::format("Divided by w: {}. Under perspective, the further away, the more a thing is squeezed.",
                  spaces.isReversed ? "a box" : "a cube"));
  const Plot plot = context.markedFigure(
      "The viewport stretches the cube's x and y over the pixels, counted from the bottom left.",
      capture.picture(), capture.wholePicture());
  if (capture.primitive().wasClipped) return;
  for (const trace::Piece& piece : capture.primitive().pieces)
    for (size_t i = 0; const trace::WindowCorner& corner : piece.corners)
      context.grid.label(
          plot(capture.fromWindow(corner.position)),
          fmt::format("{} {:.1f}, {:.1f}", cornerName(i++), corner.position.x, corner.position.y), kYellow);
}

}  // namespace

const Stage kDivide{
    .name = "divide",
    .title = "Perspective divide and viewport",
    .source = "raster/geometry/projection.h",
    .explanation =
        "Dividing x, y and z by w makes distant things small, and turns the frustum into a cube from -1 to "
        "1. The viewport then scales the cube's x and y to pixels, and its z to a depth from 0 to 1. "
        "A model's projection reverses z, to run from 1 at the near plane to 0 at the far one, and that is "
        "its depth as it stands. "
        "Positions are snapped to 1/256 of a pixel, so that coverage can be worked out exactly in integers.",
    .describe = describeDivide};

}  // namespace rastrum::inspector
