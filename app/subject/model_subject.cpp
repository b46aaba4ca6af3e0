#include "app/subject/model_subject.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/failure.h"
#include "assets/assets.h"
#include "scene/load_model.h"

namespace rastrum {
namespace {

std::string nameOf(const std::string& name) { return name; }
std::string nameOf(const auto& part) { return part.name; }

// An index wins over a name that looks like one.
template <class Part>
std::optional<int> findPart(const std::vector<Part>& parts, const std::optional<std::string>& wanted,
                            std::string_view kind, const std::filesystem::path& file) {
  if (!wanted) return std::nullopt;
  std::optional<int> named;
  std::vector<std::string> choices;
  for (int index = 0; index < std::ssize(parts); ++index) {
    const std::string name = nameOf(parts[index]);
    if (*wanted == std::to_string(index)) return index;
    if (*wanted == name && !named) named = index;
    choices.push_back(name.empty() ? std::to_string(index) : fmt::format("{} '{}'", index, name));
  }
  if (named) return named;
  throw Error("{}: there is no {} '{}'; it has {}", file.string(), kind, *wanted,
              choices.empty() ? "none" : fmt::to_string(fmt::join(choices, ", ")));
}

std::shared_ptr<const Sky> chooseSky(const SubjectOptions& options, Renderer& renderer) {
  if (!options.sky.empty()) return std::make_shared<Sky>(loadSky(options.sky, renderer.threads()));
  if (options.settings.shading == Shading::Mirror)
    return std::make_shared<Sky>(Sky{.faces = defaultSky(renderer)});
  return nullptr;
}

bool showsNodesLater(const Model& model) {
  return std::ranges::any_of(model.animations, [](const Animation& animation) {
    return std::ranges::count(animation.channels, AnimatedProperty::Visibility, &AnimationChannel::property) >
           0;
  });
}

}  // namespace

std::vector<std::filesystem::path> filesOf(const Model& model) {
  std::vector<std::filesystem::path> files = model.files;
  for (const ModelImage& image : model.images) {
    if (!image.source.path.empty()) files.push_back(image.source.path);
    for (const ChannelMap& map : image.channelMaps)
      if (!map.image.path.empty()) files.push_back(map.image.path);
  }
  return files;
}

ModelSubject::ModelSubject(const SubjectOptions& options, Renderer& renderer, const Progress& progress) {
  const std::filesystem::path& file = options.model;
  ThreadPool& threads = renderer.threads();
  const auto model = std::make_shared<const Model>(loadModel(file, {options.assetRoots, &threads, progress}));

  moment_ = {.scene = findPart(model->scenes, options.scene, "scene", file),
             .animation = findPart(model->animations, options.animation, "animation", file),
             .seconds = options.seconds.value_or(0)};
  if (options.seconds && !moment_.animation && !model->animations.empty()) moment_.animation = 0;

  firstFraming_ = options.camera;
  firstFraming_.up = options.up.value_or(model->up);
  firstFraming_.stored = findPart(model->cameras, options.storedCamera, "camera", file);
  framing_ = firstFraming_;

  RenderSettings settings = options.settings;
  settings.up = firstFraming_.up;
  settings.variant = findPart(model->variants, options.variant, "variant", file).value_or(-1);
  if (!settings.sky) settings.sky = chooseSky(options, renderer);
  painter_.emplace(model, settings, threads, moment_);

  inputs = {file};
  std::ranges::copy(filesOf(*model), std::back_inserter(inputs));
  collectWarnings(options.strict);
}

void ModelSubject::collectWarnings(bool strict) {
  warnings = model().warnings;
  std::ranges::copy(painter_->warnings(), std::back_inserter(warnings));
  if (bounds().empty() && !showsNodesLater(model()))
    warnings.push_back(fmt::format("{}: the scene has nothing to draw", inputs.front().string()));
  if (strict) failOnWarnings(warnings);
}

ModelSubject::ModelSubject(const ModelSubject& other, ThreadPool& threads)
    : Subject(other),
      painter_(std::in_place, *other.painter_, threads),
      moment_(other.moment_),
      poseIsStale_(other.poseIsStale_),
      firstFraming_(other.firstFraming_),
      framing_(other.framing_),
      cameraIsHeld_(other.cameraIsHeld_),
      camera_(other.camera_),
      calibration_(other.calibration_) {}

std::optional<double> ModelSubject::duration() const {
  if (model().animations.empty()) return std::nullopt;
  return model().animations[animation()].duration;
}

void ModelSubject::setTime(double seconds) {
  if (model().animations.empty() || (moment_.animation && seconds == moment_.seconds)) return;
  moment_.seconds = seconds;
  setAnimation(animation());
}

void ModelSubject::setAnimation(int animation) {
  moment_.animation = animation;
  poseIsStale_ = true;
}

void ModelSubject::moveCamera(const CameraMove& move) {
  if (!view_) return;
  camera_.move(move);
  cameraIsHeld_ = true;
}

void ModelSubject::setCamera(const Camera& camera) {
  camera_ = camera;
  cameraIsHeld_ = true;
}

void ModelSubject::frameWith(const CameraOptions& framing) {
  framing_ = framing;
  framedAspect_.reset();
  cameraIsHeld_ = false;
}

void ModelSubject::updatePose(ThreadPool& threads) {
  painter_->setMoment(moment_, threads);
  poseIsStale_ = false;
  if (framing_.stored) framedAspect_.reset();  // The file's camera may be animated too.
}

// What the near and far planes are fitted to.
Bounds ModelSubject::depthBounds() const {
  if (!(calibration_ ? calibration_->orthographic : camera_.orthographic)) return painter_->bounds();
  // Without perspective, depth is spread evenly between them, and a stray vertex would take nearly all of it.
  // The ground that catches the shadow is wider than the model.
  return settings().shadows && !bounds().empty() ? bounds().grown(2 * glm::length(bounds().size()))
                                                 : bounds();
}

const View& ModelSubject::aim(double aspect, ThreadPool& threads) {
  if (poseIsStale_) updatePose(threads);
  if (!calibration_ && !cameraIsHeld_ && framedAspect_ != aspect) {
    if (settings().shadows) framing_.towardsKeyLight = painter_->towardsKeyLight();
    camera_ = placeCamera(framing_, model(), painter_->pose(), bounds(), aspect, threads);
    framedAspect_ = aspect;
  }
  return view_.emplace(calibration_ ? calibration_->view(depthBounds())
                                    : camera_.view(aspect, depthBounds()));
}

void ModelSubject::updateView(const Frame& frame) {
  aim(double(frame.size().x) / frame.size().y, frame.renderer().threads());
}

void ModelSubject::draw(Frame& frame) {
  updateView(frame);
  painter_->draw(frame, *view_);
}

void ModelSubject::drawEvenUnseen(Frame& frame) {
  updateView(frame);
  painter_->draw(frame, *view_, ModelPainter::Unseen::Kept);
}

std::string ModelSubject::attributeName(size_t slot) const {
  // In the order of AttributeSlot.
  return std::array{"position", "normal", "colour", "uv", "second uv", "third uv", "fourth uv", "tangent"}.at(
      slot);
}

}  // namespace rastrum
