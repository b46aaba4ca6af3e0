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
    return {needsEye || pass->writesData || (needsNormal() && !surface().hasNormals()),
            needsNormal() && surface().hasNormals(), surface().hasColors(), bool(maps().baseColor)};
  }

  Vec4 vertex(Vec3 position, Vec3 normal, Vec4 color, Vec2 uv, Varyings& out) const {
    if (needsNormal()) out.normal = item->normalMatrix * normal;
    if (surface().hasColors()) out.color = color * material().baseColor;
    if (maps().baseColor) out.uv = mapCoordinates(maps().baseColor, uv);
    return toClip(out.position = fromEye(position));
  }

  Vec4 fragment(const Varyings& in, Fragment& fragment) const {
    Vec4 base = surface().hasColors() ? in.color : Vec4(material().baseColor);
    if (maps().baseColor) base *= texture(maps().baseColor.sampler, in.uv);
    const Float alpha = coverage(base.w, fragment);
    if (!needsNormal()) return {base.rgb(), alpha};

    const Vec3 normal = visibleNormal(in.normal, in.position, fragment);
    if (pass->writesData) writeData(fragment, in.position, normal, alpha);
    return {light(base.rgb(), normal, in.position), alpha};
  }

  Vec3 light(const Vec3& base, const Vec3& normal, const Vec3& position) const {
    if (shading == Shading::Unlit) return base;
    if (shading == Shading::Mirror) {
      const Vec3 reflected = reflect(-towardsEye(position), normal);
      return texture(pass->prepared->displaySky, pass->worldToSky * reflected).rgb();
    }
    const Vec3 lambert = base * (0.25F + 0.75F * max(dot(normal, kClassicLight), 0));
    if (shading == Shading::Lambert) return lambert;
    // The floor keeps the power out of the denormal range, where some CPUs are very slow.
    return lambert +
           0.4F * pow<32>(max(dot(normal, normalize(towardsEye(position) + kClassicLight)), 0.125F));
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
