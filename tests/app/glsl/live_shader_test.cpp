#include "app/glsl/live_shader.h"

#include <nlohmann/json.hpp>
#include <random>

#include "app/glsl/syntax.h"
#include "app/inspector/shader_view.h"
#include "scene/lessons/catalogue.h"
#include "tests/app/shell.h"
#include "tests/app/window/driven.h"

namespace rastrum::test {
namespace {

constexpr const char* kPlainColor = "uniform vec3 tint; void main() { gl_FragColor = vec4(tint, 1.0); }";

struct ShaderBench : Shell {
  Renderer renderer{{.threads = 1}};

  Image pictureOf(const SubjectOptions& options, glm::ivec2 size = {16, 8}) {
    Framebuffer target(size);
    drawSubject(*openSubject(options, renderer), renderer, target);
    return std::move(target.color());
  }
  SubjectOptions alone(std::string_view text, std::vector<std::string> settings = {}) {
    SubjectOptions options{.shader = folder.write("a.frag", text), .lesson = ""};
    options.switches = std::move(settings);
    return options;
  }
  SubjectOptions onModel(std::string_view text) {
    SubjectOptions options = alone(text);
    options.model = model;
    options.camera = {.eye = glm::dvec3(0, 0, 4), .target = glm::dvec3(0)};
    return options;
  }
  std::string faultOf(const SubjectOptions& options) {
    return errorOf([&] { pictureOf(options); });
  }
};

int largestDifference(const Image& a, const Image& b) {
  int largest = 0;
  for (size_t pixel = 0; pixel < a.pixels().size(); ++pixel)
    for (int channel = 0; channel < 4; ++channel)
      largest = std::max(largest, std::abs(a.pixels()[pixel][channel] - b.pixels()[pixel][channel]));
  return largest;
}

}  // namespace

TEST_CASE_FIXTURE(ShaderBench,
                  "Shadertoy's inputs reach mainImage, in a file with a byte order mark and CRLF") {
  SubjectOptions options = alone(
      "\xEF\xBB\xBFvoid mainImage(out vec4 color, in vec2 at) {\r\n"
      "  color = vec4(at.x / iResolution.x, iTime / 10.0 + iMouse.y, texture(iChannel0, vec2(0.5)).r, "
      "0);\r\n}",
      {"iMouse=0,0.2,0,0"});
  options.seconds = 2;
  options.texture = folder.write("grey.pgm", greyRow({77}));
  CHECK((pictureOf(options)(5, 0) == Rgba8(88, 102, 77, 255)));  // 5.5 / 16 and 0.4 of 255.
}

TEST_CASE_FIXTURE(ShaderBench, "a uniform starts from its initializer or its comment, and answers to --set") {
  const std::string text =
      "#version 330\nuniform bool on;\nuniform float a = 0.2; uniform int n;  // 0..9 = 4\nout vec4 c;\n"
      "void main() { c = vec4(a, n / 10.0, on, 1); }";
  CHECK((pictureOf(alone(text))(0, 0) == Rgba8(51, 102, 0, 255)));
  CHECK((pictureOf(alone(text, {"a=0.6", "on=yes", "n=8"}))(0, 0) == Rgba8(153, 204, 255, 255)));
  CHECK((pictureOf(alone(kPlainColor, {"tint=#10a0ff"}))(0, 0) == Rgba8(16, 160, 255, 255)));
  CHECK_SAYS(faultOf(alone(text, {"b=1"})), "no uniform 'b'; of its own, it has a, n, on");
  CHECK_SAYS(faultOf(alone(kPlainColor, {"tint=1,0"})), "tint takes 3 numbers");
}

TEST_CASE_FIXTURE(ShaderBench, "a fault names its file and its line, whatever was put around the text") {
  for (const char* first : {"", "#version 120", "#version 330"}) {
    CHECK_SAYS(faultOf(alone(fmt::format("{}\nvoid main() {{\n  oops = 1; }}", first))), "a.frag:3: 'oops'");
    CHECK_SAYS(
        faultOf(alone(fmt::format("{}\nvoid mainImage(out vec4 c, vec2 p) {{\n  oops = 1; }}", first))),
        "a.frag:3: 'oops'");
  }
  CHECK_SAYS(faultOf(alone("varying float odd; void main() { gl_FragColor = vec4(odd); }")),
             "the built-in one gives");
  folder.write("a.vert", "attribute vec4 weird; void main() { gl_Position = weird; }");
  CHECK_SAYS(faultOf(alone(kPlainColor)), "a.vert: there is no data for the attribute `weird`");
  CHECK(run("render --shader=none.frag --output=a.png") == 1);
  CHECK_SAYS(said, "none.frag");
  CHECK(run("render a.obj --shader=a.frag --shadows --output=a.png") == 2);
  CHECK_FALSE(fs::exists(folder / "a.png"));
}

TEST_CASE_FIXTURE(ShaderBench, "Shadertoy's code runs as it is pasted from a web page") {
  const Image picture = pictureOf(alone(
      "#if HW_PERFORMANCE == 0\n#define color vec2(0.2, 0.4)\n#endif\n"
      "void mainImage(out vec4 c, vec2 p) {\n\xC2\xA0\xC2\xA0 c = vec4(color, iSampleRate / 73500.0, 1); }"));
  CHECK((picture(0, 0) == Rgba8(51, 102, 153, 255)));
}

TEST_CASE_FIXTURE(ShaderBench, "a fault is told in terms of what the user wrote") {
  CHECK_SAYS(faultOf(alone("void mainImage(out vec4 c, vec2 p) {\n  c = vec4(1);\n")),
             "a.frag:2: mainImage(out vec4, in vec2) cannot be called: a brace is left open");
  CHECK_SAYS(faultOf(alone("void main() {\n  gl_FragColor = vec4(1)\xEF\xBC\x9B}")),
             "a.frag:2: '\xEF\xBC\x9B' : outside comments, GLSL has only ASCII");
  CHECK_SAYS(faultOf(alone("")), "a.frag: it has no function main or mainImage");
  folder.write("a.vert", "");
  CHECK_SAYS(faultOf(alone(kPlainColor)), "a.vert: it has no function main");
}

TEST_CASE_FIXTURE(ShaderBench, "a varying may be declared in both branches of an #if") {
  const Image picture = pictureOf(
      alone("#version 330\n#if __VERSION__ < 130\nvarying vec3 vNormal;\n#else\nin vec3 vNormal;\n#endif\n"
            "out vec4 c; void main() { c = vec4(vNormal, 1); }"));
  CHECK((picture(0, 0) == Rgba8(0, 0, 255, 255)));
}

TEST_CASE_FIXTURE(ShaderBench, "a remark may follow a uniform's first value") {
  const Image picture =
      pictureOf(alone("uniform float a;  // 0..10 = 0.2 how fast\nuniform vec2 b;  // = 0.4, 0.6; where\n"
                      "void main() { gl_FragColor = vec4(a, b, 1.0); }"));
  CHECK((picture(0, 0) == Rgba8(51, 102, 153, 255)));
}

TEST_CASE_FIXTURE(ShaderBench, "a setting outlasts a version that does not use its uniform") {
  LiveShader shader(folder.write("a.frag", kPlainColor), renderer);
  const auto setting = [&] { return std::ranges::find(shader.settings, "tint", &UniformSetting::name); };
  setting()->set("0.25,0,0");
  for (const char* text : {"void main() { gl_FragColor = vec4(1.0); }", "", kPlainColor}) {
    folder.write("a.frag", text);
    shader.reload(renderer);
  }
  CHECK(shader.faults.empty());
  CHECK(setting()->value[0].x == 0.25F);
}

TEST_CASE_FIXTURE(ShaderBench, "a model gives its attributes and matrices under the tutorials' names") {
  // The triangle has no normals of its own. It faces +z, 4 before the eye.
  const Image picture = pictureOf(
      onModel("in vec3 Normal, FragPos; uniform vec3 viewPos; out vec4 c;\n"
              "void main() { c = vec4(Normal.z, (viewPos.z - FragPos.z) / 10.0, FragPos.x > 0.0, 1); }"));
  CHECK((picture(8, 5) == Rgba8(255, 102, 255, 255)));
  CHECK((picture(7, 5) == Rgba8(255, 102, 0, 255)));

  SubjectOptions unlit = onModel(kPlainColor);
  unlit.shader.clear();
  unlit.settings.shading = Shading::Unlit;
  Image expected = pictureOf(unlit);
  const Rgba8 surface = expected(8, 5);
  std::ranges::replace(expected.pixels(), surface, Rgba8(255));
  for (const char* product : {"uPMatrix * uMVMatrix", "u_projection * u_view * u_world", "u_MvpMatrix"}) {
    folder.write("a.vert",
                 fmt::format("attribute vec3 aVertexPosition;\n"
                             "uniform mat4 uPMatrix, uMVMatrix, u_projection, u_view, u_world, u_MvpMatrix;\n"
                             "void main() {{ gl_Position = {} * vec4(aVertexPosition, 1.0); }}",
                             product));
    CHECK(pictureOf(onModel(kPlainColor)) == expected);
  }
}

TEST_CASE("the normal matrix keeps a unit normal's length under an even scale") {
  const glsl::Uniform uniform{{"uNormalMatrix", {.columns = 3, .rows = 3}}};
  const glm::dmat4 matrix = providedAs(uniform, {})->value({.model = glm::dmat3(0.01)});
  CHECK(matrix[1].y == doctest::Approx(1));
}

TEST_CASE_FIXTURE(ShaderBench, "each lesson's starter shaders draw its picture, and are never written over") {
  const fs::path sky = folder.write("sky.hdr", "#?RADIANCE\n\n-Y 1 +X 2\n\x80\x10\x10\x80\x10\x10\x80\x80");
  const fs::path texture = folder.write("grey.pgm", greyRow({0, 200, 90}));
  for (const LessonEntry& entry : lessonCatalogue()) {
    INFO(entry.name);
    SubjectOptions options{.sky = sky, .seconds = 1, .lesson = std::string(entry.name), .texture = texture};
    const Image inCpp = pictureOf(options, {48, 32});
    options.starter = folder / "starter";
    CHECK(largestDifference(pictureOf(options, {48, 32}), inCpp) <= 1);
  }
  folder.write("starter/Lit.frag", "#version 330\nout vec4 c; void main() { c = vec4(1, 0, 1, 1); }");
  const Image edited = pictureOf({.lesson = "arm", .starter = folder / "starter"}, {48, 32});
  CHECK(std::ranges::count(edited.pixels(), Rgba8(255, 0, 255, 255)) > 0);
}

TEST_CASE_FIXTURE(ShaderBench,
                  "explain's last step has the colour of the pixel, and step's page keeps source as text") {
  folder.write("a.frag", R"(varying vec3 vPosition; uniform float gain;
    void main() {  // <b>
      vec3 wave = 0.5 + 0.5 * sin(gain * vPosition.xyx + vec3(0, 1, 2));
      if (wave.x > 0.5) wave = wave.zyx;
      gl_FragColor = vec4(wave, 1.0);
    })");
  std::mt19937 random(3);
  const std::string options =
      "a.obj --shader=a.frag --size=32x32 --samples=1 --eye=0,-0.3,1 --target=0,-0.3,0";
  for (int turn = 0; turn < 2; ++turn) {
    const unsigned gain = random() % 30, x = random() % 32, y = random() % 32;
    REQUIRE(run(fmt::format("explain {} --json --set=gain={} --pixel={},{}", options, gain, x, y)) == 0);
    const nlohmann::json json = nlohmann::json::parse(said), &shaders = json["shaders"];
    const nlohmann::json& last = shaders["fragment"]["runs"][0].back();
    CHECK(last["line"] == 5);
    for (int channel = 0; channel < 4; ++channel)
      CHECK(std::lround(255 * double(last["changes"][0]["values"][channel])) == json["color"][channel]);
    CHECK(shaders["vertex"]["runs"].size() == 3);
    CHECK(shaders["attributes"][0] == "rastrum_position");
  }
  REQUIRE(run("step " + options + " --variable=wave --output=steps") == 0);
  const std::string page(asText(readFile(folder / "steps/index.html")));
  CHECK_SAYS(page, "// &#60;b&#62;");
  CHECK_SAYS(page, "uniform mat4 rastrum_modelViewProjection");
}

TEST_CASE_FIXTURE(ShaderBench, "painting the built-in test card is no pass of the frame") {
  folder.write("a.frag", "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }");
  for (const char* subject : {"--shader=a.frag", "--lesson=textures"}) {
    REQUIRE(run(fmt::format("explain {} --size=8x8 --pass=0 --json", subject)) == 0);
    CHECK(nlohmann::json::parse(said)["passes"].size() == 1);
  }
}

TEST_CASE_FIXTURE(Driven,
                  "the window follows a shader's file, and keeps the last good picture and the settings") {
  const auto save = [&](std::string_view text) {
    folder.write("a.frag", text);
    for (int look = 0; look < 2; ++look) {
      SDL_Delay(10);  // The window looks no more often.
      settle();
    }
    return viewer->screen()(700, 20);
  };
  open({.shader = folder.write("a.frag", kPlainColor), .lesson = "", .switches = {"tint=1,0,0"}});
  const LiveShader& shader = state().subject->shaders->all[0];
  CHECK((save("uniform vec3 tint;\nvoid main() {\n  gl_FragColor = tint; }") == Rgba8(255, 0, 0, 255)));
  REQUIRE_FALSE(shader.faults.empty());
  CHECK(shader.faults[0].line == 3);
  CHECK((save("uniform vec3 tint;\nvoid main() {\n  vec3 turned = tint.zxy;\n  gl_FragColor = vec4(turned, "
              "1.0);\n}") == Rgba8(0, 255, 0, 255)));
  CHECK(shader.faults.empty());

  press(SDLK_i);
  for (int stage = 0; stage < 9; ++stage) press(SDLK_RIGHTBRACKET);
  const inspector::ShaderViewing& viewing = state().inspection->settings.viewing.shaders[1];
  for (const SDL_Keycode key : {SDLK_n, SDLK_n, SDLK_n, SDLK_b}) press(key);
  CHECK(state().inspection->findings().page.shader->run->steps[viewing.step].line == 3);
}

TEST_CASE("the debugger shows the noise of a rotation as 0, and a lone number as it is") {
  CHECK(inspector::valueText({{.rows = 2}, {6e-17, 1}}) == "0, 1");
  CHECK(inspector::valueText({{}, {6e-17}}) == "6e-17");
}

TEST_CASE("code is cut into coloured tokens that lose nothing") {
  using enum CodeToken::Kind;
  const std::vector<CodeLine> lines = tokenizeCode("#if x /* a\n b */vec3 f(1.5)\"\xE4\xB8\xAD\n\nreturn//c");
  std::vector<CodeToken::Kind> kinds;
  std::string text;
  for (const CodeLine& line : lines)
    for (const CodeToken& token : line) {
      text += token.text;
      if (token.kind != Blank) kinds.push_back(token.kind);
    }
  CHECK(lines.size() == 4);
  CHECK(text == "#if x /* a b */vec3 f(1.5)\"\xE4\xB8\xADreturn//c");
  CHECK(kinds == std::vector{Directive, Name, Comment, Comment, Type, Function, Symbol, Literal, Symbol,
                             Literal, Keyword, Comment});
}

}  // namespace rastrum::test
