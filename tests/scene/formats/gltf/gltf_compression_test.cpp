#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <random>

#include "scene/formats/binary.h"
#include "scene/formats/gltf/data/meshopt.h"
#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

// Makes the primitive a Draco mesh, whose accessors have no data of their own.
Gltf withDraco(const std::string& data) {
  Gltf file;
  file.set("/accessors/0/bufferView", "null")
      .setInPrimitive("/indices", file.addAccessor("", 5123, "SCALAR", 3));
  file.setInPrimitive("/extensions/KHR_draco_mesh_compression",
                      R"({"attributes": {"POSITION": 0}, "bufferView": )" + file.addView(data) + "}");
  return file;
}

// Positions in a view that KHR_meshopt_compression compresses. Its fallback holds kTriangle.
Gltf withKhrMeshopt(const Bytes& data) {
  Gltf file;
  const size_t offset = file.binary().size();
  file.addView(bytesOf(data));
  return file.set("/extensionsRequired", R"(["KHR_meshopt_compression"])")
      .set("/bufferViews/0/extensions/KHR_meshopt_compression",
           fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}, "count": 3, "byteStride": 12,
                           "mode": "ATTRIBUTES"}})",
                       offset, data.size()));
}

template <class Element>
Bytes meshoptEncoded(const std::vector<Element>& elements) {
  Bytes data(meshopt_encodeVertexBufferBound(elements.size(), sizeof(Element)));
  meshopt_encodeVertexVersion(0);
  data.resize(meshopt_encodeVertexBuffer(data.data(), data.size(), elements.data(), elements.size(),
                                         sizeof(Element)));
  return data;
}

template <class T>
glm::vec<4, T> afterColorFilter(glm::vec<4, T> stored) {
  const gltf::JsonDocument part(fmt::format(
      R"({{"count": 1, "byteStride": {}, "mode": "ATTRIBUTES", "filter": "COLOR"}})", sizeof stored));
  const LoadOptions options;
  LoadContext context("a.glb", 0, options);
  return loadUnaligned<glm::vec<4, T>>(
      gltf::decodeMeshopt(meshoptEncoded(std::vector{stored}), part.root(), context).data());
}

}  // namespace

TEST_CASE("glTF: Draco data takes the place of the accessors, and its counts are checked first") {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), &kTriangle[0], &kTriangle[1],
                                    &kTriangle[2]);
  draco::Encoder encoder;
  encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
  draco::EncoderBuffer buffer;
  REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
  const std::string data(buffer.data(), buffer.size());

  CHECK(cornersOf(withDraco(data).load()) == kTriangle);
  CHECK_SAYS(withDraco(data.substr(0, 20)).error(), "KHR_draco_mesh_compression points to damaged data");
  CHECK_SAYS(withDraco(data.substr(0, 11) + "\xFF\xFF\xFF\xFF\x01\x03").error(), "MiB of memory");
}

TEST_CASE("glTF: meshopt views are decoded and filtered, and their fallback buffer is never read") {
  Gltf file;
  const auto compress = [&](const std::string& view, Bytes data, size_t size, std::string_view members) {
    data.resize(size);
    const size_t offset = file.binary().size();
    file.addView(bytesOf(data));
    file.set("/bufferViews/" + view + "/buffer", "1");
    file.set("/bufferViews/" + view + "/extensions/EXT_meshopt_compression",
             fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}, "count": 3, {}}})", offset,
                         size, members));
  };
  // A word of the exponential filter is a signed exponent above a 24-bit mantissa.
  const uint32_t words[] = {0, 0, 0, 1, 0, 0, 0, 0xFF000001, 0}, indices[] = {0, 1, 2};
  Bytes data(1024);
  size_t size = meshopt_encodeVertexBuffer(data.data(), data.size(), words, 3, 12);
  compress("0", data, size, R"("byteStride": 12, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL")");
  file.setInPrimitive("/indices", file.addAccessor("unread", 5123, "SCALAR", 3));
  size = meshopt_encodeIndexBuffer(data.data(), data.size(), indices, 3);
  compress("2", data, size, R"("byteStride": 2, "mode": "TRIANGLES")");
  file.set("/buffers/1", R"({"byteLength": 100})");

  CHECK(cornersOf(file.load()) == kTriangle);
  CHECK_SAYS(file.set("/bufferViews/0/extensions/EXT_meshopt_compression/byteStride", "6").error(),
             "3 elements of 6 bytes");
}

TEST_CASE(
    "glTF: Draco's quantized numbers come back to within a step, and its fallback buffer is never read") {
  using Attribute = draco::GeometryAttribute;
  const Points normals = {{0, 0.6, 0.8}, {-0.6, 0, -0.8}, {1, 0, 0}};
  const uint8_t colors[] = {255, 51, 0};
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const auto add = [&](Attribute::Type type, draco::DataType numbers, auto... corners) {
    builder.SetAttributeValuesForFace(builder.AddAttribute(type, 3, numbers), draco::FaceIndex(0),
                                      corners...);
  };
  add(Attribute::POSITION, draco::DT_FLOAT32, &kTriangle[0], &kTriangle[1], &kTriangle[2]);
  add(Attribute::NORMAL, draco::DT_FLOAT32, &normals[0], &normals[1], &normals[2]);
  add(Attribute::COLOR, draco::DT_UINT8, colors, colors, colors);
  draco::Encoder encoder;
  encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
  encoder.SetAttributeQuantization(Attribute::POSITION, 10);
  encoder.SetAttributeQuantization(Attribute::NORMAL, 12);
  draco::EncoderBuffer buffer;
  REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());

  Gltf file = withDraco({buffer.data(), buffer.size()});
  file.setInPrimitive("/extensions/KHR_draco_mesh_compression/attributes",
                      R"({"POSITION": 0, "NORMAL": 1, "COLOR_0": 2})")
      .setInPrimitive("/attributes/NORMAL", "0")
      .setInPrimitive("/attributes/COLOR_0", file.addAccessor("", 5121, "VEC3", 3));
  file.set("/accessors/0/bufferView", "0")
      .set("/bufferViews/0/buffer", "1")
      .set("/buffers/1", R"({"uri": "gone.bin", "byteLength": 36})");
  const Primitive primitive = onlyPrimitive(file.load());
  for (int corner = 0; corner < 3; ++corner) {
    CHECK(isNear(primitive.positions.at(corner), kTriangle[corner], 1.0 / 1023));
    CHECK(isNear(primitive.normals.at(corner), normals[corner], 2e-3));
    CHECK(primitive.colors.at(corner) == glm::vec4(1, 0.2f, 0, 1));
  }
}

TEST_CASE("glTF: meshopt's filters undo its encoder's, and a count that the data cannot hold is refused") {
  std::mt19937 random(1);
  const auto check = [&]<class T>(T, const char* filter, int width, auto encode, double tolerance) {
    std::vector<glm::vec4> units(200, glm::vec4(0));
    for (glm::vec4& unit : units) {
      for (int i = 0; i < width; ++i) unit[i] = float(random() % 2000) - 999.5f;
      unit = glm::normalize(unit);
    }
    std::vector<glm::vec<4, T>> stored(units.size());
    encode(stored.data(), units.size(), 4 * sizeof(T), 8 * sizeof(T), &units[0].x);
    Bytes data(4096);
    data.resize(meshopt_encodeVertexBuffer(data.data(), data.size(), stored.data(), 200, 4 * sizeof(T)));
    const auto decode = [&](int count) {
      const gltf::JsonDocument part(
          fmt::format(R"({{"count": {}, "byteStride": {}, "mode": "ATTRIBUTES", "filter": "{}"}})", count,
                      4 * sizeof(T), filter));
      const LoadOptions options;
      LoadContext context("a.glb", 0, options);
      return gltf::decodeMeshopt(data, part.root(), context);
    };
    std::memcpy(&stored[0].x, decode(200).data(), 200 * 4 * sizeof(T));
    for (size_t i = 0; i < units.size(); ++i) {
      glm::vec4 found = glm::vec4(stored[i]) / float(std::numeric_limits<T>::max());
      if (width == 4 && glm::dot(found, units[i]) < 0) found = -found;  // The same rotation.
      CHECK(glm::distance(found, units[i]) < tolerance);
    }
    CHECK_SAYS(errorOf([&] { decode(50'000'000); }), "cannot hold 50000000 elements");
  };
  check(int8_t(), "OCTAHEDRAL", 3, meshopt_encodeFilterOct, 0.025);
  check(int16_t(), "OCTAHEDRAL", 3, meshopt_encodeFilterOct, 1e-4);
  check(int16_t(), "QUATERNION", 4, meshopt_encodeFilterQuat, 1e-4);
}

TEST_CASE(
    "glTF: KHR_meshopt_compression is decoded, and a codec too new takes the fallback or names what it "
    "needs") {
  const Points doubled = {{0, 0, 0}, {2, 0, 0}, {0, 1, 0}};
  Bytes data = meshoptEncoded(doubled);
  CHECK(cornersOf(withKhrMeshopt(data).load()) == doubled);

  data[0] = 0xA1;
  if (MESHOPTIMIZER_VERSION >= 230) return;
  Gltf file = withKhrMeshopt(data);
  CHECK(cornersOf(file.load()) == kTriangle);
  CHECK_SAYS(file.set("/buffers/1", R"({"byteLength": 36})").set("/bufferViews/0/buffer", "1").error(),
             "needs meshoptimizer 0.23");
}

TEST_CASE("glTF: meshopt's colour filter turns YCoCg of any number of bits into RGBA") {
  CHECK(afterColorFilter(glm::u8vec4(150, 30, -20, 128 + 50)) == glm::u8vec4(200, 130, 140, 100));
  CHECK(afterColorFilter(glm::u8vec4(8, -3, 2, 8 + 7)) == glm::u8vec4(3 * 17, 10 * 17, 9 * 17, 255));
  CHECK(afterColorFilter(glm::u16vec4(100, -50, 5, 128)) == glm::u16vec4(45 * 257, 105 * 257, 145 * 257, 0));
}

}  // namespace rastrum::test
