#include "scene/lessons/catalogue.h"

#include "scene/lessons/starters.h"
#include "scene/text/typed_value.h"

namespace rastrum {
namespace {

constexpr LessonEntry kEntries[] = {
#include "lesson_entries.inc"
};

constexpr std::string_view kComment = "// ";

}  // namespace

std::string_view LessonEntry::summary() const {
  return source.substr(0, source.find('\n')).substr(kComment.size());
}

std::string LessonEntry::notes() const {
  std::string text;
  std::string_view gap;
  for (const std::string_view line : split(source.substr(source.find('\n') + 1), "\n")) {
    if (!line.starts_with("//")) break;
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

const Starter* starterFor(const BoundShader& shader, Simd simd) {
  const std::span<const Starter> all = dispatch(simd, []<Simd target>() { return allStarters<target>(); });
  const auto found = std::ranges::find(all, shader.program, &Starter::program);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace rastrum
