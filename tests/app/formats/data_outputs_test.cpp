#include <tinyexr.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "tests/app/shell.h"

namespace rastrum::test {
namespace {

using nlohmann::json;

constexpr int kDataWidth = 64, kDataHeight = 48;

// A unit sphere named "ball" around the origin, before a wall at z = -2.
struct BallAndWall : Shell {
  BallAndWall() {
    constexpr int kSteps = 96;
    const auto onSphere = [](int around, int down) {
      const float a = glm::two_pi<float>() * around / kSteps, b = glm::pi<float>() * down / kSteps;
      return glm::vec3(std::sin(b) * std::cos(a), std::cos(b), std::sin(b) * std::sin(a));
    };
    Points ball;
    for (int i = 0; i < kSteps; ++i)
      for (int j = 0; j < kSteps; ++j)
        for (const auto& [di, dj] : {std::pair{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}})
          ball.push_back(onSphere(i + di, j + dj));
    Gltf gltf;
    const std::string positions = gltf.addFloats(ball);
    gltf.set("/meshes/-",
             fmt::format(R"({{"primitives": [{{"attributes": {{"POSITION": {0}, "NORMAL": {0}}}}}]}})",
                         positions));
    gltf.set(
        "/nodes",
        R"([{"mesh": 0, "translation": [-3, -2, -2], "scale": [8, 16, 1]}, {"mesh": 1, "name": "ball"}])");
    folder.write("scene.glb", gltf.set("/scenes/0/nodes", "[0, 1]").glb());
  }

  json readJson(std::string_view name) const { return json::parse(readFile(folder / name)); }

  // Checks the header against version 1.0 of the NPY format.
  template <class Element>
  std::vector<Element> readArray(std::string_view name, std::string_view type, std::string_view shape) const {
    const Bytes file = readFile(folder / name);
    REQUIRE(asText(file).starts_with(std::string_view("\x93NUMPY\1\0", 8)));
    const size_t start = 10 + file[8] + 256 * file[9];
    CHECK(start % 64 == 0);
    CHECK(file[start - 1] == '\n');
    CHECK_SAYS(asText(file).substr(10, start - 10),
               fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': {}", type, shape).c_str());
    std::vector<Element> values(kDataWidth * kDataHeight);
    REQUIRE(file.size() - start == values.size() * sizeof(Element));
    std::memcpy(values.data(), &file[start], file.size() - start);
    return values;
  }
};

glm::dvec3 unproject(const json& camera, int x, int y, double depth) {
  const json &k = camera["opencv"]["intrinsics"], &pose = camera["opencv"]["world_to_camera"];
  const double scale = camera["projection"] == "orthographic" ? 1 : depth;
  const glm::dvec3 seen((x - double(k[0][2])) / double(k[0][0]) * scale,
                        (y - double(k[1][2])) / double(k[1][1]) * scale, depth);
  glm::dvec3 point(0);
  for (int row = 0; row < 3; ++row)
    for (int axis = 0; axis < 3; ++axis)
      point[axis] += double(pose[row][axis]) * (seen[row] - double(pose[row][3]));
  return point;
}

// It stands at z = 5 and looks at the origin.
json handWrittenCamera() {
  return json::parse(R"({"version": 1, "width": 64, "height": 48, "opencv": {
      "intrinsics": [[50, 0, 20], [0, 60, 30], [0, 0, 1]],
      "world_to_camera": [[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 5]]}})");
}

}  // namespace

TEST_CASE_FIXTURE(BallAndWall,
                  "every pixel's depth, id and normal lie on one surface, through the saved camera") {
  folder.write("lens.json", handWrittenCamera().dump());
  for (const std::string options :
       {"--eye=2,1,7 --samples=1", "--eye=2,1,7 --samples=4 --shading=unlit --edges",
        "--eye=2,1,7 --orthographic", "--camera-in=lens.json"}) {
    CAPTURE(options);
    REQUIRE(run("render scene.glb --size=64x48 -o c.png --depth=d.npy --normals=n.npy --ids=i.npy "
                "--camera-out=c.json " +
                options) == 0);
    const json camera = readJson("c.json");
    const auto depths = readArray<float>("d.npy", "<f4", "(48, 64)");
    const auto normals = readArray<glm::vec3>("n.npy", "<f4", "(48, 64, 3)");
    const auto ids = readArray<int32_t>("i.npy", "<i4", "(48, 64)");
    int wrong = 0;
    for (int i = 0; i < std::ssize(ids); ++i) {
      const glm::dvec3 point = unproject(camera, i % kDataWidth, i / kDataWidth, depths[i]);
      const bool isSky = ids[i] == -1 && depths[i] == 0 && normals[i] == glm::vec3(0);
      const bool isWall = ids[i] == 0 && std::abs(point.z + 2) < 1e-3 && isNear(normals[i], {0, 0, 1}, 1e-3);
      const bool isBall =
          ids[i] == 1 && std::abs(glm::length(point) - 1) < 2e-3 && isNear(normals[i], point, 3e-3);
      wrong += !(isSky || isWall || isBall);
    }
    CHECK(wrong == 0);
    for (const int id : {-1, 0, 1}) CHECK(std::ranges::count(ids, id) > 20);
    CHECK(readJson("i.names.json")["nodes"][1]["name"] == "ball");
  }
}

TEST_CASE_FIXTURE(BallAndWall, "files that are drawn together hide each other, and their ids count on") {
  folder.write("lens.json", handWrittenCamera().dump());
  folder.write("front.obj", "o near\nv -.2 -.2 2\nv .2 -.2 2\nv 0 .2 2\nf 1 2 3\n");
  const std::string command = "render scene.glb front.obj --together --camera-in=lens.json --ids=i.npy ";
  REQUIRE(run(command + "--ids-by=primitive") == 0);
  const auto ids = readArray<int32_t>("i.npy", "<i4", "(48, 64)");
  CHECK(ids[30 * kDataWidth + 20] == 2);
  CHECK(ids[30 * kDataWidth + 27] == 1);
  const json near = readJson("i.names.json")["primitives"][2];
  CHECK(near["name"] == "near");
  CHECK(near["object"] == 1);
  CHECK(run(command + "--format=png -o front.obj") == 1);
  CHECK_SAYS(said, "front.obj");
}

TEST_CASE_FIXTURE(BallAndWall, "an EXR file holds the very floats of the depth") {
  REQUIRE(run("render scene.glb --size=64x48 --depth=d.npy") == 0);
  REQUIRE(run("render scene.glb --size=64x48 --depth=d.exr") == 0);
  float* rgba = nullptr;
  glm::ivec2 size;
  REQUIRE(LoadEXR(&rgba, &size.x, &size.y, (folder / "d.exr").c_str(), nullptr) == TINYEXR_SUCCESS);
  std::vector<float> depths(size_t(size.x) * size.y);
  for (size_t i = 0; i < depths.size(); ++i) depths[i] = rgba[4 * i];
  std::free(rgba);
  CHECK(depths == readArray<float>("d.npy", "<f4", "(48, 64)"));
}

TEST_CASE_FIXTURE(BallAndWall, "the optical axis passes through the centre of the principal point's pixel") {
  folder.write("lens.json", handWrittenCamera().dump());
  REQUIRE(run("render scene.glb --camera-in=lens.json --normals=n.npy") == 0);
  CHECK(isNear(readArray<glm::vec3>("n.npy", "<f4", "(48, 64, 3)")[30 * kDataWidth + 20], {0, 0, 1}, 1e-3));
}

TEST_CASE_FIXTURE(BallAndWall, "blending mixes no data: a surface is hit if it is at least half opaque") {
  for (const auto& [alpha, id] : {std::pair{0.4, 0}, {0.6, 1}}) {
    Gltf gltf;
    gltf.set(
        "/materials",
        fmt::format(
            R"([{{"alphaMode": "BLEND", "pbrMetallicRoughness": {{"baseColorFactor": [1, 1, 1, {}]}}}}])",
            alpha));
    gltf.set("/meshes/-", R"({"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]})");
    gltf.set("/nodes/-", R"({"mesh": 1, "translation": [0, 0, 1]})").set("/scenes/0/nodes", "[0, 1]");
    folder.write("glass.glb", gltf.glb());
    REQUIRE(run("render glass.glb --size=64x48 --eye=.2,.1,3 --target=.2,.1,0 --depth=d.npy --ids=i.npy") ==
            0);
    CHECK(readArray<int32_t>("i.npy", "<i4", "(48, 64)")[24 * kDataWidth + 32] == id);
    CHECK(readArray<float>("d.npy", "<f4", "(48, 64)")[24 * kDataWidth + 32] == doctest::Approx(3 - id));
  }
}

TEST_CASE_FIXTURE(BallAndWall, "saved cameras draw the same pictures again, from either convention") {
  for (const std::string projection : {"", " --orthographic"}) {
    REQUIRE(run("render scene.glb --size=64x48 --turntable=3 -o a{frame}.png --camera-out=c.json" +
                projection) == 0);
    json openGl = readJson("c.json");
    for (json& camera : openGl)
      for (const char* member : {"opencv", "near", "far", "projection"}) camera.erase(member);
    folder.write("gl.json", "\xEF\xBB\xBF" + openGl.dump());
    for (const std::string file : {"c.json", "gl.json"}) {
      REQUIRE(run("render scene.glb -o b{frame}.png --camera-in=" + file) == 0);
      CHECK(readFile(folder / "a0002.png") == readFile(folder / "b0002.png"));
    }
  }
}

TEST_CASE_FIXTURE(BallAndWall,
                  "a camera that cannot be drawn as stated is refused, with its place in the list") {
  const std::tuple<const char*, double, const char*> mistakes[] = {
      {"/version", 2, "[1].version is 2"},
      {"/width", 0, "[1].width is 0"},
      {"/near", -1, "in front of the eye"},
      {"/opencv/intrinsics/0/1", 3, "[1].opencv.intrinsics must be"},
      {"/opencv/world_to_camera/0/0", -1, "no scale or mirroring"}};
  for (const auto& [place, value, message] : mistakes) {
    json cameras{handWrittenCamera(), handWrittenCamera()};
    cameras[1][json::json_pointer(place)] = value;
    folder.write("bad.json", cameras.dump());
    CHECK(run("render scene.glb --camera-in=bad.json -o {frame}.png") == 1);
    CHECK_SAYS(said, message);
  }
}

TEST_CASE_FIXTURE(BallAndWall,
                  "of the layers of one blended mesh, the nearest gives the data in either order") {
  for (const float side : {1.0F, -1.0F}) {
    Points layers;
    for (const float z : {side, -side})
      for (const glm::vec3& corner : kTriangle) layers.emplace_back(corner.x, corner.y, z);
    Gltf gltf;
    gltf.setInPrimitive("/attributes/POSITION", gltf.addFloats(layers)).setInPrimitive("/material", "0");
    folder.write("layers.glb", gltf.set("/materials/0/alphaMode", R"("BLEND")").glb());
    REQUIRE(run("render layers.glb --size=64x48 --eye=.2,.1,3 --target=.2,.1,0 --depth=d.npy") == 0);
    CHECK(readArray<float>("d.npy", "<f4", "(48, 64)")[24 * kDataWidth + 32] == doctest::Approx(2));
  }
}

TEST_CASE_FIXTURE(BallAndWall, "in a wide scene, what is close shows and what is far does not fight") {
  // A ground, a wall at 300, a poster 0.01 before it, and a sign 0.001 before the eye.
  Gltf gltf;
  gltf.set(
      "/nodes",
      R"([{"mesh": 0, "translation": [-2000, -9, 2000], "scale": [9000, 18000, 1], "rotation": [-1, 0, 0, 1]},
      {"mesh": 0, "translation": [-200, -100, -300], "scale": [900, 900, 1]},
      {"mesh": 0, "translation": [-200, -100, -299.99], "scale": [900, 900, 1]},
      {"mesh": 0, "translation": [0, 0, -0.001], "scale": [1e-4, 2e-4, 1]}])");
  folder.write("wide.glb", gltf.set("/scenes/0/nodes", "[0, 1, 2, 3]").glb());
  const auto pixelsOf = [&](int node, const std::string& options) {
    REQUIRE(run("render wide.glb --size=64x48 --eye=0,0,0 --target=.1,0,-1 --ids=i.npy" + options) == 0);
    return std::ranges::count(readArray<int32_t>("i.npy", "<i4", "(48, 64)"), node);
  };
  CHECK(pixelsOf(1, "") == 0);
  CHECK(pixelsOf(2, "") > 1000);
  CHECK(pixelsOf(3, "") > 20);
  CHECK(pixelsOf(3, " --near=0.002") == 0);
  CHECK(pixelsOf(2, " --far=200") == 0);
}

TEST_CASE_FIXTURE(BallAndWall,
                  "the frame at an animation's last key has the last pose, and the next starts again") {
  // As a float, 0.7 is a little less than 7 / 10, and 0.3 a little more than 3 / 10.
  for (const int last : {7, 3}) {
    Gltf gltf;
    const std::string times = gltf.addFloats<float>({0, float(last / 10.0)});
    gltf.set("/animations/0",
             fmt::format(R"({{"channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}],
                 "samplers": [{{"input": {}, "output": {}, "interpolation": "STEP"}}]}})",
                         times, gltf.addFloats<glm::vec3>({{0, 0, 0}, {0, 0, 1}})));
    folder.write("steps.glb", gltf.glb());
    REQUIRE(run("render steps.glb --shading=unlit --size=64x48 --eye=.2,.1,3 --target=.2,.1,0 --fps=10 "
                "--frames=9 "
                "--depth=d{frame}.npy") == 0);
    for (const int frame : {last - 1, last, last + 1})
      CHECK(readArray<float>(fmt::format("d{:04}.npy", frame), "<f4", "(48, 64)")[24 * kDataWidth + 32] ==
            doctest::Approx(frame == last ? 2 : 3));
  }
}

TEST_CASE_FIXTURE(Shell, "under --strict, a model with a warning fails and leaves no picture") {
  folder.write("fur.glb", Gltf().set("/extensionsUsed", R"(["ACME_fur"])").glb());
  CHECK(run("render fur.glb --size=8x8 --strict -o fur.png") == 1);
  CHECK_SAYS(said, "ACME_fur");
  CHECK_FALSE(fs::exists(folder / "fur.png"));
  CHECK(run("render a.obj --size=8x8 --strict -o a.png") == 0);
}

TEST_CASE_FIXTURE(Shell, "under --strict, a picture that shows nothing fails and is not written") {
  CHECK(run("render a.obj --size=8x8 --strict --eye=0,0,9 --target=0,0,10 -o a.png") == 1);
  CHECK_SAYS(said, "shows nothing");
  CHECK_FALSE(fs::exists(folder / "a.png"));
}

}  // namespace rastrum::test
