#include "app/inspector/frame_capture.h"
#include "app/inspector/captured_camera.h"
#include "app/inspector/figures/charts.h"
#include "app/inspector/resources.h"
#include "app/inspector/wording.h"

#include <algorithm>
#include <memory>
#include <numeric>

#include "app/inspector/cpp_shaders.h"

namespace rastrum::inspector {
namespace {

// The pixel nearest to `goal` with the highest score above 0.
template <class Score>
std::optional<glm::ivec2> bestPixel(glm::ivec2 size, Point goal, const Score& score) {
  std::optional<glm::ivec2> found;
  std::pair<int, double> best(0, 0);
  for (int y = 0; y < size.y; ++y)
    for (int x = 0; x < size.x; ++x) {
      const int points = score(x, y);
      if (points == 0) continue;
      const std::pair rank(points, -glm::distance(Point(x, y) + 0.5, goal));
      if (rank > best) std::tie(best, found) = std::pair(rank, glm::ivec2(x, y));
    }
  return found;
}

}  // namespace

Framebuffer pictureOf(const Frame& frame, const PassPlace& pass, const trace::Part& part) {
  Framebuffer drawn = trace::picture(frame, part);
  if (!pass.isInner()) return drawn;
  const auto writesColor = [](const Draw& draw) { return draw.writtenAttachments != 0; };
  if (frame.pass().depth.target &&
      (!frame.pass().color[0].target ||
       (!frame.draws().empty() && std::ranges::none_of(frame.draws(), writesColor)))) {
    const Grid<float> depth = drawn.depth().read<float>();
    drawn.color() = depthChart(depth, depth, frame.pass().depth.clear).image;
  }
  for (Rgba8& pixel : drawn.color().pixels()) pixel.a = UINT8_MAX;
  return drawn;
}

bool isSky(const Draw& draw) {
  // A model's node may have that name too, but only a sky passes at the cleared depth.
  const Compare compare = draw.state.depth.compare;
  return draw.label == "sky" && compare != Compare::Less && compare != Compare::Greater;
}

ClipPolygon withinView(ClipPolygon polygon, const Draw& draw) {
  // A sky lies exactly in the far plane, so that one stands a little further out.
  const glm::dvec4 planes[] = {{0, 0, 1, ClipVolume(draw).near},
                               {0, 0, -1, 1.000001},
                               {1, 0, 0, 1},
                               {-1, 0, 0, 1},
                               {0, 1, 0, 1},
                               {0, -1, 0, 1}};
  for (const glm::dvec4& plane : planes) {
    if (std::ranges::all_of(polygon, [&](const glm::dvec4& corner) { return glm::dot(plane, corner) >= 0; }))
      continue;
    const ClipPolygon before = std::exchange(polygon, {});
    const auto distance = [&](int i) { return glm::dot(plane, before[i]); };
    clipAgainstPlane(
        int(before.size()), before.size() == 2, [&](int i) { return distance(i) >= 0; },
        [&](int i) { polygon.push_back(before[i]); },
        [&](int in, int out) {
          polygon.push_back(glm::mix(before[in], before[out], distance(in) / (distance(in) - distance(out))));
        });
  }
  return polygon;
}

FrameCapture::FrameCapture(const Frame& recorded, const Subject& shown, Memo& kept,
                           const Selection& selection, const PassPlace& place)
    : frame(recorded), subject(shown), memo(kept), pass(place) {
  if (selection.draw && *selection.draw >= frame.draws().size())
    throw Error("there is no draw {}: the frame has {}, counted from 0", *selection.draw,
                frame.draws().size());
  followed = {selection.draw.value_or(0), 0, selection.pixel.value_or(frame.size() / 2)};
  if (!selection.draw || !selection.primitive) {
    if (!selection.pixel) followed.pixel = pixelShowing(selection.draw);
    followWinner(selection);
  }
  if (!hasPrimitive()) return;
  followed.primitive = selection.primitive.value_or(followed.primitive);
  if (followed.primitive >= draw().primitiveCount)
    throw Error("there is no primitive {}: draw {} has {}, counted from 0", followed.primitive, followed.draw,
                draw().primitiveCount);
  if (!selection.pixel && (selection.primitive || fragment() == nullptr)) followed.pixel = pixelOfPrimitive();
}

// The last that shows in the pixel or, failing that, the one that came nearest to it.
void FrameCapture::followWinner(const Selection& selection) {
  std::tuple best(false, false, trace::PixelEvent::Kind::Clipped);
  for (const trace::PixelEvent& event : history().events) {
    const bool passes =
        std::ranges::count(event.samples, trace::Outcome::Passed, &trace::SampleEvent::outcome) > 0;
    const std::tuple rank(event.isVisible, passes, event.kind);
    if (event.draw != selection.draw.value_or(event.draw) || rank < best) continue;
    best = rank;
    followed.draw = event.draw;
    followed.primitive = event.primitive;
  }
}

// A pixel near the middle that shows this draw, or any.
glm::ivec2 FrameCapture::pixelShowing(std::optional<size_t> wanted) const {
  return memo.recall("pixel showing", {wanted ? int64_t(*wanted) : -1}, [&] {
    const Grid<int32_t>& draws = memo.recall(
        "draw of each pixel", {}, [&] { return trace::measure(frame, trace::Quantity::InverseW).draws; });
    // The very middle of a symmetric scene tends to lie on an edge.
    const Point goal = Point(frame.size()) * Point(0.52, 0.53);
    // A model's own surfaces come before its sky and its ground.
    std::vector<int> scores;
    for (size_t draw = 0; draw < frame.draws().size(); ++draw)
      scores.push_back(draw != wanted.value_or(draw) ? 0 : modelToWorld(draw) ? 2 : 1);
    const auto shows = [&](int x, int y) { return draws(x, y) < 0 ? 0 : scores[draws(x, y)]; };
    return bestPixel(frame.size(), goal, shows).value_or(frame.size() / 2);
  });
}

glm::ivec2 FrameCapture::pixelOfPrimitive() const {
  const Polygon shape = inPicture(clipCorners());
  if (shape.empty()) return frame.size() / 2;
  const Grid<uint8_t>& covered = coverage();
  return bestPixel(frame.size(), middleOf(shape), [&](int x, int y) { return std::popcount(covered(x, y)); })
      .value_or(glm::clamp(glm::ivec2(middleOf(shape)), glm::ivec2(0), frame.size() - 1));
}

std::optional<View> FrameCapture::view() const {
  if (!pass.isInner()) return subject.view();
  const capture::PlayedDraw* const played = hasPrimitive() ? playedAs(subject, draw()) : nullptr;
  return played != nullptr ? cameraOf(*played, primitive().vertices[0].clipPosition) : std::nullopt;
}

const Framebuffer& FrameCapture::upTo(size_t lastDraw) const {
  return *memo.recall(lastDraw + 1 == frame.draws().size() ? "picture" : "up to", {int64_t(lastDraw)}, [&] {
    return std::make_shared<Framebuffer>(pictureOf(frame, pass, {.lastDraw = lastDraw}));
  });
}

const trace::PixelHistory& FrameCapture::history() const {
  return memo.recall("history", {followed.pixel.x, followed.pixel.y},
                     [&] { return trace::pixel(frame, followed.pixel); });
}

Rgba8 FrameCapture::savedColor() const {
  return pass.isInner() ? history().color : asSaved(frame, history().color);
}

std::string FrameCapture::attributeName(size_t slot) const {
  const Program& program = *draw().shader.program;
  if (program.source != nullptr) return program.source->attributeName(slot);
  if (const auto shader = findCppShader(subject, program.name, ShaderStage::Vertex);
      shader && !modelToWorld(followed.draw))
    if (const std::vector<std::string> names = shader->attributeNames(); slot < names.size())
      return names[slot];
  return subject.attributeName(slot);
}

const trace::GeometryCounts& FrameCapture::geometry() const {
  return memo.recall("geometry", {}, [&] { return trace::countGeometry(frame); })[followed.draw];
}

const std::vector<trace::Outline>& FrameCapture::outlines() const {
  return ofDraw("outlines", [&] { return trace::outlines(frame, followed.draw, kMostOutlines); });
}

const trace::SampleCounts& FrameCapture::samples() const {
  return ofDraw("samples",
                [&] { return trace::countSamples(frame, {.lastDraw = followed.draw}, onlyDraw()); });
}

uint64_t FrameCapture::coveredSamples() const {
  const auto& outcomes = samples().ofDraws[followed.draw];
  return std::accumulate(outcomes.begin(), outcomes.end(), uint64_t{0});
}

const trace::Primitive& FrameCapture::primitive() const {
  return memo.recall("primitive", {int64_t(followed.draw), followed.primitive},
                     [&] { return trace::primitive(frame, followed.draw, followed.primitive); });
}

const Grid<uint8_t>& FrameCapture::coverage() const {
  return memo.recall("coverage", {int64_t(followed.draw), followed.primitive}, [&] {
    const trace::Part alone{followed.draw, followed.primitive, followed.draw, followed.primitive};
    return trace::countSamples(frame, alone, onlyDraw()).coverage;
  });
}

const trace::PixelEvent* FrameCapture::fragment() const {
  for (const trace::PixelEvent& event : history().events)
    if (event.draw == followed.draw && event.primitive == followed.primitive && !event.samples.empty())
      return &event;
  return nullptr;
}

ClipPolygon FrameCapture::clipCorners() const {
  ClipPolygon corners;
  for (const trace::Vertex& vertex : primitive().vertices) corners.emplace_back(vertex.clipPosition);
  return corners;
}

ClipPolygon FrameCapture::clipCorners(const trace::Outline& outline) const {
  return {outline.clipPositions.begin(), outline.clipPositions.begin() + draw().corners()};
}

Polygon FrameCapture::inPicture(const ClipPolygon& polygon) const {
  const Rect& viewport = draw().viewport;
  Polygon places;
  for (const glm::dvec4& corner : withinView(polygon, draw()))
    if (corner.w > 0)
      places.push_back(
          fromWindow(Point(viewport.x, viewport.y) +
                     (Point(corner) / corner.w + 1.0) / 2.0 * Point(viewport.width, viewport.height)));
  return places;
}

Box FrameCapture::aroundDraw() const {
  return ofDraw("around draw", [&] {
    Box box;
    for (const trace::Outline& outline : outlines()) box.include(inPicture(clipCorners(outline)));
    return withMargin(box);
  });
}

Box FrameCapture::aroundPrimitive() const { return withMargin(Box().include(inPicture(clipCorners()))); }

Box FrameCapture::withMargin(const Box& box) const {
  // A point's size is not in its outline.
  if (box.empty() || draw().corners() == 1) return wholePicture();
  const Box wider = box.grown(8 + 0.05 * glm::length(box.size()));
  return {glm::max(glm::floor(wider.low), 0.0), glm::min(glm::ceil(wider.high), Point(frame.size()))};
}

}  // namespace rastrum::inspector
