// Unlit, Lambert, Phong and mirror shading. As in a first graphics course, they compute on stored values:
// no sRGB, no tone mapping, and one fixed light.
#include <glm/geometric.hpp>

#include "scene/shading/surface_shader.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct Classic : SurfaceShader {
  Classic(const Pass& pass, const Item& item)
      : SurfaceShader(pass, item),
        shading(surface().canBeLit() ? pass.prepared->look.shading : Shading::Unlit) {}

  struct Varyings {
    Vec3 position, normal;
    Vec4 color;
    Vec2 uv;
  };

  bool needsNormal() const { return shading != Shading::Unlit || pass->writesData; }

  std::array<bool, 4> usedVaryings() const {
    const bool needsEye = shading == Shading::Phong || shading == Shading::Mirror;
    return {needsEye || pass->writesData || (needsNormal() && !surface().hasNormals),
            needsNormal() && surface().hasNormals, surface().hasColors, bool(maps().baseColor)};
  }

  Vec4 vertex(Vec3 position, Vec3 normal, Vec4 color, Vec2 uv, Varyings& out) const {
    if (needsNormal()) out.normal = item->normalMatrix * normal;
    if (surface().hasColors) out.color = color * material().baseColor;
    if (maps().baseColor) out.uv = mapCoordinates(maps().baseColor, uv);
    return toClip(out.position = fromEye(position));
  }

  Vec4 fragment(const Varyings& in, Fragment& fragment) const {
    if (!needsNormal()) {
      const Vec4 base = baseColor(in);
      return {base.rgb(), coverage(base.w, fragment)};
    }

    // Lighting goes first: its square roots are slow, and can finish while the texture is being fetched.
    Float diffuse = 1, highlight = 0;
    const Vec3 normal = inspect("unit normal", visibleNormal(in.normal, in.position, fragment));
    if (shading == Shading::Lambert || shading == Shading::Phong)
      diffuse =
          inspect("diffuse", 0.25F + 0.75F * max(dot(normal, inspect("to light", Vec3(kClassicLight))), 0));
    if (shading == Shading::Phong) highlight = inspect("highlight", 0.4F * blinnPhong(normal, in.position));

    const Vec4 base = baseColor(in);
    const Float alpha = coverage(base.w, fragment);
    if (pass->writesData) writeData(fragment, in.position, normal, alpha);

    if (shading == Shading::Mirror) {
      const Vec3 reflected = inspect("reflected ray", reflect(-rayToEye(in.position), normal));
      return {texture(pass->prepared->displaySky, inSkyAxes(*pass, reflected)).rgb(), alpha};
    }
    return {base.rgb() * diffuse + highlight, alpha};
  }

  RASTRUM_INLINE Vec4 baseColor(const Varyings& in) const {
    if (!maps().baseColor) return surface().hasColors ? in.color : Vec4(material().baseColor);
    const Vec4 texel = texture(maps().baseColor.sampler, in.uv);
    return surface().hasColors ? texel * in.color : texel * material().baseColor;
  }

  // The cosine between the normal and the half vector, to the 32nd power. That is the 16th of its square,
  // which needs no root. The floor keeps the power out of the denormal range, where some CPUs are very slow.
  Float blinnPhong(const Vec3& normal, const Vec3& position) const {
    const Vec3 toEye = rayToEye(position), half = toEye + Vec3(length(toEye)) * kClassicLight;
    return pow<16>(max(pow<2>(max(dot(normal, half), 0)) / dot(half, half), 1.0F / 64));
  }

  Shading shading;
};

}  // namespace
RASTRUM_WIDE_END

template <>
void drawClassic<kSimd>(Frame& frame, const Pass& pass, const Item& item, const DrawState& state) {
  frame.draw(*item.geometry, Classic(pass, item), state);
}

}  // namespace rastrum
