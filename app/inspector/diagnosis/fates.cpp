// Causes that show in the stage at which a draw is lost.
#include "app/inspector/diagnosis/evidence.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

using trace::Fate;
using trace::Outcome;

// In clip space, the eye is where x, y and w are zero.
bool surroundsEye(const Evidence& evidence) {
  const glm::vec4 signs = evidence.low * evidence.high;
  return signs.x < 0 && signs.y < 0 && signs.w < 0;
}

bool fillsViewport(const Suspect& suspect, const Evidence& evidence) {
  const PixelBox& bounds = suspect.frame.draws()[suspect.evidence.draw].bounds;
  const glm::dvec2 size = bounds.max - bounds.min + 1;
  return double(evidence.count(Outcome::Passed) + evidence.count(Outcome::FailedDepth)) >=
         0.99 * size.x * size.y * suspect.frame.samples();
}

Cause cameraInside(std::string_view effect) {
  return symptom(
      "camera inside",
      fmt::format("the camera is inside it, {}. Move the camera back, or make the model smaller", effect));
}

Cause whyAllFaceAway(const Suspect& suspect) {
  const auto unculled = suspect.trial([](capture::PlayedDraw& draw) { draw.state.cull = Cull::None; });
  if (surroundsEye(suspect.evidence) && unculled && fillsViewport(suspect, *unculled))
    return cameraInside("and sees only faces that are culled");
  const DrawState& state = suspect.record().state;
  const bool isClockwise = (state.frontFace == Winding::CounterClockwise) == (state.cull == Cull::Back);
  return symptom("winding", fmt::format("all its triangles in view wind {} on the screen, and those are "
                                        "culled. Reverse the order of their vertices, or change glFrontFace",
                                        isClockwise ? "clockwise" : "counter-clockwise"));
}

Cause whyOutOfView(const Evidence& evidence) {
  const glm::vec4 low = evidence.low, high = evidence.high;
  if (high.w <= 0 && low.w < 0)
    return symptom("behind camera",
                   "it is behind the camera, which has gone past it or looks the other way. A camera looks "
                   "down its own -z");
  if (high.w == 0) return cameraInside("at no distance from any vertex");
  if (surroundsEye(evidence)) return cameraInside("and the near plane cuts the rest away");

  const std::string place = fmt::format(
      "In clip space, x runs from {:.3g} to {:.3g}, y from {:.3g} to {:.3g}, z from {:.3g} to {:.3g} and w "
      "from {:.3g} to {:.3g}; "
      "x, y and z must lie between -w and w",
      low.x, high.x, low.y, high.y, low.z, high.z, low.w, high.w);
  if (evidence.count(Fate::BeyondFar) == evidence.geometry.primitives)
    return symptom("beyond far plane", "it lies beyond the far plane. " + place);
  if (evidence.count(Fate::BeforeNear) == evidence.geometry.primitives)
    return symptom("before near plane", "it is nearer than the near plane. " + place);
  return symptom("outside view", "it lies outside the view. " + place);
}

bool clearsDepth(const capture::PassRecord& pass, uint32_t texture) {
  return std::ranges::any_of(pass.attachments, [&](const capture::AttachmentRecord& attachment) {
    const auto isDepthClear = [](const capture::Command& command) {
      return std::holds_alternative<ClearRegion>(command) && std::get<ClearRegion>(command).depth;
    };
    return (attachment.copy && attachment.copy->texture == texture) ||
           (attachment.image.texture == texture &&
            (attachment.clear || std::ranges::any_of(pass.commands, isDepthClear)));
  });
}

bool isDepthStale(const Suspect& suspect) {
  const auto depth =
      std::ranges::find(suspect.pass.attachments, capture::Role::Depth, &capture::AttachmentRecord::role);
  return depth != suspect.pass.attachments.end() &&
         !suspect.capture.textures[depth->image.texture].isFromBlit &&
         std::none_of(suspect.capture.passes.data(), &suspect.pass + 1, [&](const capture::PassRecord& pass) {
           return clearsDepth(pass, depth->image.texture);
         });
}

// Such as a shadow map, which needs no colour.
bool makesDepthTexture(const Suspect& suspect) {
  const auto depth =
      std::ranges::find(suspect.pass.attachments, capture::Role::Depth, &capture::AttachmentRecord::role);
  if (depth == suspect.pass.attachments.end() || !depth->isWritten) return false;
  const auto readsIt = [&](const capture::Command& command) {
    const auto* const draw = std::get_if<capture::DrawRecord>(&command);
    return draw != nullptr && std::ranges::any_of(draw->samplers, [&](const capture::SamplerRecord& sampler) {
             return sampler.texture == depth->image.texture;
           });
  };
  return std::ranges::any_of(suspect.capture.passes, [&](const capture::PassRecord& pass) {
    return std::ranges::any_of(pass.commands, readsIt);
  });
}

}  // namespace

Finding emptyRectangle(const Suspect& suspect) {
  const Draw& draw = suspect.frame.draws()[suspect.evidence.draw];
  if (glm::all(glm::lessThanEqual(draw.bounds.min, draw.bounds.max))) return std::nullopt;
  const glm::ivec2 size = suspect.frame.size();
  const auto text = [&](std::string_view what, const Rect& rect) {
    return fmt::format("its {} is {}x{} at {},{}, which holds no pixel of the {}x{} framebuffer", what,
                       rect.width, rect.height, rect.x, rect.y, size.x, size.y);
  };
  const Rect& view = draw.viewport;
  if (draw.state.scissor && std::min(view.width, view.height) > 0)
    return symptom("scissor", text("scissor box", *draw.state.scissor) + " within the viewport");
  return mistake("viewport", text("viewport", view) + ". Call glViewport with the framebuffer's size");
}

Finding lostInGeometry(const Suspect& suspect) {
  const Evidence& evidence = suspect.evidence;
  const uint64_t all = evidence.geometry.primitives;
  if (evidence.progress() > Progress::Uncovered) return std::nullopt;
  if (all == 0)
    return symptom("no primitives", suspect.program().geometry ? "its geometry shader emits no primitive"
                                                               : "its vertices make no whole primitive");
  if (evidence.count(Fate::NotFinite) == all)
    return mistake("nan",
                   "its vertex shader gives NaN or infinity as gl_Position. Look for a division by zero, or "
                   "normalize() of a zero vector");
  if (evidence.progress() == Progress::Collapsed)
    return symptom(
        "collapsed",
        fmt::format("all its vertices fall on one point, ({:.3g}, {:.3g}, {:.3g}, {:.3g}) in clip space. "
                    "Check that the buffer was filled, and that the vertex shader sets gl_Position",
                    evidence.low.x, evidence.low.y, evidence.low.z, evidence.low.w));
  if (evidence.count(Fate::FacesAway) > 0 &&
      evidence.count(Fate::BetweenSamples) + evidence.count(Fate::Binned) == 0)
    return whyAllFaceAway(suspect);
  if (evidence.cornersInView == 0) return whyOutOfView(evidence);
  return symptom("too small", "what is in view of it is edge-on, or smaller than a pixel");
}

Finding lostInTests(const Suspect& suspect) {
  const Evidence& evidence = suspect.evidence;
  if (evidence.progress() != Progress::Rejected) return std::nullopt;
  if (evidence.count(Outcome::FailedDepth) > 0 && isDepthStale(suspect))
    return mistake("depth not cleared",
                   "it fails the depth test everywhere, since the frame never clears the depth buffer. Add "
                   "GL_DEPTH_BUFFER_BIT to glClear, with glDepthMask on");
  if (evidence.count(Outcome::FailedDepth) > 0)
    return Cause{Cause::Weight::Hint, "depth test",
                 fmt::format("it fails the depth test, '{}', everywhere",
                             kCompareNames[size_t(suspect.record().state.depth.compare)])};
  if (evidence.count(Outcome::FailedStencil) > 0)
    return symptom("stencil test", "it fails the stencil test everywhere");
  return symptom("discarded", "its fragment shader discards every fragment");
}

Finding lostInShading(const Suspect& suspect) {
  const Evidence& evidence = suspect.evidence;
  if (evidence.nanPixels > 0) {
    Cause cause = mistake(
        "nan",
        fmt::format("its fragment shader returns NaN at {} of its {} pixels, which shows as black. Look for "
                    "0/0, normalize() of a zero vector, or sqrt() or pow() of a negative number",
                    evidence.nanPixels, evidence.pixels));
    if (evidence.nanPixels < evidence.pixels / 2) cause.weight = Cause::Weight::Symptom;
    return cause;
  }
  if (suspect.frame.draws()[evidence.draw].writtenAttachments == 0) {
    if (makesDepthTexture(suspect)) return std::nullopt;
    return Cause{
        Cause::Weight::Hint, "no colour",
        "it writes no colour: glColorMask is off, or the fragment shader has no output for the draw buffer"};
  }
  if (evidence.progress() == Progress::Black && evidence.transparentPixels == evidence.pixels)
    return symptom("transparent", "it is blended, and its fragment shader returns an alpha of 0");
  if (surroundsEye(evidence) && fillsViewport(suspect, evidence)) {
    Cause cause = cameraInside("and sees only its inner side");
    if (evidence.progress() == Progress::Seen)
      cause.weight = Cause::Weight::Hint;  // So it is with any room or sky.
    return cause;
  }
  if (evidence.progress() != Progress::Black) return std::nullopt;
  return symptom(
      "black output",
      "its fragment shader returns black at every pixel. Stage 9 of the inspector steps through it");
}

}  // namespace rastrum::inspector
