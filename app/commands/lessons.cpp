#include "app/commands/lessons.h"

#include "app/io/console.h"
#include "scene/lessons/catalogue.h"

namespace rastrum {
namespace {

// This is also Markdown: docs/lessons.md is made of it.
std::string describeLesson(const LessonEntry& entry) {
  std::string text = fmt::format("{}\n\n{}\n\n", entry.summary(), entry.notes());
  const std::unique_ptr<Lesson> lesson = entry.make(bestSimd());
  for (const Switch* each : lesson->switches()) {
    text +=
        fmt::format("- `--set={}={}` ({}). {}", each->name, each->text(), each->allowedText(), each->help);
    if (!each->keys.less.empty()) text += fmt::format(" Keys: {} and {}.", each->keys.less, each->keys.more);
    text += '\n';
  }
  return text;
}

std::string listLessons() {
  std::string text;
  for (const LessonEntry& entry : lessonCatalogue())
    text += fmt::format("{:<14} {}\n", entry.name, entry.summary());
  return text;
}

}  // namespace

void runLessons(const LessonsOptions& options) {
  printResult(options.name.empty() ? listLessons() : describeLesson(findLesson(options.name)));
}

}  // namespace rastrum
