#include "scene/render_settings.h"

#include <glm/common.hpp>

namespace rastrum {

glm::vec4 RenderSettings::premultipliedBackground() const {
  glm::vec3 color = background;
  if (colorFormat() == Format::Srgb8Alpha8) {
    // By way of its bytes, so that those are the ones that come out.
    const glm::ivec3 bytes = glm::roundEven(glm::clamp(color, 0.0F, 1.0F) * 255.0F);
    for (int i = 0; i < 3; ++i) color[i] = srgbToLinear(uint8_t(bytes[i]));
  }
  return {color * background.a, background.a};
}

}  // namespace rastrum
