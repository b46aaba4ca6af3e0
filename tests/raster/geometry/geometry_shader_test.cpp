// Geometry shaders, adjacency, layered passes and gl_PrimitiveID.
#include <doctest/doctest.h>

#include "raster/transform_feedback.h"
#include "tests/raster/support/geometry_shaders.h"
#include "tests/raster/support/pipeline_shaders.h"

namespace rastrum::test {
namespace {

void listVertices(Frame& frame, const Geometry& geometry, const DrawState& state) {
  dispatch(frame.simd(),
           [&]<Simd target>() { GeometryShaders<target>::listVertices(frame, geometry, state); });
}
void emitStrips(Frame& frame, const Geometry& geometry, const DrawState& state) {
  dispatch(frame.simd(), [&]<Simd target>() { GeometryShaders<target>::emitStrips(frame, geometry, state); });
}
void passOn(Frame& frame, const Geometry& geometry, const DrawState& state) {
  dispatch(frame.simd(), [&]<Simd target>() { GeometryShaders<target>::passOn(frame, geometry, state); });
}
void drawWithoutGeometryShader(Frame& frame, const Geometry& geometry, const DrawState& state) {
  draw(frame, geometry, {}, state);
}

// The x, y and z of each corner that leaves the vertex stages.
std::vector<glm::ivec3> cornersFrom(Renderer& renderer, decltype(&passOn) record, const Geometry& geometry,
                                    const DrawState& state = {}) {
  std::vector<glm::vec4> corners;
  renderer.inspect({.size = glm::ivec2(1)}, [&](Frame& frame) {
    record(frame, geometry, state);
    for (const Draw& draw : frame.draws())
      corners.resize(corners.size() + size_t{draw.primitiveCount} * draw.corners());
    captureVertices(frame, std::array{CapturedOutput(kClipPosition, corners)});
  });
  return {corners.begin(), corners.end()};
}

std::vector<glm::vec2> countingFrom(float first, size_t count) {
  std::vector<glm::vec2> numbers(count);
  for (glm::vec2& number : numbers) number = {first++, 0};
  return numbers;
}

// Vertices count from 1, as in the specification's tables.
std::vector<int> verticesSeen(decltype(&passOn) record, Topology topology, size_t count,
                              const DrawState& state = {}) {
  const std::vector<glm::vec2> numbers = countingFrom(1, count);
  std::vector<int> seen;
  for (const glm::ivec3 corner :
       cornersFrom(*everyRenderer()[0], record, {topology, {numbers, numbers}}, state))
    seen.push_back(corner.x);
  return seen;
}

}  // namespace

TEST_CASE("a geometry shader sees adjacent vertices in the specification's order") {
  using enum Topology;
  const auto seen = [](Topology topology, size_t count) {
    return verticesSeen(listVertices, topology, count);
  };
  CHECK(seen(TriangleStrip, 4) == std::vector{1, 2, 3, 3, 2, 4});
  CHECK(seen(LinesAdjacency, 11) == std::vector{1, 2, 3, 4, 5, 6, 7, 8});
  CHECK(seen(LineStripAdjacency, 5) == std::vector{1, 2, 3, 4, 2, 3, 4, 5});
  CHECK(seen(TrianglesAdjacency, 11) == std::vector{1, 2, 3, 4, 5, 6});
  CHECK(seen(TriangleStripAdjacency, 5).empty());
  CHECK(seen(TriangleStripAdjacency, 7) == std::vector{1, 2, 3, 6, 5, 4});
  CHECK(seen(TriangleStripAdjacency, 8) == std::vector{1, 2, 3, 7, 5, 4, 5, 1, 3, 6, 7, 8});
  CHECK(verticesSeen(listVertices, TriangleStripAdjacency, 8, {.provokingVertex = ProvokingVertex::First}) ==
        seen(TriangleStripAdjacency, 8));
  CHECK(seen(TriangleStripAdjacency, 11) ==
        std::vector{1, 2, 3, 7, 5, 4, 5, 1, 3, 6, 7, 9, 5, 3, 7, 10, 9, 8});
  CHECK_THROWS_AS(seen(Lines, 6), Error);
}

TEST_CASE("without a geometry shader, adjacent vertices are left out") {
  using enum Topology;
  const auto seen = [](Topology topology, size_t count, const DrawState& state = {}) {
    return verticesSeen(drawWithoutGeometryShader, topology, count, state);
  };
  CHECK(seen(LinesAdjacency, 8) == std::vector{2, 3, 6, 7});
  CHECK(seen(LineStripAdjacency, 5) == std::vector{2, 3, 3, 4});
  CHECK(seen(TrianglesAdjacency, 6) == std::vector{1, 3, 5});
  CHECK(seen(TriangleStripAdjacency, 8) == std::vector{1, 3, 5, 5, 3, 7});
  CHECK(seen(TriangleStripAdjacency, 8, {.provokingVertex = ProvokingVertex::First}) ==
        std::vector{1, 3, 5, 3, 7, 5});
}

TEST_CASE("a primitive's id runs on past a restart, and starts again with each instance") {
  const std::vector<glm::vec2> numbers = countingFrom(0, 9);
  const std::vector<uint16_t> indices{0, 1, 2, 3, 4, 5, 8, 7, 6, 0};
  const std::vector<glm::ivec3> corners = cornersFrom(*everyRenderer()[0], listVertices,
                                                      {.topology = Topology::LineStripAdjacency,
                                                       .attributes = {numbers, numbers},
                                                       .indices = indices,
                                                       .primitiveRestart = true,
                                                       .restartIndex = 5,
                                                       .instanceCount = 7});
  REQUIRE(corners.size() == 7 * 3 * 4);
  for (int i = 0; i < std::ssize(corners); ++i) {
    const int id = i / 4 % 3;
    CHECK(corners[i] == glm::ivec3(indices[std::array{0, 1, 6}[id] + i % 4], i % 4, id));
  }
}

TEST_CASE("lanes that emit different strips keep the order of their primitives, and stop at the limit") {
  Random random(1);
  const std::vector<glm::vec2> numbers = countingFrom(0, 2500);
  std::vector<glm::vec2> shapes;
  std::vector<glm::ivec3> expected;
  for (const glm::vec2& number : numbers) {
    const int count = random.between(0, 11), cut = random.between(0, 11);
    shapes.emplace_back(count, cut);
    for (int last = 2; last < std::min(count, 9); ++last) {
      const int inStrip = last < cut ? last : last - cut, odd = inStrip % 2;
      if (inStrip < 2) continue;
      for (const int vertex : {last - 2 + odd, last - 1 - odd, last})
        expected.emplace_back(number.x, vertex, 0);
    }
  }
  for (Renderer* const renderer : everyRenderer())
    CHECK(cornersFrom(*renderer, emitStrips, {Topology::Points, {numbers, shapes}}) == expected);
}

TEST_CASE("emitted triangles are clipped, culled and blended in their own layers as the oracle says") {
  const glm::ivec2 size(70, 21);
  constexpr int kLayers = 3;
  for (uint32_t seed = 0; seed < seeds(6); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Triangles triangles;
    for (int i = 0; i < (seed < 2 ? 1500 : 40); ++i) {
      glm::vec4 color = glm::vec4(random.color()) / 255.0F;
      color.a = float(random.between(0, kLayers + 1)) / 255;
      const float depth = float(random.between(-1, 9)) / 8;
      triangles.add({randomCorners(random, size, seed < 2 ? 600 : 6000), {depth, depth, depth}, color}, size);
    }
    Texture color({TextureType::Array, Format::Rgba8, size, kLayers + 1});
    const auto passFrom = [&](int layer, int layers) {
      return RenderPass{.color = {{{.target = {color, 0, 1 + layer}, .clear = {0, 1, 0, 1}}}},
                        .layers = layers};
    };
    const DrawState state{.cull = random.upTo(Cull::Front),
                          .blend = {.color = {.destination = BlendFactor::SourceColor}}};
    const ClearRegion region{.scissor = Rect{5, 5, 9, 9}, .color = glm::dvec4(1, 0, 0, 0)};

    const int layers = seed % 2 == 0 ? kLayers : 1;
    std::vector<oracle::Canvas> canvases;
    for (int layer = 0; layer < layers; ++layer) {
      oracle::Canvas& canvas = canvases.emplace_back(passFrom(layer, 1), size);
      for (const oracle::Triangle& triangle : triangles.list)
        if (layers == 1 || std::lround(triangle.color.a * 255) - 1 == layer) canvas.draw(triangle, state);
      canvas.clear(region);
    }
    everyRenderer()[seed / 2 % everyRenderer().size()]->render(passFrom(0, layers), [&](Frame& frame) {
      passOn(frame, {.attributes = {triangles.positions, triangles.colors}}, state);
      frame.clearRegion(region);
    });
    for (const oracle::Canvas& canvas : canvases) CHECK(canvas.judge().firstWrong == "");
    CHECK_THROWS_AS(checkPass(passFrom(1, kLayers)), Error);
  }
}

TEST_CASE("the clipper makes the same of an emitted triangle as of any other") {
  Random random(2);
  std::vector<glm::vec4> positions(300), colors(300);
  for (glm::vec4& position : positions)
    position = {random.real(-2, 2), random.real(-2, 2), random.real(-2, 2), random.real(-0.5F, 2)};
  for (glm::vec4& color : colors) color = glm::vec4(random.color()) / 255.0F;
  const Geometry geometry{Topology::TriangleStrip, {positions, colors}};
  for (const ProvokingVertex provoking : {ProvokingVertex::First, ProvokingVertex::Last}) {
    for (Renderer* const renderer : everyRenderer()) {
      const DrawState state{.provokingVertex = provoking};
      Picture emitted({40, 30});
      renderer->render(emitted.pass(), [&](Frame& frame) { passOn(frame, geometry, state); });
      CHECK(countDifferences(emitted.color,
                             drawOne(*renderer, emitted.size(), geometry, {Shows::FlatValue}, state).color) ==
            0);
    }
  }
}

TEST_CASE("a fragment knows its primitive's id, whatever was culled, clipped or drawn beside it") {
  const glm::ivec2 size(90, 70);
  for (uint32_t seed = 0; seed < seeds(12); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int corners = 3 - int(seed % 4 == 3) - int(seed % 8 == 7),
              count = seed % 2 == 0 ? 9000 : random.between(3, 60);
    std::vector<glm::vec4> positions;
    std::vector<glm::vec2> numbers;
    for (int primitive = 0; primitive < count; ++primitive) {
      const std::array<oracle::Point, 3> points = randomCorners(random, size, count > 100 ? 400 : 9000);
      for (int corner = 0; corner < corners; ++corner) {
        positions.push_back(clipAt(points[corner], size, random.real(-0.1F, 1)));
        numbers.emplace_back(primitive, 0);
      }
    }
    Geometry geometry{
        .topology = std::array{Topology::Points, Topology::Lines, Topology::Triangles}[corners - 1],
        .attributes = {positions, numbers},
        .instanceCount = uint32_t(random.between(1, 3))};
    const DrawState state{.polygonMode = seed % 4 == 1 ? PolygonMode::Line : PolygonMode::Fill,
                          .depth = {Compare::LessEqual}};
    Grid<glm::ivec4> ids(size);
    everyRenderer()[seed % everyRenderer().size()]->render({.color = {{{ids}}}}, [&](Frame& frame) {
      for (const int drawn : {count, 2, count / 2}) {
        geometry.count = drawn * corners;
        dispatch(frame.simd(),
                 [&]<Simd target>() { GeometryShaders<target>::showPrimitiveIds(frame, geometry, state); });
        frame.clearRegion({.scissor = Rect{drawn % 50, 0, 3, 9}, .color = glm::dvec4(0)});
      }
    });
    CHECK(std::ranges::all_of(ids.pixels(), [](glm::ivec4 pixel) { return pixel.x == pixel.y; }));
    CHECK(std::ranges::any_of(ids.pixels(), [](glm::ivec4 pixel) { return pixel.x > 0; }));
  }
}

}  // namespace rastrum::test
