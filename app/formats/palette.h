#pragma once

#include <array>
#include <glm/ext/vector_uint3_sized.hpp>

#include "raster/image.h"

namespace rastrum {

using Palette = std::array<glm::u8vec3, 256>;

// Stands for every pixel that is less than half opaque.
constexpr uint8_t kTransparentIndex = 255;

// Chooses the colours that suit an image, and writes each pixel's place among them to `indices`.
Palette reduceColors(const Image& image, std::span<uint8_t> indices);

}  // namespace rastrum
