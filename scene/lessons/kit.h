// What many lessons need and none is about: short names for matrices, two shapes and two plain shaders.
#pragma once

#include <array>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <vector>

#include "raster/shader.h"
#include "scene/lessons/lesson.h"

namespace rastrum::lessons {

using glm::mat3, glm::mat4, glm::vec2, glm::vec3, glm::vec4;

constexpr vec3 kAxisX(1, 0, 0), kAxisY(0, 1, 0), kAxisZ(0, 0, 1), kOrigin(0);
constexpr vec3 kRed(0.95F, 0.3F, 0.3F), kGreen(0.35F, 0.8F, 0.4F), kBlue(0.3F, 0.5F, 1),
    kYellow(1, 0.8F, 0.25F), kViolet(0.7F, 0.4F, 0.95F), kCyan(0.2F, 0.8F, 0.85F), kGrey(0.4F), kWhite(1);
constexpr std::array kSixColors{kRed, kGreen, kBlue, kYellow, kViolet, kCyan};

inline mat4 translation(const vec3& by) { return glm::translate(mat4(1), by); }
// Sines and tangents are taken in doubles: C libraries differ in a last bit, which rounding to floats drops.
inline mat4 rotation(float degrees, const vec3& axis) {
  return glm::rotate(glm::dmat4(1), glm::radians(double{degrees}), glm::dvec3(axis));
}
inline mat4 scaling(const vec3& by) { return glm::scale(mat4(1), by); }
inline mat3 normalMatrix(const mat4& model) { return glm::transpose(glm::inverse(mat3(model))); }

inline mat4 perspectiveOf(float fovDegrees, float aspect, float nearDistance = 0.1F,
                          float farDistance = 100) {
  return glm::perspective<double>(glm::radians(double{fovDegrees}), aspect, nearDistance, farDistance);
}

// Clip space is stretched over the viewport. This keeps the square from -1 to 1 square, and whole.
inline mat4 fitSquare(float aspect) {
  return scaling({std::min(1 / aspect, 1.0F), std::min(aspect, 1.0F), 1});
}

// One cell of a grid of equal viewports, counted in rows from the top left.
inline Rect gridCell(const Frame& frame, glm::ivec2 grid, int number) {
  const glm::ivec2 size = glm::max(frame.size() / grid, 1);
  return {number % grid.x * size.x, (grid.y - 1 - number / grid.x) * size.y, size.x, size.y};
}
inline float aspectOf(const Rect& viewport) { return float(viewport.width) / float(viewport.height); }

// The same colour for every vertex.
inline Attribute allOver(const vec3& color, float alpha = 1) { return Attribute::constant({color, alpha}); }

// A square from -1 to 1, counter-clockwise.
constexpr std::array<vec2, 4> kSquare{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
inline Geometry square(const Attribute& second = {}) { return {Topology::TriangleFan, {kSquare, second}}; }

// A cube from -0.5 to 0.5. Each face has four vertices of its own, because each needs its own normal.
struct Cube {
  std::array<vec3, 24> positions{}, normals{};
  std::array<uint8_t, 36> indices{};

  constexpr Cube() {
    // Front, back, left, bottom, right and top: each face's outward, right and up.
    constexpr vec3 kFaces[6][3] = {{kAxisZ, kAxisX, kAxisY},  {-kAxisZ, -kAxisX, kAxisY},
                                   {-kAxisX, kAxisZ, kAxisY}, {-kAxisY, kAxisX, kAxisZ},
                                   {kAxisX, -kAxisZ, kAxisY}, {kAxisY, kAxisX, -kAxisZ}};
    for (int vertex = 0; vertex < 24; ++vertex) {
      const auto& [outward, right, up] = kFaces[vertex / 4];
      positions[vertex] = (outward + right * kSquare[vertex % 4].x + up * kSquare[vertex % 4].y) * 0.5F;
      normals[vertex] = outward;
    }
    constexpr int kTwoTriangles[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 36; ++i) indices[i] = uint8_t(i / 6 * 4 + kTwoTriangles[i % 6]);
  }
};
constexpr Cube kCube;
inline Geometry cube() { return {.attributes = {kCube.positions, kCube.normals}, .indices = kCube.indices}; }

RASTRUM_WIDE_BEGIN

// Attributes: position and colour.
struct Painted {
  mat4 modelToClip;

  struct Varyings {
    Vec4 color;
  };

  Vec4 vertex(const Vec4& position, const Vec4& color, Varyings& out) const {
    out.color = color;
    return modelToClip * position;
  }
  Vec4 fragment(const Varyings& in) const { return in.color; }
};

// Attributes: position and normal. One colour, under a fixed light from above.
struct Lit {
  mat4 worldToClip, model;
  vec3 color;
  mat3 normalToWorld = normalMatrix(model);

  using Varyings = Painted::Varyings;

  Vec4 vertex(const Vec4& position, const Vec3& normal, Varyings& out) const {
    const Float facing = dot(normalize(normalToWorld * normal), vec3(0.36F, 0.8F, 0.48F));
    out.color = {color * (0.4F + 0.6F * max(facing, 0)), 1};
    return worldToClip * (model * position);
  }
  Vec4 fragment(const Varyings& in) const { return in.color; }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons
