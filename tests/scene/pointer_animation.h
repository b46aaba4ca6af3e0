#pragma once

#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {

// Adds a channel of KHR_animation_pointer to animation 0, with keys at 0 and 1 seconds.
inline void animatePointer(Gltf& file, std::string_view pointer, const std::string& output,
                           std::string_view interpolation = "LINEAR") {
  int number = 0;
  for (size_t at = 0; (at = file.json().find("\"interpolation\"", at + 1)) != std::string::npos;) ++number;
  const std::string input = file.addFloats<float>({0, 1});
  file.set(
      fmt::format("/animations/0/samplers/{}", number),
      fmt::format(R"({{"input": {}, "output": {}, "interpolation": "{}"}})", input, output, interpolation));
  file.set(fmt::format("/animations/0/channels/{}", number),
           fmt::format(R"({{"sampler": {}, "target": {{"path": "pointer",
               "extensions": {{"KHR_animation_pointer": {{"pointer": "{}"}}}}}}}})",
                       number, pointer));
}

}  // namespace rastrum::test
