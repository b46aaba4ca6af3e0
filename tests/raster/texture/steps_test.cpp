// Running a batch a step at a time, and reading its textures ahead, change nothing in the picture.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/raster/support/harness.h"
#include "tests/raster/texture/stepped_shader.h"

namespace rastrum::test {
namespace {

Picture drawInSteps(Renderer& renderer, glm::ivec2 size, const Geometry& geometry, const Stepped& uniforms) {
  Picture target(size);
  renderer.render(target.pass(), [&](Frame& frame) {
    dispatch(frame.simd(), [&]<Simd simd>() { drawStepped<simd>(frame, geometry, uniforms); });
  });
  return target;
}

}  // namespace

TEST_CASE("each step of a shader gets what earlier ones returned for its own pixels, and can discard") {
  // The value's x is the pixel's.
  const std::vector<glm::vec4> corners{{-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 3, 0, 1}},
      values{{}, {256, 0, 0, 0}, {}};
  for (Renderer* renderer : everyRenderer()) {
    const Picture target =
        drawInSteps(*renderer, {128, 32}, {.attributes = {corners, values}}, {.discardsBelow = 21});
    for (int y = 0; y < 32; ++y)
      for (int x = 0; x < 128; ++x)
        REQUIRE(vectorAt(target, x, y).x == doctest::Approx(x < 21 ? 0 : 2 * (x + 0.5 + 1)));
  }
}

TEST_CASE("a texture that is read ahead for a batch gives just what it gives for one packet") {
  int white = 0;
  std::array<std::atomic<int>, 3> readsAhead{};
  for (uint32_t seed = 0; seed < seeds(60); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int longest = random.oneIn(4) ? 300 : 40;
    const TextureOptions options{
        .mipmaps = !random.oneIn(5), .srgb = random.oneIn(2), .compact = random.oneIn(2)};
    Image noise = random.noise({random.between(1, longest), random.between(1, longest)});
    if (seed % 2 == 0)
      for (Rgba8& pixel : noise.pixels()) pixel.a = 255;
    const Texture2D texture(noise, options);
    CubeTexture::Faces<Image> faces;
    std::ranges::generate(faces, [&, side = random.between(1, 40)] { return random.noise({side, side}); });
    const CubeTexture cube(faces, options);

    const auto anySampling = [&] {
      Sampling sampling = random.sampling();
      if (!random.oneIn(8)) sampling.magnify = sampling.minify;
      return sampling;
    };
    const Sampling cubeSampling = anySampling();
    std::vector<Sampler2D> images(random.between(1, 5));
    for (Sampler2D& image : images) image = {texture, anySampling()};

    std::vector<glm::vec4> corners(18), values(18);
    const float reach = std::pow(10.0F, random.real(-1.5F, 1.5F));
    for (size_t i = 0; i < corners.size(); ++i) {
      corners[i] =
          glm::vec4{random.real(-2, 2), random.real(-2, 2), random.real(-1, 1), 1} * random.real(1, 5);
      values[i] = glm::vec4{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1), 0} * reach;
      if (random.oneIn(30)) values[i].y = random.oneIn(2) ? NAN : INFINITY;
    }
    for (Renderer* renderer : everyRenderer()) {
      const Picture target =
          drawInSteps(*renderer, {100, 70}, {.attributes = {corners, values}},
                      {.images = images, .cube = {cube, cubeSampling}, .readsAhead = &readsAhead});
      CHECK(std::ranges::count(target.color.pixels(), Rgba8(255, 0, 0, 255)) == 0);
      white += int(std::ranges::count(target.color.pixels(), Rgba8(255)));
    }
  }
  CHECK(white > 100000);
  for (const std::atomic<int>& packets : readsAhead) CHECK(packets * kLanes > white / 4);
}

}  // namespace rastrum::test
