#include <doctest/doctest.h>

#include <glm/common.hpp>

#include "tests/glsl/support/kernel.h"

namespace rastrum::test {
namespace {

constexpr Sampling kNearestTexel{
    .magnify = Filter::Nearest, .minify = Filter::Nearest, .mip = MipFilter::Nearest};

// Each texel holds its own x, y, layer and level, as bytes.
Texture textureOfPlaces(TextureType type, int layers = 1) {
  Texture texture({.type = type, .size = {8, 8}, .layers = layers, .levels = kAllLevels});
  for (int level = 0; level < texture.levelCount(); ++level) {
    for (int layer = 0; layer < texture.layerCount(level); ++layer) {
      Image image(texture.size(level));
      for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) image(x, y) = Rgba8(x, y, layer, level);
      texture.write(viewOf(image), level, layer);
    }
  }
  return texture;
}

// The texel that is read for the pixel at (5, 2). `uv` moves by one texel for each pixel.
glm::ivec4 placeRead(const std::string& samplerType, const glsl::SamplerBinding& binding,
                     const std::string& read) {
  Kernel kernel(fmt::format(R"(uniform highp {} s;
    ivec4 compute(ivec4 given) {{
      vec2 uv = gl_FragCoord.xy / 8.0;
      return ivec4(vec4({}) * 255.0 + 0.5);
    }})",
                            samplerType, read));
  kernel.samplers = {binding};
  return kernel(std::vector<glm::ivec4>(size_t{Kernel::kWidth} * 8))[2 * Kernel::kWidth + 5];
}

TEST_CASE("Each texture function reads the texel that its arguments name") {
  const Texture flat = textureOfPlaces(TextureType::TwoD);
  const auto read = [&](const char* call) { return placeRead("sampler2D", {&flat, kNearestTexel}, call); };
  CHECK(read("texture(s, uv)") == glm::ivec4(5, 2, 0, 0));
  CHECK(read("texture(s, uv, 1.0)") == glm::ivec4(2, 1, 0, 1));
  CHECK(read("textureLod(s, uv, 2.0)") == glm::ivec4(1, 0, 0, 2));
  CHECK(read("textureProjOffset(s, vec4(uv * 3.0, 9, 3), ivec2(-2, 1))") == glm::ivec4(3, 3, 0, 0));
  CHECK(read("textureGrad(s, uv, vec2(0), vec2(0, 0.25))") == glm::ivec4(2, 1, 0, 1));
  CHECK(read("texelFetchOffset(s, ivec2(1, 3), 1, ivec2(2, -1))") == glm::ivec4(3, 2, 0, 1));
  CHECK(read("vec4(textureSize(s, 1), textureSize(s, 3)) / 255.0") == glm::ivec4(4, 4, 1, 1));
}

// Filtering a ramp gives that ramp, so the right value is known everywhere.
TEST_CASE("A picture is read rightly up to its edges, at any size and slant, by every function") {
  constexpr glm::ivec2 kSize(13, 9);
  Image ramps(kSize);
  for (int y = 0; y < kSize.y; ++y)
    for (int x = 0; x < kSize.x; ++x) ramps(x, y) = Rgba8(16 * x, 16 * y, 0, 99);
  Texture texture({.size = kSize});
  texture.write(viewOf(ramps));
  for (const auto& [call, offset] : {std::pair("texture(s, uv)", glm::vec2(0)),
                                     {"textureLod(s, uv, 2.0)", {0, 0}},
                                     {"textureOffset(s, uv, ivec2(2, -1), 1.0)", {2, -1}}}) {
    Kernel kernel(fmt::format(R"(uniform sampler2D s;
      ivec4 compute(ivec4 given) {{ vec2 uv = vec2(given.xy) / 64.0 / vec2(13, 9); return ivec4({} * 255.0 + 0.5); }})",
                              call));
    for (const Filter filter : {Filter::Nearest, Filter::Linear}) {
      kernel.samplers = {{&texture, kClampToEdge}};
      kernel.samplers[0].sampling.magnify = kernel.samplers[0].sampling.minify = filter;
      kernel.samplers[0].swizzle[3] = glsl::Swizzle::One;
      // In 64ths of a texel. Each is a multiple of 4 from a centre, so no value needs rounding.
      for (const glm::ivec2 step : {glm::ivec2(64, 0), {-64, 0}, {24, 8}, {0, 40}, {136, 48}}) {
        std::vector<glm::ivec4> places, expected;
        for (int pixel = 0; pixel < Kernel::kWidth * 16; ++pixel) {
          const int x = pixel % Kernel::kWidth - 8, y = pixel / Kernel::kWidth - 8;
          const glm::ivec2 place =
              kSize * 32 + x * step + y * glm::ivec2(-step.y, step.x) + (filter == Filter::Nearest ? 2 : 0);
          const glm::vec2 at = glm::vec2(place) / 64.0F + offset;
          const glm::vec2 texel = filter == Filter::Nearest ? floor(at) : at - 0.5F;
          places.emplace_back(place, 0, 0);
          expected.emplace_back(16.0F * clamp(texel, glm::vec2(0), glm::vec2(kSize - 1)), 0, 255);
        }
        INFO(call, ", filter ", int(filter), ", step ", step.x, " ", step.y);
        for (Renderer* renderer : renderersOfAllTargets()) CHECK(kernel(places, *renderer) == expected);
      }
    }
  }
}

TEST_CASE("A read that is only multiplied by a constant 0 counts as 0, and one with any other use is made") {
  Texture texture({.format = Format::Rgba32f, .size = {1, 1}});
  const Grid<glm::vec4> texel({1, 1}, glm::vec4(INFINITY, 3, 5, 7));
  texture.write(viewOf(texel));
  Kernel kernel(R"(uniform highp sampler2D s;
    ivec4 compute(ivec4 given) {
      vec4 twice = texture(s, vec2(0.5)), carried = vec4(0);
      float sum = 0.0;
      for (int turn = 0; turn < given.x; ++turn) {
        sum += carried.z;
        carried = texture(s, vec2(0.5));
      }
      return ivec4(texture(s, vec2(0.5)).x * 0.0, twice.z * 0.0 + twice.y, (texture(s, vec2(0.5)).yw * vec2(0, 1)).y, sum);
    })");
  kernel.samplers = {{&texture, kNearestTexel}};
  CHECK(kernel({glm::ivec4(3)})[0] == glm::ivec4(0, 3, 7, 10));
}

TEST_CASE("A third coordinate chooses a layer, a slice or a face") {
  const Texture array = textureOfPlaces(TextureType::Array, 4),
                volume = textureOfPlaces(TextureType::ThreeD, 4), cube = textureOfPlaces(TextureType::Cube);
  CHECK(placeRead("sampler2DArray", {&array, kNearestTexel}, "texture(s, vec3(uv, 2))") ==
        glm::ivec4(5, 2, 2, 0));
  CHECK(placeRead("sampler3D", {&volume, kNearestTexel}, "texture(s, vec3(uv, 0.8))") ==
        glm::ivec4(5, 2, 3, 0));
  CHECK(placeRead("samplerCube", {&cube, kNearestTexel}, "texture(s, vec3(uv * 2.0 - 1.0, 1))") ==
        glm::ivec4(5, 5, 4, 0));
}

TEST_CASE("A shadow sampler compares with the projected depth") {
  Texture depth({.format = Format::Depth, .size = {1, 1}});
  const Grid<float> half({1, 1}, 0.5F);
  depth.write(viewOf(half));
  CHECK(placeRead("sampler2DShadow", {&depth, kNearestTexel, Compare::Less},
                  "textureProj(s, vec4(uv, 0.8, 2)), texture(s, vec3(uv, 0.8)), 0, 0") ==
        glm::ivec4(255, 0, 0, 0));
}

TEST_CASE("A read is swizzled, and is opaque black without a texture of its type") {
  using enum glsl::Swizzle;
  const Texture flat = textureOfPlaces(TextureType::TwoD);
  CHECK(placeRead("sampler2D",
                  {.texture = &flat, .sampling = kNearestTexel, .swizzle = {Green, One, Red, Zero}},
                  "texture(s, uv)") == glm::ivec4(2, 255, 5, 0));
  CHECK(placeRead("sampler2D", {}, "texture(s, uv)") == glm::ivec4(0, 0, 0, 255));
  CHECK(placeRead("sampler3D", {&flat}, "texture(s, vec3(uv, 0))") == glm::ivec4(0, 0, 0, 255));
}

}  // namespace
}  // namespace rastrum::test
