// A uniform of a user's shader, or one element of an array, as a slider and --set see it.
#pragma once

#include "app/glsl/outline.h"
#include "app/glsl/provided.h"

namespace rastrum {

struct UniformSetting {
  // A comment such as `// 0..10 = 2.5` after the declaration gives the slider's range and the first value.
  UniformSetting(const glsl::Interface& interface, const glsl::Uniform& uniform, int element,
                 const GlslOutline::Declaration* declaration);

  // Takes numbers between commas, of which one serves for a whole vector; on or off; or #RRGGBB.
  void set(std::string_view text);
  // Makes room on the slider for the value.
  void widenRange();

  bool isColor() const;
  // Whether the panel has a widget for it.
  bool isUsersOwn() const { return provided == nullptr && !isLessonsOwn; }

  void write(const glm::mat4& numbers, std::span<std::byte> storage) const;

  std::string name;
  const glsl::Uniform* uniform;
  int element;
  const ProvidedUniform* provided;
  bool isLessonsOwn = false;

  glm::mat4 value{1};  // A number or a vector is its first column.
  float least = 0, most = 1;
  bool wasSet = false;  // Then it outlasts a reload, and overrides what is provided.
};

}  // namespace rastrum
