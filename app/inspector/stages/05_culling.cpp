#include <algorithm>

#include "app/inspector/figures/diagram_3d.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

Rgba8 cullColor(const trace::Outline& outline) {
  if (outline.fate == trace::Fate::Binned) return outline.facesBack ? kBlue : kGreen;
  if (outline.fate == trace::Fate::FacesAway) return kRed;
  return outline.fate > trace::Fate::ClippedAway ? kViolet : kRule;
}

// Either what culling keeps or what it rejects, over the dimmed picture.
void plotOnScreen(const StageContext& context, bool kept, std::string_view caption, const Legend& legend) {
  const FrameCapture& capture = context.capture;
  const Plot plot = context.frameFigure(caption, capture.picture(), capture.aroundDraw(),
                                        withSampleKey(capture, legend), 0.3);
  bool isEmpty = true;
  for (const bool back : {true, false})
    for (const trace::Outline& outline : capture.outlines()) {
      if (outline.facesBack != back || outline.fate <= trace::Fate::ClippedAway ||
          (outline.fate == trace::Fate::Binned) != kept)
        continue;
      isEmpty = false;
      const Polygon corners = plot(capture.inPicture(capture.clipCorners(outline)));
      context.grid.facet(corners, withAlpha(dimmed(cullColor(outline), 0.5), 170), cullColor(outline));
    }
  if (isEmpty) context.grid.label(plot.box.center(), "none");
  if ((capture.primitive().fate == trace::Fate::Binned) == kept) markFollowed(context.grid, capture, plot);
}

std::string windingText(const trace::Piece& piece) {
  return piece.signedArea == 0 ? "neither way" : piece.signedArea > 0 ? "counter-clockwise" : "clockwise";
}

void plotWinding(const StageContext& context) {
  const trace::Primitive& primitive = context.capture.primitive();
  if (primitive.pieces.empty()) return context.grid.note("Winding", context.whyNoFragment());
  if (context.capture.draw().corners() < 3)
    return context.grid.note("Winding", "Points and lines have no front or back.");

  const trace::Piece& piece = *std::ranges::max_element(primitive.pieces, {}, &trace::Piece::fate);
  // A clipped piece may reach thousands of pixels out, so there the part in the picture stands for it.
  Polygon corners =
      primitive.wasClipped ? context.capture.inPicture(context.capture.clipCorners()) : Polygon();
  if (corners.empty())
    for (const trace::WindowCorner& corner : piece.corners)
      corners.push_back(context.capture.fromWindow(corner.position));
  double area = 0;
  for (const trace::Piece& each : primitive.pieces) area += each.signedArea;
  const Rgba8 color = cullColor({.fate = piece.fate, .facesBack = piece.facesBack});
  const Box room = context.grid.figure(
      fmt::format("On the screen, {} runs {}, so we see its {}.",
                  primitive.wasClipped ? "what clipping left" : "A to B to C", windingText(piece),
                  piece.facesBack ? "back" : "front"),
      {{color,
        fmt::format("signed area {:+.5g} pixels: {}", area, nameOf(piece.fate, context.capture.draw()))}});
  corners = Plot(Box().include(corners), room.grown(-24))(corners);
  context.grid.fill(corners, dimmed(color, 0.45));
  for (size_t i = 0; i < corners.size(); ++i)
    context.grid.arrow(corners[i], corners[(i + 1) % corners.size()], kYellow, 2.5);
  if (!primitive.wasClipped) nameCorners(context.grid, corners);
}

void describeCulling(const StageContext& context) {
  const FrameCapture& capture = context.capture;
  const auto& fates = capture.geometry().fates;
  const uint64_t kept = fates[size_t(trace::Fate::Binned)];
  context.page.counts = {{Count::In, kept, "primitives"}, {Count::Out, kept, "primitives"}};
  for (const trace::Fate fate : {trace::Fate::FacesAway, trace::Fate::NoArea, trace::Fate::BetweenSamples}) {
    context.page.counts[0].number += fates[size_t(fate)];
    context.page.counts.push_back(
        {Count::Rejected, fates[size_t(fate)], std::string(nameOf(fate, context.capture.draw()))});
  }
  const DrawState& state = capture.draw().state;
  context.page.table("The draw's settings").rows = {
      {"front faces run", state.frontFace == Winding::Clockwise ? "clockwise" : "counter-clockwise"},
      {"it culls", std::string(kCullNames[size_t(state.cull)])}};
  Table& table = context.page.table("The primitive");
  for (const trace::Piece& piece : capture.primitive().pieces)
    if (piece.corners.size() == 3)
      table.rows.emplace_back("signed area", numbers(piece.signedArea), 3, "pixels, " + windingText(piece));
  table.rows.emplace_back("it is", std::string(nameOf(capture.primitive().fate, context.capture.draw())));

  context.grid.arrange(4);
  plotOnScreen(context, true, "Kept, as the camera sees them.",
               {{kGreen, "front face"}, {kBlue, "back face, not culled"}});
  plotOnScreen(context, false,
               state.cull == Cull::None ? "Rejected. This draw does not cull by facing."
                                        : "Rejected, as the camera would have seen them.",
               {{kRed, "faces away"}, {kViolet, "too small to reach a sample"}});
  const Spaces spaces(capture);
  Diagram3D scene(context, 40);  // From further round, where the backs show.
  scene.addDraw([&](const glm::dvec4& clip) { return spaces.inView(clip); }, cullColor, true);
  Bounds bounds;
  for (const trace::Outline& outline : capture.outlines())
    for (const glm::dvec4& corner : withinView(capture.clipCorners(outline), capture.draw()))
      bounds.include(spaces.inView(corner));
  if (spaces.hasCamera && !bounds.empty()) {
    const glm::dvec3 towardsEye =
        spaces.view.isOrthographic() ? glm::dvec3(0, 0, 1) : glm::normalize(-bounds.center());
    scene.addArrow(bounds.center() + towardsEye * (0.4 * glm::length(bounds.size())),
                   bounds.center() + towardsEye * (0.7 * glm::length(bounds.size())), kInk, "to the eye");
  }
  scene.show("Both together, from outside.",
             {{kGreen, "front"}, {kBlue, "back, kept"}, {kRed, "culled"}, {kViolet, "too small"}});
  plotWinding(context);
}

}  // namespace

const Stage kCulling{
    .name = "culling",
    .title = "Culling",
    .source = "raster/geometry/culling.h",
    .explanation =
        "The sign of a triangle's area on the screen tells whether its corners run clockwise or "
        "counter-clockwise, and so which side we see. The back faces of a closed object are hidden by its "
        "front faces, so a draw may drop them and save half the work. Primitives too small to reach any "
        "sample are dropped here too.",
    .describe = describeCulling};

}  // namespace rastrum::inspector
