#include "app/subject/subject.h"

#include "app/glsl/live_shader.h"
#include "app/subject/capture_subject.h"
#include "app/subject/lesson_subject.h"
#include "app/subject/model_subject.h"
#include "app/subject/shaded_lesson.h"
#include "app/subject/shaded_model.h"
#include "app/subject/shader_subject.h"

namespace rastrum {
namespace {

std::vector<std::filesystem::path> skyFiles(const std::filesystem::path& sky) {
  if (!std::filesystem::is_directory(sky)) return {sky};
  std::vector<std::filesystem::path> faces;
  for (const auto& entry : std::filesystem::directory_iterator(sky))
    if (const std::string stem = entry.path().stem(); stem.size() == 5 && stem[3] == '-')  // As in pos-x.
      faces.push_back(entry.path());
  return faces;
}

}  // namespace

std::unique_ptr<Subject> openSubject(const SubjectOptions& options, Renderer& renderer,
                                     const Progress& progress) {
  std::unique_ptr<Subject> subject;
  if (options.model.empty() && options.lesson.empty()) {
    subject = std::make_unique<ShaderSubject>(options, renderer);
  } else if (options.model.empty() && !(options.shader.empty() && options.starter.empty())) {
    subject = std::make_unique<ShadedLesson>(options, renderer);
  } else if (options.model.empty()) {
    subject = std::make_unique<LessonSubject>(options, renderer);
  } else if (isCaptureFile(options.model)) {
    subject = std::make_unique<CaptureSubject>(options);
  } else if (!options.shader.empty()) {
    subject = std::make_unique<ShadedModel>(options, renderer, progress);
  } else {
    subject = std::make_unique<ModelSubject>(options, renderer, progress);
  }
  if (!options.sky.empty()) std::ranges::copy(skyFiles(options.sky), std::back_inserter(subject->inputs));
  if (subject->shaders) std::ranges::copy(subject->shaders->paths(), std::back_inserter(subject->inputs));
  return subject;
}

void drawSubject(Subject& subject, Renderer& renderer, Framebuffer& target) {
  renderer.render(target, {}, [&](Frame& frame) { subject.draw(frame); });
}

}  // namespace rastrum
