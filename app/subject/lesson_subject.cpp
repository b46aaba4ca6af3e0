#include "app/subject/lesson_subject.h"

#include "scene/image_file.h"

namespace rastrum {

std::shared_ptr<LessonMedia> loadMedia(const SubjectOptions& options, Renderer& renderer,
                                       std::vector<std::filesystem::path>& inputs) {
  std::optional<Sky> sky;
  if (!options.sky.empty()) sky = loadSky(options.sky, renderer.threads());
  Image picture;
  if (!options.texture.empty()) picture = loadImage(inputs.emplace_back(options.texture));
  return std::make_shared<LessonMedia>(std::move(sky), std::move(picture));
}

LessonSubject::LessonSubject(const SubjectOptions& options, Renderer& renderer)
    : simd_(renderer.simd()), media_(loadMedia(options, renderer, inputs)) {
  start(findLesson(options.lesson));
  lesson_->seconds = options.seconds.value_or(0);
  for (const std::string& assignment : options.switches) {
    try {
      lesson_->set(assignment);
    } catch (const Error& fault) {
      throw Error("--set={}: in the lesson {}, {}", assignment, entry_->name, fault.what());
    }
  }
}

void LessonSubject::start(const LessonEntry& entry) {
  entry_ = &entry;
  lesson_ = entry.make(simd_);
  lesson_->media = media_;
}

}  // namespace rastrum
