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

// For each object, the part that the option names, if it has it. At least one must. An index wins over a name
// that looks like one.
template <class Part>
std::vector<std::optional<int>> findPart(const Scene& scene, std::vector<Part> Model::* parts,
                                         const std::optional<std::string>& wanted, std::string_view kind,
                                         const std::filesystem::path& firstFile) {
  std::vector<std::optional<int>> found(scene.objects.size());
  if (!wanted) return found;
  std::vector<std::string> choices;
  for (const auto& [id, object] : scene.objects) {
    const std::vector<Part>& own = object.asset->model().*parts;
    for (int index = 0; index < std::ssize(own); ++index) {
      const std::string name = nameOf(own[index]);
      if (*wanted == std::to_string(index) || (*wanted == name && !found[id])) found[id] = index;
      if (id == 0)
        choices.push_back(name.empty() ? std::to_string(index) : fmt::format("{} '{}'", index, name));
    }
  }
  if (std::ranges::count(found, std::optional<int>()) < std::ssize(found)) return found;
  throw Error("{}: there is no {} '{}'; it has {}", firstFile.string(), kind, *wanted,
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
  loadModels(options, renderer.threads(), progress);
  firstFraming_ = options.camera;
  firstFraming_.up = options.up.value_or(scene_.objects[0].asset->model().up);
  chooseParts(options);
  framing_ = firstFraming_;

  scene_.settings = options.settings;
  scene_.settings.up = firstFraming_.up;
  if (!scene_.settings.sky) scene_.settings.sky = chooseSky(options, renderer);
  painter_.setScene(scene_, renderer.threads());
  collectWarnings(options.strict);
}

void ModelSubject::loadModels(const SubjectOptions& options, ThreadPool& threads, const Progress& progress) {
  std::vector<std::filesystem::path> files{options.model};
  std::ranges::copy(options.furtherModels, std::back_inserter(files));
  inputs = files;
  for (const std::filesystem::path& file : files) {
    const auto progressOfAll = [&](double share) {
      if (progress) progress((double(scene_.objects.size()) + share) / double(files.size()));
    };
    const auto asset =
        std::make_shared<Asset>(loadModel(file, {options.assetRoots, &threads, progressOfAll}));
    scene_.add({.asset = asset, .name = file.filename()});
    std::ranges::copy(filesOf(asset->model()), std::back_inserter(inputs));
    std::ranges::copy(asset->model().warnings, std::back_inserter(warnings));
  }
}

void ModelSubject::chooseParts(const SubjectOptions& options) {
  const auto scenes = findPart(scene_, &Model::scenes, options.scene, "scene", options.model);
  const auto animations = findPart(scene_, &Model::animations, options.animation, "animation", options.model);
  const auto variants = findPart(scene_, &Model::variants, options.variant, "variant", options.model);
  for (auto& [id, object] : scene_.objects) {
    object.moment = {scenes[id], animations[id], options.seconds.value_or(0)};
    if (options.seconds && !animations[id] && !object.asset->model().animations.empty())
      object.moment.animation = 0;
    object.variant = variants[id];
  }
  const Scene first{.objects = {*scene_.objects.begin()}};
  firstFraming_.stored = findPart(first, &Model::cameras, options.storedCamera, "camera", options.model)[0];
}

void ModelSubject::collectWarnings(bool strict) {
  std::ranges::copy(painter_.warnings(), std::back_inserter(warnings));
  const auto showsLater = [](const auto& entry) { return showsNodesLater(entry.second.asset->model()); };
  if (bounds().empty() && std::ranges::none_of(scene_.objects, showsLater))
    warnings.push_back(fmt::format("{}: the scene has nothing to draw", inputs.front().string()));
  if (strict) failOnWarnings(warnings);
}

ModelSubject::ModelSubject(const ModelSubject& other, ThreadPool& threads)
    : Subject(other),
      scene_(other.scene_),
      painter_(other.painter_, threads),
      firstFraming_(other.firstFraming_),
      framing_(other.framing_),
      cameraIsHeld_(other.cameraIsHeld_),
      camera_(other.camera_),
      calibration_(other.calibration_) {}

std::optional<double> ModelSubject::duration() const {
  std::optional<double> longest;
  for (const auto& [id, object] : scene_.objects)
    if (const auto& animations = object.asset->model().animations; !animations.empty())
      longest =
          std::max(longest.value_or(0), double(animations[object.moment.animation.value_or(0)].duration));
  return longest;
}

void ModelSubject::setTime(double seconds) {
  for (auto& [id, object] : scene_.objects)
    if (!object.asset->model().animations.empty())
      object.moment = {object.moment.scene, object.moment.animation.value_or(0), seconds};
}

void ModelSubject::setAnimation(int animation) { scene_.objects[0].moment.animation = animation; }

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

const View& ModelSubject::aim(double aspect, ThreadPool& threads) {
  if (framing_.stored && scene_ != painter_.scene())
    framedAspect_.reset();  // The file's camera may be animated too.
  painter_.setScene(scene_, threads);
  if (!calibration_ && !cameraIsHeld_ && framedAspect_ != aspect) {
    camera_ = placeCamera(framing_, painter_, aspect, threads);
    framedAspect_ = aspect;
  }
  return view_.emplace(calibration_ ? fittedView(*calibration_, painter_)
                                    : fittedView(camera_, aspect, painter_));
}

void ModelSubject::updateView(const Frame& frame) {
  aim(double(frame.size().x) / frame.size().y, frame.renderer().threads());
}

void ModelSubject::draw(Frame& frame) {
  updateView(frame);
  painter_.draw(frame, *view_);
}

void ModelSubject::drawEvenUnseen(Frame& frame) {
  updateView(frame);
  painter_.draw(frame, *view_, ModelPainter::Unseen::Kept);
}

std::string ModelSubject::attributeName(size_t slot) const {
  // In the order of AttributeSlot.
  return std::array{"position", "normal", "colour", "uv", "second uv", "third uv", "fourth uv", "tangent"}.at(
      slot);
}

}  // namespace rastrum
