// Shadows in two passes: what the light cannot see is dark.
//
// The first pass draws the scene from the light and keeps only its depth. The second finds each fragment in
// that map, and asks whether something else was nearer to the light. Without a bias, surfaces shadow
// themselves in stripes, because a whole texel has only one depth. A small map shows its texels along the
// shadow's edge.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::shadow_map {

constexpr vec3 kToLight(-0.48F, 0.8F, 0.36F);

RASTRUM_WIDE_BEGIN

struct DepthAsGrey {
  mat4 modelToClip;

  Vec4 vertex(const Vec4& position) const { return modelToClip * position; }
  Vec4 fragment(const Fragment& pixel) const { return {Vec3(pixel.coord().z), 1}; }
};

struct Shadowed {
  mat4 modelToClip, modelToLight;
  mat3 normalToWorld;
  vec3 color;
  ShadowSampler map;

  struct Varyings {
    Vec3 inMap;
    Float cosine;
  };

  Vec4 vertex(const Vec4& position, const Vec3& normal, Varyings& out) const {
    out.inMap = (modelToLight * position).xyz() * 0.5F + 0.5F;  // The light is orthographic, so w is 1.
    const Vec3 turned = inspect("unit normal", normalize(normalToWorld * normal));
    out.cosine = max(dot(turned, inspect("to light", Vec3(kToLight))), 0);
    return modelToClip * position;
  }

  Vec4 fragment(const Varyings& in) const {
    return {color * (0.3F + 0.7F * in.cosine * inspect("lit share", texture(map, in.inMap))), 1};
  }
};

struct Demo : Lesson {
  Choice<> from{this, "from", "camera light", 0, "The finished picture, or the first pass."};
  Slider<int> size{this, "size", {16, 2048}, 1024, "The width of the map, in texels."};
  Slider<> bias{this, "bias", {0, 20}, 2, "Polygon offset in the first pass."};
  Choice<Filter> filter{this, "filter", "nearest linear", Filter::Linear,
                        "Compare with one texel, or blend four answers."};

  Framebuffer map{{1, 1}};

  void draw(Frame& frame) override {
    struct Box {
      std::string_view name;
      mat4 model;
      vec3 color;
    };
    const Box boxes[] = {{"floor", translation({0, -0.1F, 0}) * scaling({6, 0.2F, 6}), kWhite},
                         {"pillar", translation({-1.6F, 1, -1}) * scaling({0.5F, 2, 0.5F}), kBlue},
                         {"cube", translation({0, 1.3F, 0}) * rotation(30 * time(), {1, 1, 0}), kYellow}};
    const mat4 worldToLight =
        glm::ortho(-4.5F, 4.5F, -4.5F, 4.5F, -4.0F, 4.0F) * glm::lookAt(kOrigin, -kToLight, kAxisY);

    const auto drawFromLight = [&](Frame& pass, bool withColor) {
      for (const Box& box : boxes) {
        pass.label(box.name);
        pass.draw(cube(), DepthAsGrey{fitSquare(pass.aspect()) * worldToLight * box.model},
                  {.depth = {.offset = {bias, bias}}, .colorMask = glm::bvec4(withColor)});
      }
    };
    if (from == 1) return drawFromLight(frame, true);

    if (map.size().x != size) map = Framebuffer({size, size}, {.keepDepth = true});
    RenderPass first = map.pass();
    first.label = "shadow map";
    frame.renderer().render(first, [&](Frame& pass) { drawFromLight(pass, false); });

    Sampling sampling = kClampToEdge;
    sampling.magnify = sampling.minify = filter;
    const Shot shot = lookAt({2.5F, 4.5F, 7.5F}, {0, 0.3F, 0}, perspectiveOf(40, frame.aspect()));
    for (const Box& box : boxes) {
      frame.label(box.name);
      frame.draw(cube(), Shadowed{shot.worldToClip * box.model,
                                  worldToLight * box.model,
                                  normalMatrix(box.model),
                                  box.color,
                                  {&map.depth(), Compare::LessEqual, sampling}});
    }
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::shadow_map
