#include <nlohmann/json.hpp>

#include "app/io/escape.h"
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
      {"a.obj --supersample=9", "--supersample"},
      {"a.obj --edges --outlines", "excludes"},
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

TEST_CASE("controls and bytes that are not UTF-8 are spelled out, and all other text is kept") {
  CHECK(escaped("\x1b[2J\n\r\t\x7f") == R"(\u001b[2J\u000a\u000d\u0009\u007f)");
  CHECK(escaped(std::string_view("a\0b", 3)) == R"(a\u0000b)");
  CHECK(escaped("\xc2\x80\xc2\x9f\u2028\u2029") == R"(\u0080\u009f\u2028\u2029)");
  // Every character that has the property Bidi_Control.
  CHECK(escaped("\u061c\u200e\u200f\u202a\u202c\u202b\u202c\u202d\u202c\u202e\u202c\u2066\u2069\u2067\u2069"
                "\u2068\u2069") ==
        R"(\u061c\u200e\u200f\u202a\u202c\u202b\u202c\u202d\u202c\u202e\u202c\u2066\u2069\u2067\u2069)"
        R"(\u2068\u2069)");
  // RFC 3629 forbids a lone continuation, an overlong form, a surrogate, a value past U+10FFFF and a cut end.
  CHECK(escaped("\x9b \xc0\x9b \xed\xa0\x80 \xf4\x90\x80\x80 \xe2\x80") ==
        R"(\x9b \xc0\x9b \xed\xa0\x80 \xf4\x90\x80\x80 \xe2\x80)");
  const std::string ordinary = "C:\\T\u00fcr \"\u6905\u5b50\"\u00a0\u0645\u06cc\u200c\u0632 \U0001F986";
  CHECK(escaped(ordinary) == ordinary);
}

TEST_CASE_FIXTURE(Shell, "no name steers the terminal or begins a line, whatever the command") {
  const std::string name = R"("a\u001b[2J\u009b\u202e\nforged")";
  Gltf gltf;
  for (const char* part : {"/scenes/0/name", "/nodes/0/name", "/meshes/0/name"}) gltf.set(part, name);
  gltf.set("/materials", fmt::format(R"([{{"name": {}}}])", name));
  const std::string file = "odd/\x1b[2J\x9b\u202e\u202c\nforged";
  folder.write(file + ".glb", gltf.glb());
  folder.write(file + "2.glb", "broken");
  for (const char* command :
       {"info odd/*d.glb", "info odd/*d.glb --json", "info odd/*2.glb", "explain odd/*d.glb $small",
        "explain odd/*d.glb $small --json", "bench odd/*d.glb $small --frames=1",
        "step odd/*d.glb $small -o \"steps$(echo odd/*d.glb)\"", "render odd/*d.glb --scene=none -o a.png",
        "render odd $small --eye=0,0,5 --target=0,0,9 -o {model}.png", "lessons none odd/*"}) {
    const std::string script = std::string("small='--size=16x16 --shading=unlit'; \"$RASTRUM\" ") + command;
    CAPTURE(script);
    runScript(script);
    CHECK_SAYS(said, "forged");
    for (const char* control : {"\x1b", "\x9b", "\xe2\x80", "\nforged"})
      CHECK(said.find(control) == std::string::npos);
  }
  REQUIRE(run("info odd/*d.glb --json") == 0);
  CHECK((nlohmann::json::parse(said)["materials"][0]["name"] == nlohmann::json::parse(name)));
}

TEST_CASE_FIXTURE(Shell, "under --strict, info fails on a warning and prints no result") {
  folder.write("b.obj", "mtllib missing.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  CHECK(run("info a.obj --strict") == 0);
  CHECK(run("info b.obj") == 0);
  CHECK(run("info b.obj --strict >result") == 1);
  CHECK_SAYS(said, "missing.mtl");
  CHECK(fs::is_empty(folder / "result"));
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
