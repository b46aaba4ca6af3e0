#include "tests/raster/texture/stepped_shader.h"

#include "raster/shader.h"

namespace rastrum::test {
RASTRUM_WIDE_BEGIN
namespace {

struct SteppedShader : Stepped {
  struct Varyings {
    Vec2 uv;
    Vec3 direction;
  };

  static Vec4 vertex(Vec4 position, Vec4 value, Varyings& out) {
    out = {value.xy(), value.xyz()};
    return position;
  }

  static Vec2 shift(const Varyings& in) { return in.uv + 1; }

  Float twice(Fragment& fragment, const Vec2& shifted) const {
    fragment.discard(shifted.x < discardsBelow + 1);
    return 2 * shifted.x;
  }

  static constexpr std::tuple kSteps{&SteppedShader::shift, &SteppedShader::twice};

  template <TextureType kType, class Coordinate>
  [[gnu::noinline]] Float difference(const Sampler<kType>& sampler, const Coordinate& at, int counter) const {
    const Float result = dot(abs(texture(sampler, at) - texture(sampler, Coordinate(at))), Vec4(1));
    if (detail::ReadAhead::find(sampler, at) != nullptr) ++(*readsAhead)[counter];
    return result;
  }

  Vec4 fragment(const Float& doubled, const Varyings& in, const Vec2& shifted,
                const Fragment& fragment) const {
    fragment.write(1, doubled);
    Float sum = 0;
    for (const Sampler2D& image : images) {
      // Packets that leave out a read put the others out of their usual order.
      if (any(fract(in.uv.x) > 0.6F)) sum += difference(image, shifted, 1);
      sum += difference(image, in.uv, 0);
    }
    if (cube) sum += difference(cube, in.direction, 2);
    return select(sum == 0, Vec4(1), Vec4(1, 0, 0, 1));
  }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void drawStepped<kSimd>(Frame& frame, const Geometry& geometry, const Stepped& uniforms) {
  frame.draw(geometry, SteppedShader{uniforms});
}

}  // namespace rastrum::test
