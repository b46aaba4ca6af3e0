// Which samples a triangle, line or point covers.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/raster/support/harness.h"

namespace rastrum::test {
namespace {

using oracle::Point;

// Often on a coarse grid, so that edges pass exactly through samples.
Point randomPoint(Random& random, Point centre, int reach) {
  const int64_t grid = random.oneIn(2) ? 1 : random.oneIn(2) ? 32 : 128;
  return {(centre.x + random.between(-reach, reach)) / grid * grid,
          (centre.y + random.between(-reach, reach)) / grid * grid};
}

int total(const Grid<int>& counts) {
  return std::accumulate(counts.pixels().begin(), counts.pixels().end(), 0);
}

template <class Covers>
Grid<int> expectedCoverage(glm::ivec2 size, int samples, const Covers& covers) {
  Grid<int> counts(size);
  for (int y = 0; y < size.y; ++y)
    for (int x = 0; x < size.x; ++x)
      for (int sample = 0; sample < samples; ++sample) counts(x, y) += 4 / samples * covers(x, y, sample);
  return counts;
}

}  // namespace

TEST_CASE("triangles of every size cover the samples that the top-left rule gives them") {
  const glm::ivec2 size(256, 128);  // Powers of two, so that far vertices are exact as floats.
  for (uint32_t seed = 0; seed < seeds(12); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<std::array<Point, 3>> triangles(20);
    std::vector<glm::vec4> positions;
    for (auto& triangle : triangles) {
      const Point centre{random.between(0, 256 * size.x), random.between(0, 256 * size.y)};
      const int reach = std::min(200 << random.between(0, 15), 15000 * 256);
      for (Point& corner : triangle)
        positions.push_back(clipAt(corner = randomPoint(random, centre, reach), size));
    }
    const int samples = seed % 2 == 0 ? 1 : 4;
    const Grid<int> expected = expectedCoverage(size, samples, [&](int x, int y, int sample) {
      const Point at = oracle::samplePoint(x, y, samples, sample);
      return std::ranges::count_if(triangles,
                                   [&](const auto& triangle) { return oracle::covers(triangle, at); });
    });
    for (Renderer* renderer : everyRenderer())
      CHECK(countDifferences(countCoverage(*renderer, size, samples, {.attributes = {positions}}),
                             expected) == 0);
  }
}

TEST_CASE("a square whose sides pass through pixel centres keeps its top row and its left column") {
  const glm::ivec2 size(16, 16);
  const auto centreOf = [&](int x, int y) { return clipAt(oracle::samplePoint(x, y, 1, 0), size); };
  const std::vector corners{centreOf(2, 3), centreOf(9, 3), centreOf(2, 10), centreOf(9, 10)};
  const Grid<int> expected =
      expectedCoverage(size, 1, [](int x, int y, int) { return x >= 2 && x < 9 && y > 3 && y <= 10; });
  for (Renderer* renderer : everyRenderer())
    CHECK(countDifferences(countCoverage(*renderer, size, 1, {Topology::TriangleStrip, {corners}}),
                           expected) == 0);
}

TEST_CASE("lines follow the diamond-exit rule") {
  const glm::ivec2 size(256, 256);
  for (uint32_t seed = 0; seed < seeds(8); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<std::array<Point, 2>> lines(25);
    std::vector<glm::vec4> positions;
    for (auto& line : lines) {
      const Point centre{random.between(0, 256 * size.x), random.between(0, 256 * size.y)};
      const int reach = 200 << random.between(0, 9);
      // An odd x + y keeps the ends off the diamonds' borders, where the rule allows either answer.
      for (Point& end : line) {
        end = randomPoint(random, centre, reach);
        end.x += (end.x + end.y + 1) & 1;
        positions.push_back(clipAt(end, size));
      }
    }
    const Grid<int> expected = expectedCoverage(size, 1, [&](int x, int y, int) {
      return std::ranges::count_if(
          lines, [&](const auto& line) { return oracle::lineCovers(line[0], line[1], x, y); });
    });
    const Geometry geometry{.topology = Topology::Lines, .attributes = {positions}};
    for (Renderer* renderer : everyRenderer())
      CHECK(countDifferences(countCoverage(*renderer, size, 1, geometry), expected) == 0);
  }
}

TEST_CASE("a wide line has its width in each column, and a multisampled one the area of its rectangle") {
  const glm::ivec2 size(256, 256);
  const std::vector positions{clipAt({20 * 256, 30 * 256}, size), clipAt({220 * 256, 180 * 256}, size)};
  const Geometry line{.topology = Topology::Lines, .attributes = {positions}};
  for (Renderer* renderer : everyRenderer()) {
    CHECK(total(countCoverage(*renderer, size, 1, line, {.lineWidth = 5})) == 4 * 200 * 5);
    // This one reaches into tiles that its middle does not.
    CHECK(total(countCoverage(*renderer, size, 1, line, {.lineWidth = 59})) == 4 * 200 * 59);
    CHECK(total(countCoverage(*renderer, size, 4, line, {.lineWidth = 5})) ==
          doctest::Approx(4 * 250 * 5).epsilon(0.02));
  }
}

TEST_CASE("a point is a square of its size, even when its centre is outside the picture") {
  const glm::ivec2 size(64, 64);
  const std::vector positions{clipAt({-3 * 256, 20 * 256}, size)};
  const Grid<int> expected =
      expectedCoverage(size, 1, [](int x, int y, int) { return x < 2 && y >= 15 && y < 25; });
  const Geometry point{.topology = Topology::Points, .attributes = {positions}};
  for (Renderer* renderer : everyRenderer())
    for (const int samples : {1, 4})
      CHECK(countDifferences(countCoverage(*renderer, size, samples, point, {.pointSize = 10}), expected) ==
            0);
}

TEST_CASE(
    "a triangle that projects millions of pixels away fills any shape of target to its last row and column") {
  const std::vector<glm::vec2> positions{{-1e7F, -2e6F}, {1e7F, -3e6F}, {0, 1e7F}};
  for (Renderer* renderer : everyRenderer())
    for (const glm::ivec2 size : {glm::ivec2(1, 1), {1001, 487}, {16384, 16}, {3, 16384}})
      CHECK(countDifferences(countCoverage(*renderer, size, 1, {.attributes = {positions}}),
                             Grid<int>(size, 4)) == 0);
}

TEST_CASE("the viewport places the picture and cuts it off") {
  const glm::ivec2 size(100, 90);
  const std::vector<glm::vec2> rightHalf{{0, -9}, {9, 0}, {0, 9}};
  const Grid<int> expected =
      expectedCoverage(size, 1, [](int x, int y, int) { return x >= 40 && x < 70 && y < 66; });
  for (Renderer* renderer : everyRenderer())
    CHECK(countDifferences(countCoverage(*renderer, size, 1, {.attributes = {rightHalf}},
                                         {.viewport = Rect{10, -5, 60, 71}}),
                           expected) == 0);
}

TEST_CASE("a primitive with a NaN or infinite position is dropped") {
  for (Renderer* renderer : everyRenderer()) {
    for (const float bad : {NAN, INFINITY, -INFINITY}) {
      for (int axis = 0; axis < 4; ++axis) {
        std::vector<glm::vec4> positions{{-1, -1, 0, 1}, {1, -1, 0, 1}, {0, 1, 0, 1}};
        positions[1][axis] = bad;
        CHECK(total(countCoverage(*renderer, {32, 32}, 1, {.attributes = {positions}})) == 0);
        CHECK(total(countCoverage(*renderer, {32, 32}, 1,
                                  {.topology = Topology::LineStrip, .attributes = {positions}})) == 0);
      }
    }
  }
}

}  // namespace rastrum::test
