// A sampler turns a coordinate into a colour: filters, wrapping and mip levels.
//
// Image files begin at their top row and texture coordinates at the bottom, so the picture is flipped as it
// loads. Zoom in to compare the magnifying filters. Then raise repeat and tilt: without mip levels the
// distance shimmers, since each pixel picks a few texels out of many. Tinted levels shows which level is read
// where.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::textures {

// Six levels of plain colours, from 256 texels wide down to 8.
inline Texture2D tintedLevels() {
  std::vector<Image> levels;
  for (int side = 256; const vec3& color : kSixColors) {
    levels.emplace_back(glm::ivec2(side), Rgba8(color * 255.0F, 255));
    side /= 2;
  }
  return Texture2D(levels);
}

RASTRUM_WIDE_BEGIN

struct Textured {
  mat4 modelToClip;
  float repeat;
  Sampler2D picture, mask;

  struct Varyings {
    Vec2 uv;
  };

  Vec4 vertex(const Vec2& corner, Varyings& out) const {
    out.uv = corner * (repeat / 2) + 0.5F;
    return modelToClip * Vec4(corner, 0, 1);
  }

  Vec4 fragment(const Varyings& in) const {
    Vec3 color = texture(picture, in.uv).rgb();
    if (mask) color *= texture(mask, in.uv).rgb();
    return {color, 1};
  }
};

struct Demo : Lesson {
  Toggle flipY{this, "flip-y", true, "Put the image's bottom row at v = 0."};
  Toggle second{this, "second-texture", false, "Multiply by another texture."};
  Choice<Filter> magnify{this, "magnify", "nearest linear", Filter::Linear,
                         "When a texel is larger than a pixel."};
  Choice<Filter> minify{this, "minify", "nearest linear", Filter::Linear, "When it is smaller."};
  Choice<MipFilter> mip{this, "mip", "none nearest linear", MipFilter::Linear,
                        "Use the full image, the best level, or a blend of two."};
  Choice<Wrap> wrap{this, "wrap", "repeat clamp mirror", Wrap::Repeat, "What lies beyond 0 and 1."};
  Slider<> repeat{this, "repeat", {0.05, 40}, 1, "How far the coordinates run across the square."};
  Slider<> tilt{this, "tilt", {0, 85}, 0, "Leans the square back, in degrees."};
  Toggle tinted{this, "tinted-levels", false, "Level 0 is red, then green, blue, yellow, violet and cyan."};

  Texture2D levels = tintedLevels();

  void draw(Frame& frame) override {
    const Shot shot = lookAt({0, 0, 2}, kOrigin, perspectiveOf(62, frame.aspect()));
    const Sampling sampling{.magnify = magnify, .minify = minify, .mip = mip, .wrapU = wrap, .wrapV = wrap};
    const Sampler2D picture(tinted ? levels : media->picture(frame, flipY), sampling);
    const Sampler2D mask = second ? Sampler2D(media->flower(frame), sampling) : Sampler2D();

    frame.label("square");
    frame.draw(square(), Textured{shot.worldToClip * rotation(-tilt, kAxisX), repeat, picture, mask});
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::textures
