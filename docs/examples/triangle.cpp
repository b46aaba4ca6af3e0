#include <raster/shader.h>

#include <fstream>

using namespace rastrum;
RASTRUM_WIDE_BEGIN

struct Rainbow {
  struct Varyings {
    Vec3 color;
  };
  Vec4 vertex(Vec2 position, Vec3 color, Varyings& out) const {
    out.color = color;
    return {position, 0, 1};
  }
  Vec4 fragment(const Varyings& in) const { return {in.color, 1}; }
};

int main() {
  const glm::vec2 positions[] = {{-0.8, -0.8}, {0.8, -0.8}, {0, 0.8}};
  const glm::vec3 colors[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

  Renderer renderer;
  Framebuffer target({640, 480}, {.samples = 4});
  renderer.render(target, {},
                  [&](Frame& frame) { frame.draw({.attributes = {positions, colors}}, Rainbow{}); });

  std::ofstream file("triangle.ppm", std::ios::binary);
  file << "P6 640 480 255\n";
  for (const Rgba8 pixel : target.color().pixels()) file << pixel.r << pixel.g << pixel.b;
  return file.flush() ? 0 : 1;
}

RASTRUM_WIDE_END
