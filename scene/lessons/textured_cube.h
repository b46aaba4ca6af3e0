// A cube whose vertices carry a face number, and six ways to mix colour with a texture.
//
// A position needs only three numbers, so the fourth picks the face's colour from a uniform array.
// Multiplying tints and darkens, adding washes out, and mix fades from one to the other. The warps push each
// vertex along its normal; the faces share no vertices, so they come apart.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::textured_cube {

// Each face goes counter-clockwise from its top left corner.
constexpr float kLo = -0.5F, kHi = 0.5F;
constexpr vec4 kPositions[] = {
    {kLo, kHi, kHi, 0}, {kLo, kLo, kHi, 0}, {kHi, kLo, kHi, 0}, {kHi, kHi, kHi, 0},  // Front
    {kHi, kHi, kLo, 1}, {kHi, kLo, kLo, 1}, {kLo, kLo, kLo, 1}, {kLo, kHi, kLo, 1},  // Back
    {kLo, kHi, kLo, 2}, {kLo, kLo, kLo, 2}, {kLo, kLo, kHi, 2}, {kLo, kHi, kHi, 2},  // Left
    {kLo, kLo, kHi, 3}, {kLo, kLo, kLo, 3}, {kHi, kLo, kLo, 3}, {kHi, kLo, kHi, 3},  // Bottom
    {kHi, kHi, kHi, 4}, {kHi, kLo, kHi, 4}, {kHi, kLo, kLo, 4}, {kHi, kHi, kLo, 4},  // Right
    {kLo, kHi, kLo, 5}, {kLo, kHi, kHi, 5}, {kHi, kHi, kHi, 5}, {kHi, kHi, kLo, 5},  // Top
};
constexpr vec2 kFaceUvs[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};

enum class Combine { Color, Texture, Multiply, Brighten, Add, Mix };
enum class Warp { None, Pulse, Wave, Ripple };

RASTRUM_WIDE_BEGIN

struct ColorAndTexture {
  mat4 modelToClip;
  std::array<vec3, 6> faceColors;
  float milliseconds;
  Sampler2D picture;
  Combine combine;
  Warp warp;

  struct Varyings {
    Vec3 color;
    Vec2 uv;
  };

  Float push(const Vec3& p) const {
    switch (warp) {
      case Warp::Pulse: return 0.2F * abs(cos(Float(milliseconds * 0.002F)));
      case Warp::Wave: return 0.5F * abs(cos(milliseconds * 0.003F + p.y));
      case Warp::Ripple: return 0.5F * abs(cos(milliseconds * 0.003F + p.y * 2 + p.x * 2 + p.z));
      default: return 0;
    }
  }

  Vec4 vertex(const Vec4& position, const Vec3& normal, const Vec2& uv, Varyings& out) const {
    out = {element(faceColors, toInt(position.w)), uv};
    return modelToClip * Vec4(position.xyz() + normal * push(position.xyz()), 1);
  }

  Vec4 fragment(const Varyings& in) const {
    const Vec3 texel = texture(picture, in.uv).rgb();
    switch (combine) {
      case Combine::Color: return {in.color, 1};
      case Combine::Texture: return {texel, 1};
      case Combine::Multiply: return {in.color * texel, 1};
      case Combine::Brighten: return {in.color * texel * 1.5F, 1};
      case Combine::Add: return {in.color + texel, 1};
      default: return {mix(in.color, texel, 0.8F), 1};
    }
  }
};

struct Demo : Lesson {
  Choice<Combine> combine{this, "combine", "color texture multiply brighten add mix", Combine::Mix,
                          "How the face's colour meets the texture."};
  Choice<Warp> warp{this, "warp", "none pulse wave ripple", Warp::None, "How vertices move."};

  std::array<vec2, 24> uvs;

  Demo() {
    for (int i = 0; i < 24; ++i) uvs[i] = kFaceUvs[i % 4];
  }

  void draw(Frame& frame) override {
    const Shot shot = lookAt({1.7F, 1.4F, 2.6F}, kOrigin, perspectiveOf(45, frame.aspect()));
    const Sampler2D picture(media->picture(frame), {.wrapU = Wrap::ClampToEdge, .wrapV = Wrap::ClampToEdge});

    frame.label("cube");
    frame.draw({.attributes = {kPositions, kCube.normals, uvs}, .indices = kCube.indices},
               ColorAndTexture{shot.worldToClip * rotation(15 * time(), kAxisY), kSixColors, 1000 * time(),
                               picture, combine, warp});
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::textured_cube
