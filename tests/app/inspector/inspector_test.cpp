#include <nlohmann/json.hpp>
#include <numeric>
#include <random>
#include <set>

#include "app/inspector/normals.h"
#include "scene/image_file.h"
#include "tests/app/shell.h"

namespace rastrum::test {
namespace {

using nlohmann::json;

// A white triangle, and nearer to +Z a smaller one that faces the other way.
constexpr const char* kFrontAndBack =
    "v -2 -2 0\nv 2 -2 0\nv 0 2 0\nv -1 -1 1\nv 1 -1 1\nv 0 1 1\nf 1 2 3\nf 4 6 5\n";

json readJsonFile(const std::filesystem::path& path) { return json::parse(asText(readFile(path))); }

// The values of the first row of that name in a stage of a trace.json, after the table whose title starts so.
std::vector<double> rowValues(const json& stage, std::string_view title, std::string_view name) {
  for (const json& table : stage.at("tables"))
    for (const json& row : table.at("rows"))
      if (table.at("title").get<std::string>().starts_with(title) && row.at("name") == name)
        return row.at("values");
  FAIL("no row ", std::string(name), " in ", std::string(title));
  return {};
}

}  // namespace

TEST_CASE_FIXTURE(Shell, "explain gives the bytes that render gives") {
  folder.write(
      "clear.glb",
      Gltf()
          .set("/materials/-",
               R"({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.2, 0.4]}})")
          .setInPrimitive("/material", "0")
          .glb());
  std::mt19937 random(4);
  std::set<std::string> verdicts;
  for (const std::string scene :
       {"--lesson=blending", "--lesson=blending --set=mode=add --samples=1", "--lesson=wire-cube --time=1",
        "--lesson=clipping", "--lesson=stencil", "clear.glb --shading=unlit --background=0,0,0,0 --edges"}) {
    CAPTURE(scene);
    REQUIRE(run("render --size=48x32 -o a.png " + scene) == 0);
    const Image image = loadImage(folder / "a.png");
    for (int checked = 0; checked < 10;) {
      // The middle, and then mostly pixels on edges.
      const int x = checked == 0 ? 24 : int(random() % 47) + 1, y = checked == 0 ? 16 : int(random() % 32);
      if (checked > 0 && image(x, y) == image(x - 1, y) && random() % 32 != 0) continue;
      ++checked;
      REQUIRE(run(fmt::format("explain --size=48x32 --json --pixel={},{} {}", x, y, scene)) == 0);
      const json history = json::parse(said);
      const Rgba8 color = image(x, y);
      CHECK(history.at("color") == json{color.r, color.g, color.b, color.a});
      for (const json& event : history.at("events")) verdicts.insert(event.at("verdict"));
    }
  }
  for (const char* verdict : {"won", "blended", "clipped", "culled", "missed", "overdrawn"})
    CHECK_MESSAGE(verdicts.contains(verdict), std::string(verdict));
}

TEST_CASE_FIXTURE(Shell,
                  "a pixel implies the primitive that won it, and a primitive a pixel that it covers") {
  folder.write("two.obj", kFrontAndBack);
  const std::string scene = " two.obj --shading=unlit --size=40x40 --eye=0,0,9 --target=0,0,0 -o out";
  REQUIRE(run("step --pixel=20,20" + scene) == 0);
  CHECK(readJsonFile(folder / "out/trace.json").at("primitive") == 1);
  REQUIRE(run("step --pixel=8,34" + scene) == 0);
  CHECK(readJsonFile(folder / "out/trace.json").at("primitive") == 0);
  REQUIRE(run("step --draw=0 --primitive=1" + scene) == 0);
  const json last = readJsonFile(folder / "out/trace.json").at("events").back();
  CHECK(last.at("primitive") == 1);
  CHECK(last.at("verdict") == "won");
}

TEST_CASE_FIXTURE(Shell, "a step's matrices take a corner to clip space, and its weights give the varyings") {
  // The first is a front face and the second a back face, whose corners the rasterizer swaps.
  for (const char* primitive : {"0", "2"}) {
    REQUIRE(
        run(std::string("step --lesson=textured-cube --time=1 --size=96x64 -o out --draw=0 --primitive=") +
            primitive) == 0);
    const json stages = readJsonFile(folder / "out/trace.json").at("stages");
    REQUIRE(stages.size() == 10);
    for (const json& stage : stages)
      CHECK(loadImage(folder / "out" / stage.at("picture").get<std::string>()).width() == 1000);

    std::vector<double> position = rowValues(stages[1], "Corner B", "model space");
    position.push_back(1);
    for (const char* matrix : {"Model", "View", "Projection"}) {
      const std::vector<double> before = position;
      for (int row = 0; row < 4; ++row)
        position[row] =
            std::inner_product(before.begin(), before.end(),
                               rowValues(stages[1], matrix, fmt::format("row {}", row)).begin(), 0.0);
    }
    for (int axis = 0; axis < 4; ++axis)
      CHECK(position[axis] ==
            doctest::Approx(rowValues(stages[1], "Corner B", "clip space")[axis]).epsilon(1e-4));

    for (int axis = 0; axis < 2; ++axis) {
      double mixed = 0;
      for (int corner = 0; corner < 3; ++corner)
        mixed += rowValues(stages[6], "Weights", "corrected")[corner] *
                 rowValues(stages[6], fmt::format("At corner {:c}", 'A' + corner), "uv")[axis];
      CHECK(mixed == doctest::Approx(rowValues(stages[6], "Varyings", "uv")[axis]).epsilon(1e-4));
    }
  }
}

TEST_CASE_FIXTURE(Shell, "a model's names stay text in the page, the JSON and the terminal") {
  folder.write("<b>.glb", Gltf().set("/nodes/0/name", R"("<script>alert('&\"')</script>\u001b[2J")").glb());
  REQUIRE(run("step '<b>.glb' --shading=unlit --size=32x32 -o out") == 0);
  CHECK(said.find('\x1b') == std::string::npos);
  const std::string page(asText(readFile(folder / "out/index.html")));
  CHECK_SAYS(page, "&#60;script&#62;");
  for (const char* markup : {"<script", "<b>", "http", "\x1b"}) CHECK(page.find(markup) == std::string::npos);
  const json trace = readJsonFile(folder / "out/trace.json");
  CHECK(trace.at("label") == "<script>alert('&\"')</script>\x1b[2J");
  CHECK(trace.at("version") == 1);
  REQUIRE(run("explain '<b>.glb' --shading=unlit --size=32x32") == 0);
  CHECK_SAYS(said, "\\x1b[2J");
}

TEST_CASE_FIXTURE(Shell, "step refuses what the frame does not have, and writes nothing") {
  const std::pair<const char*, const char*> mistakes[] = {{"--draw=1", "no draw 1: the frame has 1"},
                                                          {"--primitive=1", "no primitive 1: draw 0 has 1"},
                                                          {"--pixel=32,0", "outside the 32x32 picture"},
                                                          {"--pixel=3", "not a pixel"}};
  for (const auto& [arguments, message] : mistakes) {
    CHECK(run(std::string("step a.obj --shading=unlit --size=32x32 -o out ") + arguments) > 0);
    CHECK_SAYS(said, message);
    CHECK_FALSE(std::filesystem::exists(folder / "out"));
  }
}

TEST_CASE_FIXTURE(Shell, "a render that shows nothing says why") {
  folder.write("front.glb", Gltf().glb());
  for (const char* mode : {"BLEND", "MASK"})
    folder.write(fmt::format("{}.glb", mode),
                 Gltf()
                     .set("/materials/-", R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0]}})")
                     .set("/materials/0/alphaMode", fmt::format("\"{}\"", mode))
                     .setInPrimitive("/material", "0")
                     .glb());
  const std::pair<const char*, const char*> causes[] = {
      {"a.obj --eye=0,0,5 --target=0,0,9", "everything is behind the camera"},
      {"a.obj --eye=0,0,5 --near=1 --far=2", "everything is beyond the far plane"},
      {"a.obj --eye=20,0,5 --target=20,0,0", "everything is outside the view"},
      {"front.glb --eye=0,0,-5", "everything is facing away"},
      {"a.obj --eye=0,0,1000", "everything is smaller than a pixel"},
      {"BLEND.glb", "everything is transparent"},
      {"MASK.glb", "everything is transparent"}};
  const std::string render = "render --shading=unlit --size=32x32 -o a.png ";
  for (const auto& [scene, cause] : causes) {
    CHECK(run(render + scene) == 0);
    CHECK_SAYS(said, cause);
  }
  fs::create_directory(folder / "sky");
  REQUIRE(run("render --lesson=varyings --size=8x8 -o face.png") == 0);
  for (const char* face : {"pos-x", "neg-x", "pos-y", "neg-y", "pos-z", "neg-z"})
    fs::copy(folder / "face.png", folder / fmt::format("sky/{}.png", face));
  for (const auto& [scene, cause] : causes) {
    CHECK(run(render + scene + " --sky=sky") == 0);
    CHECK_SAYS(said, cause);
  }
  // These are not empty: an ordinary picture, a wall that fills it, and a veil that leaves no depth.
  folder.write(
      "veil.glb",
      Gltf().set("/materials/-", R"({"alphaMode": "BLEND"})").setInPrimitive("/material", "0").glb());
  for (const char* scene : {"a.obj", "a.obj --eye=0,0,0.5 --target=0,0,0", "a.obj --sky=sky",
                            "a.obj --sky=sky --eye=0,0,0.5 --target=0,0,0", "veil.glb --sky=sky"}) {
    CHECK(run(render + scene) == 0);
    CHECK(said.empty());
  }
}

TEST_CASE_FIXTURE(Shell, "where a shader has no normal, the overlay shows that of the triangle's seen side") {
  Renderer renderer({.threads = 1});
  Framebuffer target({64, 48});
  const auto slanted = folder.write("b.obj", "v 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 2 3\n");
  for (const bool orthographic : {false, true})
    for (const double side : {1, -1}) {
      const auto subject =
          openSubject({.model = slanted,
                       .settings = {.shading = Shading::Unlit},
                       .camera = {.eye = glm::dvec3(7, 2, 4) * side, .orthographic = orthographic}},
                      renderer);
      renderer.inspect(target, {}, [&](Frame& frame) {
        subject->draw(frame);
        inspector::Memo memo;
        const trace::Measured normals = measureNormals(inspector::FrameCapture(frame, *subject, memo, {}));
        // The plane is x / 1 + y / 2 + z / 3 = 1.
        const glm::vec3 expected = glm::vec3(6, 3, 2) * float(side / 7);
        int shown = 0, right = 0;
        for (size_t pixel = 0; pixel < normals.draws.pixels().size(); ++pixel) {
          if (normals.draws.pixels()[pixel] < 0) continue;
          ++shown;
          right += glm::distance(glm::vec3(normals.values.pixels()[pixel]), expected) < 0.01;
        }
        CHECK(shown > 100);
        CHECK(right >= shown - 9);  // At each tip, a few pixels have no neighbour to one side or the other.
      });
    }
}

TEST_CASE_FIXTURE(Shell, "a step through a model tells of its reversed depth, and names its planes rightly") {
  const std::string scene = " a.obj --shading=unlit --size=40x40 --eye=0,0,5 --target=0,0,0";
  REQUIRE(run("step --near=2 --far=10 -o out" + scene) == 0);
  const json stages = readJsonFile(folder / "out/trace.json").at("stages");
  // At distance d, clip z is near (far - d) / (far - near).
  CHECK(rowValues(stages[1], "Corner A", "clip space")[2] == doctest::Approx(1.25));
  CHECK(rowValues(stages[1], "Projection", "row 2")[3] == doctest::Approx(2.5));
  CHECK(rowValues(stages[1], "Corner A", "view space")[2] == doctest::Approx(-5));
  CHECK(rowValues(stages[3], "In the window", "A")[2] == doctest::Approx(0.25));

  for (const auto& [option, reason] :
       {std::pair{" --near=4.1", "the near plane cut"}, {" --far=3.9", "the far plane cut"}}) {
    REQUIRE(run(std::string("explain a.obj --size=41x41 --pixel=20,20 --eye=0,2.4,3.2 --target=0,0,0") +
                option) == 0);
    CHECK_SAYS(said, reason);
  }
}

}  // namespace rastrum::test
