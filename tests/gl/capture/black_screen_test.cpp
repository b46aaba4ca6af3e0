#include <nlohmann/json.hpp>

#include "tests/app/shell.h"

namespace rastrum::test {
namespace {

struct Mistake {
  const char *name, *kind, *words;
  bool isBlack = true;  // Otherwise it draws rubbish.
};

constexpr Mistake kMistakes[] = {
    {"view transposed", "transposed matrix", "matrix `view` is transposed"},
    {"all transposed", "transposed matrix", "`projection` and `view`"},
    {"zero matrix", "zero matrix", "`view` is all zeros"},
    {"camera inside", "camera inside", "the camera is inside it"},
    {"camera past", "behind camera", "behind the camera"},
    {"camera far", "beyond far plane", "beyond the far plane"},
    {"winding", "winding", "wind counter-clockwise"},
    {"depth not cleared", "depth not cleared", "GL_DEPTH_BUFFER_BIT"},
    {"no mip levels", "incomplete texture", "crate.png lacks the mip levels"},
    {"wrong unit", "texture unit", "reads unit 0, which has no texture, while crate.png is bound to unit 1"},
    {"position disabled", "disabled attribute", "`position` is not enabled"},
    {"colour disabled", "disabled attribute", "glEnableVertexAttribArray(1)"},
    {"stride in floats", "stride", "stride of 6 bytes", false},
    {"stride of 0", "stride", "at least 24 bytes", false},
    {"stride too long", "driver message", "stride of 96 bytes"},
    {"counts triangles", "driver message", "it counts vertices"},
    {"misspelt uniform", "uniform never set",
     "`light` was never set"},  // Nor was `spare`, which does no harm.
    {"no matrices", "uniform never set", "was never set"},
    {"normalized zero", "nan", "returns NaN"},
    {"zero viewport", "viewport", "0x0"},
    {"cleared last", "cleared last", "after its draws"},
    {"syntax", "driver message", "did not link: the fragment shader"},
};

std::string captureOf(const char* mistake) {
  return fmt::format("\"$RASTRUM\" run --threads=1 --capture=a.rastrum --frame=2 '{}' '{}' 2>log && ",
                     RASTRUM_STUDENT, mistake);
}

bool isBlack(const Bytes& rgba) {
  for (size_t at = 0; at < rgba.size(); ++at)
    if (at % 4 != 3 && rgba[at] != 0) return false;
  return true;
}

}  // namespace

TEST_CASE_FIXTURE(Shell, "explain names each mistake that blackens a student's cube") {
  for (const Mistake& mistake : kMistakes) {
    REQUIRE(runScript(captureOf(mistake.name) + "\"$RASTRUM\" explain --threads=1 --json a.rastrum") == 0);
    const nlohmann::json causes = nlohmann::json::parse(said).at("causes");
    INFO(std::string(mistake.name), ": ", causes.dump());
    if (mistake.isBlack) CHECK(isBlack(readFile(folder / "student.rgba")));
    CHECK(causes.size() > 0);
    if (causes.empty()) continue;
    CHECK(causes[0].at("kind") == mistake.kind);
    CHECK(causes[0].at("sentence").get<std::string>().find(mistake.words) != std::string::npos);
  }
}

TEST_CASE_FIXTURE(Shell, "explain finds no fault with a program that has none") {
  for (const char* const habit : {"", "two buffers with one label"}) {
    REQUIRE(runScript(captureOf(habit) + "\"$RASTRUM\" explain a.rastrum") == 0);
    CHECK(!isBlack(readFile(folder / "student.rgba")));
    CHECK(said.starts_with("Pixel "));
  }
}

TEST_CASE_FIXTURE(Shell, "a shadow map is not blamed for having no colour") {
  REQUIRE(run("run --capture=a.rastrum '" RASTRUM_ENGINE "' 0 wiped") == 0);
  REQUIRE(run("explain a.rastrum") == 0);
  CHECK(said.find("after its draws") != std::string::npos);
  CHECK(said.find("writes no colour") == std::string::npos);
}

TEST_CASE_FIXTURE(Shell, "the cause is explain's first sentence, and render's warning") {
  REQUIRE(runScript(captureOf("zero viewport") + "\"$RASTRUM\" explain a.rastrum") == 0);
  CHECK(said.starts_with("The picture is black.\n  Draw 0 \"cube\" shows nothing: its viewport is 0x0"));
  CHECK(run("render a.rastrum -o a.png") == 0);
  CHECK(said.find("its viewport is 0x0") != std::string::npos);
}

}  // namespace rastrum::test
