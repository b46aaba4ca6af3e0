#include "app/batch/frame_renderer.h"

#include <algorithm>

#include "app/batch/comparison.h"
#include "app/failure.h"
#include "app/formats/camera_file.h"
#include "app/formats/surface_data.h"
#include "app/inspector/empty_picture.h"
#include "app/io/extension.h"
#include "scene/image_file.h"
#include "scene/straight_alpha.h"

namespace rastrum {

void FrameRenderer::renderFrame(ModelTask& task, Subject& subject, int frame) {
  using enum Output::Content;
  const Job& job = task.job;
  std::vector<OutputFile> files = job.filesDue(task.source, frame);
  std::erase_if(files, [](const OutputFile& file) { return !file.output->isPerFrame; });
  const auto isData = [](const OutputFile& file) { return file.output->isSurfaceData(); };
  const auto isColor = [](const OutputFile& file) { return file.output->content <= Difference; };
  const glm::ivec2 size = job.pictureSize(frame);
  const int samples = job.options.picture.samples;
  task.sequence.stage(subject, frame);

  // Data is that of each pixel's centre, where none of four samples lies, so only one sample shares a pass.
  Framebuffer *withData = nullptr, *color = nullptr;
  if (std::ranges::any_of(files, isData)) {
    if (!surfaces_ || surfaces_->node.size() != size) surfaces_.emplace(size);
    withData = &draw(dataTarget_, subject, size, 1, &*surfaces_);
  }
  if (task.animation || std::ranges::any_of(files, isColor))
    color = withData && samples == 1 ? withData : &draw(colorTarget_, subject, size, samples, nullptr);
  if (color || withData) explainIfEmpty(task, subject, frame, color ? *color : *withData);
  if (color && (job.options.models.empty() || job.options.picture.subject.settings.background.a < 1))
    straightenAlpha(color->color(), subject.colorFormat());

  if (task.animation) task.animation->add(frame, color->color(), renderer.threads());
  for (const OutputFile& file : files) {
    const Output& output = *file.output;
    if (output.content == Color) {
      writeOutput(file, encodePicture(color->color(), job.encoding, renderer.threads()));
    } else if (output.content == Difference) {
      compare(color->color(), job.nameOf(job.reference, task.source, frame), job.options.referenceThreshold,
              file);
    } else if (output.isSurfaceData()) {
      writeOutput(file, encodeData(file));
    } else if (output.content == Camera) {
      const View view = dynamic_cast<ModelSubject&>(subject).aim(double(size.x) / size.y, renderer.threads());
      writeOutput(file, asBytes(cameraJson(view, size)));
    }
  }
}

Framebuffer& FrameRenderer::draw(std::optional<Framebuffer>& target, Subject& subject, glm::ivec2 size,
                                 int samples, SurfaceImages* surfaces) {
  // whyEmpty() needs the depth to tell a model from the sky.
  if (!target || target->size() != size)
    target.emplace(size, FramebufferOptions{.samples = samples, .keepDepth = subject.hasSkyBehind()});
  RenderPass pass = target->pass();
  if (surfaces != nullptr) surfaces->attachTo(pass);
  renderer.render(pass, [&](Frame& frame) { subject.draw(frame); });
  return *target;
}

// Once for each model is enough.
void FrameRenderer::explainIfEmpty(ModelTask& task, Subject& subject, int frame, Framebuffer& drawn) {
  if (task.wasSeenEmpty) return;
  const std::optional<std::string> causes = inspector::whyEmpty(subject, renderer, drawn);
  if (!causes) return;
  const std::string warning =
      fmt::format("{}: {} shows nothing: {}", subject.name(),
                  task.sequence.frameCount() > 1 ? fmt::format("frame {}", frame) : "the picture", *causes);
  if (task.job.options.picture.subject.strict) failOnWarnings({&warning, 1});
  if (!task.wasSeenEmpty.exchange(true)) report_.warn(warning);
}

Bytes FrameRenderer::encodeData(const OutputFile& file) {
  const Output::Content content = file.output->content;
  const SurfaceData data = content == Output::Content::Depth ? SurfaceData::Depth
                           : content == Output::Content::Ids ? SurfaceData::Ids
                                                             : SurfaceData::Normals;
  if (extensionOf(file.path) == ".npy") return surfaceArray(*surfaces_, data);
  return encodePicture(surfacePicture(*surfaces_, data), {}, renderer.threads());
}

void FrameRenderer::compare(const Image& picture, const std::filesystem::path& reference, double threshold,
                            const OutputFile& difference) {
  const Image expected = loadImage(reference);
  if (expected.size() != picture.size())
    return report_.differ(fmt::format("{}: it is {}x{}, but the picture is {}x{}", reference.string(),
                                      expected.width(), expected.height(), picture.width(),
                                      picture.height()));
  const Comparison comparison(picture, expected);
  if (comparison.error <= threshold) return;
  writeOutput(difference, encodePicture(comparison.difference, {}, renderer.threads()));
  report_.differ(fmt::format("{}: {} pixels differ, and the error {:.3g} is above {}; see {}",
                             reference.string(), comparison.differentPixels, comparison.error, threshold,
                             difference.path.string()));
}

}  // namespace rastrum
