#include "scene/shading/color.h"
#include "scene/shading/surface_shader.h"
#include "scene/shadows/ground.h"
#include "scene/shadows/lookups.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct BinomialBlur {
  Sampler2D image;
  glm::vec2 step;
  glm::vec4 channels;

  struct Varyings {
    Vec2 uv;
  };

  static Vec4 vertex(Vec2 corner, Varyings& out) {
    out.uv = corner * 0.5F + 0.5F;
    return {corner, 0, 1};
  }

  Vec4 fragment(const Varyings& in) const {
    const auto tap = [&](float number) { return textureLod(image, in.uv + step * number, 0); };
    const Vec4 middle = tap(0);
    return mix(middle, (middle * 6 + (tap(-1) + tap(1)) * 4 + tap(-2) + tap(2)) * (1.0F / 16), channels);
  }
};

// All the scene is above the ground, so it can lie at the far plane, where no choice of near and far cuts it.
struct ShadowCatcher {
  static constexpr float kKeyAlpha = 0.3F;
  static constexpr glm::vec4 kContactAlphas{0.4F, 0.22F, 0.14F, 0.1F};

  const PassUniforms* pass;

  struct Varyings {
    Vec3 position;
  };

  Vec4 vertex(Vec3 position, Varyings& out) const {
    const Vec4 clip = transformPoint(pass->toClip, out.position = position);
    return {clip.xy(), 0, clip.w};
  }

  Vec4 fragment(const Varyings& in) const {
    const Ground& ground = *pass->ground;
    const Float key = readCascades(*pass->shadows, in.position, [&](const Cascade& cascade) {
      return softOutline(*pass->shadows, cascade, in.position, 0,
                         [](const Vec4& texel) {
                           return Vec2(texel.x, texel.y) + Vec2(texel.z, texel.w) * (1 - texel.x);
                         })
          .x;
    });
    const Vec4 contact = textureLod(ground.contact, transformPoint(ground.toContactMap, in.position).xy(), 0);
    Float alpha = mix(inspect("contact shadow", dot(contact, kContactAlphas)), 1,
                      kKeyAlpha * inspect("key light's shadow", key));
    // Without perspective, only the near plane keeps out what is behind the eye.
    if (pass->orthographic) alpha = select(transformPoint(pass->toClip, in.position).z > 1, 0.0F, alpha);
    // The picture behind glass is blended in linear light, where the same darkening takes more.
    return {0, 0, 0, pass->keepsLight ? 1 - decodeSrgb(1 - alpha) : alpha};
  }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void drawBlurred<kSimd>(Frame& frame, const Texture& image, glm::vec2 step, glm::vec4 channels) {
  frame.label("blur");
  frame.draw(wholePicture(), BinomialBlur{{image, kClampToEdge}, step, channels}, {.depth = kNoDepthTest});
}

template <>
void drawGround<kSimd>(Frame& frame, const PassUniforms& pass) {
  frame.label("ground");
  frame.draw({.topology = Topology::TriangleStrip, .attributes = {pass.ground->corners}},
             ShadowCatcher{&pass}, overlayState(Cull::Back));
}

}  // namespace rastrum
