#include "scene/lessons/switches.h"

#include <fmt/format.h>

#include "scene/lessons/lesson.h"
#include "scene/text/typed_value.h"

namespace rastrum {

Switch::Switch(Lesson* lesson, Kind kind, std::string_view name, std::string_view help, double initial,
               double least, double most, std::string_view choices, const SliderKeys& keys)
    : kind(kind),
      name(name),
      help(help),
      initial(initial),
      least(least),
      most(most),
      choices(split(choices, " ")),
      keys(keys),
      value(initial) {
  lesson->switches_.push_back(this);
}

void Switch::set(std::string_view text) {
  static constexpr std::string_view kOffAndOn[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
  switch (kind) {
    case Kind::Toggle: value = parseChoice(text, kOffAndOn) % 2; break;
    case Kind::Choice: value = parseChoice(text, choices); break;
    case Kind::Whole: value = parseWholeIn(text, int(least), int(most)); break;
    case Kind::Real: value = parseNumberIn(text, least, most); break;
  }
}

std::string Switch::text() const {
  return choices.empty() ? fmt::format("{:g}", value) : std::string(choices[size_t(value)]);
}

std::string Switch::allowedText() const {
  return choices.empty() ? fmt::format("{:g} to {:g}", least, most)
                         : fmt::to_string(fmt::join(choices, ", "));
}

}  // namespace rastrum
