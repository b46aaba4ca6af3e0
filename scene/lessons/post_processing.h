// The scene is drawn into a texture, and a second pass draws that texture through an effect.
//
// The second pass is one square over the whole screen, so its cost does not depend on the scene. Its shader
// can do what none could in the first pass: read the neighbouring pixels. A kernel is a weight for each of
// nine of them. Weights that add up to 1 keep the brightness, and those that add up to 0 leave only the
// edges.
//
// Sample the texture with repeat, and the blur leaks from one side of the picture into the other.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::post_processing {

enum class Effect : uint8_t { Invert, Grey, Blur, Sharpen, Edges };

// The weight of the middle, of each of its four sides, and of each corner.
constexpr vec3 kernelOf(Effect effect) {
  if (effect == Effect::Blur) return vec3(4, 2, 1) / 16.0F;
  return effect == Effect::Sharpen ? vec3(5, -1, 0) : vec3(8, -1, -1);
}

RASTRUM_WIDE_BEGIN

struct Filtered {
  Sampler2D scene;
  Effect effect;
  vec2 step;  // From one of the kernel's samples to the next.
  float split;

  struct Varyings {
    Vec2 uv;
  };

  Vec4 vertex(const Vec2& corner, Varyings& out) const {
    out.uv = corner * 0.5F + 0.5F;
    return {corner, 0, 1};
  }

  Vec3 withEffect(const Vec3& color, const Vec2& uv) const {
    if (effect == Effect::Invert) return 1 - color;
    if (effect == Effect::Grey) return Vec3(dot(color, vec3(0.2126F, 0.7152F, 0.0722F)));
    Vec3 sum(0);
    for (const int y : {-1, 0, 1})
      for (const int x : {-1, 0, 1})
        sum += kernelOf(effect)[x * x + y * y] * texture(scene, uv + vec2(x, y) * step).rgb();
    return effect == Effect::Edges ? abs(sum) : sum;
  }

  Vec4 fragment(const Varyings& in) const {
    const Vec3 color = inspect("scene", texture(scene, in.uv).rgb());
    return {select(in.uv.x < split, color, withEffect(color, in.uv)), 1};
  }
};

struct Demo : Lesson {
  Choice<Effect> effect{this, "effect", "invert grey blur sharpen edges", Effect::Edges,
                        "The last three are kernels."};
  Slider<> spread{this, "spread", {1, 8}, 1, "The pixels between a kernel's samples."};
  Slider<> split{this, "split", {0, 1}, 0.5, "Left of here, the scene is shown as it is."};
  Choice<Wrap> wrap{this, "wrap", "repeat clamp", Wrap::ClampToEdge,
                    "What a kernel reads past the picture's edge."};

  Texture scene;

  void draw(Frame& frame) override {
    const Shot shot = lookAt({0, 2.2F, 4.5F}, kOrigin, perspectiveOf(40, frame.aspect()));
    const mat4 turn = rotation(15 * time(), kAxisY);
    if (scene.size() != frame.size()) scene = Texture({.size = frame.size()});
    const ColorAttachment color{.target = scene, .clear = kBackdrop};
    frame.renderer().render(
        {.color = {color}, .samples = frame.samples(), .label = "scene"}, [&](Frame& pass) {
          pass.label("floor");
          pass.draw(cube(), Lit{shot.worldToClip, translation({0, -0.6F, 0}) * scaling({5, 0.2F, 5}), kGrey});
          pass.label("cube");
          for (int i = 0; i < 6; ++i) {
            const mat4 model = turn * rotation(60.0F * float(i), kAxisY) * translation({0, 0, 1.6F});
            pass.draw(cube(), Lit{shot.worldToClip, model, kSixColors[i]});
          }
        });

    frame.label("effect");
    frame.draw(
        square(),
        Filtered{{scene, {.wrapU = wrap, .wrapV = wrap}}, effect, float(spread) / vec2(frame.size()), split});
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::post_processing
