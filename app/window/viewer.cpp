#include "app/window/viewer.h"

#include <algorithm>
#include <utility>

#include "app/failure.h"
#include "app/formats/picture.h"
#include "app/glsl/live_shader.h"
#include "app/io/console.h"
#include "app/io/output_file.h"
#include "app/rows.h"
#include "app/window/panel.h"
#include "app/window/sdl.h"
#include "scene/camera_file.h"

namespace rastrum {
namespace {

constexpr double kLoadPollSeconds = 0.02, kWatchSeconds = 0.2, kShaderWatchSeconds = 0.015;
// ImGui sizes a window from the layout before, so a change takes a few to settle.
constexpr int kLayoutsToSettle = 3;

}  // namespace

Viewer::Viewer(const PictureOptions& options, bool watch)
    : renderer_(options.renderer), state_(options), display_(options.size), watch_(watch) {}

void Viewer::run() {
  for (update(); !state_.wantsToQuit; update()) {
    const std::optional<double> patience = secondsUntilWork();
    SDL_WaitEventTimeout(nullptr, patience ? int(std::max(*patience, 0.0) * 1000) : -1);
  }
}

bool Viewer::isMoving() const {
  const bool isPlayingStage = state_.inspection && state_.inspection->isPlaying();
  return (state_.isRunning() || controls_.isFlying() || isPlayingStage) && !display_.isMinimized();
}

std::optional<double> Viewer::secondsUntilWork() const {
  if (isMoving()) return display_.secondsPerRefresh() - sinceUpdate_.seconds();
  if (layoutsDue_ > 0) return 0;
  if (state_.loader.isBusy()) return kLoadPollSeconds;
  if (state_.subject && state_.subject->shaders) return kShaderWatchSeconds;
  if (watch_) return kWatchSeconds;
  return std::nullopt;
}

void Viewer::update() {
  handleEvents();
  followFiles();
  followShaders();
  if (std::exchange(state_.wantsDiagnosis, false))
    state_.diagnosis = inspector::diagnose(*state_.subject, renderer_);
  advance();
  layOut();
  layoutsDue_ = std::max(layoutsDue_ - 1, 0);
  if (display_.isMinimized()) return;

  const glm::ivec2 pictureSize = glm::max(display_.pixelSize() - glm::ivec2(state_.panelWidth, 0), 1);
  if (picture_.size() != pictureSize || picture_.options().samples != state_.samples) {
    picture_ = Framebuffer(pictureSize, {.samples = state_.samples});
    state_.pictureIsStale = screenIsStale_ = true;
  }
  const bool sceneHasChanged = state_.pictureIsStale;
  if (state_.inspection && state_.inspection->isStale()) state_.pictureIsStale = true;
  if (state_.pictureIsStale) drawPicture(sceneHasChanged);
  if (std::exchange(state_.wantsScreenshot, false)) saveScreenshot();
  if (state_.pictureIsStale || screenIsStale_ || !overlay_.changedArea().empty()) {
    composeScreen();
    display_.present(screen_.color(), renderer_.threads());
  }
  state_.pictureIsStale = screenIsStale_ = false;
}

void Viewer::handleEvents() {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    // ImGui samples the mouse once for each layout. A layout on each side of a click tells whether the click
    // is on the panel, and keeps a quick one from being missed.
    const bool isClick = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    if (isClick) controls_.moveMouse({event.button.x, event.button.y});
    if (isClick || event.type == SDL_MOUSEWHEEL) layOut();
    controls_.handle(event);
    if (isClick) layOut();
    if (event.type == SDL_WINDOWEVENT) screenIsStale_ = true;
    layoutsDue_ = kLayoutsToSettle;
  }
}

void Viewer::followFiles() {
  if (state_.loader.isBusy()) {
    if (state_.collectLoad()) {
      // A shader is read again by itself, without its model.
      const std::vector<std::filesystem::path> shaders =
          state_.subject->shaders ? state_.subject->shaders->paths() : std::vector<std::filesystem::path>();
      std::vector<std::filesystem::path> others = state_.subject->inputs;
      std::erase_if(others, [&](const auto& file) { return std::ranges::count(shaders, file) > 0; });
      files_.follow(others);
      shaderFiles_.follow(shaders);
    }
    if (!state_.loader.isBusy()) layoutsDue_ = kLayoutsToSettle;
  } else if (watch_ && sinceFilesChecked_.seconds() >= kWatchSeconds / 2) {
    sinceFilesChecked_ = {};
    if (files_.hasChanged()) state_.reload(state_.options);
  }
  if (state_.subject) display_.setTitle(state_.subject->name() + " - rastrum");
}

void Viewer::followShaders() {
  if (!state_.subject || !state_.subject->shaders || sinceShadersChecked_.seconds() < kShaderWatchSeconds / 2)
    return;
  sinceShadersChecked_ = {};
  if (!shaderFiles_.hasChanged()) return;
  for (LiveShader& shader : state_.subject->shaders->all) {
    shader.reload(renderer_);
    for (const ShaderFault& fault : shader.faults) printMessage(fault.text);
  }
  state_.pictureIsStale = true;
  layoutsDue_ = kLayoutsToSettle;
}

void Viewer::advance() {
  // Time spent asleep does not count.
  const double elapsed = std::exchange(sinceUpdate_, {}).seconds();
  const double step = std::exchange(wasMoving_, isMoving()) ? elapsed : display_.secondsPerRefresh();
  if (!wasMoving_) return;
  if (state_.isRunning()) state_.setTime(state_.seconds + step);
  controls_.fly(step);
  if (state_.inspection) state_.inspection->play(step);
}

void Viewer::layOut() {
  const Stopwatch layoutTime;
  overlay_.begin(display_.pixelSize(), display_.textScale());
  layOutPanels(state_);
  overlay_.end();
  if (overlay_.lacksLetters()) layoutsDue_ = kLayoutsToSettle;
  layoutSeconds_ = layoutTime.seconds();
}

void Viewer::drawPicture(bool sceneHasChanged) {
  const Stopwatch frameTime;
  if (state_.inspection) {
    state_.inspection->draw(*state_.subject, renderer_, picture_, display_.textScale(), sceneHasChanged);
  } else if (state_.subject) {
    drawSubject(*state_.subject, renderer_, picture_);
  } else {
    renderer_.render(picture_, {.color = Lesson::kBackdrop}, [](Frame&) {});
  }
  state_.frameSeconds = frameTime.seconds();
  layoutsDue_ = std::max(layoutsDue_, 1);  // To show that time.
}

// The picture goes to the right of the panel, and ImGui over both. Of the panel, only what changed is drawn.
void Viewer::composeScreen() {
  if (screen_.size() != display_.pixelSize()) screen_ = Framebuffer(display_.pixelSize());
  Image& screen = screen_.color();
  const Image& picture = picture_.color();
  const Area pictureArea{screen.size() - picture.size(), screen.size()};
  forEachRow(renderer_.threads(), screen.height(),
             [&](int y) { std::copy_n(&picture(0, y), picture.width(), &screen(pictureArea.start.x, y)); });

  const Stopwatch panelTime;
  Area panelArea{{0, 0}, {pictureArea.start.x, screen.height()}};
  if (!screenIsStale_) panelArea = panelArea.within(overlay_.changedArea());
  for (int y = panelArea.start.y; y < panelArea.end.y && !panelArea.empty(); ++y)
    std::fill_n(&screen(panelArea.start.x, y), panelArea.end.x - panelArea.start.x, Overlay::kBackground);
  overlay_.draw(renderer_, screen_, std::array{panelArea, pictureArea});
  // A new figure would change the panel, which would then be drawn and timed again without end.
  if (state_.pictureIsStale) state_.panelSeconds = layoutSeconds_ + panelTime.seconds();
}

void Viewer::saveScreenshot() {
  try {
    const std::filesystem::path name = unusedName("rastrum.png");
    savePicture(name, picture_.color(), state_.subject ? state_.subject->premultipliedAs() : Format::Rgba8,
                renderer_.threads());
    std::string saved = name.string();
    if (state_.model() && state_.subject->view()) {
      const std::filesystem::path camera = unusedName(name.stem() += ".json");
      writeFile(camera, asBytes(cameraJson(*state_.subject->view(), picture_.size())));
      saved += " and " + camera.string();
    }
    state_.say("saved " + saved);
  } catch (const std::exception& fault) {
    state_.say(messageOf(fault));
  }
}

}  // namespace rastrum
