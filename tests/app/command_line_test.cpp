#include <nlohmann/json.hpp>

#include "scene/image_file.h"
#include "tests/app/shell.h"

namespace rastrum::test {

TEST_CASE_FIXTURE(Shell, "render frames the model over the background, with straight alpha") {
  REQUIRE(run("render a.obj --shading=unlit --size=40x30 --background=1,0,0,0.4 --output=a.png") == 0);
  const Image image = loadImage(folder / "a.png");
  CHECK((image.size() == glm::ivec2(40, 30)));
  CHECK((image(0, 0) == Rgba8(255, 0, 0, 102)));
  CHECK(image(20, 18).a == 255);
}

TEST_CASE_FIXTURE(Shell, "bench's last frame has turned one degree for each frame before it") {
  const std::string scene = " a.obj --shading=lambert --size=64x64 --target=0,0,0";
  REQUIRE(run("bench --eye=-3,0,3 --frames=46 --json -o bench.png" + scene) == 0);
  const auto result = nlohmann::json::parse(said);
  CHECK(result.at("median_ms") > 0);
  CHECK(result.at("version") == 1);
  REQUIRE(run("render --eye=0,0,4.242640687119285 -o render.png" + scene) == 0);
  CHECK(readFile(folder / "bench.png") == readFile(folder / "render.png"));
}

TEST_CASE_FIXTURE(Shell, "an STL file stands on z, and --up says so for any other") {
  folder.write("z.obj", "v -1 0 -1\nv 1 0 -1\nv 0 0 1\nf 1 2 3\n");
  folder.write("z.stl",
               "solid\nfacet normal 0 0 0\nouter loop\nvertex -1 0 -1\nvertex 1 0 -1\nvertex 0 0 "
               "1\nendloop\nendfacet\nendsolid\n");
  const auto picture = [&](const std::string& arguments) {
    REQUIRE(run("render --shading=unlit --size=32x32 -o a.png " + arguments) == 0);
    return readFile(folder / "a.png");
  };
  const Bytes upright = picture("a.obj");
  CHECK(picture("z.obj") != upright);
  CHECK(picture("z.obj --up=+z") == upright);
  CHECK(picture("z.stl") == upright);
}

TEST_CASE_FIXTURE(Shell, "a mistake gets one message, a failing exit and no file") {
  folder.write("damaged.gltf", R"({"asset": )");
  const std::pair<const char*, const char*> mistakes[] = {
      {"missing.glb", "missing.glb"},
      {"damaged.gltf", "damaged.gltf"},
      {"a.obj --size=0x10", "--size: 0 is not between 1 and 16384"},
      {"a.obj --eye=1,2", "three numbers"},
      {"a.obj --shading=toon", "pbr, unlit, lambert, phong, mirror"},
      {"a.obj --near=2 --far=1", "less than --far"},
      {"a.obj --animation=Walk", "no animation 'Walk'; it has none"},
      {"a.obj --lesson=depth", "for a lesson"},
      {"--fov=50", "for a model"},
      {"--lesson=culling --set=x=1", "cull, front, mirror"}};
  for (const auto& [arguments, message] : mistakes) {
    CHECK(run(std::string("render --output=a.png ") + arguments) > 0);
    CHECK_SAYS(said, message);
    CHECK_FALSE(fs::exists(folder / "a.png"));
  }
}

TEST_CASE_FIXTURE(Shell, "an output never replaces an input") {
  REQUIRE(run("render --lesson=varyings --size=8x8 --output=a.png") == 0);
  const Bytes before = readFile(folder / "a.png");
  CHECK(run("render --lesson=textures --texture=a.png --output=./a.png") == 1);
  CHECK_SAYS(said, "one of the inputs");
  CHECK(readFile(folder / "a.png") == before);
}

TEST_CASE_FIXTURE(Shell, "with no display, the picture goes into a file that did not exist") {
  folder.write("rastrum.png", "mine");
  REQUIRE(run("--lesson=varyings --size=16x9") == 0);
  CHECK_SAYS(said, "rastrum-2.png");
  CHECK(loadImage(folder / "rastrum-2.png").width() == 16);
  CHECK(asText(readFile(folder / "rastrum.png")) == "mine");
  CHECK(run("a.obj") == 1);
  CHECK_SAYS(said, "rastrum render");
}

TEST_CASE_FIXTURE(Shell, "lessons lists them name first, and options may come before a command") {
  REQUIRE(run("lessons") == 0);
  CHECK(said.starts_with("points "));
  CHECK(run("--threads=1 render --lesson=points --size=8x8 -o a.png") == 0);
  CHECK(fs::exists(folder / "a.png"));
}

}  // namespace rastrum::test
