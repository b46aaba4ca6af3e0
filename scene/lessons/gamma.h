// Arithmetic on stored values, on the left, beside arithmetic on light.
//
// A screen's light is about the stored value to the power 2.2, so 0.5 gives only a fifth of white's. Sums and
// products are right only for light itself: decode each colour first, and encode the result. Without that, a
// ball darkens too soon, and red meets green in brown.
//
// Step back from the screen. The stripes give half of white's light, and only on the right does the even mix
// of black and white beside them match. An sRGB texture and attachment do both conversions for you.
#pragma once

#include "scene/lessons/lighting.h"

namespace rastrum::lessons::gamma {

constexpr vec3 kToLight(0.6F, 0.48F, 0.64F);

RASTRUM_WIDE_BEGIN

// Mixes two colours. Lighting is such a mix too, of black and the surface's colour.
struct Mixer {
  enum class Share : uint8_t { Cosine, Ramp, Stripes, Half };

  mat4 modelToClip;
  vec3 from, to;
  Share by;
  float decoding, encoding;

  struct Varyings {
    Vec3 position;
  };

  Vec4 vertex(const Vec4& position, Varyings& out) const {
    out.position = position.xyz();
    return modelToClip * position;
  }

  Float shareAt(const Vec3& position, const Fragment& pixel) const {
    if (by == Share::Cosine) return max(dot(normalize(position), kToLight), 0);
    if (by == Share::Ramp) return position.x * 0.5F + 0.5F;
    return by == Share::Stripes ? select(fract(pixel.position().y * 0.5F) < 0.5F, 0.0F, 1.0F) : Float(0.5F);
  }

  Vec4 fragment(const Varyings& in, const Fragment& pixel) const {
    const Float share = inspect("share", shareAt(in.position, pixel));
    const Vec3 light =
        inspect("light", mix(pow(Vec3(from), Vec3(decoding)), pow(Vec3(to), Vec3(decoding)), share));
    return {pow(light, Vec3(1 / encoding)), 1};
  }
};

struct Demo : Lesson {
  Slider<> power{this, "gamma", {1, 3}, 2.2, "The power that the right side takes the screen to have."};
  Toggle decodes{this, "decode", true, "Off, stored colours are taken for light, and wash out."};

  lighting::Ball ball{48, 24};

  void draw(Frame& frame) override {
    drawSide(frame, 0, 1, 1);
    drawSide(frame, 1, decodes ? float(power) : 1, power);
  }

  void drawSide(Frame& frame, int side, float decoding, float encoding) const {
    const Rect viewport = gridCell(frame, {2, 1}, side);
    const auto drawPart = [&](const Geometry& shape, vec2 centre, vec2 halfSize, vec3 from, vec3 to,
                              Mixer::Share by) {
      const mat4 toClip =
          fitSquare(aspectOf(viewport)) * translation({centre, 0}) * scaling({halfSize, -0.5F});
      frame.draw(shape, Mixer{toClip, from, to, by, decoding, encoding}, {.viewport = viewport});
    };
    using enum Mixer::Share;
    frame.label("ball");
    drawPart(ball.geometry(), {0, 0.4F}, vec2(0.55F), vec3(0), kRed, Cosine);
    frame.label("red to green");
    drawPart(square(), {0, -0.4F}, {0.8F, 0.12F}, {1, 0, 0}, {0, 1, 0}, Ramp);
    frame.label("stripes");
    drawPart(square(), {-0.4F, -0.75F}, {0.4F, 0.15F}, vec3(0), kWhite, Stripes);
    frame.label("even mix");
    drawPart(square(), {0.4F, -0.75F}, {0.4F, 0.15F}, vec3(0), kWhite, Half);
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::gamma
