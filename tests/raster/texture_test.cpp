#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/geometric.hpp>

#include "tests/raster/harness.h"

namespace rastrum::test {
namespace {

using doctest::Approx;
using Shows = Probe::Shows;

Image noise(glm::ivec2 size, Random& random) {
  Image image(size);
  for (Rgba8& pixel : image.pixels()) pixel = random.color();
  return image;
}

float largestDifference(glm::vec4 a, glm::vec4 b) {
  const glm::vec4 d = glm::abs(a - b);
  return std::max({d.x, d.y, d.z, d.w});
}

// OpenGL 4.6, table 8.20.
int wrapIndex(int index, int size, Wrap mode) {
  const auto modulo = [](int a, int b) { return (a % b + b) % b; };
  if (mode == Wrap::Repeat) return modulo(index, size);
  if (mode == Wrap::ClampToEdge) return std::clamp(index, 0, size - 1);
  const int folded = modulo(index, 2 * size);
  return folded < size ? folded : 2 * size - 1 - folded;
}

glm::vec4 sampleLevel(const Image& image, glm::dvec2 uv, Filter filter, const Sampling& sampling) {
  const auto texel = [&](glm::dvec2 at) {
    return glm::dvec4(image(wrapIndex(int(std::floor(at.x)), image.width(), sampling.wrapU),
                            wrapIndex(int(std::floor(at.y)), image.height(), sampling.wrapV))) /
           255.0;
  };
  const glm::dvec2 at = uv * glm::dvec2(image.size()), low = at - 0.5, share = glm::fract(low);
  if (filter == Filter::Nearest) return texel(at);
  return glm::mix(glm::mix(texel(low), texel(low + glm::dvec2(1, 0)), share.x),
                  glm::mix(texel(low + glm::dvec2(0, 1)), texel(low + 1.0), share.x), share.y);
}

// Section 8.14.3.
glm::vec4 sampleLevels(const std::vector<Image>& levels, glm::vec2 uv, float lod, const Sampling& sampling) {
  if (lod <= 0) return sampleLevel(levels[0], uv, sampling.magnify, sampling);
  const auto level = [&](float index) {
    return sampleLevel(levels[std::min(size_t(index), levels.size() - 1)], uv, sampling.minify, sampling);
  };
  if (sampling.mip == MipFilter::None) return level(0);
  if (sampling.mip == MipFilter::Nearest) return level(std::ceil(lod + 0.5F) - 1);
  return glm::mix(level(lod), level(lod + 1), glm::fract(lod));
}

// Level n is 20 n in every channel, so a trilinear sample tells the level of detail.
std::vector<Image> numberedLevels(int side) {
  std::vector<Image> levels;
  for (; side > 0; side /= 2) levels.emplace_back(glm::ivec2(side), Rgba8(20 * levels.size()));
  return levels;
}

// Draws a triangle whose value changes by `across` and `up` from pixel to pixel.
glm::vec4 sampleWithSteps(Renderer& renderer, const Probe& probe, glm::vec4 start, glm::vec4 across,
                          glm::vec4 up) {
  const std::vector<glm::vec2> corners{{-1, -1}, {3, -1}, {-1, 3}};
  start -= (across + up) / 2.0F;
  const std::vector<glm::vec4> values{start, start + 4.0F * across, start + 4.0F * up};
  Framebuffer target({2, 2}, {.dataPlanes = 4});
  renderer.render(target, {}, [&](Frame& frame) { draw(frame, {.attributes = {corners, values}}, probe); });
  return vectorAt(target, 0, 0);
}

// A cube map whose texels hold their own direction, by table 8.19.
CubeTexture directionCube(int side) {
  CubeTexture::Faces<Image> faces;
  for (int face = 0; face < 6; ++face) {
    faces[face] = Image(glm::ivec2(side));
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const float s = float(2 * x + 1) / float(side) - 1, t = float(2 * y + 1) / float(side) - 1;
        const std::array<glm::vec3, 6> directions{
            {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
        faces[face](x, y) = Rgba8(glm::normalize(directions[face]) * 127.0F + 128.0F, 255);
      }
    }
  }
  return CubeTexture(faces);
}

}  // namespace

TEST_CASE("every filter and wrap mode samples as the specification says, at any size") {
  for (uint32_t seed = 0; seed < seeds(80); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<Image> levels{noise({random.between(1, 40), random.between(1, 40)}, random)};
    while (levels.back().size() != glm::ivec2(1))
      levels.push_back(noise(glm::max(levels.back().size() / 2, 1), random));
    const Texture2D texture(levels);
    const Sampling sampling{random.upTo(Filter::Linear), random.upTo(Filter::Linear),
                            random.upTo(MipFilter::Linear), random.upTo(Wrap::MirroredRepeat),
                            random.upTo(Wrap::MirroredRepeat)};
    // An odd number of 4096ths is never on the border between two texels.
    const auto coordinate = [&] { return float(2 * random.between(-4000, 6000) + 1) / 4096; };
    std::vector<glm::vec4> points(300);
    for (glm::vec4& point : points)
      point = glm::vec4{coordinate(), coordinate(), 0, float(random.between(-64, 400)) / 64};

    for (Renderer* renderer : everyRenderer()) {
      const std::vector<glm::vec4> found =
          evaluate(*renderer, {.shows = Shows::TextureLod, .image = {texture, sampling}}, points);
      float worst = 0;
      for (size_t i = 0; i < points.size(); ++i)
        worst = std::max(worst,
                         largestDifference(found[i], sampleLevels(levels, points[i], points[i].w, sampling)));
      CHECK(worst < 2.0F / 256 + 1e-4F);  // Half a step of a 7-bit weight on each axis.
    }
  }
}

TEST_CASE("the level of detail is log2 of the longer derivative, to a 64th of a level") {
  const Texture2D texture(numberedLevels(256));
  Random random(4);
  for (Renderer* renderer : everyRenderer()) {
    for (int trial = 0; trial < 100; ++trial) {
      const auto step = [&] {
        return glm::vec4{random.real(-1, 1), random.real(-1, 1), 0, 0} * std::exp2(random.real(-8, -1));
      };
      const glm::vec4 across = step(), up = step();
      const float expected = std::max(std::log2(256 * std::max(glm::length(across), glm::length(up))), 0.0F);
      const float found =
          sampleWithSteps(*renderer, {.shows = Shows::Texture, .image = texture}, {}, across, up).x * 255 /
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
      return sampleWithSteps(*renderer, probe, {}, {2 / 256.0F, 0, 0, 0}, {0, 16 / 256.0F, 0, 0}).x * 255 /
             20;
    };
    CHECK(level(1) == Approx(4).epsilon(0.01));
    CHECK(level(4) == Approx(2).epsilon(0.01));
    CHECK(level(16) == Approx(1).epsilon(0.01));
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
    CHECK(texture.chain().levelCount() == int(std::log2(std::max(size.x, size.y))) + 1);
    for (int level = 0; level < texture.chain().levelCount(); ++level) {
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

TEST_CASE("a cube map has no mirrored face, and no seam at its edges and corners") {
  const CubeTexture cube = directionCube(32);
  Random random(6);
  std::vector<glm::vec4> directions(3000), nudged;
  for (glm::vec4& direction : directions) {
    const auto axis = [&] { return random.oneIn(2) ? random.real(-1, 1) : random.oneIn(2) ? 1.0F : -1.0F; };
    direction = glm::vec4{axis(), axis(), axis(), float(random.between(0, 5))};
    nudged.push_back(direction +
                     glm::vec4{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1), 0} * 1e-4F);
  }
  for (Renderer* renderer : everyRenderer()) {
    const auto sharp = evaluate(*renderer, {.shows = Shows::Cube, .cube = cube}, directions);
    const auto here = evaluate(*renderer, {.shows = Shows::CubeLod, .cube = cube}, directions);
    const auto beside = evaluate(*renderer, {.shows = Shows::CubeLod, .cube = cube}, nudged);
    float worstDirection = 0, worstJump = 0;
    for (size_t i = 0; i < directions.size(); ++i) {
      worstDirection =
          std::max(worstDirection, glm::distance((glm::vec3(sharp[i]) * 255.0F - 127.5F) / 127.0F,
                                                 glm::normalize(glm::vec3(directions[i]))));
      worstJump = std::max(worstJump, largestDifference(here[i], beside[i]));
    }
    CHECK(worstDirection < 0.02F);
    CHECK(worstJump < 2.0F / 255);
  }
}

TEST_CASE("a quad that crosses a cube's edge keeps its level of detail") {
  CubeTexture::Faces<FloatImage> finest, next;
  finest.fill(FloatImage({64, 64}, glm::vec4(0)));
  next.fill(FloatImage({32, 32}, glm::vec4(1)));
  const std::array levels{finest, next};
  const CubeTexture cube(levels);
  const float step = std::sqrt(2.0F) * 2 / 64;  // Level 0.5.
  for (Renderer* renderer : everyRenderer())
    CHECK(sampleWithSteps(*renderer, {.shows = Shows::Cube, .cube = cube}, {1, 0, 1 - step / 2, 0},
                          {0, 0, step, 0}, {})
              .x == Approx(0.5).epsilon(0.02));
}

TEST_CASE("huge, NaN and infinite coordinates read some texel of the texture") {
  const Texture2D texture(Image({5, 3}, Rgba8(255)));
  CubeTexture::Faces<Image> faces;
  faces.fill(Image({3, 3}, Rgba8(255)));
  const CubeTexture cube(faces);
  const std::array odd{0.0F, -1e-30F, 1e30F, -3e9F, NAN, INFINITY, -INFINITY};
  std::vector<glm::vec4> points;
  for (const float a : odd)
    for (const float b : odd)
      for (const float c : odd) points.emplace_back(a, b, c, c);
  for (Renderer* renderer : everyRenderer()) {
    for (const Shows shows : {Shows::Texture, Shows::TextureLod, Shows::Cube, Shows::CubeLod}) {
      for (const Wrap wrap : {Wrap::Repeat, Wrap::ClampToEdge, Wrap::MirroredRepeat}) {
        const Sampling sampling{
            .minify = Filter::Nearest, .wrapU = wrap, .wrapV = wrap, .maxAnisotropy = uint8_t(1 + int(wrap))};
        const auto found = evaluate(
            *renderer, {.shows = shows, .image = {texture, sampling}, .cube = {cube, sampling}}, points);
        CHECK(size_t(std::ranges::count(found, glm::vec4(1))) == points.size());
      }
    }
  }
}

TEST_CASE("a shadow sampler compares first and filters after") {
  Grid<float> depth({2, 2}, 0.75F);
  depth(0, 1) = 0.25F;  // The bottom left.
  for (Renderer* renderer : everyRenderer()) {
    const auto found =
        evaluate(*renderer, {.shows = Shows::Shadow, .shadow = {&depth}},
                 {{0.25F, 0.25F, 0.5F, 0}, {0.5F, 0.5F, 0.5F, 0}, {0.25F, 0.75F, 0.75F, 0}, {0, 0, 0.1F, 0}});
    CHECK(found == std::vector{glm::vec4(0), glm::vec4(0.75F), glm::vec4(1), glm::vec4(1)});
  }
}

TEST_CASE("faces of different sizes are refused with the sizes") {
  CubeTexture::Faces<Image> faces;
  faces.fill(Image({4, 4}));
  faces[3] = Image({4, 5});
  CHECK_THROWS_WITH(CubeTexture{faces}, "face 3 of texture level 0 is 4x5, but must be 4x4");
}

}  // namespace rastrum::test
