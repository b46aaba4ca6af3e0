// From an option's text to its value. An error says what was expected.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <string_view>

#include "raster/simd/target.h"
#include "scene/render_settings.h"
#include "scene/text/typed_value.h"

namespace rastrum {

double parsePositive(std::string_view text);

glm::ivec2 parseSize(std::string_view text);   // 1920x1080
glm::ivec2 parsePixel(std::string_view text);  // x,y
glm::dvec3 parsePoint(std::string_view text);  // x,y,z
glm::vec4 parseColor(std::string_view text);   // r,g,b or r,g,b,a, each from 0 to 1
glm::dvec3 parseAxis(std::string_view text);   // z, +z or -z
int parseSamples(std::string_view text);
Shading parseShading(std::string_view text);
Simd parseSimd(std::string_view text);

}  // namespace rastrum
