#include "app/batch/model_task.h"

#include <fmt/format.h>

#include "app/formats/surface_data.h"
#include "scene/camera_file.h"

namespace rastrum {
namespace {

std::unique_ptr<Subject> openForFrames(const Job& job, const SubjectOptions& options, Renderer& renderer) {
  std::unique_ptr<Subject> subject = openSubject(options, renderer);
  const auto needsModel = [](const Output& output) { return output.content > Output::Content::Difference; };
  if (subject->mainPass() &&
      (job.frameCount != 1 || !job.cameras.empty() || std::ranges::any_of(job.outputs, needsModel)))
    throw Error("{}: a capture gives one picture, and has no camera, animation or surface data",
                options.model.string());
  if (job.options.models.empty() && job.options.turntable) {
    // A lesson finds out whether it has a camera by running.
    Framebuffer unused({1, 1});
    renderer.inspect(unused, {}, [&](Frame& frame) { subject->draw(frame); });
    if (!subject->view()) throw Error("--turntable: the lesson {} has no camera to turn", subject->name());
  }
  return subject;
}

}  // namespace

ModelTask::ModelTask(const Job& job, size_t source, SubjectOptions options, Renderer& renderer)
    : job(job),
      source(source),
      options(std::move(options)),
      subject(openForFrames(job, this->options, renderer)),
      sequence(job, *subject, renderer.threads()) {
  InputSet ownInputs(subject->inputs);
  for (int frame = 0; frame < sequence.frameCount(); ++frame) {
    if (job.reference) ownInputs.add(std::array{job.nameOf(job.reference, source, frame)});
    bool needsDrawing = false;
    for (const OutputFile& file : job.filesDue(source, frame)) {
      needsDrawing |= file.output->isPerFrame;
      ownInputs.protectFrom(file.path);
      job.inputs.protectFrom(file.path);
      if (file.output->isAnimation()) animation.emplace(job, file, sequence.frameCount());
    }
    // An animation that was begun gets every frame, even if another job finishes that file meanwhile.
    if (needsDrawing || animation) frames.push_back(frame);
  }
}

void ModelTask::writeTables(ThreadPool& threads) {
  for (const OutputFile& file : job.filesDue(source, 0)) {
    if (file.output->isPerFrame || file.output->isAnimation()) continue;
    auto& model = dynamic_cast<ModelSubject&>(*subject);
    if (file.output->content == Output::Content::IdTable) {
      writeOutput(file, asBytes(idTable(model.painter().scene(), job.options.idKind)));
      continue;
    }
    std::string list;
    for (int frame = 0; frame < sequence.frameCount(); ++frame) {
      const glm::ivec2 size = job.pictureSize(frame);
      sequence.stage(model, frame);
      list += frame == 0 ? "[" : ",";
      list += cameraJson(model.aim(double(size.x) / size.y, threads), size);
    }
    writeOutput(file, asBytes(list + "]\n"));
  }
}

std::unique_ptr<Subject> ModelTask::copySubject(Renderer& renderer) const {
  if (const auto* model = dynamic_cast<const ModelSubject*>(subject.get()); model && !model->shaders)
    return std::make_unique<ModelSubject>(*model, renderer.threads());
  return openForFrames(job, options, renderer);
}

}  // namespace rastrum
