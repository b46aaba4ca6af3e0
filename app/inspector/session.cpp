#include "app/inspector/session.h"
#include "app/inspector/resources.h"

#include <algorithm>

#include "app/inspector/idle_overrides.h"

namespace rastrum::inspector {

void Session::draw(Subject& subject, Renderer& renderer, Framebuffer& target, int textScale,
                   bool sceneHasChanged) {
  if (sceneHasChanged || !shown_) passes_ = listPasses(subject, renderer, target);
  dropStalePass();
  if (sceneHasChanged || !shown_ || shown_->breaks != settings.breaks || shown_->pass != settings.pass)
    memo_ = {};
  textScale_ = textScale;
  inspectPass(subject, renderer, target, passes_, settings.pass, [&](Frame& frame, const PassPlace& pass) {
    settings.breaks.applyTo(frame);
    dropStaleSelection(frame);
    const FrameCapture capture(frame, subject, memo_, settings.selection, pass);
    // Once chosen, the pixel stays where it is while the scene moves under it.
    if (settings.selection == Selection{}) settings.selection.pixel = capture.followed.pixel;
    if (!capture.hasPrimitive()) settings.step = 0;
    gather(capture);
    coveredWidth_ = stage() ? std::min(settings.coveredWidth, target.size().x - 1) : 0;
    const glm::ivec2 gridSize = (target.size() - glm::ivec2(coveredWidth_, 0) + textScale - 1) / textScale;
    findings_.page = stage()                   ? describe(*stage(), capture, settings.viewing, gridSize)
                     : settings.showsResources ? resourceImages(capture, gridSize)
                                               : framePage(capture, target.size());
  });
  findings_.idleOverrides = memo_.recall("idle overrides", {}, [&] {
    return explainIdleOverrides(settings.breaks, subject, renderer, target, passes_, settings.pass);
  });
  shown_ = settings;

  Image& picture = findings_.page.picture;
  if (!stage() && !settings.showsResources) textScale_ = 1;
  target.color() = textScale_ == 1 && coveredWidth_ == 0
                       ? std::move(picture)
                       : paintEach(target.size(), [&](int x, int y) {
                           return picture(std::max(x - coveredWidth_, 0) / textScale, y / textScale);
                         });
}

// A camera that moves may need fewer shadow maps.
void Session::dropStalePass() {
  const PassChoice& pass = settings.pass;
  if (pass.number && (*pass.number >= passes_.size() || pass.layer >= passes_[*pass.number].layers))
    choosePass({});
}

// The scene, its camera or the window may have changed since they were made.
void Session::dropStaleSelection(const Frame& frame) {
  Selection& selection = settings.selection;
  if (selection.pixel) selection.pixel = glm::min(*selection.pixel, frame.size() - 1);
  if (selection.draw && *selection.draw >= frame.draws().size()) selection = {.pixel = selection.pixel};
  if (selection.draw && selection.primitive)
    selection.primitive =
        std::min(*selection.primitive, std::max(frame.draws()[*selection.draw].primitiveCount, 1U) - 1);
}

void Session::gather(const FrameCapture& capture) {
  const trace::PixelHistory& history = capture.history();
  findings_ = {.followed = capture.followed,
               .pass = capture.pass.number,
               .draws = capture.frame.draws().size(),
               .drawLines = drawLines(capture.frame),
               .resources = resourceTables(capture),
               .start = fmt::format("{} {}", startOf(capture.frame).first, startOf(capture.frame).second),
               .clearColor = history.clearColor,
               .color = history.color};
  for (const trace::PixelEvent& event : history.events)
    findings_.history.push_back({event.draw, event.primitive,
                                 primitiveName(capture.frame, event.draw, event.primitive),
                                 verdictOn(capture.frame, event),
                                 event.samples.empty() ? std::nullopt : std::optional(event.shaded)});
  if (!capture.hasPrimitive()) return;
  findings_.followedText = followedText(capture);
  findings_.primitives = capture.draw().primitiveCount;
  for (const trace::Value& varying : capture.primitive().vertices[0].varyings)
    findings_.varyings.push_back(varying.name);
  if (const trace::PixelEvent* fragment = capture.fragment()) {
    for (const trace::Value& value : fragment->named) findings_.named.push_back(value.name);
    findings_.textureReads = int(fragment->textureReads.size());
  }
}

Page Session::framePage(const FrameCapture& capture, glm::ivec2 size) {
  const FrameOverlay& overlay = frameOverlays()[settings.overlay];
  const Chart& chart = memo_.recall("overlay", {settings.overlay}, [&] { return overlay.chart(capture); });
  const Box whole{{0, 0}, size};
  const Plot plot(capture.wholePicture(), whole);
  FigureGrid grid(size);
  if (chart.image.size() == size) {
    grid.backdrop() = chart.image;
  } else {
    grid.paste(chart.image, plot);
    grid.outline(plot.box.corners(), kRule, 2);
  }
  markFollowed(grid, capture, plot);
  if (!chart.legend.empty()) {
    const Box strip{{0, whole.high.y - 56}, whole.high};
    grid.fill(strip.corners(), withAlpha(kPaper, 230));
    grid.text(strip.low + 6.0, overlay.meaning);
    grid.writeLegend(chart.legend, {strip.low + Point(6, 24), strip.high});
  }
  return {.picture = std::move(grid).finish(capture.frame.renderer()), .framePlots = {plot}};
}

void Session::stepStage(int by) {
  settings.step = std::clamp(settings.step + by, 0, int(kStages.size()));
  settings.viewing.zoom = 1;
  isPlaying_ = false;
}

void Session::showNextOverlay() {
  settings.step = 0;
  settings.showsResources = false;
  settings.overlay = (settings.overlay + 1) % int(frameOverlays().size());
}

// The last is left unnumbered, so that it stays the picture's however many come before it.
void Session::choosePass(const PassChoice& pass) {
  settings.pass = pass.number && !passes_[*pass.number].isInner ? PassChoice() : pass;
  settings.selection = {};
}

void Session::stepPass(int by) {
  const int64_t pass = int64_t(settings.pass.number.value_or(findings_.pass)) + by;
  if (pass >= 0 && pass < std::ssize(passes_)) choosePass({pass});
}

// Both start from the selection if there is one, since several keys may come before the next picture.
void Session::stepDraw(int by) {
  const int64_t draw = int64_t(settings.selection.draw.value_or(findings_.followed.draw)) + by;
  if (draw >= 0 && draw < int64_t(findings_.draws)) settings.selection = {.draw = draw};
}

void Session::stepPrimitive(int by) {
  const size_t draw = settings.selection.draw.value_or(findings_.followed.draw);
  if (draw != findings_.followed.draw) return;
  const int64_t next = int64_t{settings.selection.primitive.value_or(findings_.followed.primitive)} + by;
  if (next >= 0 && next < findings_.primitives) {
    settings.selection = {draw, next};
  } else if (next < 0 && draw > 0) {
    settings.selection = {draw - 1, UINT32_MAX};
  } else if (next >= 0 && draw + 1 < findings_.draws) {
    settings.selection = {draw + 1, 0};
  } else {
    isPlaying_ = false;
  }
}

void Session::stepShader(int by, bool skipsCalls) {
  const std::optional<ShaderView>& view = findings_.page.shader;
  if (!view || !view->hasSteps()) return;
  const std::vector<trace::ShaderStep>& steps = view->run->steps;
  ShaderViewing& viewing = settings.viewing.shaders[size_t(view->stage)];
  viewing.step = int(view->stepChosenBy(viewing));
  const int depth = steps[viewing.step].depth;
  while (viewing.step + by >= 0 && viewing.step + by < std::ssize(steps)) {
    viewing.step += by;
    if (!skipsCalls || steps[viewing.step].depth <= depth) break;
  }
}

void Session::pick(Point place) {
  place.x -= coveredWidth_;
  place /= textScale_;
  for (const Plot& plot : findings_.page.framePlots)
    if (plot.box.holds(place)) {
      settings.selection = {.pixel = glm::max(glm::ivec2(plot.placeAt(place)), 0)};
      wantsHistoryShown = !stage();
    }
}

void Session::orbit(const CameraMove& move) {
  Viewing& viewing = settings.viewing;
  viewing.orbitDegrees = {viewing.orbitDegrees.x + move.orbit.azimuthDegrees,
                          std::clamp(viewing.orbitDegrees.y + move.orbit.elevationDegrees, -89.0, 89.0)};
  viewing.zoom = std::clamp(viewing.zoom * move.zoom, 0.25, 1000.0);
}

void Session::togglePlay() {
  isPlaying_ = canPlay() && !isPlaying_;
  playedSeconds_ = 0;
}

void Session::play(double seconds) {
  constexpr double kSecondsPerPrimitive = 0.25, kMorphRadiansPerSecond = 1.2;
  isPlaying_ = isPlaying_ && canPlay();
  if (!isPlaying_) return;
  playedSeconds_ += seconds;
  if (stage() == &kDivide) {
    settings.viewing.morph = float(1 - std::cos(playedSeconds_ * kMorphRadiansPerSecond)) / 2;
  } else if (playedSeconds_ >= kSecondsPerPrimitive) {
    playedSeconds_ = 0;
    stepPrimitive(1);
  }
}

}  // namespace rastrum::inspector
