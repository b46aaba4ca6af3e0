// Making, writing and reading textures, and their mip levels.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/raster/support/harness.h"
#include "tests/raster/texture/random_texture.h"

namespace rastrum::test {
namespace {

// How far a level's texels are from one linear sample of the level before, in steps of their format.
float worstMipError(const Texture& texture, int level) {
  oracle::Texture finer{
      .type = texture.type() == TextureType::ThreeD ? TextureType::ThreeD : TextureType::Array,
      .levels = {{}}};
  for (int layer = 0; layer < texture.layerCount(level - 1); ++layer)
    finer.levels[0].push_back(texelsOf(texture.view(level - 1, layer)));
  const oracle::PixelFormat& format = oracle::pixelFormat(texture.format());
  const glm::ivec3 size(texture.size(level), texture.layerCount(level));
  double worst = 0;
  for (int layer = 0; layer < size.z; ++layer) {
    const oracle::Texels found = texelsOf(texture.view(level, layer));
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) {
        glm::dvec3 centre = (glm::dvec3(x, y, layer) + 0.5) / glm::dvec3(size);
        if (finer.type == TextureType::Array) centre.z = layer;
        const glm::vec4 expected = finer.sampleLevel(centre, 0, Filter::Linear, kClampToEdge);
        for (int channel = 0; const oracle::Field& field : format.fields) {
          // Weights are exact only where the size halves exactly.
          const double slack = finer.size(0).x == 2 * size.x && finer.size(0).y == 2 * size.y &&
                                       finer.type == TextureType::Array
                                   ? 2e-4
                                   : 1.5 * oracle::kFilterError;
          const double value = found(x, y)[channel],
                       nearest = std::clamp(value, expected[channel] - slack, expected[channel] + slack);
          worst = std::max(worst, field.bits == 32 ? double(value != nearest)
                                                   : std::abs(field.codeOf(value) - field.codeOf(nearest)));
          ++channel;
        }
      }
    }
  }
  return float(worst);
}

}  // namespace

TEST_CASE("a new texture is zero, in levels that halve down to one texel") {
  for (const TextureType type : {TextureType::Array, TextureType::ThreeD}) {
    const Texture texture({type, Format::Rgba16f, {300, 5}, 6, kAllLevels});
    REQUIRE(texture.levelCount() == 9);
    for (int level = 0; level < 9; ++level) {
      CHECK(texture.layerCount(level) == (type == TextureType::Array ? 6 : std::max(6 >> level, 1)));
      const FloatImage zero({300 >> level, std::max(5 >> level, 1)}, glm::vec4(0));
      for (int layer = 0; layer < texture.layerCount(level); ++layer)
        CHECK((texture.read<glm::vec4>(level, layer) == zero));
    }
  }
  CHECK(Texture({TextureType::ThreeD, Format::R8, {2, 2}, 16, kAllLevels}).levelCount() == 5);
  CHECK(Texture({TextureType::Cube, Format::R8, {2, 2}, 0}).layerCount() == kCubeFaces);
}

TEST_CASE("write() converts and replaces only its own texels, and read() puts the last row on top") {
  const Image patch = Random(1).noise({17, 2});
  Texture texture({TextureType::Array, Format::Rgba16, {40, 8}, 3, 2});
  texture.write(viewOf(patch), 1, 2, {3, 1});
  const Image blank({20, 4}, Rgba8(0));
  Image expected = blank;
  for (int y = 0; y < 2; ++y)
    for (int x = 0; x < 17; ++x) expected(x + 3, 2 - y) = patch(x, y);
  CHECK((texture.read<Rgba8>(1, 2) == expected));
  CHECK((texture.read<Rgba8>(1, 1) == blank));
}

TEST_CASE("each generated texel is a linear sample of the level before, in every format and type") {
  ThreadPool threads(3);
  for (uint32_t seed = 0; seed < seeds(4 * uint32_t(oracle::everyFormat().size())); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const oracle::PixelFormat& format = oracle::everyFormat()[seed / 4 % oracle::everyFormat().size()];
    if (format.isInteger()) continue;
    RandomTexture made(random, TextureType(seed % 4), format);
    const int base = random.oneIn(4) ? made.texture.levelCount() / 2 : 0;
    made.texture.generateMipmaps(base, random.oneIn(2) ? &threads : nullptr);
    CHECK((texelsOf(made.texture.view(base)) == made.expected.levels[base][0]));
    for (int level = base + 1; level < made.texture.levelCount(); ++level)
      CHECK(worstMipError(made.texture, level) < 0.6F);
  }
}

TEST_CASE("threads share the rows of a tall texture's levels") {
  const Image noise = Random(1).noise({6, 333});
  Texture texture({.size = noise.size(), .levels = kAllLevels});
  texture.write(viewOf(noise));
  ThreadPool threads(3);
  texture.generateMipmaps(0, &threads);
  for (int level = 1; level < texture.levelCount(); ++level) CHECK(worstMipError(texture, level) < 0.6F);
}

TEST_CASE("a misused texture throws with its values") {
  using enum TextureType;
  const auto make = [](const TextureDescription& description) { return Texture(description); };
  CHECK_THROWS_WITH(make({.size = {0, 4}}), "a texture cannot be 0x4: each side must be from 1 to 16384");
  CHECK_THROWS_WITH(make({.type = Cube, .size = {3, 4}}),
                    "a cube map's faces must be squares of at most 8192x8192, not 3x4");
  CHECK_THROWS_WITH(make({.size = {4, 4}, .layers = 2}), "a 2D texture has one layer, not 2");
  CHECK_THROWS_WITH(make({.type = Array, .size = {4, 4}, .layers = 2049}),
                    "a texture has 1 to 2048 layers, not 2049");
  CHECK_THROWS_WITH(make({.size = {4, 7}, .levels = 4}), "this 4x7 texture has at most 3 levels, not 4");
  CHECK_THROWS_WITH(make({.type = Multisample, .size = {4, 4}, .levels = 2}),
                    "this 4x4 texture has at most 1 levels, not 2");
  CHECK_THROWS_WITH(make({.type = Array, .size = {16384, 16384}, .layers = 9}),
                    "9 layers of 16384x16384 are past a texture's limit of 2147483647 texels");

  Texture texture({ThreeD, Format::R8ui, {4, 4}, 4, 2});
  const Grid<uint8_t> bytes({3, 3});
  CHECK_THROWS_WITH(texture.view(2), "there is no level 2: the texture has 2");
  CHECK_THROWS_WITH(texture.size(3), "there is no level 3: the texture has 2");
  CHECK_THROWS_WITH(texture.layerCount(-1), "there is no level -1: the texture has 2");
  CHECK_THROWS_WITH(RenderTarget(texture, 1, 2), "there is no layer 2: level 1 of the texture has 2");
  CHECK_THROWS_WITH(texture.write(viewOf(bytes), 0, 0, {2, 0}),
                    "3x3 pixels at 2,0 are not within an image of 4x4");
  CHECK_THROWS_WITH(texture.read<float>(), "cannot convert R8ui to R32f: only one of them holds integers");
  CHECK_THROWS_WITH(texture.generateMipmaps(), "a texture of R8ui cannot be filtered into mip levels");
}

TEST_CASE("a read through an unsuitable sampler throws with its values") {
  const Texture empty, bytes({.size = {4, 4}, .levels = 2}),
      integers({.format = Format::R8i, .size = {4, 4}});
  const auto read = [](const Probe& probe) { evaluate(*everyRenderer()[0], probe, {glm::vec4(0)}); };
  CHECK_THROWS_WITH(read({.shows = Shows::Texture}), "a shader read a 2D sampler that has no texture");
  CHECK_THROWS_WITH(read({.shows = Shows::CubeLod, .cube = empty}),
                    "a shader read a cube sampler that has no texture");
  CHECK_THROWS_WITH(read({.shows = Shows::Cube, .cube = bytes}),
                    "a shader read a 2D texture through a cube sampler");
  CHECK_THROWS_WITH(read({.shows = Shows::Texture, .image = integers}),
                    "a shader read a texture of R8i through a sampler of float type");
  CHECK_THROWS_WITH(read({.shows = Shows::Shadow, .shadow = {&bytes}}),
                    "a shader read a texture of Rgba8 through a sampler of shadow type");
  CHECK_THROWS_WITH(read({.shows = Shows::Texture, .image = {bytes, {.baseLevel = 2}}}),
                    "a shader read levels 2 to 1000 of a texture that has 2");
}

}  // namespace rastrum::test
