#include "app/batch/frame_renderer.h"

#include <algorithm>

#include "app/batch/comparison.h"
#include "app/failure.h"
#include "app/formats/exr.h"
#include "app/formats/png.h"
#include "app/formats/surface_data.h"
#include "app/inspector/empty_picture.h"
#include "app/io/extension.h"
#include "scene/camera_file.h"
#include "scene/image_file.h"
#include "scene/straight_alpha.h"

namespace rastrum {

void FrameRenderer::renderFrame(ModelTask& task, Subject& subject, int frame) {
  using enum Output::Content;
  const Job& job = task.job;
  std::vector<OutputFile> files = job.filesDue(task.source, frame);
  std::erase_if(files, [](const OutputFile& file) { return !file.output->isPerFrame; });
  const glm::ivec2 size = subject.ownSize().value_or(job.pictureSize(frame));
  task.sequence.stage(subject, frame);

  bool wantsColor = task.animation.has_value();
  std::set<SurfaceAttachment> wanted;
  for (const OutputFile& file : files) {
    wantsColor |= file.output->content <= Difference;
    // Ids tell where anything is hit.
    if (file.output->content == Surfaces) wanted.insert({file.output->surfaces, kIdAttachment});
  }
  surfaces_ = {size, wanted};
  Framebuffer* color = wantsColor ? &colorTarget(subject, size, job.options.picture.samples) : nullptr;
  drawImages(renderer, color, surfaces_, [&](Frame& recorded) { subject.draw(recorded); });
  if (color || !wanted.empty()) explainIfEmpty(task, subject, frame, color);
  if (!wanted.empty())
    surfaces_.id = idImage(surfaces_.id, dynamic_cast<ModelSubject&>(subject).painter(), job.options.idKind);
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
    } else if (output.content == Surfaces) {
      writeOutput(file, encodeSurfaces(task, file));
    } else if (output.content == Camera) {
      const View view = dynamic_cast<ModelSubject&>(subject).aim(double(size.x) / size.y, renderer.threads());
      writeOutput(file, asBytes(cameraJson(view, size)));
    }
  }
}

Framebuffer& FrameRenderer::colorTarget(const Subject& subject, glm::ivec2 size, int samples) {
  // whyEmpty() needs the depth to tell a model from the sky.
  if (!colorTarget_ || colorTarget_->size() != size)
    colorTarget_.emplace(size, FramebufferOptions{.samples = samples, .keepDepth = subject.hasSkyBehind()});
  return *colorTarget_;
}

// Once for each model is enough.
void FrameRenderer::warnOnce(const ModelTask& task, std::atomic<bool>& hasWarned,
                             const std::string& warning) {
  if (task.job.options.picture.subject.strict) failOnWarnings({&warning, 1});
  if (!hasWarned.exchange(true)) report_.warn(warning);
}

void FrameRenderer::explainIfEmpty(ModelTask& task, Subject& subject, int frame, Framebuffer* drawn) {
  if (task.wasSeenEmpty) return;
  if (drawn == nullptr) {
    if (std::ranges::any_of(surfaces_.id.pixels(), [](int32_t id) { return id >= 0; })) return;
    drawn = &colorTarget(subject, surfaces_.id.size(), task.job.options.picture.samples);
    drawSubject(subject, renderer, *drawn);
  }
  const std::optional<std::string> causes = inspector::whyEmpty(subject, renderer, *drawn);
  if (!causes) return;
  warnOnce(
      task, task.wasSeenEmpty,
      fmt::format("{}: {} shows nothing: {}", subject.name(),
                  task.sequence.frameCount() > 1 ? fmt::format("frame {}", frame) : "the picture", *causes));
}

Bytes FrameRenderer::encodeSurfaces(ModelTask& task, const OutputFile& file) {
  const SurfaceAttachment which = file.output->surfaces;
  const std::optional<double> scale = task.job.options.depthScale;
  if (extensionOf(file.path) == ".npy") return surfaceArray(surfaces_, which);
  if (extensionOf(file.path) == ".exr") return encodeDepthExr(surfaces_.distance);
  if (which != kDistanceAttachment || !scale)
    return encodePicture(surfaces_.picture(which), {}, renderer.threads());

  const ScaledDepth scaled(surfaces_.distance, *scale);
  if (scaled.misfits > 0)
    warnOnce(
        task, task.hadDepthMisfits,
        fmt::format(
            "{}: {} depths are not from {:g} to {:g}, which --depth-scale={} holds, and are written as 0",
            file.path.string(), scaled.misfits, 1 / *scale, UINT16_MAX / *scale, *scale));
  return encodeDepthPng(scaled.values, *scale);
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
