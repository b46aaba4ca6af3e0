#include "app/inspector/idle_overrides.h"

#include <algorithm>

#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

// Each of these is given the draws as they were before the override.
using Draws = std::span<const Draw>;

std::string whyCompareIsIdle(Draws draws, Compare compare) {
  if (std::ranges::all_of(draws, [&](const Draw& draw) { return draw.state.depth.compare == compare; }))
    return "every draw already compares in this way";
  if (compare == Compare::Always) return "nothing overlaps, or the draws already run from back to front";
  return "the same fragments pass: the two comparisons differ only at depths that do not occur here";
}

std::string whyCullingIsIdle(Draws draws, Cull cull) {
  if (std::ranges::none_of(draws, [](const Draw& draw) { return draw.corners() == 3; }))
    return "points and lines have no front or back";
  if (std::ranges::all_of(draws, [&](const Draw& draw) { return draw.state.cull == cull; }))
    return "every draw already culls in this way";
  if (cull == Cull::None) return "the faces that were culled lie behind others, as in any closed shape";
  return fmt::format("no {} were to be seen, so culling them only saves work", kCullNames[size_t(cull)]);
}

std::string whyWindingIsIdle(Draws draws) {
  if (std::ranges::all_of(draws, [](const Draw& draw) { return draw.state.cull == Cull::None; }))
    return "nothing is culled, and the shaders treat both sides alike. Try it with culling";
  return "the faces that it swaps in look like those that it swaps out";
}

std::string whyAffineIsIdle(Draws draws) {
  const auto interpolates = [](const Draw& draw) {
    return draw.corners() > 1 && (draw.shader.usedVaryings & ~draw.shader.program->flatVaryings) != 0;
  };
  if (std::ranges::none_of(draws, interpolates)) return "no varying is interpolated";
  return "wherever a varying changes across a primitive, w does not. It takes a slanted surface in "
         "perspective";
}

}  // namespace

std::vector<std::string> explainIdleOverrides(const Breaks& breaks, Subject& subject, Renderer& renderer,
                                              Framebuffer& target, std::span<const PassEntry> passes,
                                              const PassChoice& pass) {
  std::vector<std::string> sentences;
  if (breaks == Breaks{}) return sentences;
  const auto say = [&](std::string_view name, std::string_view why) {
    sentences.push_back(fmt::format("'{}' changes nothing: {}.", name, why));
  };

  Image picture;
  bool isInner = false;
  inspectPass(subject, renderer, target, passes, pass, [&](Frame& frame, const PassPlace& place) {
    isInner = place.isInner();
    picture = std::move(pictureOf(frame, place).color());
    const auto add = [&](const Breaks& one, std::string_view name, const std::string& why) {
      one.applyTo(frame);
      const Image before = std::exchange(picture, std::move(pictureOf(frame, place).color()));
      if (picture == before) say(name, why);
    };
    const Draws draws = frame.draws();
    if (breaks.depthCompare)
      add({.depthCompare = breaks.depthCompare}, "depth compare",
          whyCompareIsIdle(draws, *breaks.depthCompare));
    if (breaks.cull) add({.cull = breaks.cull}, "culling", whyCullingIsIdle(draws, *breaks.cull));
    if (breaks.flipsWinding) add({.flipsWinding = true}, "flip the winding", whyWindingIsIdle(draws));
    if (breaks.isAffine) add({.isAffine = true}, "no perspective correction", whyAffineIsIdle(draws));
    if (breaks.ignoresMips)
      add({.ignoresMips = true}, "no mip maps",
          "no texture with mip levels is shown smaller than its own size");
  });

  if (breaks.dropsSamples && isInner)
    say("no multisampling", "this pass has the samples that its attachments have");
  if (!breaks.dropsSamples || isInner) return sentences;
  Framebuffer multisampled(target.size(), {.samples = kMaxSamples});
  renderer.inspect(multisampled, {}, [&](Frame& frame) {
    recordForInspection(subject, frame);
    breaks.applyTo(frame);
    if (trace::picture(frame).color() == picture)
      say("no multisampling", "it smooths only edges that cross a pixel, and none is to be seen");
  });
  return sentences;
}

}  // namespace rastrum::inspector
