// The small shaders: the sky, edges, what casts a shadow, and the ground that catches it.
#include "scene/shading/surface_shader.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct SkyBox : FullScreenTriangle {
  CubeSampler sky;

  Vec4 fragment(const Varyings& in) const { return {texture(sky, in.direction).rgb(), 1}; }
};

struct Edge : SurfaceShader {
  using SurfaceShader::SurfaceShader;

  Vec4 vertex(Vec3 position) const { return toClip(fromEye(position)); }
  static Vec4 fragment() { return {0.04F, 0.04F, 0.05F, 0.7F}; }
};

// White wherever the model stops the light.
struct ShadowCaster : SurfaceShader {
  using SurfaceShader::SurfaceShader;

  struct Varyings {
    Vec2 uv;
  };

  bool discards() const { return material().alphaMode != AlphaMode::Opaque; }
  std::array<bool, 1> usedVaryings() const { return {discards()}; }

  Vec4 vertex(Vec3 position, Vec3, Vec4, Vec2 uv, Varyings& out) const {
    out.uv = mapCoordinates(maps().baseColor, uv);
    return toClip(fromEye(position));
  }

  Vec4 fragment(const Varyings& in, Fragment& fragment) const {
    if (discards()) {
      const Float alpha = maps().baseColor ? texture(maps().baseColor.sampler, in.uv).w : 1;
      fragment.discard(alpha * material().baseColor.a < material().alphaCutoff);
    }
    return Vec4(1);
  }
};

// The ground is invisible but for the shadow on it. All the model is above it, so it can lie at the far
// plane, where no choice of near and far cuts it.
struct Ground {
  const PassUniforms* pass;

  struct Varyings {
    Vec3 position;
  };

  Vec4 vertex(Vec3 position, Varyings& out) const {
    const Vec4 clip = transformPoint(pass->toClip, out.position = position);
    return {clip.xy(), 0, clip.w};
  }

  // A soft box has a soft shadow: a ring of samples from a coarse level.
  static Float softOutline(const Cascade& cascade, const Vec3& position) {
    constexpr int kTaps = 6;
    constexpr float kRadius = 7.0F / Shadows::kMapSide;
    constexpr std::array<float, kTaps> kCosines{1, 0.5F, -0.5F, -1, -0.5F, 0.5F},
        kSines{0, 0.87F, 0.87F, 0, -0.87F, -0.87F};
    const Vec2 onMap = transformPoint(cascade.toMap, position).xy();
    Float sum = 0;
    for (int tap = 0; tap < kTaps; ++tap)
      sum += textureLod(cascade.outline, onMap + glm::vec2(kCosines[tap], kSines[tap]) * kRadius,
                        Shadows::kSoftLevel)
                 .x;
    return sum * (1.0F / kTaps);
  }

  Vec4 fragment(const Varyings& in) const {
    Float shade = readCascades(*pass->shadows, in.position,
                               [&](const Cascade& cascade) { return softOutline(cascade, in.position); });
    // Without perspective, only the near plane keeps out what is behind the eye.
    if (pass->orthographic) shade = select(transformPoint(pass->toClip, in.position).z > 1, 0.0F, shade);
    // The picture behind glass is blended in linear light, where the same darkening takes more.
    const Float alpha = 0.4F * shade;
    return {0, 0, 0, pass->keepsLight ? 1 - decodeSrgb(1 - alpha) : alpha};
  }
};

// Edges and the ground's shadow are marks on the picture and not surfaces in the scene. So they blend with
// its bytes, and look the same under every shading.
DrawState overlayState(Cull cull) {
  DrawState state{.clipDepth = ClipDepth::ZeroToW, .cull = cull, .depth = kAsNearShows, .encodesSrgb = false};
  blendColorOnly(state);
  return state;
}

}  // namespace
RASTRUM_WIDE_END

template <>
void drawSky<kSimd>(Frame& frame, const PassUniforms& pass) {
  drawBackdrop(frame, SkyBox{{&pass}, pass.prepared->displaySky});
}

template <>
void drawEdges<kSimd>(Frame& frame, const PassUniforms& pass, const DrawItem& item) {
  Geometry lines = *item.geometry;
  lines.outlastsFrame = false;
  lines.topology = Topology::Lines;
  lines.indices = item.surface->edges;
  frame.draw(lines, Edge(pass, item), overlayState(Cull::None));
}

template <>
void drawShadowCaster<kSimd>(Frame& frame, const PassUniforms& pass, const DrawItem& item) {
  DrawState state = kNearerWins;
  state.depth.offset = {.factor = -1.5F, .units = -4};
  frame.draw(*item.geometry, ShadowCaster(pass, item), state);
}

template <>
void drawGround<kSimd>(Frame& frame, const PassUniforms& pass) {
  frame.label("ground");
  frame.draw({.topology = Topology::TriangleStrip, .attributes = {pass.shadows->ground}}, Ground{&pass},
             overlayState(Cull::Back));
}

}  // namespace rastrum
