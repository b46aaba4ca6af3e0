// Triangles that are drawn as their edges or corners, against those same lines and points; and the other
// switches for points and for clipping.
#include <doctest/doctest.h>

#include "raster/trace.h"
#include "tests/raster/support/pipeline_shaders.h"

namespace rastrum::test {
namespace {

constexpr glm::ivec2 kWireframeSize(80, 70);

// A polygon's edges or corners, as a list.
struct Wireframe {
  void add(std::span<const glm::vec4> polygon, glm::vec4 value) {
    for (size_t i = 0; i < polygon.size(); ++i) {
      positions.push_back(polygon[i]);
      if (mode == PolygonMode::Line) positions.push_back(polygon[(i + 1) % polygon.size()]);
    }
    values.resize(positions.size(), value);
  }
  Geometry geometry() const {
    return {mode == PolygonMode::Line ? Topology::Lines : Topology::Points, {positions, values}};
  }

  PolygonMode mode;
  std::vector<glm::vec4> positions, values;
};

}  // namespace

TEST_CASE(
    "an unfilled triangle is culled as a triangle, and its pieces keep its facing and its flat values") {
  for (uint32_t seed = 0; seed < seeds(24); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const DrawState state{.provokingVertex = random.upTo(ProvokingVertex::First),
                          .cull = random.upTo(Cull::Front),
                          .frontFace = random.upTo(Winding::Clockwise),
                          .polygonMode = seed % 2 == 0 ? PolygonMode::Line : PolygonMode::Point,
                          .pointSize = 3,
                          .lineWidth = float(random.between(1, 2))};
    const Probe probe{seed % 4 < 2 ? Shows::FlatValue : Shows::FacingValue};
    std::vector<glm::vec4> positions, values;
    Wireframe expected{state.polygonMode};
    for (int i = 0; i < 50; ++i) {
      std::array<oracle::Point, 3> corners = randomCorners(random, kWireframeSize, 5000);
      if (random.oneIn(8)) corners[2] = corners[0];
      const glm::vec4 value = glm::vec4(random.color()) / 255.0F;
      for (int corner = 0; corner < 3; ++corner) {
        positions.push_back(clipAt(corners[corner], kWireframeSize, float(i * 37 % 50 + 1) / 64));
        const bool provokes = corner == (state.provokingVertex == ProvokingVertex::First ? 0 : 2);
        values.push_back(provokes || probe.shows != Shows::FlatValue ? value : glm::vec4(0));
      }
      const bool isFront = oracle::doubleArea(corners) * (state.frontFace == Winding::Clockwise ? -1 : 1) > 0;
      if (state.cull != (isFront ? Cull::Front : Cull::Back))
        expected.add(std::span(positions).last(3),
                     isFront || probe.shows == Shows::FlatValue ? value : -value);
    }
    Renderer& renderer = *everyRenderer()[seed % everyRenderer().size()];
    const Picture found =
                      drawOne(renderer, kWireframeSize, {.attributes = {positions, values}}, probe, state),
                  wanted = drawOne(renderer, kWireframeSize, expected.geometry(), probe, state);
    CHECK(countDifferences(found.color, wanted.color) == 0);
    CHECK(countDifferences(found.values, wanted.values) == 0);
    CHECK(countDifferences(found.depth, wanted.depth) == 0);
  }
}

TEST_CASE("a clipped triangle's outline is that of its polygon, with no edge across it") {
  const std::vector<glm::vec4> triangle{{-0.75F, -0.75F, 0, 1}, {0.75F, -0.5F, 0, 1}, {0.25F, 0.75F, -2, 1}},
      polygon{triangle[0], triangle[1], (triangle[1] + triangle[2]) / 2.0F,
              (triangle[2] + triangle[0]) / 2.0F};
  const glm::vec4 value(1, 1, 1, 5);
  for (const PolygonMode mode : {PolygonMode::Line, PolygonMode::Point}) {
    Wireframe expected{mode};
    expected.add(polygon, value);
    const Geometry geometry{.attributes = {triangle, Attribute::constant(value)}};
    const Probe probe{.sizeFromValue = true};
    for (Renderer* const renderer : everyRenderer()) {
      const auto drawn = [&](const Geometry& what, Cull cull) {
        return drawOne(*renderer, kWireframeSize, what, probe, {.cull = cull, .polygonMode = mode}).color;
      };
      CHECK(countDifferences(drawn(geometry, Cull::Back), drawn(expected.geometry(), Cull::Back)) == 0);
      CHECK(countDifferences(drawn(geometry, Cull::Front), drawn(Wireframe{mode}.geometry(), Cull::Back)) ==
            0);
    }
  }
}

TEST_CASE("an unfilled triangle's offset comes from its own slope, and plain lines have none") {
  const std::vector<glm::vec4> triangle{
      {-0.5F, -0.5F, -0.5F, 1}, {0.5F, -0.5F, -0.5F, 1}, {0, 0.5F, 0.5F, 1}};
  const float slope = 0.5F / (float(kWireframeSize.y) / 2);
  for (const PolygonMode mode : {PolygonMode::Line, PolygonMode::Point}) {
    Wireframe plain{mode};
    plain.add(triangle, {});
    const DrawState state{.polygonMode = mode, .depth = {.offset = {.factor = -3}}};
    const Picture moved = drawOne(*everyRenderer()[0], kWireframeSize, {.attributes = {triangle, triangle}},
                                  {}, state),
                  unmoved = drawOne(*everyRenderer()[0], kWireframeSize, plain.geometry(), {}, state);
    CHECK(countDifferences(moved.depth, unmoved.depth) >= 3);
    for (size_t i = 0; i < moved.depth.pixels().size(); ++i)
      if (const float depth = unmoved.depth.pixels()[i]; depth < 1)
        CHECK(moved.depth.pixels()[i] == doctest::Approx(depth - 3 * slope));
  }
}

TEST_CASE("a trace follows an unfilled triangle to its edges") {
  const std::vector<glm::vec4> triangles{{-0.5F, -0.51F, 0, 1}, {0.5F, -0.51F, 0, 1}, {0, 0.5F, 0, 1},
                                         {0, 0, 0, 1},          {0, 1, 0, 1},         {1, 0, 0, 1}};
  Picture picture(kWireframeSize);
  everyRenderer()[0]->inspect(picture.pass(), [&](Frame& frame) {
    draw(frame, {.attributes = {triangles, triangles}}, {},
         {.cull = Cull::Back, .polygonMode = PolygonMode::Line});
    CHECK(trace::countGeometry(frame)[0].pieces == 3);
    CHECK(trace::primitive(frame, 0, 0).pieces.size() == 3);
    CHECK(trace::primitive(frame, 0, 1).fate == trace::Fate::FacesAway);
    CHECK(trace::pixel(frame, {40, 52}).color == Rgba8(255));
    CHECK(trace::pixel(frame, {40, 40}).color != Rgba8(255));
  });
}

TEST_CASE("a point's coordinates can start from its bottom, and its size can be the state's") {
  const std::vector<glm::vec4> centre{{0, 0, 0, 1}};
  const Picture picture =
      drawOne(*everyRenderer()[0], {8, 8}, {Topology::Points, {centre, centre}},
              {.shows = Shows::PointCoordAndFacing, .sizeFromValue = true},
              {.pointOrigin = PointOrigin::LowerLeft, .pointSize = 4, .ignoresShaderPointSize = true});
  CHECK(vectorAt(picture, 2, 2) == glm::vec4(0.125F, 0.125F, 1, 0));
  CHECK(vectorAt(picture, 3, 5) == glm::vec4(0.375F, 0.875F, 1, 0));
}

TEST_CASE("only the clip distances that the state names clip") {
  const std::vector<glm::vec2> corners{{-1, -1}, {3, -1}, {-1, 3}};
  const Geometry geometry{.attributes = {corners, Attribute::constant(glm::vec4(0)),
                                         Attribute::constantIntegers(glm::ivec4(0)), corners}};
  InputOptions options{.size = {8, 8},
                       .clipPlanes = {{{{1, 0, 0, 0}, {0, 0, 0, NAN}, {0, 1, 0, 0}, {0, 0, 0, -1}}}}};
  for (const auto& [chosen, pixels] : {std::pair{0, 64}, {1, 32}, {4, 32}, {5, 16}, {8, 0}}) {
    options.state.clipDistances = uint8_t(chosen);
    const Inputs found = drawInputs(*everyRenderer()[0], geometry, options);
    CHECK(std::ranges::count_if(found.ids.pixels(), [](glm::ivec4 ids) { return ids.x >= 0; }) == pixels);
  }
}

}  // namespace rastrum::test
