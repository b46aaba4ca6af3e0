#include "app/inspector/session.h"

#include <algorithm>

namespace rastrum::inspector {

void Session::draw(Subject& subject, Renderer& renderer, Framebuffer& target, int textScale,
                   bool sceneHasChanged) {
  if (sceneHasChanged || !shown_ || shown_->breaks != settings.breaks) memo_ = {};
  textScale_ = textScale;
  renderer.inspect(target, {}, [&](Frame& frame) {
    recordForInspection(subject, frame);
    settings.breaks.applyTo(frame);
    dropStaleWishes(frame);
    const Probe probe(frame, subject, memo_, settings.wish);
    // Once chosen, the pixel stays where it is while the scene moves under it.
    if (settings.wish == Wish{}) settings.wish.pixel = probe.followed.pixel;
    if (!probe.hasPrimitive()) settings.step = 0;
    gather(probe);
    const glm::ivec2 sheetSize = (target.size() + textScale - 1) / textScale;
    findings_.page = stage() ? describe(*stage(), probe, settings.viewing, sheetSize) : framePage(probe);
  });
  shown_ = settings;

  Image& picture = findings_.page.picture;
  if (!stage()) textScale_ = 1;
  target.color() = textScale_ == 1 ? std::move(picture) : paintEach(target.size(), [&](int x, int y) {
    return picture(x / textScale, y / textScale);
  });
}

// The scene, its camera or the window may have changed since they were made.
void Session::dropStaleWishes(const Frame& frame) {
  Wish& wish = settings.wish;
  if (wish.pixel) wish.pixel = glm::min(*wish.pixel, frame.size() - 1);
  if (wish.draw && *wish.draw >= frame.draws().size()) wish = {.pixel = wish.pixel};
  if (wish.draw && wish.primitive)
    wish.primitive = std::min(*wish.primitive, std::max(frame.draws()[*wish.draw].primitiveCount, 1U) - 1);
}

void Session::gather(const Probe& probe) {
  const trace::PixelHistory& history = probe.history();
  findings_ = {.followed = probe.followed,
               .draws = probe.frame.draws().size(),
               .clearColor = history.clearColor,
               .color = history.color};
  for (const trace::PixelEvent& event : history.events)
    findings_.history.push_back(
        {event.draw, event.primitive, primitiveName(probe.frame, event.draw, event.primitive),
         verdictOn(probe.frame, event), event.samples.empty() ? std::nullopt : std::optional(event.shaded)});
  if (!probe.hasPrimitive()) return;
  findings_.followedText = followedText(probe);
  findings_.primitives = probe.draw().primitiveCount;
  for (const trace::Value& varying : probe.primitive().vertices[0].varyings)
    findings_.varyings.push_back(varying.name);
  if (const trace::PixelEvent* fragment = probe.fragment()) {
    for (const trace::Value& value : fragment->named) findings_.named.push_back(value.name);
    findings_.textureReads = int(fragment->textureReads.size());
  }
}

Page Session::framePage(const Probe& probe) {
  const FrameOverlay& overlay = frameOverlays()[settings.overlay];
  const Chart& chart = memo_.recall("overlay", {settings.overlay}, [&] { return overlay.chart(probe); });
  const Box whole = probe.wholePicture();
  const Plot plot(whole, whole);
  Sheet sheet(probe.frame.size());
  sheet.backdrop() = chart.image;
  markFollowed(sheet, probe, plot);
  if (!chart.legend.empty()) {
    const Box strip{{0, whole.high.y - 56}, whole.high};
    sheet.fill(strip.corners(), withAlpha(kPaper, 230));
    sheet.text(strip.low + 6.0, overlay.meaning);
    sheet.writeLegend(chart.legend, {strip.low + Point(6, 24), strip.high});
  }
  return {.picture = std::move(sheet).finish(probe.frame.renderer()), .framePlots = {plot}};
}

void Session::stepStage(int by) {
  settings.step = std::clamp(settings.step + by, 0, int(kStages.size()));
  settings.viewing.zoom = 1;
  isPlaying_ = false;
}

void Session::showNextOverlay() {
  settings.step = 0;
  settings.overlay = (settings.overlay + 1) % int(frameOverlays().size());
}

// Both start from the wish if there is one, since several keys may come before the next picture.
void Session::stepDraw(int by) {
  const int64_t draw = int64_t(settings.wish.draw.value_or(findings_.followed.draw)) + by;
  if (draw >= 0 && draw < int64_t(findings_.draws)) settings.wish = {.draw = draw};
}

void Session::stepPrimitive(int by) {
  const size_t draw = settings.wish.draw.value_or(findings_.followed.draw);
  if (draw != findings_.followed.draw) return;
  const int64_t next = int64_t{settings.wish.primitive.value_or(findings_.followed.primitive)} + by;
  if (next >= 0 && next < findings_.primitives) {
    settings.wish = {draw, next};
  } else if (next < 0 && draw > 0) {
    settings.wish = {draw - 1, UINT32_MAX};
  } else if (next >= 0 && draw + 1 < findings_.draws) {
    settings.wish = {draw + 1, 0};
  } else {
    isPlaying_ = false;
  }
}

void Session::pick(Point place) {
  place /= textScale_;
  for (const Plot& plot : findings_.page.framePlots)
    if (plot.box.holds(place)) {
      settings.wish = {.pixel = glm::max(glm::ivec2(plot.placeAt(place)), 0)};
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
