// What goes into a vertex shader and comes out of it: types of attribute, qualifiers and clip distances.
#include <doctest/doctest.h>

#include <cmath>
#include <glm/geometric.hpp>

#include "tests/raster/support/pipeline_shaders.h"

namespace rastrum::test {
namespace {

Geometry withValues(Topology topology, const Attribute& positions, const Attribute& values) {
  return {
      topology,
      {positions, Attribute::constant(glm::vec4(0)), Attribute::constantIntegers({1, -2, 3, -4}), values}};
}

oracle::FormatRule ruleOfAttribute(ComponentType type, int components) {
  using enum oracle::Kind;
  constexpr std::array kKinds{Float, Unorm, Snorm, Unorm, Snorm, Uint,  Sint, Uint,
                              Sint,  Uint,  Sint,  Float, Unorm, Snorm, Uint, Sint};
  if (type >= ComponentType::PackedUnorm) return {kKinds[size_t(type)], "r10g10b10a2"};
  std::string layout;
  for (int i = 0; i < components; ++i)
    layout +=
        "rgba"[i] + std::to_string(std::array{32, 8, 8, 16, 16, 8, 8, 16, 16, 32, 32, 16}[size_t(type)]);
  return {kKinds[size_t(type)], layout};
}

void checkReads(Renderer& renderer, Random& random, ComponentType type, int components, int count) {
  const oracle::FormatRule rule = ruleOfAttribute(type, components);
  const size_t stride = rule.bytes + random.between(0, 3), offset = random.between(0, 3);
  // It ends with its last element, so that a sanitizer sees any read past that.
  std::vector<std::byte> bytes(offset + stride * (count - 1) + rule.bytes);
  for (std::byte& byte : bytes) byte = std::byte{random.byte()};
  const Attribute attribute(bytes, {components, type, stride, offset});
  std::vector<glm::vec4> positions(count);
  for (int i = 0; i < count; ++i) positions[i] = clipAt(oracle::samplePoint(i, 0, 1, 0), {count, 1});
  Geometry geometry = withValues(Topology::Points, positions, attribute);
  if (rule.isInteger()) geometry.attributes[2] = attribute;

  const Inputs found = drawInputs(renderer, geometry, {.size = {count, 1}});
  int wrong = 0;
  for (int i = 0; i < count; ++i) {
    const glm::dvec4 value = rule.read(&bytes[offset + stride * i]);
    if (std::isnan(value.x + value.y + value.z + value.w)) continue;
    wrong += found.noPerspective(i, 0) != glm::vec4(value) || attribute[i] != glm::vec4(value);
    wrong += found.integers(i, 0) !=
             (rule.isInteger() ? glm::ivec4(glm::vec<4, int64_t>(value)) : glm::ivec4(1, -2, 3, -4));
  }
  CHECK(wrong == 0);
}

glm::vec2 ndcOfPixel(int x, int rowFromTop, glm::ivec2 size) {
  return (glm::vec2(x, size.y - 1 - rowFromTop) + 0.5F) / glm::vec2(size) * 2.0F - 1.0F;
}

}  // namespace

TEST_CASE("every type of component is read as floats and as integers, from arrays of any length") {
  Random random(1);
  for (int type = 0; type <= int(ComponentType::PackedSint); ++type) {
    for (int components = ComponentType(type) >= ComponentType::PackedUnorm ? 4 : 1; components <= 4;
         ++components) {
      CAPTURE(type);
      CAPTURE(components);
      for (const int count : {1, 2, 5, 16, 41})
        for (Renderer* renderer : everyRenderer())
          checkReads(*renderer, random, ComponentType(type), components, count);
    }
  }
}

TEST_CASE(
    "16 attributes reach the fragment shader as 64 varyings, beside a point's size and through the clipper") {
  // Every attribute is the position times its number, so that it is known wherever the position is.
  const std::array<glm::vec4, 3> corners{{{-0.5F, -0.5F, 0, 1}, {9, -0.5F, -3, 1}, {-0.5F, 9, 0, 1}}};
  std::array<std::array<glm::vec4, 3>, kMaxAttributes> arrays;
  Geometry geometry;
  for (int slot = 0; slot < kMaxAttributes; ++slot) {
    for (int i = 0; i < 3; ++i) arrays[slot][i] = corners[i] * float(slot + 1);
    geometry.attributes[slot] = arrays[slot];
  }
  for (Renderer* renderer : everyRenderer()) {
    for (int variant = 0; variant < 4; ++variant) {
      const bool isPoint = variant < 2, secondHalf = variant % 2 == 1;
      geometry.topology = isPoint ? Topology::Points : Topology::Triangles;
      std::vector<Grid<glm::vec4>> images(kMaxColorAttachments, Grid<glm::vec4>({10, 10}));
      RenderPass pass;
      for (int index = 0; index < kMaxColorAttachments; ++index) pass.color[index].target = images[index];
      renderer->render(pass, [&](Frame& frame) {
        dispatch(frame.simd(),
                 [&]<Simd target>() { PipelineShaders<target>::showWidest(frame, geometry, secondHalf); });
      });
      for (int index = 0; index < kMaxColorAttachments; ++index) {
        const int number = index + (secondHalf ? 9 : 1);
        const glm::vec4 position = isPoint        ? corners[0]
                                   : number == 16 ? corners[2]
                                                  : glm::vec4(-0.3F, -0.3F, -0.6F / 9.5F, 1);
        CHECK(largestDifference(images[index](3, 6) / float(number), position) < 1e-3F);
        if (isPoint) CHECK(std::ranges::count(images[index].pixels(), glm::vec4(0)) == 100 - 9);
      }
    }
  }
}

TEST_CASE("a noperspective varying is linear on the screen, in lines and triangles, clipped or not") {
  for (uint32_t seed = 0; seed < seeds(30); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    // The value is the position on the screen.
    std::array<glm::vec4, 3> corners, values;
    for (int i = 0; i < 3; ++i) {
      values[i] = glm::vec4{random.real(-1.5F, 1.5F), random.real(-1.5F, 1.5F), random.real(-2, 2), 1};
      corners[i] = values[i] * random.real(0.2F, 5);
    }
    const bool isLine = seed % 3 == 0;
    for (Renderer* renderer : everyRenderer()) {
      const Inputs found = drawInputs(
          *renderer, withValues(isLine ? Topology::LineLoop : Topology::Triangles, corners, values));
      float worst = 0;
      for (int y = 0; y < found.ids.height(); ++y)
        for (int x = 0; x < found.ids.width(); ++x)
          if (found.ids(x, y).x >= 0)
            worst = std::max(worst, glm::distance(glm::vec2(found.noPerspective(x, y)),
                                                  ndcOfPixel(x, y, found.ids.size())));
      CHECK(worst < (isLine ? 0.03F : 0.001F));  // A line passes up to half a pixel from a centre.
    }
  }
}

TEST_CASE("a centroid varying never leaves its triangle, and is the usual one where the centre is inside") {
  const glm::ivec2 size(16, 16);
  int centresOutside = 0;
  for (uint32_t seed = 0; seed < seeds(30); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Triangles one;
    one.add({randomCorners(random, size, 2000)}, size);
    for (Renderer* renderer : everyRenderer()) {
      const Inputs found =
          drawInputs(*renderer, withValues(Topology::Triangles, one.positions, kCornerValues),
                     {size, 4, {.depth = kNoDepthTest}});
      const auto least = [](const glm::vec4& weights) { return std::min({weights.x, weights.y, weights.z}); };
      int wrong = 0;
      for (size_t i = 0; i < found.centroid.pixels().size(); ++i) {
        const glm::vec4 centroid = found.centroid.pixels()[i], atCentre = found.noPerspective.pixels()[i];
        centresOutside += least(atCentre) < -1e-3F;
        wrong += least(centroid) < -1e-5F ||
                 (least(atCentre) > 0 && largestDifference(centroid, atCentre) > 1e-5F);
      }
      CHECK(wrong == 0);
    }
  }
  CHECK(centresOutside > 50);
}

TEST_CASE(
    "points, lines and triangles are drawn only where no clip distance is negative, whatever its size") {
  // Each of these covers every pixel.
  const glm::ivec2 size(48, 40);
  std::vector<glm::vec2> points, lines;
  const std::vector<glm::vec2> triangle{{-1, -1}, {3, -1}, {-1, 3}};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) points.push_back(ndcOfPixel(x, y, size));
    lines.insert(lines.end(), {ndcOfPixel(-2, y, size), ndcOfPixel(size.x + 2, y, size)});
  }
  for (uint32_t seed = 0; seed < seeds(18); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::array<glm::vec4, kMaxClipDistances> planes;
    for (glm::vec4& plane : planes) {
      const float angle = random.real(0, 6.3F);
      plane = {std::cos(angle), std::sin(angle), 0, random.real(0.3F, 1)};
    }
    InputOptions options{.size = size, .clipPlanes = planes};
    options.clipPlanes->at(seed % kMaxClipDistances) *= 1e36F;
    const Geometry geometry =
        std::array{withValues(Topology::Points, points, points), withValues(Topology::Lines, lines, lines),
                   withValues(Topology::Triangles, triangle, triangle)}[seed % 3];
    for (Renderer* renderer : everyRenderer()) {
      const Inputs found = drawInputs(*renderer, geometry, options);
      int wrong = 0;
      for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
          float least = 1;
          for (const glm::vec4& plane : planes)
            least = std::min(least, glm::dot(plane, glm::vec4(ndcOfPixel(x, y, size), 0, 1)));
          // A line's end may move by a pixel.
          wrong +=
              std::abs(least) > (seed % 3 == 1 ? 0.05F : 0.001F) && (found.ids(x, y).x >= 0) != (least > 0);
        }
      }
      CHECK(wrong == 0);
    }
  }
}

}  // namespace rastrum::test
