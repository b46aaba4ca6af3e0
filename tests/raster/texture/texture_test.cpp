// 2D textures and shadow maps.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "tests/raster/support/harness.h"
#include "tests/raster/texture/texture_oracle.h"

namespace rastrum::test {
namespace {

// Level n is 20 n in every channel, so a trilinear sample tells the level of detail.
std::vector<Image> numberedLevels(int side) {
  std::vector<Image> levels;
  for (; side > 0; side /= 2) levels.emplace_back(glm::ivec2(side), Rgba8(20 * levels.size()));
  return levels;
}

}  // namespace

TEST_CASE("every filter and wrap mode samples as the specification says, at any size, in bytes or sRGB") {
  for (uint32_t seed = 0; seed < seeds(30); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<Image> levels{random.noise({random.between(1, 40), random.between(1, 40)})};
    while (levels.back().size() != glm::ivec2(1))
      levels.push_back(random.noise(glm::max(levels.back().size() / 2, 1)));
    const bool srgb = seed % 2 == 1;
    const Texture2D texture(levels, {.srgb = srgb, .compact = seed % 4 == 0});
    oracle::Texture decoded;
    for (const Image& level : levels) decoded.levels.push_back({oracle::decode(level, srgb)});
    const Sampling sampling = random.sampling();
    // An odd number of 4096ths is never on the border between two texels.
    const auto coordinate = [&] {
      const int reach = random.oneIn(4) ? 4000000 : 6000;
      return float(2 * random.between(-reach, reach) + 1) / 4096;
    };
    std::vector<glm::vec4> points(300);
    for (glm::vec4& point : points)
      point = glm::vec4{coordinate(), coordinate(), 0, float(random.between(-64, 400)) / 64};

    for (Renderer* renderer : everyRenderer()) {
      const std::vector<glm::vec4> found =
          evaluate(*renderer, {.shows = Shows::TextureLod, .image = {texture, sampling}}, points);
      float worst = 0;
      for (size_t i = 0; i < points.size(); ++i)
        worst =
            std::max(worst, largestDifference(found[i], decoded.sample(points[i], points[i].w, sampling)));
      CHECK(worst < oracle::kFilterError);
    }
  }
}

TEST_CASE("the level of detail is log2 of the longer derivative, to a 64th of a level") {
  const Texture2D texture(numberedLevels(256));
  Random random(4);
  for (Renderer* renderer : everyRenderer()) {
    for (uint32_t trial = 0; trial < seeds(100); ++trial) {
      const auto step = [&] {
        return glm::vec4{random.real(-1, 1), random.real(-1, 1), 0, 0} * std::exp2(random.real(-8, -1));
      };
      const glm::vec4 across = step(), up = step();
      const float expected = std::max(std::log2(256 * std::max(glm::length(across), glm::length(up))), 0.0F);
      const float found =
          evaluateWithSteps(*renderer, {.shows = Shows::Texture, .image = texture}, {}, across, up).x * 255 /
          20;
      CHECK(std::abs(found - expected) < 1.0F / 64);
    }
  }
}

TEST_CASE("anisotropic filtering takes the level of the shorter derivative, up to its limit") {
  const Texture2D texture(numberedLevels(256));
  for (Renderer* renderer : everyRenderer()) {
    const auto level = [&](uint8_t limit) {
      const Probe probe{.shows = Shows::Texture, .image = {texture, {.maxAnisotropy = limit}}};
      return evaluateWithSteps(*renderer, probe, {}, {2 / 256.0F, 0, 0, 0}, {0, 16 / 256.0F, 0, 0}).x * 255 /
             20;
    };
    CHECK(level(1) == doctest::Approx(4).epsilon(0.01));
    CHECK(level(4) == doctest::Approx(2).epsilon(0.01));
    CHECK(level(16) == doctest::Approx(1).epsilon(0.01));
  }
}

TEST_CASE("generated mip levels of any size have no shift and no dark edge") {
  for (const glm::ivec2 size : {glm::ivec2(37, 21), {1, 1}, {1, 500}, {64, 64}}) {
    // Red and green are ramps, which keep their value at the centre if nothing shifts.
    Image image(size);
    for (int y = 0; y < size.y; ++y)
      for (int x = 0; x < size.x; ++x)
        image(x, y) = Rgba8((glm::vec2(x, y) + 0.5F) / glm::vec2(size) * 250.0F + 0.5F, 255, 255);
    const Texture2D texture(image);
    CHECK(texture.levelCount() == int(std::log2(std::max(size.x, size.y))) + 1);
    for (int level = 0; level < texture.levelCount(); ++level) {
      const auto found = evaluate(*everyRenderer()[0], {.shows = Shows::TextureLod, .image = texture},
                                  {{0.5F, 0.5F, 0, level}, {0, 0, 0, level}});
      CHECK(largestDifference(found[0] * 255.0F, {125, 125, 255, 255}) < 1.5F);
      CHECK(found[1].b == 1);
    }
  }
}

TEST_CASE("sRGB is decoded before filtering and before making mip levels, and alpha is not") {
  Image image({2, 1});
  image(0, 0) = {0, 128, 10, 0};
  image(1, 0) = {255, 128, 10, 128};
  const Texture2D texture(image, {.srgb = true});
  const glm::vec4 expected(0.5F, std::pow((128 / 255.0F + 0.055F) / 1.055F, 2.4F), 10 / 255.0F / 12.92F,
                           64 / 255.0F);
  for (Renderer* renderer : everyRenderer())
    for (const glm::vec4& found : evaluate(*renderer, {.shows = Shows::TextureLod, .image = texture},
                                           {{0.5F, 0.5F, 0, 0}, {0.1F, 0, 0, 1}}))
      CHECK(largestDifference(found, expected) < 5e-5F);
}

TEST_CASE("a compact sRGB texture has half the size if it is opaque, and stays within a root's rounding") {
  Image image = Random(1).noise({32, 16});
  CHECK(Texture2D(image, {.srgb = true, .compact = true}).format() == Format::Rgba15);
  for (Rgba8& pixel : image.pixels()) pixel.a = 255;
  image(0, 0) = Rgba8(255);
  const Texture2D exact(image, {.srgb = true}), compact(image, {.srgb = true, .compact = true});
  CHECK(compact.format() == Format::Rgb10Sqrt);

  Random random(2);
  std::vector<glm::vec4> points{{0.5F / 32, 0.5F / 16, 0, 0}};
  for (int i = 0; i < 2000; ++i)
    points.emplace_back(random.between(0, 4095) / 4096.0, random.between(0, 4095) / 4096.0, 0, i % 9 / 8.0);
  for (Renderer* renderer : everyRenderer()) {
    for (const Shows shows : {Shows::TextureLod, Shows::Texture}) {
      const auto expected = evaluate(*renderer, {.shows = shows, .image = exact}, points),
                 found = evaluate(*renderer, {.shows = shows, .image = compact}, points);
      if (shows == Shows::TextureLod) CHECK(found[0] == glm::vec4(1));
      float worst = 0;
      for (size_t i = 0; i < points.size(); ++i)
        worst = std::max(worst, largestDifference(glm::sqrt(found[i]), glm::sqrt(expected[i])));
      // Each level rounds by half a step of 1/1022.
      CHECK(worst < (shows == Shows::TextureLod ? 2 : 6) * 0.5F / 1022 + 3e-4F);
    }
  }
}

TEST_CASE("a float texture keeps values above 1, and flipY puts the bottom row at v = 0") {
  FloatImage image({1, 2});
  image(0, 1) = {40, 3, 0.5F, 1};
  const Texture2D texture(image, {.flipY = true});
  const glm::vec4 found =
      evaluate(*everyRenderer()[0], {.shows = Shows::Texture, .image = texture}, {{0.5F, 0.25F, 0, 0}})[0];
  CHECK(found == image(0, 1));

  const Texture2D compact(image, {.compact = true});
  const auto clamped =
      evaluate(*everyRenderer()[0], {.shows = Shows::Texture, .image = compact}, {{0.5F, 0.75F, 0, 0}});
  CHECK(largestDifference(clamped[0], {1, 1, 0.5F, 1}) < 1.0F / 32640);
}

TEST_CASE("under ClampToEdge, a huge or infinite coordinate reads the texel at that edge") {
  const Image image = Random(1).noise({5, 3});
  const Texture2D texture(image);
  const oracle::Texels texels = oracle::decode(image);
  const Probe probe{.shows = Shows::TextureLod,
                    .image = {texture, {.wrapU = Wrap::ClampToEdge, .wrapV = Wrap::ClampToEdge}}};
  for (Renderer* renderer : everyRenderer()) {
    for (const float far : {3e9F, 1e30F, INFINITY}) {
      const auto found = evaluate(*renderer, probe, {{far, -far, 0, 0}, {-far, far, 0, 0}});
      CHECK(largestDifference(found[0], texels(4, 0)) < 1e-6F);
      CHECK(largestDifference(found[1], texels(0, 2)) < 1e-6F);
    }
  }
}

TEST_CASE("a shadow sampler compares first and filters after") {
  Grid<float> values({2, 2}, 0.75F);
  values(0, 0) = 0.25F;
  Texture depth({.format = Format::Depth, .size = {2, 2}});
  depth.write(viewOf(values));
  for (Renderer* renderer : everyRenderer()) {
    const auto found =
        evaluate(*renderer, {.shows = Shows::Shadow, .shadow = {&depth}},
                 {{0.25F, 0.25F, 0.5F, 0}, {0.5F, 0.5F, 0.5F, 0}, {0.25F, 0.75F, 0.75F, 0}, {0, 0, 0.1F, 0}});
    CHECK(found == std::vector{glm::vec4(0), glm::vec4(0.75F), glm::vec4(1), glm::vec4(1)});
  }
}

}  // namespace rastrum::test
