#include <doctest/doctest.h>

#include <random>

#include "glsl/debuggable_program.h"
#include "raster/shader_trace.h"
#include "tests/glsl/support/kernel.h"
#include "tests/glsl/support/random_program.h"

namespace rastrum::test {
namespace {

using glsl::Stage;
using Numbers = std::vector<double>;
using StepKind = Probe::Kind;

const std::string kSteppedEs = "#version 300 es\nprecision highp float; precision highp int;\n";
const glsl::Source kSteppedCover{Stage::Vertex, std::string("#version 330\n") + kCoveringTriangle};

// Three vertices without attributes, over 8x4 pixels.
template <class Pixel>
struct SteppedDraw {
  void record(Frame& frame) const { frame.record({.count = 3}, program.bind(frame, bindings), {}); }
  RenderPass pass() { return {.color = {{{.target = image, .clear = kUntouched}}}}; }

  const Grid<Pixel>& render() {
    renderer->render(pass(), [&](Frame& frame) { record(frame); });
    return image;
  }
  template <class Trace>
  auto trace(const Trace& trace) {
    decltype(trace(std::declval<Frame&>())) result;
    renderer->inspect(pass(), [&](Frame& frame) {
      record(frame);
      result = trace(frame);
    });
    return result;
  }
  trace::ShaderRun runAt(glm::ivec2 pixel) {
    return trace([&](Frame& frame) { return trace::fragmentShaderRun(frame, 0, 0, pixel); });
  }

  glsl::DebuggableProgram program;
  glsl::Bindings bindings;
  Renderer* renderer = renderersOfAllTargets()[0];
  Grid<Pixel> image{glm::ivec2(8, 4)};
};

SteppedDraw<glm::vec4> steppedFragment(const std::string& text, glsl::UnusedInputs unused = {}) {
  return {glsl::DebuggableProgram(std::array{kSteppedCover, glsl::Source{Stage::Fragment, text}}, {}, 330,
                                  unused)};
}

trace::VariableValue variableNamed(const trace::ShaderRun& run, std::string_view name,
                                   size_t step = SIZE_MAX) {
  for (const trace::VariableValue& variable : run.variablesAfter(std::min(step, run.steps.size() - 1)))
    if (variable.name == name) return variable;
  return {};
}

template <class Vector>
Numbers numbersOf(const Vector& vector) {
  return {double(vector.x), double(vector.y), double(vector.z), double(vector.w)};
}

std::vector<int> linesOfRun(const trace::ShaderRun& run) {
  std::vector<int> lines(run.steps.size());
  std::ranges::transform(run.steps, lines.begin(), &trace::ShaderStep::line);
  return lines;
}

TEST_CASE("The debugger's last value is the rendered colour, for random programs") {
  const Texture table = tableOfRandomPrograms();
  const std::array samplers{glsl::SamplerBinding{&table}};
  for (uint32_t seed = 100; seed < 108; ++seed) {
    const bool isInVertex = seed % 4 == 3;
    const RandomProgram random = randomProgram(seed, seed % 2 == 0);
    INFO("seed ", seed, "\n", random.source);
    const std::string vertex = !isInVertex ? kCoveringTriangle : random.source + R"(
      flat out ivec4 computed;
      void main() {
        computed = compute(ivec4(gl_VertexID, 5, -3, 11));
        gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
      })";
    const std::string fragment =
        isInVertex ? "flat in ivec4 computed; out ivec4 result; void main() { result = computed; }"
                   : random.source + R"(
      out ivec4 result;
      void main() { result = compute(ivec4(gl_FragCoord.xyxy) * ivec4(1, 3, -2, 7)); })";
    std::mt19937 numbers(seed);
    const glm::ivec4 uniforms{numbers() % 8, numbers() % 8, numbers() % 8, numbers() % 8};
    SteppedDraw<glm::ivec4> draw{
        glsl::DebuggableProgram(std::array{glsl::Source{Stage::Vertex, kSteppedEs + vertex},
                                           glsl::Source{Stage::Fragment, kSteppedEs + fragment}}),
        {.uniforms = std::as_bytes(std::span(&uniforms, 1)), .samplers = samplers},
        renderersOfAllTargets()[seed % renderersOfAllTargets().size()]};
    const Grid<glm::ivec4>& rendered = draw.render();
    if (isInVertex) {
      const auto run = draw.trace([](Frame& frame) { return trace::vertexShaderRun(frame, 0, 0, 2); });
      CHECK(variableNamed(run, "computed").numbers == numbersOf(rendered(0, 0)));
    }
    for (int tries = 0; tries < 8; ++tries) {
      const glm::ivec2 pixel{numbers() % 8, numbers() % 4};
      const trace::ShaderRun run = draw.runAt(pixel);
      const bool isDiscarded = run.steps.back().kind == StepKind::Discard;
      CHECK((isDiscarded ? numbersOf(kUntouched) : variableNamed(run, "result").numbers) ==
            numbersOf(rendered(pixel.x, pixel.y)));
    }
  }
}

TEST_CASE(
    "The debugger's last value has the rendered bits, with filtering, derivatives and interleaved loops") {
  std::mt19937 random(7);
  Image noise({16, 16});
  for (Rgba8& texel : noise.pixels()) texel = {random() % 256, random() % 256, random() % 256, 255};
  const Texture2D texture(noise);
  const std::array samplers{glsl::SamplerBinding{&texture}};
  auto draw = steppedFragment(R"(#version 330
    uniform vec2 seed; uniform sampler2D image; out vec4 color;
    void main() {
      vec2 z = gl_FragCoord.xy * seed;
      color = texture(image, z) + fwidth(z.x * z.y);
      for (int i = 0; i < 20 && dot(z, z) < 9.0; ++i) z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + sin(z);
      color.xy += pow(abs(z), seed);
    })");
  for (int turn = 0; turn < 4; ++turn) {
    const glm::vec2 seed = glm::vec2{random() % 1000, random() % 1000} / 4000.0F;
    draw.bindings = {.uniforms = std::as_bytes(std::span(&seed, 1)), .samplers = samplers};
    const glm::ivec2 pixel{random() % 8, random() % 4};
    CHECK(variableNamed(draw.runAt(pixel), "color").numbers == numbersOf(draw.render()(pixel.x, pixel.y)));
  }
}

TEST_CASE("Steps follow calls, loops and the branches that each pixel takes") {
  auto draw = steppedFragment(R"(#version 330
    out vec4 color; float total = 1.0;
    bool halve(inout float x) {
      x /= 2.0;
      return x > 1.0;
    }
#line 500
    void main() {
      float x = gl_FragCoord.x;
      if (halve(x))
        total = 10.0;
      else
        discard;
      for (int i = 0; i < 2; ++i)
        total += x;
      color = vec4(total);
    })");
  const trace::ShaderRun run = draw.runAt({4, 1});
  CHECK(linesOfRun(run) == std::vector{2, 8, 9, 10, 3, 4, 5, 10, 11, 14, 15, 14, 15, 14, 16});
  CHECK(run.steps[5].function == "halve");
  CHECK(run.steps[5].depth == run.steps[3].depth + 1);
  CHECK(run.steps[7].depth == run.steps[3].depth);
  CHECK(run.steps[7].result[0].numbers == Numbers{1});
  CHECK(run.steps[13].result[0].numbers == Numbers{0});
  CHECK(variableNamed(run, "x", 3).numbers == Numbers{4.5});
  CHECK(variableNamed(run, "x", 7).numbers == Numbers{2.25});
  CHECK(variableNamed(run, "i", 11).numbers == Numbers{1});
  CHECK(variableNamed(run, "color", 13).numbers.empty());
  CHECK(variableNamed(run, "color").numbers == Numbers(4, 14.5));
  CHECK(linesOfRun(draw.runAt({1, 1})) == std::vector{2, 8, 9, 10, 3, 4, 5, 10, 13});
}

TEST_CASE("Structs, arrays, matrices, blocks and switches can be stepped, across a stage's several sources") {
  SteppedDraw<glm::vec4> draw{glsl::DebuggableProgram(std::array{
      glsl::Source{Stage::Vertex, R"(#version 330
        out Passed { vec2 pair; } passed;
        void main() {
          passed.pair = vec2(3, 4);
          gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
        })"},
      glsl::Source{Stage::Fragment, "#version 330\r\nuint twice(uint x) {\r\n  return 2u * x;\r\n}"},
      glsl::Source{Stage::Fragment, R"(#version 330
        in Passed { vec2 pair; } passed; out vec4 color; uint twice(uint x);
        struct Hit { bool found; mat2 axes[2]; };
        void main() {
          Hit hit = Hit(true, mat2[2](mat2(1), mat2(2)));
          hit.axes[1][0] = passed.pair;
          switch (twice(2u)) {
            case 1u: color = vec4(0); break;
            case 4u: color = vec4(hit.axes[1]);
          }
        })"}})};
  const trace::ShaderRun run = draw.runAt({0, 0});
  CHECK(linesOfRun(run) == std::vector{8, 9, 10, 11, 2, 3, 11, 13});
  CHECK(variableNamed(run, "hit.found").typeName() == "bool");
  REQUIRE(run.steps[2].changes.size() == 1);
  CHECK(run.steps[2].changes[0].name == "hit.axes[1]");
  CHECK(run.steps[6].result[0].numbers == Numbers{4});
  CHECK(variableNamed(run, "color").numbers == Numbers{3, 4, 0, 2});
  const auto corner = draw.trace([](Frame& frame) { return trace::vertexShaderRun(frame, 0, 0, 1); });
  CHECK(variableNamed(corner, "gl_Position").numbers == Numbers{3, -1, 0, 1});
  CHECK(variableNamed(corner, "passed.pair").numbers == Numbers{3, 4});
}

TEST_CASE("What no result depends on reads as zero and is named, unless it is kept") {
  const std::string text = R"(#version 330
    uniform float idle = 3.0; uniform sampler2D image; uniform Block { vec4 far[9]; }; out vec4 color;
    void main() { float spare = idle + texture(image, vec2(0)).r + far[8].x; color = vec4(1); })";
  auto dropped = steppedFragment(text);
  CHECK(dropped.program.interface().uniformBytes == 0);
  const trace::ShaderRun run = dropped.runAt({0, 0});
  CHECK(variableNamed(run, "spare").numbers == Numbers{0});
  CHECK(run.unusedInputs.size() == 3);

  auto kept = steppedFragment(text, glsl::UnusedInputs::Kept);
  const std::array<glsl::SamplerBinding, 1> samplers;
  kept.bindings = {.uniforms = std::as_bytes(std::span(kept.program.interface().initialUniforms)),
                   .samplers = samplers};
  CHECK(variableNamed(kept.runAt({0, 0}), "spare").numbers == Numbers{3});
  CHECK(kept.render()(0, 0) == glm::vec4(1));
}

TEST_CASE("A variable's image has its value at the chosen moment, or else its last") {
  auto draw = steppedFragment(R"(#version 330
    out vec4 color;
    void main() {
      int sum = 0;
      for (int i = 1; i <= int(gl_FragCoord.x); ++i)
        sum += i;
      color = vec4(sum);
    })");
  const trace::ShaderRun run = draw.runAt({7, 0});
  const trace::ShaderStep& thirdTurn = run.steps[7];
  REQUIRE(thirdTurn.changes[0].numbers == Numbers{6});
  const auto imageAt = [&](const trace::Moment& moment) {
    return draw.trace([&](Frame& frame) {
      return trace::measureVariable(frame, 0, ShaderStage::Fragment, thirdTurn.changes[0], moment);
    });
  };
  const trace::Measured then = imageAt(thirdTurn.moment), atEnd = imageAt({});
  for (int x = 0; x < 8; ++x) {
    const int triangular = x * (x + 1) / 2;
    CHECK(then.values(x, 2).x == std::min(triangular, 6));
    CHECK(atEnd.values(x, 2).x == triangular);
  }

  const trace::Measured ids = draw.trace([](Frame& frame) {
    const trace::VariableValue id = variableNamed(trace::vertexShaderRun(frame, 0, 0, 0), "gl_VertexID");
    return trace::measureVariable(frame, 0, ShaderStage::Vertex, id);
  });
  // The second corner is 16 pixels to the right of the first, and the third 8 above it.
  CHECK(ids.values(3, 3).x == doctest::Approx(3.5 / 16 + 2 * 0.5 / 8));
}

TEST_CASE("A long run is cut short, and still ends with the right values") {
  auto draw = steppedFragment(R"(#version 330
    out vec4 color;
    void main() {
      for (int i = 0; i < 11000; ++i)
        color.x += 1.0;
    })");
  const trace::ShaderRun run = draw.runAt({0, 0});
  CHECK(run.steps.size() == trace::ShaderRun::kMostSteps);
  CHECK(run.skippedSteps > 0);
  CHECK(variableNamed(run, "color").numbers[0] == 11000);
}

TEST_CASE("After a geometry shader, the fragment shader can be stepped") {
  SteppedDraw<glm::vec4> draw{glsl::DebuggableProgram(std::array{
      kSteppedCover, glsl::Source{Stage::Geometry, R"(
      #version 330
      layout(triangles) in; layout(triangle_strip, max_vertices = 3) out; flat out float tag;
      void main() { for (int i = 0; i < 3; ++i) { tag = 5.0; gl_Position = gl_in[i].gl_Position; EmitVertex(); } })"},
      glsl::Source{Stage::Fragment,
                   "#version 330\nflat in float tag; out vec4 color; void main() { color = vec4(tag); }"}})};
  CHECK(variableNamed(draw.runAt({2, 2}), "color").numbers == Numbers(4, 5));
  CHECK_THROWS_AS(draw.trace([](Frame& frame) { return trace::vertexShaderRun(frame, 0, 0, 0); }), Error);
}

}  // namespace
}  // namespace rastrum::test
