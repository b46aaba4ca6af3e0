#include <clocale>

#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

const std::string kVertices = "v 0 0 0\nv 1 0 0\nv 0 0.5 0\n";

}  // namespace

TEST_CASE("OBJ: every spelling of a triangle gives the same triangle") {
  const std::string spellings[] = {
      kVertices + "f 1 2 3",
      kVertices + "f -3 -2 -1\nv 9 9 9\n",
      kVertices + "vn 0 0 1\nf 1//1 2//1 3//1",
      kVertices + "f 1/1/1 2/2/2 3/3/3",
      kVertices + "f 1/ 2// +3",
      kVertices + "f\u00A01\u00A0 2 3",
      kVertices + "f 1 \\\n 2 \\ \r\n3",
      kVertices + "# from C:\\models\\\nf 1 2 3 # last",
      "f 1 2 3\n" + kVertices,
      "\xEF\xBB\xBF" + kVertices + "f 1 2 3",
      "\tv\t0\t0\t0\r\n\r\n  v  1 0 0#x\r\nv 0 .5 0 \r\nf 1 2 3\r\n\x1A",
      "v 0 0 0\rv 1 0 0\rv 0 0.5 0\rf 1 2 3\r",
      "v -0 0. 0 1\nv +1 0 0 1\nv 0 500e-3 0E+0 1\nf 1 2 3",
      "V 0,0 0 0\nV 1,0 0 0\nV 0 0,5 0\nF 1 2 3",
  };
  for (const std::string& text : spellings) {
    CAPTURE(text);
    const Model model = parse("a.obj", text);
    CHECK(cornersOf(model) == kTriangle);
    CHECK(allWarnings(model).empty());
  }
  std::string utf16 = "\xFF\xFE";
  for (const char c : spellings[0]) utf16 += {c, '\0'};
  CHECK(cornersOf(parse("a.obj", utf16)) == kTriangle);
}

TEST_CASE("OBJ: lines, points and loose vertices are drawn") {
  const Model model = parse("a.obj", kVertices + "l 1 2 3\np 2 -1");
  const std::vector<Primitive>& primitives = model.meshes.at(0).primitives;
  CHECK((primitives.at(0).topology == Topology::Lines && primitives.at(1).topology == Topology::Points));
  CHECK(cornersOf(model) ==
        Points{kTriangle[0], kTriangle[1], kTriangle[1], kTriangle[2], kTriangle[1], kTriangle[2]});
  CHECK(onlyPrimitive(parse("a.obj", kVertices)).topology == Topology::Points);
}

TEST_CASE("OBJ: colours and normals are kept where given") {
  const Primitive primitive =
      onlyPrimitive(parse("a.obj", "v 0 0 0\nv 1 0 0 1 0.5 0\nv 0 1 0\nvn 0 2 0\nf 1//1 2//1 3//1\nf 1 2 3"));
  CHECK(primitive.colorsAreSrgb);
  CHECK(atCorners(primitive, primitive.colors)[0] == glm::vec4(1));
  CHECK(atCorners(primitive, primitive.colors)[1] == glm::vec4(1, 0.5, 0, 1));
  CHECK(atCorners(primitive, primitive.normals)[0] == glm::vec3(0, 1, 0));
  CHECK(atCorners(primitive, primitive.normals)[3] == glm::vec3(0, 0, 1));
  CHECK(onlyPrimitive(parse("a.obj", "v 0 0 0 255 51 0")).colors.at(0) == glm::vec4(1, 0.2f, 0, 1));
}

TEST_CASE("OBJ: V counts from the bottom of the image") {
  const Model model = parse("a.obj", kVertices + "vt 0.5 0.25\nf 1/1 2/1 3/1");
  CHECK(onlyPrimitive(model).uvSets.at(0)[0] == glm::vec2(0.5, 0.75));
}

TEST_CASE("OBJ: each object is a named node") {
  const Model model = parse("a.obj", kVertices + "o front door\nf 1 2 3\no empty\no roof\ng tiles\nf 3 2 1");
  REQUIRE(model.nodes.size() == 2);
  CHECK((model.nodes[0].name == "front door" && model.nodes[1].name == "roof"));
}

TEST_CASE("OBJ: survey coordinates keep their millimetres") {
  const Model model = parse("a.obj", "v 5400000.001 0 0\nv 5400001.002 0 0\nv 5400000 1 0\nf 1 2 3");
  CHECK(isNear(model.nodes.at(0).transform.translation + glm::dvec3(cornersOf(model)[1]), {5400001.002, 0, 0},
               1e-6));
}

TEST_CASE("OBJ: an error names the line and the value") {
  CHECK_SAYS(errorOf("a.obj", kVertices + "f 1 2 4"), "a.obj: line 4: there is no vertex 4");
  CHECK_SAYS(errorOf("a.obj", kVertices + "f 1 2 -4"), "line 4: there is no vertex -4");
  CHECK_SAYS(errorOf("a.obj", kVertices + "f 0 1 2"), "counts from 1");
  CHECK_SAYS(errorOf("a.obj", kVertices + "f 1 2 999999999"), "no vertex 999999999");
  CHECK_SAYS(errorOf("a.obj", kVertices + "vn 0 0 1\nf 1//1 2//1 3//2"), "line 5: there is no normal 2");
  CHECK_SAYS(errorOf("a.obj", "v 1,2,3"), "line 1: '1,2,3' is not a number");
  CHECK_SAYS(errorOf("a.obj", "\nv 1 2"), "line 2: a number is missing");
  CHECK_SAYS(errorOf("a.obj", "<html>"), "no vertices");
}

TEST_CASE("a locale with decimal commas makes no difference") {
  struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
  std::setlocale(LC_NUMERIC, "de_DE.UTF-8");  // The C library's too, where it is installed.
  CHECK(cornersOf(parse("a.obj", kVertices + "f 1 2 3")) == kTriangle);
  CHECK(Gltf().set("/nodes/0/scale", "[0.5, 1, 1]").load().nodes[0].transform.scale.x == 0.5);
  std::locale::global(before);
}

}  // namespace rastrum::test
