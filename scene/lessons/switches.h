// A lesson's switches. Each is declared once, as a member, and then serves the panel, the keys and --set.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace rastrum {

class Lesson;

// Keys that step a slider down and up, by the names printed on them: "Left", "Up", "Z".
struct SliderKeys {
  std::string_view less, more;
  double step = 0;
};

struct Switch {
  enum class Kind { Toggle, Choice, Whole, Real };

  // Adds itself to the lesson.
  Switch(Lesson* lesson, Kind kind, std::string_view name, std::string_view help, double initial,
         double least, double most, std::string_view choices = {}, const SliderKeys& keys = {});

  // As a user types and reads them. set() throws if the text is not one of the values allowed.
  void set(std::string_view text);
  std::string text() const;
  std::string allowedText() const;

  void nudge(double by) { value = std::clamp(value + by, least, most); }

  const Kind kind;
  const std::string_view name, help;
  const double initial, least, most;
  const std::vector<std::string_view> choices;
  const SliderKeys keys;
  double value;  // For a toggle or a choice, the position in `choices`.
};

struct Toggle : Switch {
  Toggle(Lesson* lesson, std::string_view name, bool initial, std::string_view help)
      : Switch(lesson, Kind::Toggle, name, help, initial, 0, 1, "off on") {}

  operator bool() const { return value != 0; }
};

// `names` has a word for each value, in the order of the enumeration.
template <class Enum = int>
struct Choice : Switch {
  Choice(Lesson* lesson, std::string_view name, std::string_view names, Enum initial, std::string_view help)
      : Switch(lesson, Kind::Choice, name, help, int(initial), 0, double(std::ranges::count(names, ' ')),
               names) {}

  operator Enum() const { return Enum(int(value)); }
};

template <class Number = float>
struct Slider : Switch {
  struct Range {
    double least, most;
  };

  Slider(Lesson* lesson, std::string_view name, Range range, double initial, std::string_view help,
         const SliderKeys& keys = {})
      : Switch(lesson, std::is_integral_v<Number> ? Kind::Whole : Kind::Real, name, help, initial,
               range.least, range.most, {}, keys) {}

  operator Number() const { return Number(value); }
};

}  // namespace rastrum
