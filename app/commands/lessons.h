// rastrum lessons: lists the lessons, or describes one.
#pragma once

#include <string>

namespace rastrum {

struct LessonsOptions {
  std::string name;  // Empty to list them all.
};

void runLessons(const LessonsOptions& options);

}  // namespace rastrum
