// The wide half of Probe, which harness.h describes.
#include "raster/shader.h"
#include "tests/raster/support/harness.h"

namespace rastrum::test {
RASTRUM_WIDE_BEGIN
namespace {

struct ProbeShader : Probe {
  struct Varyings {
    Flat<Vec4> flatValue;
    Vec4 value;
  };

  bool discards() const { return discardStripes; }
  bool needsQuads() const { return Probe::needsQuads; }
  std::array<bool, 2> usedVaryings() const { return {shows == Shows::FlatValue, shows != Shows::FlatValue}; }

  Vec4 vertex(Vec4 position, Vec4 value, Varyings& out) const {
    if (onVertex != nullptr) (*onVertex)();
    out = {value, value};
    return position;
  }

  Vec4 fragment(const Varyings& in, Fragment& fragment) const {
    if (onFragment != nullptr) (*onFragment)();
    if (discardStripes)
      fragment.discard(mod(floor(fragment.position().x) + floor(fragment.position().y), 3) == 0);
    if (shows == Shows::FlatValue) {
      fragment.write(2, packRgba8(in.flatValue));
      return in.flatValue;
    }
    const Vec4 result = inspect("result", show(in.value, fragment));
    fragment.write(1, result);
    return shows == Shows::FacingValue ? result : Vec4(1);
  }

  Vec4 show(const Vec4& value, const Fragment& fragment) const {
    switch (shows) {
      case Shows::FacingValue: return select(fragment.frontFacing(), value, -value);
      case Shows::Coord: return fragment.coord();
      case Shows::Derivatives: return {dFdx(value.x), dFdy(value.x), dFdx(value.y), dFdy(value.y)};
      case Shows::PointCoordAndFacing:
        return {fragment.pointCoord(), select(fragment.frontFacing(), 1.0F, 0.0F), 0};
      case Shows::Texture: return texture(image, value.xy());
      case Shows::TextureLod: return textureLod(image, value.xy(), value.w);
      case Shows::Cube: return texture(cube, value.xyz());
      case Shows::CubeLod: return textureLod(cube, value.xyz(), value.w);
      case Shows::Shadow: return Vec4(texture(shadow, value.xyz()));
      default: return value;
    }
  }
};

struct SizedProbeShader : ProbeShader {
  static Float pointSize(const Vec4&, const Vec4& value) { return value.w; }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void drawProbe<kSimd>(Frame& frame, const Geometry& geometry, const Probe& probe, const DrawState& state) {
  if (probe.sizeFromValue) return frame.draw(geometry, SizedProbeShader{{probe}}, state);
  frame.draw(geometry, ProbeShader{probe}, state);
}

}  // namespace rastrum::test
