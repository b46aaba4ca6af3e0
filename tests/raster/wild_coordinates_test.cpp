// Coordinates for which the specification names no texel. A shader can still compute them.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/raster/harness.h"
#include "tests/raster/texture_oracle.h"

namespace rastrum::test {
namespace {

std::vector<glm::vec4> wildPoints(Random& random) {
  const std::array wild{0.0F,  -0.0F, 0.3F, 1e-40F, -1e-30F,  1e30F,
                        -3e9F, 3e38F, NAN,  -NAN,   INFINITY, -INFINITY};
  const auto pick = [&] { return wild[random.between(0, int(wild.size()) - 1)]; };
  std::vector<glm::vec4> points(200);
  for (glm::vec4& point : points) point = glm::vec4{pick(), pick(), pick(), pick()};
  return points;
}

// Opaque, so that any mix of its texels has an alpha of 1.
Image opaqueNoise(glm::ivec2 size, Random& random) {
  Image image = random.noise(size);
  for (Rgba8& pixel : image.pixels()) pixel.a = 255;
  return image;
}

}  // namespace

TEST_CASE("huge, NaN and infinite coordinates and levels read only the texture, and alike on every target") {
  for (uint32_t seed = 0; seed < seeds(40); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Image image = opaqueNoise({random.between(1, 20), random.between(1, 20)}, random);
    const TextureOptions options{.mipmaps = !random.oneIn(4), .srgb = random.oneIn(2)};
    const Texture2D texture = random.oneIn(3) ? Texture2D(oracle::decode(image)) : Texture2D(image, options);
    CubeTexture::Faces<Image> faces;
    faces.fill(opaqueNoise(glm::ivec2(image.width()), random));
    const CubeTexture cube(faces, options);
    Sampling sampling = random.sampling();
    if (random.oneIn(4)) sampling.maxAnisotropy = 16;
    const std::vector<glm::vec4> points = wildPoints(random);

    for (const Shows shows : {Shows::Texture, Shows::TextureLod, Shows::Cube, Shows::CubeLod}) {
      CAPTURE(shows);
      const Probe probe{.shows = shows, .image = {texture, sampling}, .cube = {cube, sampling}};
      const std::vector<glm::vec4> first = evaluate(*everyRenderer()[0], probe, points);
      CHECK(std::ranges::all_of(first, [](glm::vec4 color) {
        return largestDifference(color, glm::vec4(glm::clamp(glm::vec3(color), 0.0F, 1.0F), 1)) < 1e-4F;
      }));
      for (Renderer* renderer : everyRenderer()) CHECK((evaluate(*renderer, probe, points) == first));
    }
  }
}

TEST_CASE("huge, NaN and infinite coordinates read only the shadow map") {
  const Grid<float> ones({5, 3}, 1);
  Texture farthest({.format = Format::Depth, .size = ones.size()});
  farthest.write(viewOf(ones));
  Random random(1);
  const std::vector<glm::vec4> points = wildPoints(random), lit(points.size(), glm::vec4(1));
  for (Renderer* renderer : everyRenderer())
    for (const Filter filter : {Filter::Nearest, Filter::Linear})
      CHECK((evaluate(*renderer,
                      {.shows = Shows::Shadow, .shadow = {&farthest, Compare::LessEqual, {filter, filter}}},
                      points) == lit));
}

}  // namespace rastrum::test
