// Draws a white square into a float texture, blurs it across and then upwards, and prints one row of the
// result.
#include <raster/shader.h>

using namespace rastrum;
RASTRUM_WIDE_BEGIN

struct Blur {
  Sampler2D source;
  glm::ivec2 step;

  struct Varyings {
    Vec2 uv;
  };
  static Vec4 vertex(Vec2 corner, Varyings& out) {
    out.uv = corner * 0.5F + 0.5F;
    return {corner, 0, 1};
  }
  Vec4 fragment(const Varyings& in) const {
    return (textureOffset(source, in.uv, -step) + 2 * texture(source, in.uv) +
            textureOffset(source, in.uv, step)) /
           4;
  }
};

int main() {
  const glm::vec2 wholeWindow[] = {{-1, -1}, {3, -1}, {-1, 3}};
  const TextureDescription floats{.format = Format::Rgba16f, .size = {8, 8}};
  Texture sharp(floats), across(floats), blurred(floats);

  Renderer renderer;
  renderer.render({.color = {{{sharp}}}}, [](Frame& frame) {
    frame.clearRegion({.scissor = Rect{2, 2, 4, 4}, .color = glm::dvec4(1)});
  });
  renderer.render({.color = {{{across}}}},
                  [&](Frame& frame) { frame.draw({.attributes = {wholeWindow}}, Blur{sharp, {1, 0}}); });
  renderer.render({.color = {{{blurred}}}},
                  [&](Frame& frame) { frame.draw({.attributes = {wholeWindow}}, Blur{across, {0, 1}}); });

  const Grid<float> red = blurred.read<float>();
  for (int x = 0; x < red.width(); ++x) fmt::print("{} ", 16 * red(x, 2));
  return 0;
}

RASTRUM_WIDE_END
