// What one pass draws into a texture, the next reads.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/raster/support/harness.h"
#include "tests/raster/texture/random_texture.h"
#include "tests/raster/texture/texture_calls.h"

namespace rastrum::test {
namespace {

// Covers the target with what the probe shows for the value (u, v, 0.25, 1).
void drawOver(Renderer& renderer, const RenderTarget& target, const Probe& probe = {}) {
  const std::vector<glm::vec2> corners{{-1, -1}, {3, -1}, {-1, 3}};
  const std::vector<glm::vec4> values{{0, 0, 0.25F, 1}, {2, 0, 0.25F, 1}, {0, 2, 0.25F, 1}};
  renderer.render(RenderPass{.color = {{{}, {.target = target}}}, .samples = target.view.samples},
                  [&](Frame& frame) { draw(frame, {.attributes = {corners, values}}, probe); });
}

// What drawOver() draws with the plain probe.
oracle::Texels ramps(glm::ivec2 size) {
  oracle::Texels texels(size);
  for (int y = 0; y < size.y; ++y)
    for (int x = 0; x < size.x; ++x) texels(x, y) = {(glm::vec2(x, y) + 0.5F) / glm::vec2(size), 0.25F, 1};
  return texels;
}

// Over the whole of a level, and most of all where its borders count.
float worstErrorInLevel(const RandomTexture& made, int level, Random& random) {
  const TextureType type = made.texture.type();
  const auto coordinate = [&] {
    return random.oneIn(2) ? random.real(-1, 1) : random.oneIn(2) ? random.real(0.999F, 1) : -0.9995F;
  };
  Calls calls{.function = Function::Lod, .texture = &made.texture};
  for (int i = 0; i < 16 * kLanes; ++i)
    calls.arguments.push_back(
        {.at = {coordinate(), coordinate(), type == TextureType::Array ? float(i % 7) : coordinate(), 0},
         .lod = float(level)});
  const std::vector<glm::vec4> found = callOnEveryTarget(calls);
  float worst = 0;
  for (size_t i = 0; i < found.size(); ++i)
    worst =
        std::max(worst, largestDifference(found[i], made.expected.sample(calls.arguments[i].at, level, {})));
  return worst;
}

}  // namespace

TEST_CASE("a level, layer or face that is drawn into or written is read upright, with its new borders") {
  for (uint32_t seed = 0; seed < seeds(120); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Format format = std::array{Format::Rgba8, Format::Rgba16f, Format::Srgb8Alpha8}[seed % 3];
    RandomTexture made(random, TextureType(seed % 4), oracle::pixelFormat(format));
    made.texture.optimize();
    const int level = random.oneIn(2) ? 0 : random.between(0, made.texture.levelCount() - 1),
              layer = random.between(0, made.texture.layerCount(level) - 1);
    std::vector<oracle::Texels>& layers = made.expected.levels[level];
    layers[layer] = ramps(made.texture.size(level));
    if (seed % 5 == 0) {
      made.texture.write(viewOf(layers[layer]), level, layer);
    } else {
      drawOver(*everyRenderer()[seed % everyRenderer().size()], {made.texture, level, layer});
    }
    if (made.texture.type() == TextureType::Cube)
      made.expected.cubes[level] =
          oracle::Cube({layers[0], layers[1], layers[2], layers[3], layers[4], layers[5]});
    CHECK(worstErrorInLevel(made, level, random) < oracle::kFilterError + 1.5F / 255);
  }
}

TEST_CASE("a pass that reads a wide texture at its own size copies it exactly") {
  const Image noise = Random(1).noise({530, 70});
  for (const Format format :
       {Format::Rgba8, Format::Srgb8Alpha8, Format::R8, Format::Rgba16f, Format::Rgba32f}) {
    Texture first({.format = format, .size = noise.size()}), second({.format = format, .size = noise.size()});
    first.write(viewOf(noise));
    for (Renderer* renderer : everyRenderer()) {
      for (const Filter filter : {Filter::Nearest, Filter::Linear}) {
        drawOver(*renderer, second, {.shows = Shows::Texture, .image = {first, {filter, filter}}});
        CHECK((second.read<glm::vec4>() == first.read<glm::vec4>()));
      }
    }
  }
}

TEST_CASE("each sample of a multisample texture keeps what covered it") {
  // The left half of one pixel, which holds samples 0 and 2.
  const std::vector<glm::vec2> corners{{0, -9}, {0, 9}, {-9, 0}};
  for (Renderer* renderer : everyRenderer()) {
    Texture texture({.type = TextureType::Multisample, .size = {1, 1}});
    renderer->render(RenderPass{.color = {{{.target = texture}}}, .samples = 4}, [&](Frame& frame) {
      draw(frame, {.attributes = {corners, Attribute::constant(glm::vec4(1))}}, {Shows::FlatValue});
    });
    Calls calls{.function = Function::Fetch, .texture = &texture};
    for (int sample = 0; sample < kLanes; ++sample) calls.arguments.push_back({.texel = {0, 0, 0, sample}});
    const std::vector<glm::vec4> found = callOnEveryTarget(calls);
    for (int sample = 0; sample < 4; ++sample)
      CHECK(found[sample] == glm::vec4(oracle::samplePoint(0, 0, 4, sample).x < 128));
  }
}

TEST_CASE("a pass cannot read the level that it draws into, but can read the others") {
  const oracle::Texels finest = ramps({8, 8});
  for (const Format format : {Format::Rgba8, Format::Rgba32f}) {
    for (Renderer* renderer : everyRenderer()) {
      Texture texture({.format = format, .size = {8, 8}, .levels = 3});
      texture.write(viewOf(finest));
      texture.optimize();
      const auto drawLevelOne = [&](const Sampling& sampling) {
        drawOver(*renderer, {texture, 1}, {.shows = Shows::Texture, .image = {texture, sampling}});
        return texture.read<glm::vec4>(1)(0, 3);
      };
      for (const Sampling& sampling :
           {Sampling{}, {.baseLevel = 1, .maxLevel = 1}, {.mip = MipFilter::None, .baseLevel = 1}})
        CHECK_THROWS_WITH(drawLevelOne(sampling),
                          "a shader read level 1 of a texture while its pass draws into that level");
      for (const Sampling& sampling : {Sampling{.maxLevel = 0}, {.mip = MipFilter::None}})
        CHECK(largestDifference(drawLevelOne(sampling), {0.125F, 0.125F, 0.25F, 1}) < 1.0F / 255);
      CHECK(drawLevelOne({.baseLevel = 2}) == glm::vec4(0));
      CHECK(texture.drawnLevels() == 0);
    }
  }
}

TEST_CASE("while a level is drawn into, texelFetch can read the others and textureSize can measure it") {
  Texture texture({.size = {8, 8}, .levels = 2});
  texture.beginDrawing(1);
  Calls calls{.function = Function::Fetch, .texture = &texture, .arguments = std::vector<Arguments>(kLanes)};
  CHECK(callOnEveryTarget(calls)[0] == glm::vec4(0));
  calls.arguments[0].texel.w = 1;
  CHECK_THROWS_WITH(callOnEveryTarget(calls),
                    "a shader read level 1 of a texture while its pass draws into that level");
  calls.function = Function::Size;
  CHECK(callOnEveryTarget(calls)[0].x == 4);
}

}  // namespace rastrum::test
