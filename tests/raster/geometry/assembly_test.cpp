// Which vertices and instances make each primitive, and which of them gives its flat varyings.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/raster/support/pipeline_shaders.h"

namespace rastrum::test {
namespace {

constexpr uint32_t kRestart = UINT32_MAX;

struct Corners {
  std::vector<uint32_t> indices;
  uint32_t provoking;
};

// OpenGL 4.6, section 10.1 and table 13.2.
void assembleRun(Topology topology, std::span<const uint32_t> run, bool firstProvokes,
                 std::vector<Corners>& out) {
  const auto add = [&](std::initializer_list<size_t> places, size_t first, size_t last) {
    Corners& corners = out.emplace_back(Corners{{}, run[firstProvokes ? first : last]});
    for (const size_t place : places) corners.indices.push_back(run[place]);
    // Where a triangle starts changes only how the clipper's polygon is cut up.
    const auto after = std::ranges::find(places, firstProvokes ? first : last) - places.begin() + 1;
    if (places.size() == 3) std::ranges::rotate(corners.indices, corners.indices.begin() + after);
  };
  for (size_t i = 0, count = run.size(); i < count; ++i) {
    using enum Topology;
    if (topology == Points) add({i}, i, i);
    if (i + 1 < count && (topology == LineStrip || topology == LineLoop || (topology == Lines && i % 2 == 0)))
      add({i, i + 1}, i, i + 1);
    if (topology == LineLoop && i > 0 && i + 1 == count) add({i, 0}, i, 0);
    if (i + 2 >= count) continue;
    if (topology == Triangles && i % 3 == 0) add({i, i + 1, i + 2}, i, i + 2);
    if (topology == TriangleStrip) add({i + i % 2, i + 1 - i % 2, i + 2}, i, i + 2);
    if (topology == TriangleFan) add({0, i + 1, i + 2}, i + 1, i + 2);
  }
}

// The same primitives as a plain list. Each corner's integers are what Inputs::ids should show.
Inputs drawSpeltOut(Renderer& renderer, const Geometry& geometry, std::span<const uint32_t> indices,
                    std::span<const glm::ivec2> bits, InputOptions options) {
  std::vector<Corners> primitives;
  for (auto begin = indices.begin(); begin != indices.end();) {
    const auto end = std::find(begin, indices.end(), kRestart);
    assembleRun(geometry.topology, {begin, end}, options.state.provokingVertex == ProvokingVertex::First,
                primitives);
    begin = end == indices.end() ? end : end + 1;
  }
  std::vector<glm::vec4> positions, offsets;
  std::vector<glm::ivec4> integers;
  for (uint32_t instance = 0; instance < geometry.instanceCount; ++instance) {
    for (const Corners& primitive : primitives) {
      const uint32_t provoking = primitive.provoking + geometry.baseVertex;
      for (const uint32_t index : primitive.indices) {
        positions.push_back(geometry.attributes[0][index + geometry.baseVertex]);
        offsets.push_back(
            geometry.attributes[1][geometry.firstInstance + instance / geometry.attributes[1].divisor()]);
        integers.emplace_back(provoking, geometry.firstInstance + instance, bits[provoking]);
      }
    }
  }
  options.state.provokingVertex = ProvokingVertex::Last;
  const Topology list =
      std::array{Topology::Points, Topology::Lines, Topology::Triangles}[cornerCount(geometry.topology) - 1];
  return drawInputs(renderer,
                    {list, {positions, offsets, Attribute(integers, {4, ComponentType::Sint32}), positions}},
                    options);
}

// Some cross the near plane.
std::vector<glm::vec4> randomPositions(Random& random, size_t count, float spread) {
  std::vector<glm::vec4> positions(count);
  for (glm::vec4& position : positions)
    position =
        glm::vec4{random.real(-spread, spread), random.real(-spread, spread), random.real(-1.4F, 1), 1};
  return positions;
}

// Most are NaNs as floats, and half of those would be changed by any arithmetic.
std::vector<glm::ivec2> randomNanBits(Random& random, size_t count) {
  std::vector<glm::ivec2> bits(count);
  for (glm::ivec2& pair : bits)
    pair = glm::ivec2{0x7f800000 + random.between(0, 0x7fffff), -random.between(1, 0x900000)};
  return bits;
}

}  // namespace

TEST_CASE(
    "any topology, indices, restarts, provoking vertex and instances draw the list that they stand for") {
  int drawnPixels = 0;
  for (uint32_t seed = 0; seed < seeds(336); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const uint32_t indexSize = std::array{0, 1, 2, 4}[seed / 7 % 4];
    const int vertices = std::array{3, 7, 40, indexSize == 1 ? 250 : 5000}[random.between(0, 3)];
    Geometry geometry{
        .topology = Topology(seed % 7),
        .first = size_t(random.between(0, 1)),
        .baseVertex = indexSize == 0 ? 0 : random.between(-2, 9),
        .primitiveRestart = random.oneIn(2),
        .instanceCount = uint32_t(random.oneIn(4) ? 1 : random.between(0, vertices > 100 ? 3 : 30)),
        .firstInstance = uint32_t(random.between(0, 5))};
    std::vector<uint32_t> indices(indexSize == 0 ? vertices : random.between(2, std::min(2 * vertices, 90)));
    for (uint32_t i = 0; i < indices.size(); ++i)
      indices[i] = indexSize == 0                                 ? i
                   : geometry.primitiveRestart && random.oneIn(7) ? kRestart
                                                                  : random.between(2, vertices + 1);
    geometry.count = indices.size() - geometry.first;
    const std::vector<uint8_t> bytes(indices.begin(), indices.end());
    const std::vector<uint16_t> words(indices.begin(), indices.end());
    if (indexSize != 0)
      geometry.indices = indexSize == 1 ? Indices(bytes) : indexSize == 2 ? Indices(words) : Indices(indices);

    const std::vector<glm::vec4> positions =
                                     randomPositions(random, vertices + 11, vertices > 1000 ? 0.15F : 0.5F),
                                 offsets = randomPositions(random, 35, 0.7F);
    const std::vector<glm::ivec2> bits = randomNanBits(random, positions.size());
    geometry.attributes = {positions, Attribute(offsets).perInstance(random.between(1, 3)),
                           Attribute(bits, {2, ComponentType::Sint32}), positions};
    InputOptions options;
    options.state.provokingVertex = ProvokingVertex(seed / 28 % 2);
    options.state.cull = Cull::Back;
    const Inputs expected = drawSpeltOut(*everyRenderer()[0], geometry,
                                         std::span(indices).subspan(geometry.first), bits, options);
    for (Renderer* renderer : everyRenderer())
      CHECK(countDifferences(drawInputs(*renderer, geometry, options).ids, expected.integers) == 0);

    // The list goes through the clipper too, so its bits are held against the array itself.
    int wrong = 0;
    for (const glm::ivec4& pixel : expected.integers.pixels()) {
      drawnPixels += pixel.x >= 0;
      wrong += pixel.x >= 0 && glm::ivec2(pixel.z, pixel.w) != bits[pixel.x];
    }
    CHECK(wrong == 0);
  }
  CHECK(drawnPixels > 20000);
}

TEST_CASE("instances that are split among several draws keep their numbers and their attributes") {
  Random random(1);
  const std::vector<uint32_t> indices{0, 1, 2, 3, 4, 299999};
  const std::vector<glm::vec4> positions = randomPositions(random, 300000, 0.5F),
                               offsets = randomPositions(random, 7, 0.7F);
  const std::vector<glm::ivec2> bits = randomNanBits(random, positions.size());
  const Geometry geometry{.attributes = {positions, Attribute(offsets).perInstance(2),
                                         Attribute(bits, {2, ComponentType::Sint32}), positions},
                          .indices = indices,
                          .instanceCount = 7,
                          .firstInstance = 3};
  const Inputs found = drawInputs(*everyRenderer()[0], geometry);
  CHECK(found.draws == 3);
  CHECK(countDifferences(found.ids,
                         drawSpeltOut(*everyRenderer()[0], geometry, indices, bits, {}).integers) == 0);
  CHECK(std::ranges::any_of(found.ids.pixels(), [](const glm::ivec4& ids) { return ids.y == 9; }));
}

}  // namespace rastrum::test
