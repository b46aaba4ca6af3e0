#include "scene/lessons/catalogue.h"

#include "scene/typed_value.h"

namespace rastrum {
namespace {

constexpr LessonEntry kEntries[] = {
#include "lesson_entries.inc"
};

constexpr std::string_view kComment = "// ";

std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace

std::string_view LessonEntry::summary() const {
  std::string_view rest = source.substr(kComment.size());
  return takeLine(rest);
}

std::string LessonEntry::notes() const {
  std::string_view rest = source;
  takeLine(rest);
  std::string text;
  for (std::string_view gap; rest.starts_with("//");) {
    const std::string_view line = takeLine(rest);
    if (line.starts_with(kComment)) text.append(text.empty() ? "" : gap).append(line.substr(kComment.size()));
    gap = line.starts_with(kComment) ? " " : "\n\n";
  }
  return text;
}

std::unique_ptr<Lesson> LessonEntry::make(Simd simd) const {
  return dispatch(simd, [&]<Simd target>() { return makeLesson<target>(name); });
}

std::span<const LessonEntry> lessonCatalogue() { return kEntries; }

const LessonEntry& findLesson(std::string_view name) {
  std::vector<std::string_view> names(std::size(kEntries));
  std::ranges::transform(kEntries, names.begin(), &LessonEntry::name);
  return kEntries[parseChoice(name, names)];
}

}  // namespace rastrum
