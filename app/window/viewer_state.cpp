#include "app/window/viewer_state.h"

#include <cmath>

#include "app/failure.h"
#include "app/glsl/live_shader.h"
#include "app/io/console.h"
#include "app/io/extension.h"

namespace rastrum {
namespace {

// Leaves out what made sense only for the last subject.
SubjectOptions generalPart(const SubjectOptions& options) {
  return {.sky = options.sky,
          .assetRoots = options.assetRoots,
          .settings = options.settings,
          .camera = {.fovDegrees = options.camera.fovDegrees, .orthographic = options.camera.orthographic},
          .texture = options.texture};
}

void carryOver(const ViewerState& state, Subject& to) {
  if (auto* model = dynamic_cast<ModelSubject*>(&to); model && state.model() && state.subject->view()) {
    model->setCamera(state.model()->camera());
    const int animation = state.model()->animation();
    if (animation > 0 && animation < std::ssize(model->model().animations)) model->setAnimation(animation);
  }
  if (auto* lesson = dynamic_cast<LessonSubject*>(&to); lesson && state.lesson()) {
    const auto switches = lesson->lesson().switches();
    for (size_t i = 0; i < switches.size(); ++i)
      switches[i]->value = state.lesson()->lesson().switches()[i]->value;
  }
  if (to.shaders && state.subject->shaders)
    for (LiveShader& shader : to.shaders->all)
      for (const LiveShader& earlier : state.subject->shaders->all) shader.keepSettingsOf(earlier.settings);
  if (state.seconds > 0) to.setTime(state.seconds);
}

}  // namespace

ViewerState::ViewerState(const PictureOptions& first)
    : options(first.subject), loader(first.renderer), samples(first.samples) {
  loader.start({options});
}

void ViewerState::openFile(const std::filesystem::path& path) {
  std::error_code unreadable;
  const bool isSky = std::filesystem::is_directory(path, unreadable) || extensionOf(path) == ".hdr";
  SubjectOptions next = isSky ? options : generalPart(options);
  if (!isSky && isShaderFile(path)) {
    next = model() ? options : next;
    next.shader = path;
    next.lesson.clear();
    next.switches.clear();
    return loader.start({next, model() != nullptr});
  }
  (isSky ? next.sky : next.model) = path;
  if (!isSky && !lesson()) next.shader = options.shader;
  loader.start({next, isSky && subject});
}

void ViewerState::openLesson(const LessonEntry& entry) {
  SubjectOptions next = generalPart(options);
  next.lesson = entry.name;
  next.starter = options.starter;
  if (lesson() && &entry == &lesson()->entry()) next.shader = options.shader;
  if (!lesson() || subject->shaders) return loader.start({next});
  loader.cancel();
  options = next;
  lesson()->start(entry);
  playing = true;
  setTime(0);
}

bool ViewerState::collectLoad() {
  std::optional<Loaded> loaded;
  try {
    loaded = loader.poll();
  } catch (const std::exception& fault) {
    if (!subject) throw;
    say(messageOf(fault));
  }
  if (!loaded) return false;

  options = std::move(loaded->request.options);
  if (loaded->request.isReload) {
    carryOver(*this, *loaded->subject);
  } else {
    seconds = options.seconds.value_or(0);
    playing = (options.model.empty() || !options.shader.empty()) && !options.seconds;
  }
  subject = std::move(loaded->subject);
  printWarnings(subject->warnings);
  constexpr size_t kFewPasses = 4;  // More would keep the window waiting.
  diagnosis.reset();
  wantsDiagnosis = capture() && capture()->player().capture().passes.size() <= kFewPasses;
  message.clear();
  pictureIsStale = true;
  return true;
}

void ViewerState::toggleInspector() {
  if (inspection || !subject) {
    inspection.reset();
  } else {
    inspection.emplace();
    playing = false;
  }
  pictureIsStale = true;
}

void ViewerState::moveCamera(const CameraMove& move) {
  if (showsStage() && move.fly == glm::dvec3(0)) return inspection->orbit(move);
  if (!subject || !subject->view()) return;
  subject->moveCamera(move);
  pictureIsStale = true;
}

void ViewerState::setTime(double to) {
  const double duration = subject->duration().value_or(0);
  seconds = duration > 0 && to > duration ? std::fmod(to, duration) : to;
  subject->setTime(seconds);
  pictureIsStale = true;
}

void ViewerState::say(std::string text) {
  printMessage(text);
  message = std::move(text);
}

}  // namespace rastrum
