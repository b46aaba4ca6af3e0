// Cube maps, above all where their faces meet.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/raster/support/harness.h"
#include "tests/raster/texture/texture_oracle.h"

namespace rastrum::test {
namespace {

// Most lie on or near an edge or a corner, and some are very long or very short. The w is a level.
std::vector<glm::vec4> directionsNearEdges(Random& random, int levels) {
  const auto coordinate = [&] {
    const float sign = random.oneIn(2) ? 1 : -1;
    return sign * (random.oneIn(3) ? 1 : random.real(random.oneIn(2) ? 0.9F : 0.01F, 1));
  };
  std::vector<glm::vec4> directions(300);
  for (glm::vec4& direction : directions) {
    const float length = std::ldexp(1.0F, random.oneIn(4) ? random.between(-100, 100) : 0);
    direction = glm::vec4{length * coordinate(), length * coordinate(), length * coordinate(),
                          float(random.between(0, 64 * (levels - 1))) / 64};
  }
  return directions;
}

float worstCubeError(const CubeTexture& cube, const std::vector<oracle::Cube>& levels, Random& random) {
  const std::vector<glm::vec4> directions = directionsNearEdges(random, int(levels.size()));
  float worst = 0;
  for (Renderer* renderer : everyRenderer()) {
    const std::vector<glm::vec4> found =
        evaluate(*renderer, {.shows = Shows::CubeLod, .cube = cube}, directions);
    for (size_t i = 0; i < directions.size(); ++i) {
      const float lod = directions[i].w;
      const auto level = [&](float index) {
        return levels[size_t(index)].sample(glm::dvec3(directions[i]), Filter::Linear);
      };
      const glm::vec4 expected = glm::mix(level(lod), level(std::ceil(lod)), glm::fract(lod));
      worst = std::max(worst, largestDifference(found[i], expected));
    }
  }
  return worst;
}

}  // namespace

TEST_CASE("a cube map of bytes or sRGB filters across its edges and corners as the specification says") {
  for (uint32_t seed = 0; seed < seeds(20); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int side = random.between(1, 12);
    const bool srgb = seed % 2 == 1;
    CubeTexture::Faces<Image> faces;
    CubeTexture::Faces<oracle::Texels> decoded;
    for (int face = 0; face < 6; ++face) {
      faces[face] = random.noise({side, side});
      decoded[face] = oracle::decode(faces[face], srgb);
    }
    // The mean at a corner is rounded to a byte, and has at most a quarter of the weight.
    CHECK(worstCubeError(CubeTexture(faces, {.srgb = srgb, .compact = seed % 4 == 0}),
                         {oracle::Cube(decoded)}, random) < oracle::kFilterError + 0.5F / 255 / 4);
  }
}

TEST_CASE("a cube map that is not seamless takes nothing from the next face") {
  Random random(1);
  CubeTexture::Faces<Image> faces;
  for (int face = 0; face < 6; ++face)
    std::ranges::fill((faces[face] = Image({4, 4})).pixels(), Rgba8(face % 2 * 255));
  const std::vector<glm::vec4> directions = directionsNearEdges(random, 1);
  const CubeTexture cube(faces);
  // A bias takes the general path.
  for (const Sampling& sampling : {Sampling{.isSeamless = false}, {.isSeamless = false, .lodBias = -1}})
    for (const glm::vec4& found :
         evaluate(*everyRenderer()[0], {.shows = Shows::CubeLod, .cube = {cube, sampling}}, directions))
      CHECK(found.r == doctest::Approx(std::round(found.r)).epsilon(1e-3));
}

TEST_CASE("a cube map of floats is seamless at every level, and between levels") {
  for (uint32_t seed = 0; seed < seeds(20); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<CubeTexture::Faces<FloatImage>> levels;
    std::vector<oracle::Cube> expected;
    for (int side = random.between(1, 20); side > 0; side /= 2) {
      for (FloatImage& face : levels.emplace_back()) face = oracle::decode(random.noise({side, side}));
      expected.emplace_back(levels.back());
    }
    CHECK(worstCubeError(CubeTexture(levels, {.compact = seed % 2 == 1}), expected, random) <
          oracle::kFilterError);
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
    CHECK(evaluateWithSteps(*renderer, {.shows = Shows::Cube, .cube = cube}, {1, 0, 1 - step / 2, 0},
                            {0, 0, step, 0}, {})
              .x == doctest::Approx(0.5).epsilon(0.02));
}

TEST_CASE("a quad whose pixels are a whole face apart reads a small level") {
  CubeTexture::Faces<Image> faces;
  faces.fill(Image({2, 2}, Rgba8(0)));
  for (Image& face : faces) face(0, 0) = face(1, 1) = Rgba8(255);
  const CubeTexture cube(faces);
  // The second pixel lies in the plane through the cube's centre that is parallel to the first one's face.
  for (Renderer* renderer : everyRenderer())
    CHECK(evaluateWithSteps(*renderer, {.shows = Shows::Cube, .cube = cube}, {1, 0.5F, 0.5F, 0},
                            {-1, -0.5F, 2, 0}, {})
              .x == doctest::Approx(0.5).epsilon(0.02));
}

TEST_CASE("faces of different sizes are refused with the sizes") {
  CubeTexture::Faces<Image> faces;
  faces.fill(Image({4, 4}));
  faces[3] = Image({4, 5});
  CHECK_THROWS_WITH(CubeTexture{faces}, "face 3 of texture level 0 is 4x5, but must be 4x4");
}

}  // namespace rastrum::test
