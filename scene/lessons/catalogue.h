// The lessons, in learning order. CMakeLists.txt in this folder holds the one list of them.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "scene/lessons/lesson.h"

namespace rastrum {

struct LessonEntry {
  std::string_view name;
  std::string_view path;  // Of its source file, from the project's root.
  std::string_view source;

  // The first line of the comment that opens the file, and the paragraphs after it.
  std::string_view summary() const;
  std::string notes() const;

  // The lesson draws only with a renderer of this SIMD target.
  std::unique_ptr<Lesson> make(Simd simd) const;
};

std::span<const LessonEntry> lessonCatalogue();

// An error lists the names that there are.
const LessonEntry& findLesson(std::string_view name);

template <Simd>
std::unique_ptr<Lesson> makeLesson(std::string_view name);

}  // namespace rastrum
