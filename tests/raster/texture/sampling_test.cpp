// Every texture function, on every type of sampler, against the oracle.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/raster/support/harness.h"
#include "tests/raster/texture/random_texture.h"
#include "tests/raster/texture/texture_calls.h"

namespace rastrum::test {
namespace {

// Of a level of detail that comes from gradients.
constexpr float kLodError = 1.0F / 64;

// Coordinates are odd numbers of 4096ths, which never lie on the border between two texels.
std::vector<Arguments> randomQuads(Random& random, TextureType type, Function function) {
  // Some batches stay within one level, or are magnified throughout.
  const bool varies = random.oneIn(2);
  const auto anyStep = [&] {
    const int reach = 1 << random.between(3, 11);
    return glm::vec3{random.between(-reach, reach), random.between(-reach, reach),
                     random.between(-reach, reach)} /
           2048.0F;
  };
  const int reach = type == TextureType::Cube ? 2047 : 6000;
  const auto coordinate = [&] { return float(2 * random.between(-reach, reach) + 1) / 4096; };
  const std::array steps{anyStep(), anyStep()};
  std::vector<Arguments> arguments;
  for (int quad = random.between(3, 8) * kQuads; quad > 0; --quad) {
    glm::vec3 start{coordinate(), coordinate(), coordinate()}, across = varies ? anyStep() : steps[0],
                                                               up = varies ? anyStep() : steps[1];
    if (type == TextureType::Array) start.z *= 3;
    if (type == TextureType::Cube) {
      const int major = random.between(0, 2);
      start[major] = random.oneIn(2) ? 1 : -1;
      // Then differences across the quad are the true derivatives.
      if (function != Function::Grad) across[major] = up[major] = 0;
    }
    for (const glm::vec3& at : {start, start + across, start + up, start + across + up})
      arguments.push_back(
          {{at, random.real(-0.1F, 1.1F)}, across, up, float(random.between(-128, 256)) / 64});
  }
  return arguments;
}

struct Expectation {
  glm::vec4 value;
  float tolerance;
};

// Nothing where the rounding of the level of detail, or of the number of samples, could tip a choice.
std::optional<Expectation> expect(const oracle::Texture& texture, const Calls& calls, const Arguments& in) {
  Sampling sampling = calls.sampling;
  if (calls.result == SamplerResult::Integers) {
    sampling.magnify = sampling.minify = Filter::Nearest;
    sampling.mip = std::min(sampling.mip, MipFilter::Nearest);
  }
  oracle::Reading reading{.reference = in.at.w};
  if (calls.result == SamplerResult::Comparison) reading.compare = calls.compare;
  const glm::dvec3 at(in.at);
  if (calls.function == Function::Lod)
    return {{texture.sample(at, in.lod + sampling.lodBias, sampling, calls.offset, reading),
             oracle::kFilterError}};

  const double across = texture.scale(at, in.across, sampling), up = texture.scale(at, in.up, sampling),
               longer = std::max(across, up);
  const double ratio = longer / std::max(std::min(across, up), 1.0);
  const double taps = std::clamp<double>(std::ceil(ratio), 1, sampling.maxAnisotropy);
  const double lod = std::log2(longer / std::clamp<double>(ratio, 1, sampling.maxAnisotropy)) +
                     sampling.lodBias + (calls.function == Function::Bias ? in.lod : 0);
  if (longer == 0 || (sampling.maxAnisotropy > 1 && std::abs(ratio - std::round(ratio)) < 0.02)) return {};
  if (calls.function == Function::QueryLod) return {{glm::vec4(float(lod)), kLodError}};
  if (std::abs(2 * lod - std::round(2 * lod)) < 2 * kLodError) return {};

  glm::vec4 sum(0);
  const glm::dvec3 step(glm::vec2(across > up ? in.across : in.up), 0);
  for (int tap = 0; tap < taps; ++tap)
    sum += texture.sample(at + step * ((tap + 0.5) / taps - 0.5), lod, sampling, calls.offset, reading);
  return {{sum / float(taps), oracle::kFilterError + (sampling.mip == MipFilter::Linear ? kLodError : 0)}};
}

// `slack` is for the rounding of a cube's corners to its format.
void checkAgainstOracle(const RandomTexture& made, Calls calls, Random& random,
                        float slack = 0.5F / 255 / 4) {
  CAPTURE(calls.function);
  CAPTURE(made.texture.type());
  calls.texture = &made.texture;
  calls.arguments = randomQuads(random, made.texture.type(), calls.function);
  const std::vector<glm::vec4> found = callOnEveryTarget(calls);
  int wrong = 0;
  for (size_t i = 0; i < found.size(); ++i) {
    // A cube's quad may stray from its first pixel's plane, onto the border between two texels or faces.
    const glm::vec3 at = glm::abs(calls.arguments[i].at);
    if (made.texture.type() == TextureType::Cube && std::max({at.x, at.y, at.z}) != 1) continue;
    if (const auto expected = expect(made.expected, calls, calls.arguments[i]))
      wrong += !(largestDifference(found[i], expected->value) < expected->tolerance + slack);
  }
  CHECK(wrong == 0);
}

glm::ivec3 anyOffset(Random& random, TextureType type) {
  if (random.oneIn(2)) return glm::ivec3(0);
  return glm::ivec3{random.between(-8, 7), random.between(-8, 7),
                    type == TextureType::ThreeD ? random.between(-8, 7) : 0};
}

SamplerResult resultFor(const oracle::PixelFormat& format) {
  return format.isInteger() ? SamplerResult::Integers : SamplerResult::Floats;
}

}  // namespace

TEST_CASE("every filtering function reads every type and format of texture as the specification says") {
  for (uint32_t seed = 0; seed < seeds(4 * uint32_t(oracle::everyFormat().size())); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto type = TextureType(seed % 4);
    const oracle::PixelFormat& format = oracle::everyFormat()[seed / 4 % oracle::everyFormat().size()];
    const RandomTexture made(random, type, format);
    // A corner has at most a quarter of the weight. Small floats and sRGB have steps of up to 1/32.
    const int fewestBits = std::ranges::min(format.fields, {}, &oracle::Field::bits).bits;
    const float slack =
        type == TextureType::Cube ? 0.125F / float((1 << std::min(fewestBits, 5)) - 1) : 2e-4F;
    for (const Function function :
         {Function::Texture, Function::Bias, Function::Lod, Function::Grad, Function::QueryLod})
      checkAgainstOracle(made,
                         {.function = function,
                          .sampling = made.anySampling(random),
                          .result = resultFor(format),
                          .offset = anyOffset(random, type),
                          .isProjective = random.oneIn(2)},
                         random, slack);
  }
}

TEST_CASE("each fast layout follows the specification for one packet and read ahead, nearest and linear") {
  using enum Texture::FastLayout;
  for (uint32_t seed = 0; seed < seeds(16); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    for (const auto& [format, layout] : {std::pair{Format::Rgba8, Rgba8},
                                         {Format::Rgba8, InterleavedRows},
                                         {Format::Rgba15, Rgba15},
                                         {Format::Rgb10Sqrt, Rgb10Sqrt}}) {
      const TextureType type = seed % 2 == 0 || layout == Rgb10Sqrt ? TextureType::TwoD : TextureType::Cube;
      RandomTexture made(random, type, oracle::pixelFormat(format));
      if (layout == InterleavedRows) made.texture.optimize();
      REQUIRE(made.texture.fastLayout() == layout);
      for (const Filter filter : {Filter::Nearest, Filter::Linear}) {
        Sampling sampling = random.sampling();
        sampling.magnify = sampling.minify = filter;
        for (const Function function : {Function::Texture, Function::Lod, Function::ReadAhead})
          checkAgainstOracle(made, {.function = function, .sampling = sampling}, random);
      }
    }
  }
}

TEST_CASE(
    "2D, cube and array shadow samplers compare each texel, by every function, and filter the answers") {
  for (uint32_t seed = 0; seed < seeds(48); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto type = TextureType(seed % 3);
    const RandomTexture made(random, type, oracle::pixelFormat(Format::Depth));
    for (const Function function : {Function::Texture, Function::Bias, Function::Lod, Function::Grad})
      checkAgainstOracle(made,
                         {function, nullptr, made.anySampling(random), SamplerResult::Comparison,
                          Compare(seed % 8), anyOffset(random, type), random.oneIn(2)},
                         random);
  }
}

TEST_CASE("anisotropic filtering is the mean of evenly spaced samples along the longer derivative") {
  for (uint32_t seed = 0; seed < seeds(24); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const RandomTexture made(random, seed % 2 == 0 ? TextureType::TwoD : TextureType::Array,
                             oracle::pixelFormat(seed % 3 == 0 ? Format::Rgba16f : Format::Rgba8));
    Sampling sampling = made.anySampling(random);
    sampling.magnify = sampling.minify = Filter::Linear;
    sampling.maxAnisotropy = uint8_t(random.between(2, 16));
    for (const Function function : {Function::Texture, Function::Bias, Function::Grad, Function::QueryLod})
      checkAgainstOracle(made, {.function = function, .sampling = sampling}, random);
  }
}

TEST_CASE("texelFetch and textureSize count levels from the base one, and give zero outside the texture") {
  for (uint32_t seed = 0; seed < seeds(4 * uint32_t(oracle::everyFormat().size())); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const TextureType type = std::array{TextureType::TwoD, TextureType::Array, TextureType::ThreeD,
                                        TextureType::Multisample}[seed % 4];
    const bool hasDepth = type == TextureType::Array || type == TextureType::ThreeD,
               hasSamples = type == TextureType::Multisample;
    const oracle::PixelFormat& format = oracle::everyFormat()[seed / 4 % oracle::everyFormat().size()];
    const RandomTexture made(random, type, format);
    Calls calls{.function = Function::Fetch,
                .texture = &made.texture,
                .sampling = made.anySampling(random),
                .result = resultFor(format),
                .offset = anyOffset(random, type)};
    const int base = calls.sampling.baseLevel, last = made.expected.lastLevel(calls.sampling) - base;
    std::vector<glm::vec4> expected;
    for (int i = 0; i < 6 * kLanes; ++i) {
      // The first two packets are wholly inside, and the first is in one level.
      const int margin = i < 2 * kLanes ? 0 : 1,
                level = i < kLanes || hasSamples ? 0 : random.between(-margin, last + margin);
      const glm::ivec3 size = made.expected.size(base + std::clamp(level, 0, last));
      const auto within = [&](int count) { return random.between(-margin, count - 1 + margin); };
      const glm::ivec3 texel{within(size.x), within(size.y), type == TextureType::TwoD ? 0 : within(size.z)};
      calls.arguments.push_back({.texel = {texel - calls.offset, hasSamples ? texel.z : level}});
      expected.push_back(made.expected.fetch(texel, level, calls.sampling));
    }
    CHECK(std::ranges::equal(callOnEveryTarget(calls), expected,
                             [](glm::vec4 a, glm::vec4 b) { return largestDifference(a, b) < 1.2e-4F; }));

    calls.function = Function::Size;
    for (int level = -1; level <= last + 1; ++level) {
      calls.arguments[0].texel.w = level;
      glm::ivec3 size = level < 0 || level > last ? glm::ivec3(0) : made.expected.size(base + level);
      if (!hasDepth) size.z = 0;
      CHECK(callOnEveryTarget(calls)[0] == glm::vec4(size, 0));
    }
  }
}

TEST_CASE("an offset moves a nearest read by whole texels, even from the very edge of one") {
  for (int width = 8; width < 100; ++width) {
    Grid<float> ramp({width, 1});
    for (int x = 0; x < width; ++x) ramp(x, 0) = float(x);
    Texture texture({.format = Format::R32f, .size = ramp.size()});
    texture.write(viewOf(ramp));
    for (const int offset : {-7, -1, 1, 7}) {
      const Calls calls{.texture = &texture,
                        .sampling = {Filter::Nearest, Filter::Nearest},
                        .offset = {offset, 0, 0},
                        .arguments = std::vector<Arguments>(kLanes)};
      REQUIRE(callOnEveryTarget(calls)[0].x == ramp((offset + width) % width, 0));
    }
  }
}

}  // namespace rastrum::test
