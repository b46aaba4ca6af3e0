#include <nlohmann/json.hpp>

#include "tests/app/shell.h"

namespace rastrum::test {
namespace {

std::string stepStatus(Shell& shell, const std::string& arguments) {
  return shell.run("step -o steps " + arguments) == 0 ? "" : shell.said;
}

}  // namespace

TEST_CASE_FIXTURE(Shell, "a capture gives the bytes that its program read, and does not change them") {
  for (int seed = 0; seed < 3; ++seed) {
    CAPTURE(seed);
    const int frame = 1 + seed % 3;
    REQUIRE(run(fmt::format("run --capture=a.rastrum --frame={} '{}' {}", frame, RASTRUM_ENGINE, seed)) == 0);
    const Bytes read = readFile(folder / fmt::format("engine{}.rgba", frame)),
                last = readFile(folder / "engine3.rgba");
    REQUIRE(run("render a.rastrum --format=rgba -o a.rgba") == 0);
    CHECK(readFile(folder / "a.rgba") == read);
    if (seed != 1) continue;

    REQUIRE(run(fmt::format("run '{}' {}", RASTRUM_ENGINE, seed)) == 0);
    CHECK(readFile(folder / "engine3.rgba") == last);
    // Each play starts from the same textures.
    REQUIRE(
        runScript(
            R"("$RASTRUM" bench a.rastrum --frames=2 -o b.png && "$RASTRUM" render a.rastrum --ref=b.png)") ==
        0);
  }
}

TEST_CASE_FIXTURE(Shell,
                  "a program that swaps a surface which it does not use is captured by what it reads") {
  REQUIRE(run("run --capture=a.rastrum --frame=2 '" RASTRUM_STUDENT "' 'swaps unused surface'") == 0);
  REQUIRE(run("render a.rastrum --format=rgba -o a.rgba") == 0);
  CHECK(said == "");
  CHECK(readFile(folder / "a.rgba") == readFile(folder / "student.rgba"));
}

TEST_CASE_FIXTURE(Shell, "a read-back before the first draw ends no frame") {
  REQUIRE(run("run --capture=a.rastrum '" RASTRUM_STUDENT "' 'reads first'") == 0);
  REQUIRE(run("render a.rastrum --format=rgba -o a.rgba") == 0);
  CHECK(readFile(folder / "a.rgba") == readFile(folder / "student.rgba"));
}

TEST_CASE_FIXTURE(Shell, "every pass of a capture can be stepped, under the program's own names") {
  REQUIRE(run("run --capture=a.rastrum '" RASTRUM_ENGINE "' 0") == 0);
  CHECK(said.starts_with("rastrum: saved frame 1 as "));

  CHECK(stepStatus(*this, "a.rastrum --pass=0 --layer=3") == "");
  const auto trace = [&] { return nlohmann::json::parse(asText(readFile(folder / "steps/trace.json"))); };
  CHECK(trace().at("passes")[0] == nlohmann::json{{"name", "shadows"},
                                                  {"size", {16, 16}},
                                                  {"samples", 1},
                                                  {"layers", 6},
                                                  {"draws", trace().at("passes")[0].at("draws")}});
  CHECK(trace().at("resources").dump().find("shadow cube") != std::string::npos);

  CHECK(stepStatus(*this, "a.rastrum --pass=1 --draw=0") == "");
  CHECK(trace().at("label") == "world / <surface>");
  for (const char* name : {"tints[1]", "maps[1]", "shadow cube", "positions", "Uniform block Frame"})
    CHECK(trace().at("resources").dump().find(name) != std::string::npos);
  CHECK(asText(readFile(folder / "steps/index.html")).find("<surface>") == std::string::npos);

  CHECK(run("explain a.rastrum --json --pixel=30,20") == 0);
  const Bytes read = readFile(folder / "engine1.rgba");
  const auto pixel = read.begin() + 4 * (20 * 64 + 30);
  CHECK(nlohmann::json::parse(said).at("color") == Bytes(pixel, pixel + 4));
  CHECK(stepStatus(*this, "a.rastrum --pass=9").find("there is no pass 9") != std::string::npos);
}

TEST_CASE_FIXTURE(Shell, "a model's shadow map and glass, and a lesson's shadow map, are passes too") {
  folder.write(
      "glass.glb",
      Gltf()
          .set("/materials/-", R"({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})")
          .setInPrimitive("/material", "0")
          .glb());
  for (const auto& [subject, name] : {std::pair("a.obj --shadows --shading=phong", "shadow map"),
                                      {"glass.glb", "behind glass"},
                                      {"--lesson=shadow-map", "shadow map"}}) {
    const auto explain = [&, subject = subject](const std::string& pass) {
      REQUIRE(run(fmt::format("explain {} --size=32x32 --json {}", subject, pass)) == 0);
      return nlohmann::json::parse(said);
    };
    const nlohmann::json passes = explain("").at("passes");
    CHECK(passes.back().at("size") == nlohmann::json{32, 32});
    const auto pass = std::find_if(passes.begin(), passes.end(),
                                   [name = name](const auto& each) { return each.at("name") == name; });
    REQUIRE(pass != passes.end());
    const nlohmann::json history = explain(fmt::format("--pass={}", pass - passes.begin()));
    CHECK(history.at("size") == pass->at("size"));
    CHECK(history.at("events").size() > 0);
  }
}

TEST_CASE_FIXTURE(Shell, "run says why it captures nothing, and a capture refuses a model's options") {
  CHECK(run("run --capture=a.rastrum --frame=3 '" RASTRUM_STUDENT "'") == 0);
  CHECK(said == "rastrum: nothing was captured: the program's last frame was 2\n");
  CHECK(run("run --capture=a.rastrum '" RASTRUM_STUDENT "' 'too many draws'") == 0);
  CHECK(said.ends_with("a.rastrum: it has more than 100000 draws\n"));
  CHECK(!fs::exists(folder / "a.rastrum"));
  CHECK(run("run --capture=a.obj true") == 2);
  CHECK(run("run --frame=1 true") == 2);
  CHECK(run("run --capture=missing/a.rastrum true") == 1);
  CHECK(run("render a.rastrum --shadows -o a.png") == 2);
}

}  // namespace rastrum::test
