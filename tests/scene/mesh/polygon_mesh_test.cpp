#include <random>

#include "raster/thread_pool.h"
#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

// Triangles tile a polygon exactly when all face its way and their areas add up to its own.
void checkTiling(const std::vector<glm::ivec2>& outline) {
  std::string text, face = "f";
  double twiceArea = 0;
  for (size_t i = 0; i < outline.size(); ++i) {
    const glm::dvec2 a = outline[i], b = outline[(i + 1) % outline.size()];
    twiceArea += a.x * b.y - a.y * b.x;
    text += fmt::format("v {} 3 {}\n", a.y, a.x);
    face += fmt::format(" {}", i + 1);
  }
  const Points corners = cornersOf(parse("a.obj", text + face));
  REQUIRE(corners.size() == 3 * (outline.size() - 2));
  double sum = 0;
  for (size_t i = 0; i < corners.size(); i += 3)
    sum += glm::length(
        glm::cross(glm::dvec3(corners[i + 1] - corners[i]), glm::dvec3(corners[i + 2] - corners[i])));
  CHECK(sum == std::abs(twiceArea));
}

// Two unit squares that meet along the Z axis, each tilted down from level by `degrees`.
Points normalsOfRoof(double degrees, const std::string& first = "", const std::string& second = "") {
  const double x = std::cos(glm::radians(degrees)), y = -std::sin(glm::radians(degrees));
  const Primitive roof = onlyPrimitive(
      parse("a.obj", fmt::format("v 0 0 0\nv 0 0 1\nv {0} {1} 1\nv {0} {1} 0\nv -{0} {1} 0\nv -{0} {1} 1\nvt "
                                 "0 0\nvt 1 1\n{2}\nf 1/1 2/1 3/1 4/1\n{3}\nf 1/2 5/2 6/2 2/2",
                                 x, y, first, second)));
  return roof.normals.empty() ? Points() : atCorners(roof, roof.normals);
}

// How many triangles can be seen from the front only.
size_t oneSidedTriangles(const Model& model) {
  size_t count = 0;
  for (const Mesh& mesh : model.meshes)
    for (const Primitive& primitive : mesh.primitives)
      if (!model.materials.at(primitive.material).doubleSided) count += primitive.indices.size() / 3;
  return count;
}

}  // namespace

TEST_CASE("a concave face is tiled exactly, from any corner and in either direction") {
  const std::vector<glm::ivec2> dart = {{0, 0}, {2, 1}, {4, 0}, {2, 4}};
  const std::vector<glm::ivec2> comb = {{0, 0}, {2, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1},
                                        {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
  const std::vector<glm::ivec2> frame = {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0},
                                         {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
  for (std::vector<glm::ivec2> outline : {dart, comb, frame})
    for (size_t start = 0; start < outline.size(); ++start) {
      std::rotate(outline.begin(), outline.begin() + 1, outline.end());
      checkTiling(outline);
      checkTiling({outline.rbegin(), outline.rend()});
    }
}

TEST_CASE("random faces with many sides, and many corners in line, are tiled exactly") {
  std::mt19937 random(5);
  for (int round = 0; round < 200; ++round) {
    const int width = round == 0 ? 2000 : 2 + int(random() % 12);
    std::vector<glm::ivec2> outline;
    outline.reserve(2 * width);
    for (int x = 0; x < width; ++x) outline.emplace_back(x, -1 - int(random() % 3));
    for (int x = width; x-- > 0;) outline.emplace_back(x, random() % 3);
    checkTiling(outline);
  }
}

TEST_CASE("normals are smooth over a gentle edge, even across a UV seam, and split at a crease") {
  CHECK(isNear(normalsOfRoof(10)[0], {0, 1, 0}));
  CHECK(isNear(normalsOfRoof(10)[6], {0, 1, 0}));
  CHECK(isNear(normalsOfRoof(45)[0], glm::normalize(glm::dvec3(1, 1, 0))));
  CHECK(isNear(normalsOfRoof(45)[6], glm::normalize(glm::dvec3(-1, 1, 0))));
}

TEST_CASE("no seam shows where patches repeat their border vertices") {
  const Model model =
      parse("a.obj", "v 0 0 0\nv 0 0 1\nv 9 -1 0\nv -0 0 0\nv -9 -1 0\nv -0 0 1\nf 1 2 3\nf 4 5 6");
  CHECK(isNear(onlyPrimitive(model).normals.at(0), {0, 1, 0}));
}

TEST_CASE("smoothing groups overrule the angle") {
  CHECK(isNear(normalsOfRoof(45, "s 1")[0], {0, 1, 0}));
  CHECK(normalsOfRoof(10, "s 1", "s 2")[0].x == doctest::Approx(std::sin(glm::radians(10.0))));
  CHECK(normalsOfRoof(10, "s off").empty());
}

TEST_CASE("generated normals do not depend on the number of threads") {
  constexpr int kSide = 120;
  std::mt19937 random(7);
  std::string text;
  for (int i = 0; i < kSide * kSide; ++i)
    text += fmt::format("v {} {} 0.{}\n", i % kSide, i / kSide, random() % 10);
  for (int i = 1; i < kSide * (kSide - 1); ++i)
    if (i % kSide != 0) text += fmt::format("f {} {} {} {}\n", i, i + 1, i + kSide + 1, i + kSide);
  ThreadPool threads(3);
  const Primitive alone = onlyPrimitive(parse("a.obj", text));
  const Primitive together = onlyPrimitive(readModel(asBytes(text), "a.obj", {.threads = &threads}));
  CHECK(alone.positions.size() > kSide * kSide);
  CHECK((alone.normals == together.normals && alone.indices == together.indices));
}

TEST_CASE("faces back to back have one side each, from any corner and over copies of their vertices") {
  const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0.1\nv 0 1 0\n",
                    front = square + square + "f 1 2 3 4\n";
  for (const char* back : {"f 4 3 2 1", "f 1 4 3 2", "f 7 6 5 8", "o back\nf 2 5 4 7", "f 1 2 3\nf 3 2 1 4"})
    CHECK(oneSidedTriangles(parse("a.obj", front + back)) == 4);
  for (const char* other : {"f 2 3 4 1", "f 1 3 2 4", "f 3 2 1", "f 1 1 2\nf 2 1 1"})
    CHECK(oneSidedTriangles(parse("a.obj", front + other)) == 0);
}

TEST_CASE("among the faces of a regular grid, just those with a twin have one side") {
  constexpr int kSide = 100;
  std::string text;
  size_t pairs = 0;
  for (int i = 0; i < kSide * kSide; ++i) text += fmt::format("v {} {} 0\n", i % kSide - 50, i / kSide - 50);
  for (int i = 1; i < kSide * (kSide - 1); ++i) {
    text += fmt::format("f {} {} {}\nf {} {} {}\n", i, i + 1, i + kSide, i + 1, i + kSide, i + kSide + 1);
    if (i % 7 != 0) continue;
    text += fmt::format("f {} {} {}\n", i + 1, i, i + kSide);
    ++pairs;
  }
  CHECK(oneSidedTriangles(parse("a.obj", text)) == 2 * pairs);
}

TEST_CASE("the normals of faces back to back do not cancel in a smoothing group") {
  const Primitive twins = onlyPrimitive(parse("a.obj", "v 0 0 0\nv 0 1 0\nv 0 0 1\ns 1\nf 1 2 3\nf 3 2 1"));
  CHECK(isNear(atCorners(twins, twins.normals)[0], {1, 0, 0}));
  CHECK(isNear(atCorners(twins, twins.normals)[3], {-1, 0, 0}));
}

TEST_CASE("stray vertices, used or not, cost survey data none of its precision") {
  const std::string a = "500000.001 5000000.002 100\n", b = "500000.7 5000000.1 100\n",
                    c = "500000.3 5000000.6 100\n";
  for (const std::string stray : {"0 0 0\n", "1e30 -1e30 0\n", "nan 0 0\n"}) {
    const auto vertices = [&](const char* word, int strays) {
      std::string text = fmt::format("{0}{1}{0}{2}{0}{3}", word, a, b, c);
      for (int i = 0; i < strays; ++i) text += word + stray;
      return text;
    };
    const auto ply = [&](int strays, const std::string& faces) {
      return fmt::format(
          "ply\nformat ascii 1.0\nelement vertex {}\nproperty double x\nproperty double y\n"
          "property double z\nelement face {}\nproperty list uchar int vertex_indices\nend_header\n{}{}",
          3 + strays, std::ranges::count(faces, '\n'), vertices("", strays), faces);
    };
    const std::pair<const char*, std::string> files[] = {
        {"a.obj", vertices("v ", 9) + "f 1 2 3"},
        {"a.obj", vertices("v ", 1) + "f 1 2 4"},
        {"a.obj", vertices("v ", 1) + "f 1 2 3\np 4"},
        {"a.obj", vertices("v ", 1)},
        {"a.ply", ply(9, "3 0 1 2\n")},
        {"a.ply", ply(1, "3 0 1 2\n3 3 1 0\n")},
        {"a.ply", ply(1, "")},
        {"a.stl", "solid\nfacet\n" + vertices("vertex ", 1) + "endfacet\nendsolid"}};
    for (const auto& [name, text] : files) {
      const Model model = parse(name, text);
      const glm::dvec3 first = model.nodes.at(0).transform.translation + glm::dvec3(cornersOf(model)[0]);
      CHECK(isNear(first, {500000.001, 5000000.002, 100}, 1e-6));
    }
  }
}

}  // namespace rastrum::test
