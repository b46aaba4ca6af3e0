// A flat wall that is lit as if it had studs: a texture holds its normals.
//
// Each texel is a direction, packed from -1..1 into 0..1, so a level surface is pale blue. The directions are
// in tangent space: x runs along u, y along v, and z out of the surface. The tangent, bitangent and normal
// bring them into the world. Skip that step and turn the wall, and its light stays behind.
//
// Some tools store y downwards: flip the green channel to see studs lit from the wrong side. And turn the
// wall far, to see that it is still flat.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::normal_map {

constexpr float kStudsAcross = 4;

// The cap of a ball of radius 1, on a level square from -1 to 1.
inline Texture2D studNormals() {
  constexpr int kSide = 128;
  Image image({kSide, kSide});
  for (int y = 0; y < kSide; ++y)
    for (int x = 0; x < kSide; ++x) {
      const vec2 place = (vec2(x, y) + 0.5F) * (2.0F / kSide) - 1.0F;
      const vec3 normal = length(place) < 0.75F ? vec3(place, std::sqrt(1 - dot(place, place))) : kAxisZ;
      image(x, y) = Rgba8((normal * 0.5F + 0.5F) * 255.0F + 0.5F, 255);
    }
  return Texture2D(image);
}

enum class Show : uint8_t { Lit, Normal, Map };

RASTRUM_WIDE_BEGIN

struct Bumpy {
  mat4 worldToClip, model;
  mat3 tangentToWorld;  // A curved mesh has one for each vertex, and passes its columns on as varyings.
  vec3 lamp, channelScales;
  Sampler2D normals;
  Show show;

  struct Varyings {
    Vec3 position;
    Vec2 uv;
  };

  Vec4 vertex(const Vec2& corner, Varyings& out) const {
    const Vec4 world = model * Vec4(corner, 0, 1);
    out = {world.xyz(), (corner * 0.5F + 0.5F) * kStudsAcross};
    return worldToClip * world;
  }

  Vec4 fragment(const Varyings& in) const {
    const Vec3 texel = texture(normals, in.uv).rgb();
    if (show == Show::Map) return {texel, 1};
    const Vec3 unpacked = inspect("in tangent space", (2 * texel - 1) * channelScales);
    const Vec3 normal = inspect("unit normal", normalize(tangentToWorld * unpacked));
    if (show == Show::Normal) return {normal * 0.5F + 0.5F, 1};
    const Vec3 toLight = inspect("to light", normalize(lamp - in.position));
    return {kYellow * (0.15F + 0.85F * max(dot(normal, toLight), 0)), 1};
  }
};

struct Demo : Lesson {
  Choice<Show> show{this, "show", "lit normal map", Show::Lit,
                    "The wall, its normals in the world, or the texture."};
  Slider<> strength{this, "strength", {0, 2}, 1, "Scales x and y. At 0 the wall is lit flat."};
  Slider<> turn{this, "turn", {-85, 85}, 25, "Turns the wall, in degrees.", {"Left", "Right", 5}};
  Toggle inTangentSpace{this, "tangent-space", true, "Off, the map's directions are taken as the world's."};
  Toggle flipGreen{this, "flip-green", false, "Read y the other way up."};

  Texture2D normals = studNormals();

  void draw(Frame& frame) override {
    const Shot shot = lookAt({0, 0, 3.6F}, kOrigin, perspectiveOf(40, frame.aspect()));
    const mat4 model = rotation(turn, kAxisY);
    const vec3 lamp = mat3(rotation(45 * time(), kAxisZ)) * vec3(1.5F, 0, 1.5F);
    const vec3 channelScales(float(strength), strength * (flipGreen ? -1.0F : 1.0F), 1);

    // The wall's u, v and normal run along its own x, y and z, so its model matrix holds all three.
    frame.label("wall");
    frame.draw(square(), Bumpy{shot.worldToClip, model, inTangentSpace ? mat3(model) : mat3(1), lamp,
                               channelScales, normals, show});
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::normal_map
