// Coordinates for which the specification names no texel. A shader can still compute them.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/raster/support/harness.h"
#include "tests/raster/texture/random_texture.h"
#include "tests/raster/texture/texture_calls.h"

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

TEST_CASE("no function reads outside any type of texture, nor minds the sign of a NaN or the target") {
  for (uint32_t seed = 0; seed < seeds(300); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto type = random.upTo(TextureType::Multisample);
    const oracle::PixelFormat& format = oracle::everyFormat()[seed % oracle::everyFormat().size()];
    // Every texel is 1, and the rest of its memory is 0.
    const RandomTexture made(random, type, format, glm::dvec4(1));
    const std::array integers{0, 1, -1, 1 << 16, 1 << 30, INT32_MAX, INT32_MIN};
    const auto wildInteger = [&] { return integers[random.between(0, int(integers.size()) - 1)]; };
    Calls calls{.function = type == TextureType::Multisample ? Function::Fetch : random.upTo(Function::Fetch),
                .texture = &made.texture,
                .sampling = made.anySampling(random),
                .result = format.isInteger() ? SamplerResult::Integers : SamplerResult::Floats,
                .offset = glm::ivec3{wildInteger(), wildInteger(), wildInteger()}};
    if (random.oneIn(3)) calls.sampling.maxAnisotropy = 16;
    if (random.oneIn(5)) calls.sampling.lodBias = calls.sampling.maxLod = wildPoints(random)[0].x;
    const auto at = wildPoints(random), across = wildPoints(random), up = wildPoints(random);
    for (int i = 0; i < 4 * kLanes; ++i)
      calls.arguments.push_back({at[i], across[i], up[i], up[i].w,
                                 glm::ivec4{wildInteger(), wildInteger(), wildInteger(), wildInteger()}});

    const std::vector<glm::vec4> first = callOnEveryTarget(calls);
    CHECK(std::ranges::all_of(first, [&](const glm::vec4& read) {
      return std::abs(read.x - 1) < 1e-4F || (calls.function == Function::Fetch && read == glm::vec4(0));
    }));

    const RandomTexture noise(random, type, format);
    calls.texture = &noise.texture;
    calls.sampling.baseLevel = 0;
    const std::vector<glm::vec4> before = callOnEveryTarget(calls);
    const auto flipNan = [](float& value) { value = std::isnan(value) ? -value : value; };
    for (Arguments& each : calls.arguments) {
      for (int i = 0; i < 3; ++i) flipNan(each.at[i]), flipNan(each.across[i]), flipNan(each.up[i]);
      flipNan(each.lod);
    }
    CHECK((callOnEveryTarget(calls) == before));
  }
}

TEST_CASE("a stored depth that is NaN compares as 0, whatever its sign") {
  for (const float nan : {NAN, -NAN}) {
    const Grid<float> value({1, 1}, nan);
    Texture depth({.format = Format::Depth, .size = {1, 1}});
    depth.write(viewOf(value));
    CHECK(evaluate(*everyRenderer()[0], {.shows = Shows::Shadow, .shadow = {&depth, Compare::Equal}},
                   {glm::vec4(0)})[0]
              .x == 1);
  }
}

}  // namespace rastrum::test
