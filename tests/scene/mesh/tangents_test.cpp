#include "scene/mesh/tangents.h"

#include <cmath>

#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {

TEST_CASE("on a cylinder, tangents run around it") {
  Primitive strip{.topology = Topology::TriangleStrip, .uvSets = {{}}};
  for (int step = 0; step < 6; ++step) {
    for (const float y : {1.0F, 0.0F}) {
      strip.normals.emplace_back(std::sin(step), 0, std::cos(step));
      strip.positions.push_back(strip.normals.back() + glm::vec3(0, y, 0));
      strip.uvSets[0].emplace_back(step, 1 - y);
    }
  }
  const Primitive mesh = withTangents(strip, {.image = 0}).value_or(Primitive{});
  REQUIRE(mesh.tangents.size() == strip.positions.size());
  for (size_t vertex = 0; vertex < mesh.tangents.size(); ++vertex) {
    const glm::vec3 normal = strip.normals[vertex];
    CHECK(glm::distance(mesh.tangents[vertex], glm::vec4(normal.z, 0, -normal.x, 1)) < 1e-6F);
  }
}

TEST_CASE("faces that meet at a point share one tangent, weighed by their angles there") {
  // Two right angles at the origin, in one of which u runs along x, and in the other along the diagonal.
  const Primitive faces{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {-3, -3, 0}, {3, -3, 0}},
                        .normals = std::vector(6, glm::vec3(0, 0, 1)),
                        .uvSets = {{{0, 0}, {1, 0}, {0, -1}, {0, 0}, {-1, 0}, {0, 1}}}};
  const Primitive mesh = withTangents(faces, {.image = 0}).value_or(Primitive{});
  const double between = std::atan(1) / 2;
  for (const size_t vertex : {0, 3})
    CHECK(glm::distance(mesh.tangents.at(vertex), glm::vec4(std::cos(between), std::sin(between), 0, 1)) <
          1e-6F);
}

TEST_CASE("a vertex on a mirror seam gets a tangent for each side") {
  const Primitive halves{.positions = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}},
                         .normals = std::vector(4, glm::vec3(0, 0, 1)),
                         .uvSets = {{{0, 1}, {0, 0}, {1, 1}, {1, 1}}},
                         .indices = {0, 2, 1, 0, 1, 3}};
  const Primitive mesh = withTangents(halves, {.image = 0}).value_or(Primitive{});
  REQUIRE(mesh.positions.size() == 6);
  for (size_t corner = 0; corner < 6; ++corner) {
    CHECK(mesh.positions[mesh.indices[corner]] == halves.positions[halves.indices[corner]]);
    CHECK(mesh.tangents[mesh.indices[corner]] == glm::vec4(1, 0, 0, 1) * (corner < 3 ? 1.0F : -1.0F));
  }
}

}  // namespace rastrum::test
