#include "app/batch/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "app/failure.h"
#include "app/io/extension.h"
#include "app/io/part_file.h"
#include "app/subject/model_subject.h"
#include "scene/camera_file.h"
#include "scene/load_model.h"

namespace rastrum {
namespace {

namespace fs = std::filesystem;
using Content = Output::Content;

// With this many models for each shard, dealing out whole models is even enough, and each is loaded once.
constexpr size_t kModelsPerShard = 4;

void requireExtension(const std::string& name, std::initializer_list<std::string_view> extensions) {
  if (!name.empty() && std::ranges::find(extensions, extensionOf(name)) == extensions.end())
    throw Failure(ExitCode::WrongOption, "{}: this name must end in {}", name, fmt::join(extensions, " or "));
}

bool isTaken(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable);
}

}  // namespace

Job::Job(const RenderOptions& options)
    : options(options), sources(findSources(options.models, unreadFormats)), reference(options.reference) {
  const SubjectOptions& subject = options.picture.subject;
  if (sources.empty())
    sources.push_back({.name = subject.lesson.empty() ? subject.shader.stem().string() : subject.lesson});
  if (options.together) {
    for (const Source& source : std::span(sources).subspan(1))
      sources[0].furtherModels.push_back(source.model);
    sources.resize(1);
  }
  chooseFrames();
  chooseOutputs();
  shardsByModel_ = frameCount == 1 || std::ranges::any_of(outputs, &Output::isAnimation) ||
                   sources.size() >= kModelsPerShard * options.shard.count;
  checkNames();
}

void Job::chooseFrames() {
  if (!options.cameraIn.empty()) cameras = loadCameras(options.cameraIn);
  const CameraOptions& given = options.picture.subject.camera;
  for (Calibration& camera : cameras) {
    if (options.sizeIsGiven) camera = camera.resized(options.picture.size);
    if (given.nearDistance) camera.nearDistance = given.nearDistance;
    if (given.farDistance) camera.farDistance = given.farDistance;
  }
  frameCount = options.turntable ? options.turntable : options.frames;
  if (cameras.size() > 1) {
    if (frameCount)
      throw Failure(ExitCode::WrongOption, "--frames: a list of cameras has one frame for each");
    frameCount = int(cameras.size());
  }
  if (!frameCount && !options.fps) frameCount = 1;
  if (!frameCount && options.models.empty())
    throw Failure(ExitCode::WrongOption, "--fps: a lesson or a shader has no end, so give --frames too");
}

void Job::chooseOutputs() {
  const NamePattern color(options.color), ids(options.ids);
  encoding = {options.format ? *options.format : pictureFormatOf(color.fill("a", "0")), options.quality};
  if (encoding.format == PictureFormat::Jpeg && options.picture.subject.settings.background.a < 1)
    throw Failure(ExitCode::WrongOption, "{}: JPEG cannot hold a transparent background", options.color);
  requireExtension(options.cameraOut, {".json"});
  requireExtension(options.difference, {".png"});

  addOutput(Content::Color, color);
  addSurfaceOutputs();
  addOutput(Content::Camera, NamePattern(options.cameraOut));
  if (ids) outputs.push_back({Content::IdTable, ids.beside(".names.json"), false});
  if (reference) {
    if (frameCount != 1 && !reference.hasFrame())
      throw Failure(ExitCode::WrongOption, "{}: each frame needs a reference; put {{frame}} in the name",
                    reference.text());
    const bool besideColor = color && outputs.front().isPerFrame && !color.isStandardOutput();
    addOutput(Content::Difference, options.difference.empty()
                                       ? (besideColor ? color : reference).beside(".diff.png")
                                       : NamePattern(options.difference));
  }
  if (outputs.empty())
    throw Failure(ExitCode::WrongOption,
                  "nothing to write: give --output, --ref, --camera-out, or data such as --depth");
}

void Job::addSurfaceOutputs() {
  const auto add = [&](SurfaceAttachment surfaces, const std::string& name,
                       std::initializer_list<std::string_view> extensions = {".npy", ".png"}) {
    if (name.empty()) return;
    requireExtension(name, extensions);
    addOutput(Content::Surfaces, NamePattern(name));
    outputs.back().surfaces = surfaces;
  };
  if (options.depthScale && extensionOf(options.depth) != ".png")
    throw Failure(ExitCode::WrongOption, "--depth-scale: this is for --depth=FILE.png");
  add(kDistanceAttachment, options.depth, {".npy", ".png", ".exr"});
  add(kNormalAttachment, options.normals);
  add(kIdAttachment, options.ids);
  add(kBaseColorAttachment, options.baseColor);
  add(kTriangleAttachment, options.triangles);
  add(kBarycentricsAttachment, options.barycentrics);
}

void Job::addOutput(Content content, const NamePattern& name) {
  if (!name) return;
  const Output& output = outputs.emplace_back(Output{content, name, frameCount == 1 || name.hasFrame()});
  if (output.isPerFrame || content == Content::Camera) return;
  const bool animates = encoding.format == PictureFormat::WebP || encoding.format == PictureFormat::Gif;
  if (!output.isAnimation() || !(animates || name.isStandardOutput()))
    throw Failure(ExitCode::WrongOption, "{}: every frame would get this name; put {{frame}} in it{}",
                  name.text(), output.isAnimation() ? ", or write a .webp or .gif" : "");
  if (std::ranges::any_of(cameras, [&](const Calibration& camera) { return camera.size != cameras[0].size; }))
    throw Failure(ExitCode::WrongOption, "{}: the cameras differ in size; give --size", name.text());
}

// Frame numbers have one width, so names that differ in the first frame differ in all.
void Job::checkNames() {
  inputs.add(std::array{options.cameraIn});
  for (size_t source = 0; source < sources.size(); ++source) {
    inputs.add(std::array{sources[source].model});
    inputs.add(sources[source].furtherModels);
    for (int frame = 0; reference && frame < frameCount.value_or(1); ++frame)
      inputs.add(std::array{nameOf(reference, source, frame)});
  }

  std::map<std::string, size_t> writers;
  bool replacesFiles = false;
  for (size_t source = 0; source < sources.size(); ++source)
    for (const Output& output : outputs) {
      const fs::path name = nameOf(output.name, source, 0);
      std::error_code unreadable;  // The write will report it.
      const fs::path real = fs::weakly_canonical(fs::absolute(name), unreadable);
      const auto [first, isNew] = writers.emplace(unreadable ? name : real, source);
      if (!isNew && first->second == source)
        throw Failure(ExitCode::WrongOption, "{}: two outputs have this name", name.string());
      if (!isNew)
        throw Failure(ExitCode::WrongOption, "{} and {} would both be written to {}; {}",
                      sources[first->second].model.string(), sources[source].model.string(), name.string(),
                      sources[first->second].name == sources[source].name ? "draw them in separate commands"
                                                                          : "put {model} in the name");
      if (!output.name.isStandardOutput()) inputs.protectFrom(name);
      for (int frame = 0; !replacesFiles && frame < (output.isPerFrame ? frameCount.value_or(2) : 1); ++frame)
        replacesFiles = isTaken(nameOf(output.name, source, frame));
    }
  if (replacesFiles && !options.skipExisting && sources.size() > 1) addTexturesOfAllModels();
}

// One model's picture might take the name of another's texture, and only reading that model can tell.
void Job::addTexturesOfAllModels() {
  std::mutex mutex;
  ThreadPool(options.picture.renderer.threads).forEach(sources.size(), [&](size_t source, int) {
    std::vector<fs::path> textures;
    try {
      textures = filesOf(loadModel(sources[source].model, {options.picture.subject.assetRoots}));
    } catch (const Error&) {
      return;  // It is reported when its turn comes.
    }
    const std::lock_guard lock(mutex);
    inputs.add(textures);
  });
}

glm::ivec2 Job::pictureSize(int frame) const {
  return cameras.empty() ? options.picture.size : cameras[frame % cameras.size()].size;
}

fs::path Job::nameOf(const NamePattern& pattern, size_t source, int frame) const {
  const size_t digits = std::max<size_t>(4, std::to_string(frameCount.value_or(1) - 1).size());
  return pattern.fill(sources[source].name, fmt::format("{:0{}}", frame, digits));
}

bool Job::sharesIn(size_t source) const {
  return !shardsByModel_ || int(source % options.shard.count) == options.shard.index;
}

std::vector<OutputFile> Job::filesInShard(size_t source, int frame) const {
  std::vector<OutputFile> files;
  if (int((source + (shardsByModel_ ? 0 : frame)) % options.shard.count) != options.shard.index) return files;
  for (const Output& output : outputs) {
    if (output.isPerFrame) {
      files.push_back({&output, nameOf(output.name, source, frame)});
    } else if (frame == 0) {
      files.push_back({&output, output.name.fill(sources[source].name, "all")});
    }
  }
  return files;
}

// No output is empty, but a power cut or another tool may leave it so.
bool Job::skips(const OutputFile& file) const {
  if (!options.skipExisting || file.output->name.isStandardOutput()) return false;
  std::error_code noRegularFile;
  return fs::file_size(file.path, noRegularFile) > 0 && !noRegularFile;
}

std::vector<OutputFile> Job::filesDue(size_t source, int frame) const {
  std::vector<OutputFile> files = filesInShard(source, frame);
  std::erase_if(files, [&](const OutputFile& file) { return skips(file); });
  return files;
}

void Job::tidySkippedFiles(size_t source, int frames) const {
  for (int frame = 0; options.skipExisting && frame < frames; ++frame)
    for (const OutputFile& file : filesInShard(source, frame))
      if (skips(file)) removeStalePartFiles(file.path);
}

}  // namespace rastrum
