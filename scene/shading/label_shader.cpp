// Fills the SurfaceImages that need no lighting.
#include "raster/simd/srgb.h"
#include "scene/shading/surface_shader.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct Labels : SurfaceShader {
  Labels(const PassUniforms& pass, const DrawItem& item, const RenderPass& target)
      : SurfaceShader(pass, item),
        writesBaseColor(target.color[kBaseColorAttachment].target),
        writesTriangle(target.color[kTriangleAttachment].target),
        writesBarycentrics(target.color[kBarycentricsAttachment].target) {}

  struct Varyings {
    Vec3 position;
    Vec4 color;
    Vec2 uv;
    Vec2 weights;  // Of the second and the third corner.
    Flat<Int> triangle;
  };

  bool isLinear() const { return pass->prepared->settings.shading == Shading::Pbr; }
  bool discards() const { return material().alphaMode != AlphaMode::Opaque; }
  bool needsColor() const { return writesBaseColor || discards(); }
  bool needsQuads() const { return needsColor() && maps().baseColor; }
  bool readsPrimitiveId() const { return writesTriangle && !hasWeights; }

  std::array<bool, 5> usedVaryings() const {
    return {true, needsColor() && surface().hasColors, needsQuads(), hasWeights, hasWeights};
  }

  Vec4 vertex(Vec3 position, Vec3, Vec4 color, Vec2 uv, Varyings& out) const {
    const bool decodes = needsColor() && isLinear() && surface().primitive->colorsAreSrgb;
    out.color = decodes ? Vec4(decodeSrgb(color.rgb()), color.w) : color;
    out.uv = mapCoordinates(maps().baseColor, uv);
    return toClip(out.position = fromEye(position));
  }

  Vec4 baseColor(const Varyings& in) const {
    const glm::vec4& factor = material().baseColor;
    Vec4 color(isLinear() ? factor : glm::vec4(material().storedColor.value_or(factor), factor.a));
    if (maps().baseColor) color *= texture(maps().baseColor.sampler, in.uv);
    return surface().hasColors ? color * in.color : color;
  }

  Vec4 fragment(const Varyings& in, Fragment& fragment) const {
    writePlace(fragment, in.position);
    if (needsColor()) {
      const Vec4 color = baseColor(in);
      if (material().alphaMode == AlphaMode::Mask) fragment.discard(color.w < material().alphaCutoff);
      if (material().alphaMode == AlphaMode::Blend) fragment.discard(!(color.w >= kHitAlpha));
      fragment.write(kBaseColorAttachment, isLinear() ? encodeSrgb(saturate(color.rgb())) : color.rgb());
    }
    if (writesTriangle)
      fragment.write(kTriangleAttachment, hasWeights ? Int(in.triangle) : fragment.primitiveId());
    if (writesBarycentrics) {
      const Vec2 weights = hasWeights ? in.weights : Vec2(0);
      fragment.write(kBarycentricsAttachment, Vec3(1 - weights.x - weights.y, weights.x, weights.y));
    }
    return Vec4(0);
  }

  bool writesBaseColor, writesTriangle, writesBarycentrics;
  bool hasWeights = false;
};

// A shared vertex cannot know which corner it is, so a geometry shader tells each primitive's own copy.
template <int kCorners, Topology kOutput>
struct LabelsWithWeights : Labels {
  explicit LabelsWithWeights(const Labels& labels) : Labels(labels) { hasWeights = true; }

  void geometry(const GeometryInput<Varyings, kCorners>& in,
                GeometryOutput<Varyings, kOutput, kCorners>& out) const {
    for (int corner = 0; corner < kCorners; ++corner) {
      Varyings copy = in[corner];
      copy.weights = glm::vec2(corner == 1, corner == 2);
      copy.triangle = in.id();
      out.emit(in.position(corner), copy);
    }
  }

  Vec4 fragment(const Varyings& in, Fragment& fragment) const { return Labels::fragment(in, fragment); }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void drawLabels<kSimd>(Frame& frame, const PassUniforms& pass, const DrawItem& item, const DrawState& state) {
  const Labels labels(pass, item, frame.pass());
  switch (labels.writesBarycentrics ? cornerCount(item.geometry->topology) : 1) {
    case 2: return frame.draw(*item.geometry, LabelsWithWeights<2, Topology::LineStrip>(labels), state);
    case 3: return frame.draw(*item.geometry, LabelsWithWeights<3, Topology::TriangleStrip>(labels), state);
    default: return frame.draw(*item.geometry, labels, state);
  }
}

}  // namespace rastrum
