#include "app/inspector/captured_camera.h"

#include <glm/matrix.hpp>

namespace rastrum::inspector {
namespace {

// In a perspective matrix times any rigid one, the z row is a multiple of the w row, plus a constant.
std::optional<glm::dmat4> perspectiveIn(const glm::dmat4& matrix, const glm::dvec4& clip) {
  const glm::dmat4 rows = glm::transpose(matrix);
  const glm::dvec3 x = rows[0], y = rows[1], z = rows[2], w = rows[3];
  const double unit = glm::length(w), slope = glm::dot(z, w) / glm::dot(w, w),
               offset = rows[2].w - slope * rows[3].w;
  const bool fits = glm::distance(z, slope * w) < 1e-3 * unit && offset < 0 &&
                    glm::length(x) * glm::length(y) > 0 &&
                    std::abs(slope * clip.w + offset - clip.z) < 1e-3 * std::abs(clip.w);
  if (!fits) return std::nullopt;
  return glm::dmat4({glm::length(x) / unit, 0, 0, 0}, {0, glm::length(y) / unit, 0, 0}, {0, 0, -slope, -1},
                    {0, 0, offset, 0});
}

bool isNamedAsView(std::string name) {
  for (char& letter : name) letter = char(std::tolower(uint8_t(letter)));
  const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
  return name == "v" || (has("view") && !has("model") && !has("proj") && !has("inv") && !has("light"));
}

}  // namespace

std::optional<View> cameraOf(const capture::PlayedDraw& draw, const glm::dvec4& clipPosition) {
  if (draw.state.clipDepth != ClipDepth::MinusWToW) return std::nullopt;
  std::optional<glm::dmat4> projection;
  glm::dmat4 worldToView(1);
  for (const glsl::Uniform& uniform : draw.program->interface->uniforms) {
    const std::optional<glm::mat4> matrix = draw.matrixOf(uniform);
    if (!matrix) continue;
    if (!projection) projection = perspectiveIn(*matrix, clipPosition);
    if (isNamedAsView(uniform.name) && std::abs(glm::determinant(*matrix) - 1) < 0.01F) worldToView = *matrix;
  }
  return projection ? std::optional(View{worldToView, *projection}) : std::nullopt;
}

}  // namespace rastrum::inspector
