// A recorded frame, the draw, primitive and pixel that are being followed through it, and their traces.
#pragma once

#include <any>
#include <map>

#include "app/inspector/figures/canvas.h"
#include "app/inspector/passes.h"
#include "app/subject/subject.h"
#include "raster/trace.h"

namespace rastrum::inspector {

// What the user asked to follow. The rest is chosen to suit it.
struct Selection {
  std::optional<size_t> draw;
  std::optional<uint32_t> primitive;
  std::optional<glm::ivec2> pixel;

  bool operator==(const Selection&) const = default;
};

struct Followed {
  size_t draw = 0;
  uint32_t primitive = 0;
  glm::ivec2 pixel{0};
};

// Results that hold for as long as the frame is recorded the same way.
class Memo {
 public:
  using Inputs = std::array<int64_t, 2>;

  // Keeps one result under each name, and works it out again only when its inputs change.
  template <class Compute>
  const auto& recall(const std::string& name, const Inputs& inputs, const Compute& compute) {
    auto& [keptFor, result] = results_[name];
    using Result = decltype(compute());
    if (!result.has_value() || keptFor != inputs) result = compute();
    keptFor = inputs;
    return *std::any_cast<Result>(&result);
  }

 private:
  std::map<std::string, std::pair<Inputs, std::any>> results_;
};

// As trace::picture(). An inner pass is shown opaque or, if it draws no colour, by its depth.
Framebuffer pictureOf(const Frame& frame, const PassPlace& pass, const trace::Part& part = {});

// Models and lessons both draw theirs as triangles that fill the screen.
bool isSky(const Draw& draw);

// The corners of a primitive, or of part of one, in clip space.
using ClipPolygon = std::vector<glm::dvec4>;

// What a diagram can show of it. The clipper itself leaves the sides to the rasterizer.
ClipPolygon withinView(ClipPolygon polygon, const Draw& draw);

class FrameCapture {
 public:
  // The most primitives that a diagram shows. Of more, it shows an even spread.
  static constexpr size_t kMostOutlines = 20000;

  // Throws if the selection names something that the frame does not have.
  FrameCapture(const Frame& frame, const Subject& subject, Memo& memo, const Selection& selection,
               const PassPlace& pass = {});

  // False if the frame has no such thing as a primitive. Only the frame and the pixel can be asked about
  // then.
  bool hasPrimitive() const { return followed.draw < frame.draws().size() && draw().primitiveCount > 0; }

  // The subject's, if this is the pass that it draws with them. A captured draw may reveal a camera.
  std::optional<View> view() const;
  std::optional<glm::dmat4> modelToWorld(size_t draw) const {
    return pass.isInner() ? std::nullopt : subject.modelToWorld(draw);
  }

  const Image& picture() const { return upTo(frame.draws().size() - 1).color(); }
  // The colour and depth after this draw.
  const Framebuffer& upTo(size_t lastDraw) const;
  const trace::PixelHistory& history() const;
  // The pixel as a file of the picture would hold it.
  Rgba8 savedColor() const;

  const Draw& draw() const { return frame.draws()[followed.draw]; }
  trace::Part onlyDraw() const { return {.firstDraw = followed.draw, .lastDraw = followed.draw}; }
  std::string attributeName(size_t slot) const;
  const trace::GeometryCounts& geometry() const;
  const std::vector<trace::Outline>& outlines() const;
  // Of the draw's samples, as they are tested against the draws before it.
  const trace::SampleCounts& samples() const;
  uint64_t samplesThat(trace::Outcome outcome) const {
    return samples().ofDraws[followed.draw][size_t(outcome)];
  }
  uint64_t coveredSamples() const;

  const trace::Primitive& primitive() const;
  // The primitive's samples in each pixel, as bits.
  const Grid<uint8_t>& coverage() const;
  // The primitive's fragment at the pixel, if it has one.
  const trace::PixelEvent* fragment() const;

  ClipPolygon clipCorners() const;
  ClipPolygon clipCorners(const trace::Outline& outline) const;

  // These are in the picture's pixels, from its top left.
  Point fromWindow(Point position) const { return {position.x, frame.size().y - position.y}; }
  Polygon inPicture(const ClipPolygon& polygon) const;
  Box wholePicture() const { return {{0, 0}, frame.size()}; }
  Box aroundDraw() const;
  Box aroundPrimitive() const;

  // For other results that depend only on the frame and the draw.
  template <class Compute>
  const auto& ofDraw(const std::string& name, const Compute& compute) const {
    return memo.recall(name, {int64_t(followed.draw)}, compute);
  }

  const Frame& frame;
  const Subject& subject;
  Memo& memo;
  PassPlace pass;
  Followed followed;

 private:
  Box withMargin(const Box& box) const;
  void followWinner(const Selection& selection);
  glm::ivec2 pixelShowing(std::optional<size_t> draw) const;
  glm::ivec2 pixelOfPrimitive() const;
};

}  // namespace rastrum::inspector
