#include "app/commands/lessons.h"

#include "scene/lessons/catalogue.h"

namespace rastrum {
namespace {

// This is also Markdown: docs/lessons.md is made of it.
void describe(const LessonEntry& entry) {
  fmt::print("{}\n\n{}\n\n", entry.summary(), entry.notes());
  const std::unique_ptr<Lesson> lesson = entry.make(bestSimd());
  for (const Switch* each : lesson->switches()) {
    fmt::print("- `--set={}={}` ({}). {}", each->name, each->text(), each->allowedText(), each->help);
    if (!each->keys.less.empty()) fmt::print(" Keys: {} and {}.", each->keys.less, each->keys.more);
    fmt::print("\n");
  }
}

}  // namespace

void runLessons(const LessonsOptions& options) {
  if (!options.name.empty()) return describe(findLesson(options.name));
  for (const LessonEntry& entry : lessonCatalogue()) fmt::print("{:<14} {}\n", entry.name, entry.summary());
}

}  // namespace rastrum
