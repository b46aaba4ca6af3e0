// Meshes have no cracks and no overlaps, however they are clipped.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <map>

#include "tests/raster/support/harness.h"

namespace rastrum::test {
namespace {

struct ClipMesh {
  std::vector<glm::vec4> positions;
  std::vector<uint32_t> indices;

  Geometry geometry() const { return {.attributes = {positions}, .indices = indices}; }

  // Two triangles for each cell of a grid whose vertices are place(column, row).
  template <class Place>
  void addGrid(int cells, const Place& place) {
    for (int row = 0; row <= cells; ++row) {
      for (int column = 0; column <= cells; ++column) {
        const uint32_t here = positions.size(), above = here + cells + 1;
        positions.push_back(place(column, row));
        if (row < cells && column < cells)
          indices.insert(indices.end(), {here, here + 1, above + 1, here, above + 1, above});
      }
    }
  }

  bool hasBackFaces() const {
    for (size_t i = 0; i < indices.size(); i += 3) {
      const auto at = [&](size_t k) {
        return glm::dvec2(positions[indices[i + k]]) / double(positions[indices[i + k]].w);
      };
      if ((at(1) - at(0)).x * (at(2) - at(0)).y <= (at(1) - at(0)).y * (at(2) - at(0)).x) return true;
    }
    return false;
  }
};

// From -1 to 1, a little off the even spacing except at the ends.
float shakenStep(int index, int cells, Random& random) {
  const float shake = index == 0 || index == cells ? 0 : random.real(-0.2F, 0.2F);
  return (float(index) + shake) * 2 / float(cells) - 1;
}

// A sheet over the whole picture. Its outer ring of vertices is pushed far out, through the guard band and
// the near and far planes.
ClipMesh randomSheet(Random& random) {
  const int cells = random.between(2, 70);
  const float far = std::pow(10.0F, random.real(0.1F, 6));
  const auto coordinate = [&](int index) {
    return shakenStep(index, cells, random) * (index == 0 || index == cells ? far : 1);
  };
  ClipMesh sheet;
  sheet.addGrid(cells, [&](int column, int row) {
    const float x = coordinate(column), y = coordinate(row);
    return glm::vec4(x, y, 0.4F * (x + y), 1) * random.real(0.1F, 10);
  });
  return sheet;
}

// The cube from -1 to 1, seen from its centre. The near and far planes often cut its walls.
struct Room {
  explicit Room(Random& random)
      : near(random.real(0.01F, 1.1F)), far(near + random.real(0.3F, 1.5F)), zoom(random.real(0.5F, 3)) {
    const glm::vec3 axis{random.real(-1, 1), random.real(-1, 1), random.real(0.1F, 1)};
    turn = glm::rotate(glm::mat4(1), random.real(0, 6.3F), axis);
    const int cells = random.between(1, 12);
    std::map<std::array<int, 3>, glm::vec4> shared;  // Walls that meet use the same vertices there.
    for (int wall = 0; wall < 6; ++wall) {
      mesh.addGrid(cells, [&](int column, int row) {
        std::array at{wall / 3 * cells, column, row};
        std::ranges::rotate(at, at.begin() + wall % 3);
        const auto step = [&](int i) { return shakenStep(at[i], cells, random); };
        return shared.try_emplace(at, project({step(0), step(1), step(2)})).first->second;
      });
    }
  }

  glm::vec4 project(glm::vec3 position) const {
    const glm::vec3 seen = turn * position;
    return {zoom * glm::vec2(seen), ((far + near) * seen.z - 2 * far * near) / (far - near), seen.z};
  }

  // How many of a pixel's samples see a wall between the planes, unless one is too close to a plane to say.
  std::optional<int> visibleSamples(glm::ivec2 size, int samples, int x, int y) const {
    int count = 0;
    for (int sample = 0; sample < samples; ++sample) {
      const oracle::Point point = oracle::samplePoint(x, y, samples, sample);
      const glm::vec2 ndc = glm::vec2(point.x, point.y) / (128.0F * glm::vec2(size)) - 1.0F;
      const glm::vec3 ray = glm::abs(glm::vec3(ndc / zoom, 1) * turn);
      const float depth = 1 / std::max({ray.x, ray.y, ray.z});
      if (std::abs(depth - near) < 0.002F || std::abs(depth - far) < 0.002F) return std::nullopt;
      count += depth > near && depth < far;
    }
    return count;
  }

  float near, far, zoom;
  glm::mat3 turn;
  ClipMesh mesh;
};

// Counts no sample twice, so that an overlap cannot make up for a crack in the same pixel.
const StencilState kOnlyTheFirst{.compare = Compare::Equal, .onPass = StencilOp::IncrementWrap};

}  // namespace

TEST_CASE("a mesh that tiles the picture covers every sample once, however far out its vertices lie") {
  for (uint32_t seed = 0; seed < seeds(24); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const glm::ivec2 size{random.between(1, 200), random.between(1, 150)};
    const ClipMesh sheet = randomSheet(random);
    for (Renderer* renderer : everyRenderer()) {
      const auto count = [&](const DrawState& state) {
        return countCoverage(*renderer, size, seed % 2 == 0 ? 1 : 4, sheet.geometry(), state);
      };
      CHECK(countDifferences(count({.stencil = kOnlyTheFirst}), Grid<int>(size, 4)) == 0);
      // The ring's cells may fold over. Front faces less back faces is then still once everywhere.
      Grid<int> expected = sheet.hasBackFaces() ? count({.cull = Cull::Front}) : Grid<int>(size, 0);
      for (int& quarters : expected.pixels()) quarters += 4;
      CHECK(countDifferences(count({.cull = sheet.hasBackFaces() ? Cull::Back : Cull::None}), expected) == 0);
    }
  }
}

TEST_CASE("a closed mesh around the eye covers each sample between the near and far planes once") {
  for (uint32_t seed = 0; seed < seeds(24); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const glm::ivec2 size{random.between(30, 130), random.between(30, 100)};
    const int samples = seed % 2 == 0 ? 1 : 4;
    const Room room(random);
    std::vector<Grid<int>> results;
    for (Renderer* renderer : everyRenderer())
      for (const StencilState& stencil : {StencilState{}, kOnlyTheFirst})
        results.push_back(
            countCoverage(*renderer, size, samples, room.mesh.geometry(), {.stencil = stencil}));
    int wrong = 0;
    for (int y = 0; y < size.y; ++y)
      for (int x = 0; x < size.x; ++x)
        if (const std::optional<int> visible = room.visibleSamples(size, samples, x, y))
          for (const Grid<int>& quarters : results) wrong += quarters(x, y) != *visible * 4 / samples;
    CHECK(wrong == 0);
  }
}

}  // namespace rastrum::test
