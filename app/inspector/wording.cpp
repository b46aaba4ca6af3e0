#include "app/inspector/wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "scene/straight_alpha.h"

namespace rastrum::inspector {
namespace {

Verdict verdictOnPassed(const Draw& draw, const trace::PixelEvent& event, const trace::SampleEvent& sample) {
  if ((draw.writtenAttachments & 1) == 0)
    return {"masked", fmt::format("it passed the tests at depth {:.7g}, but writes no colour", sample.depth)};
  if (!event.isVisible)
    return {"overdrawn",
            fmt::format("it wrote {}, which a later one replaced", bytesText(sample.colorAfter))};
  if (draw.state.blendOf(0).isUsed())
    return {"blended", fmt::format("{} onto {} gave {}", bytesText(event.shaded),
                                   bytesText(sample.colorBefore), bytesText(sample.colorAfter))};
  return {"won", fmt::format("it wrote {} at depth {:.7g}", bytesText(sample.colorAfter), sample.depth)};
}

Verdict verdictOnSample(const Draw& draw, const trace::PixelEvent& event, const trace::SampleEvent& sample) {
  const DrawState& state = draw.state;
  const std::string_view word = nameOf(sample.outcome);
  switch (sample.outcome) {
    case trace::Outcome::Discarded: return {word, "the fragment shader threw it away"};
    case trace::Outcome::FailedStencil:
      return {word, fmt::format("reference {} against the stored {} fails '{}'", state.stencil.reference,
                                sample.stencilBefore, kCompareNames[size_t(state.stencil.compare)])};
    case trace::Outcome::FailedDepth:
      return {word, fmt::format("{:.7g} against the stored {:.7g} fails '{}'", sample.depth,
                                sample.depthBefore, kCompareNames[size_t(state.depth.compare)])};
    default: return verdictOnPassed(draw, event, sample);
  }
}

}  // namespace

std::string_view nameOf(trace::Fate fate, const Draw& draw) {
  constexpr std::array<std::string_view, trace::kFates> kNames{"at a position that is not finite",
                                                               "behind the camera or its near plane",
                                                               "beyond the far plane",
                                                               "outside the view",
                                                               "clipped away",
                                                               "edge-on or without area",
                                                               "facing away",
                                                               "smaller than a pixel, between the samples",
                                                               "kept"};
  if (hasReversedDepth(draw) && (fate == trace::Fate::BeforeNear || fate == trace::Fate::BeyondFar))
    fate = fate == trace::Fate::BeforeNear ? trace::Fate::BeyondFar : trace::Fate::BeforeNear;
  return kNames[size_t(fate)];
}

std::string_view nameOf(trace::Outcome outcome) {
  return std::array{"discarded", "failed stencil", "failed depth", "passed"}[size_t(outcome)];
}

std::string_view nameOf(ClipPlane plane, const Draw& draw) {
  if (hasReversedDepth(draw) && plane <= ClipPlane::Far) return plane == ClipPlane::Near ? "far" : "near";
  return std::array{"near", "far", "left", "right", "bottom", "top"}[size_t(plane)];
}

std::string_view kindOf(const Draw& draw) {
  return std::array{"point", "line", "triangle"}[draw.corners() - 1];
}

std::string cornerName(size_t corner) { return {char('A' + corner)}; }

std::string primitiveName(const Frame& frame, size_t draw, uint32_t primitive) {
  const Draw& drawn = frame.draws()[draw];
  return fmt::format("draw {}{}, {} {}", draw, drawn.label.empty() ? "" : fmt::format(" {:?}", drawn.label),
                     kindOf(drawn), primitive);
}

Verdict verdictOn(const Frame& frame, const trace::PixelEvent& event) {
  using Kind = trace::PixelEvent::Kind;
  if (event.kind == Kind::Clipped)
    return {"clipped", fmt::format("the {} plane cut this part of it away",
                                   nameOf(event.plane, frame.draws()[event.draw]))};
  if (event.kind == Kind::Culled)
    return {"culled", fmt::format("it shows its {0}, and the draw culls {0} faces",
                                  event.facesBack ? "back" : "front")};
  if (event.samples.empty()) return {"missed", "its box holds the pixel, but it covers no sample there"};

  // The sample that got furthest speaks for the rest.
  const trace::SampleEvent& best = *std::ranges::max_element(event.samples, {}, &trace::SampleEvent::outcome);
  Verdict verdict = verdictOnSample(frame.draws()[event.draw], event, best);
  if (const int samples = frame.samples(); samples > 1)
    verdict.reason +=
        fmt::format(" ({} of {} samples)",
                    std::ranges::count(event.samples, best.outcome, &trace::SampleEvent::outcome), samples);
  return verdict;
}

std::string bytesText(Rgba8 color) { return fmt::format("{} {} {} {}", color.r, color.g, color.b, color.a); }

Rgba8 asSaved(const Frame& frame, Rgba8 premultiplied) {
  Image pixel({1, 1}, premultiplied);
  straightenAlpha(pixel, frame.pass().color[0].target.view.format);
  return pixel(0, 0);
}

}  // namespace rastrum::inspector
