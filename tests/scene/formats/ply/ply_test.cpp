#include <algorithm>

#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

const std::string kAscii = "ply\nformat ascii 1.0\n";
const std::string kVertexElement = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
const std::string kFaceElement = "element face 1\nproperty list uchar int vertex_indices\n";
const std::string kPlyVertices = "0 0 0\n1 0 0\n0 0.5 0\n";

std::string binaryPly(bool bigEndian) {
  std::string file = fmt::format(
      "ply\nformat binary_{}_endian 1.0\nelement vertex 3\nproperty double x\nproperty short flags\nproperty "
      "float32 y\n"
      "property uchar z\nelement note 1\nproperty list ushort char text\nelement face 1\n"
      "property list uint8 uint32 vertex_index\nend_header\n",
      bigEndian ? "big" : "little");
  const auto add = [&](auto... values) {
    for (std::string bytes : {bytesOf(std::vector{values})...}) {
      if (bigEndian) std::ranges::reverse(bytes);
      file += bytes;
    }
  };
  for (const glm::vec3& point : kTriangle) add(double(point.x), int16_t(-1), point.y, uint8_t(0));
  add(uint16_t(2), 'h', 'i', uint8_t(3), 0u, 1u, 2u);
  return file;
}

}  // namespace

TEST_CASE("PLY: every spelling of a triangle gives the same triangle") {
  const std::string spellings[] = {
      kAscii + kVertexElement + kFaceElement + "end_header\n" + kPlyVertices + "3 0 1 2",
      kAscii + "comment x\nobj_info y\n" + kFaceElement + kVertexElement + "end_header\n3 0 1 2\n\n" +
          kPlyVertices,
      "PLY\r\nformat ascii 1.0\r\nelement vertex 3\r\nproperty double Z\r\nproperty double Y\r\nproperty "
      "double X\r\n" +
          kFaceElement + "end_header\r\n0 0 0 \r\n0\t0\t+1\r\n0 5e-1 0\r\n3 0\r\n1 2\r\n",
      kAscii + kVertexElement + "element nothing 99999999999999\n" + kFaceElement + "end_header\n" +
          kPlyVertices + "3 0 1 2",
      binaryPly(false),
      binaryPly(true),
  };
  for (const std::string& text : spellings) {
    CAPTURE(text);
    const Model model = parse("a.ply", text);
    CHECK(cornersOf(model) == kTriangle);
    CHECK(onlyPrimitive(model).normals == Points(3, {0, 0, 1}));
    CHECK(allWarnings(model).empty());
  }
}

TEST_CASE("PLY: without faces it is a point cloud, with its colours and its precision") {
  const Model model =
      parse("a.ply",
            kAscii +
                "element vertex 2\nproperty double x\nproperty double y\nproperty double z\n"
                "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 0\nend_header\n"
                "7000000.001 0 0 1 0 0\n7000002 0 0 0 0 1\n");
  const Primitive& cloud = onlyPrimitive(model);
  CHECK((cloud.topology == Topology::Points && cloud.normals.empty() && cloud.colorsAreSrgb));
  CHECK(cloud.colors.at(0) == glm::vec4(1 / 255.0f, 0, 0, 1));
  CHECK(model.materials.at(0).baseColor == glm::vec4(1));
  CHECK(isNear(model.nodes[0].transform.translation + glm::dvec3(cloud.positions[0]), {7000000.001, 0, 0},
               1e-6));
}

TEST_CASE("PLY: every other triangle of a strip is turned round, and -1 starts a new strip") {
  const Model model =
      parse("a.ply", kAscii + kVertexElement +
                         "element tristrips 1\nproperty list int int vertex_indices\nend_header\n" +
                         kPlyVertices + "8 0 1 2 -1 1 1 0 2");
  CHECK(cornersOf(model) ==
        Points{kTriangle[0], kTriangle[1], kTriangle[2], kTriangle[0], kTriangle[1], kTriangle[2]});
}

TEST_CASE("PLY: a face may give its corners UVs and a colour") {
  const ModelFolder folder;
  const std::string file = kAscii + "comment TextureFile my scan.pgm\n" + kVertexElement + kFaceElement +
                           "property list uchar float texcoord\nproperty uchar red\nproperty uchar "
                           "green\nproperty uchar blue\nend_header\n" +
                           kPlyVertices + "3 0 1 2 6 0 0 1 0 0 0.25 255 0 0";
  CHECK(onlyPrimitive(parse("a.ply", file)).colors == std::vector(3, glm::vec4(1, 0, 0, 1)));
  folder.write("my scan.pgm", greyRow({1}));
  const Model model = loadModel(folder.write("a.ply", file));
  CHECK(model.materials.at(0).baseColorTexture.image == 0);
  CHECK(onlyPrimitive(model).uvSets.at(0) == std::vector<glm::vec2>{{0, 1}, {1, 1}, {0, 0.75}});
}

TEST_CASE("PLY: data that disagrees with the header is an error") {
  const std::string header = kAscii + kVertexElement + kFaceElement + "end_header\n";
  CHECK_SAYS(errorOf("a.ply", header + kPlyVertices + "3 0 1 3"),
             "line 13, face 1 of 1: there is no vertex 3");
  CHECK_SAYS(errorOf("a.ply", header + "0 0 0 7\n" + kPlyVertices), "'7' is more than the header declares");
  CHECK_SAYS(errorOf("a.ply", header + kPlyVertices + "4000000000 0"), "a list cannot have");
  CHECK_SAYS(errorOf("a.ply", kAscii + "element vertex 4000000000\nproperty float x\nend_header\n"),
             "cannot hold 4000000000");
  const std::string whole = binaryPly(false);
  for (size_t size = 0; size < whole.size(); ++size)
    CHECK_SAYS(errorOf("a.ply", whole.substr(0, size)), "a.ply: ");
}

}  // namespace rastrum::test
