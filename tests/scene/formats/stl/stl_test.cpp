#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

const std::string kFacet =
    "facet normal 0 0 0\n outer loop\n vertex 0 0 0\n vertex 1 0 0\n vertex 0 .5 0\n endloop\nendfacet\n";

std::string binaryStl(std::string header, uint32_t count) {
  header.resize(80, ' ');
  return header + bytesOf(std::vector{count}) + std::string(12, '\0') + bytesOf(kTriangle) + "  ";
}

Model withSpareWords(const std::string& comment, const std::vector<uint16_t>& words) {
  const std::string one = binaryStl(comment, words.size());
  std::string file = one.substr(0, 84);
  for (const uint16_t word : words) file += one.substr(84, 48) + bytesOf(std::vector{word});
  return parse("a.stl", file);
}

}  // namespace

TEST_CASE("STL: every spelling of a triangle gives the same triangle, lit flat") {
  const std::string spellings[] = {
      binaryStl("", 1),
      binaryStl("solid part\nfacet normal", 1),
      binaryStl("solid", 1) + "\r\n",
      binaryStl("", 0),
      "solid a\n" + kFacet + "endsolid a\n",
      "\xEF\xBB\xBFsolid vertex holder\n" + kFacet + "end solid vertex holder",
      ("SOLID\r\nFACET NORMAL -1.#IND nan 0\r\nOUTER LOOP\r\nVERTEX 0 0 0\r\nVERTEX +1.0E+000 0 0\r\n"
       "VERTEX 0 5e-1 0\r\nEND LOOP\r\nEND FACET\r\nENDSOLID\r\n"),
      ("solid a facet normal 0 0 1 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 0,5 0 endloop endfacet "
       "endsolid a"),
  };
  for (const std::string& text : spellings) {
    CAPTURE(text);
    const Model model = parse("a.stl", text);
    CHECK(cornersOf(model) == kTriangle);
    CHECK(onlyPrimitive(model).normals.empty());
    CHECK(allWarnings(model).empty());
  }
}

TEST_CASE("STL: each solid is a node") {
  const Model model =
      parse("a.stl", "solid lid\n" + kFacet + "end solid\nsolid big box\n" + kFacet + kFacet + "endsolid");
  CHECK(cornersOf(model).size() == 9);
  CHECK((model.nodes.at(0).name == "lid" && model.nodes.at(1).name == "big box"));
}

TEST_CASE("STL: a file that is cut short says so") {
  CHECK_SAYS(errorOf("a.stl", binaryStl("solid", 2)), "declares 2 triangles and holds 1");
  CHECK_SAYS(errorOf("a.stl", binaryStl("", UINT32_MAX)), "declares 4294967295 triangles");
  CHECK_SAYS(errorOf("a.stl", "solid\n" + kFacet + "facet\nvertex 0 0 0"), "ends after 1 of its 3 vertices");
  CHECK_SAYS(allWarnings(parse("a.stl", "solid\n" + kFacet)), "may be cut short");
  CHECK_SAYS(errorOf("a.stl", "solid\nendsolid"), "no triangles");
}

TEST_CASE("STL: the spare bytes are a colour, in Magics' order if the comment has its label") {
  const std::string magics = "COLOR=\x33\xFF\x33\xFF";
  const auto colorsOf = [](const Model& model) {
    const std::vector<glm::vec4>& colors = onlyPrimitive(model).colors;
    REQUIRE((colors.size() == 6 && model.materials[0].baseColor == glm::vec4(1)));
    return Points{colors[2], colors[3]};
  };
  CHECK(colorsOf(withSpareWords("VisCAM", {0x801F, 0xFC00})) == Points{{0, 0, 1}, {1, 0, 0}});
  CHECK(colorsOf(withSpareWords(magics, {0x001F, 0x8000})) == Points{{1, 0, 0}, {0.2, 1, 0.2}});
  CHECK(colorsOf(withSpareWords(magics, {0x801F, 0x83E0})) == Points{{1, 0, 0}, {0, 1, 0}});

  // One colour needs no array, and 0x33 in sRGB is 0.0331 of the light.
  const Model plain = withSpareWords(magics, {0, 0});
  CHECK(onlyPrimitive(plain).colors.empty());
  CHECK(isNear(plain.materials[0].baseColor, {0.0331, 1, 0.0331}, 1e-4));
  CHECK(isNear(plain.materials[0].storedColor.value_or(glm::vec3(0)), {0.2, 1, 0.2}));
  for (const uint16_t filler : {0x0000, 0x2020, 0xFFFF})
    CHECK(withSpareWords("", {filler, filler}).materials[0].baseColor == glm::vec4(0.6f, 0.6f, 0.6f, 1));
}

}  // namespace rastrum::test
