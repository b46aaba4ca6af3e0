// What rastrum gives a user's shader. A name is known in the spellings that tutorials use: `u_ModelMatrix`,
// `uModelMatrix` and `modelMatrix` are the same. docs/live-glsl.md lists them all.
#pragma once

#include <functional>
#include <optional>

#include "glsl/program.h"
#include "scene/lessons/media.h"
#include "scene/lessons/starters.h"
#include "scene/material.h"
#include "scene/view.h"

namespace rastrum {

enum class VertexData : uint8_t { Position, Normal, Uv, Color, Tangent };

// For an attribute, or for a varying that no vertex shader of the user's own writes.
std::optional<VertexData> vertexDataNamed(std::string_view name);

// A sampler with a name of no other meaning is for the picture.
enum class TextureRole : uint8_t { Picture, Normals, MetallicRoughness, Emissive, Occlusion, Sky };

std::optional<TextureRole> textureRoleOf(const glsl::Uniform& sampler);

// One texel that changes nothing: white, or a normal that points straight out.
glsl::SamplerBinding plainTexture(TextureRole role);
// Where there is no material. The picture is upright when v = 0 is at the bottom.
glsl::SamplerBinding textureIn(LessonMedia& media, TextureRole role, const Frame& frame);

// In pixels from the picture's bottom left.
struct Pointer {
  void move(glm::vec2 to);
  void press();
  void release() { drag.z = -std::abs(drag.z); }

  glm::vec2 place{0};
  glm::vec4 drag{0};  // As Shadertoy's iMouse: its last place, and its first. z is positive while it lasts.
};

// What a subject knows of one draw.
struct DrawValues {
  glm::dmat4 model{1};
  View view;
  glm::ivec2 size{0};
  double seconds = 0;
  Pointer pointer;
  const Material* material = nullptr;
  std::function<glsl::SamplerBinding(TextureRole)> texture;
  std::vector<StarterUniform> members;  // Of the lesson's shader that this one stands in for.
};

struct ProvidedUniform {
  enum Source : uint8_t { Matrix, Number, Clock, Mouse };

  std::string_view names;
  Source source;
  glm::dmat4 (*value)(const DrawValues&);  // A number or a vector is its first column.
};

// Null if it is the user's own. Two names mean what the program's other uniforms suggest.
const ProvidedUniform* providedAs(const glsl::Uniform& uniform, const glsl::Interface& interface);

// The matrix that takes a pixel of a skybox to its direction.
extern const ProvidedUniform kClipToDirection;

}  // namespace rastrum
