#include "tests/glsl/support/kernel.h"

#include <algorithm>
#include <bit>
#include <deque>

namespace rastrum::test {
namespace {

const std::string kInputs = "uniform Inputs { int rows; ivec4 inputs[1024]; };\n";

template <class To, class From>
std::vector<To> withSameBits(const std::vector<From>& values) {
  std::vector<To> result(values.size());
  std::ranges::transform(values, result.begin(), [](const From& value) { return std::bit_cast<To>(value); });
  return result;
}

glsl::Program linkKernel(const std::string& source, glsl::Stage stage, const glsl::LinkOptions& options) {
  if (stage == glsl::Stage::Fragment)
    return linkGlsl(kCoveringTriangle, source + kInputs + R"(
      out ivec4 result;
      void main() { result = compute(inputs[int(gl_FragCoord.y) * 16 + int(gl_FragCoord.x)]); })",
                    options);
  return linkGlsl(source + kInputs + R"(
      flat out ivec4 computed;
      void main() {
        computed = compute(inputs[gl_VertexID]);
        gl_Position = vec4((vec2(gl_VertexID % 16, gl_VertexID / 16) + 0.5) / vec2(16, rows) * 2.0 - 1.0, 0, 1);
      })",
                  "flat in ivec4 computed; out ivec4 result; void main() { result = computed; }", options);
}

}  // namespace

const char* const kCoveringTriangle =
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";

std::span<Renderer* const> renderersOfAllTargets() {
  static std::deque<Renderer> renderers;
  static std::vector<Renderer*> all;
  if (all.empty())
    for (const Simd simd : supportedSimd()) all.push_back(&renderers.emplace_back(RendererOptions{1, simd}));
  return all;
}

glsl::Program linkGlsl(const std::string& vertex, const std::string& fragment,
                       const glsl::LinkOptions& options) {
  const std::string start = "#version 300 es\nprecision highp float; precision highp int;\n";
  const glsl::Shader first(glsl::Stage::Vertex, start + vertex),
      second(glsl::Stage::Fragment, start + fragment);
  if (!first.isValid() || !second.isValid()) throw Error("{}{}", first.log(), second.log());
  return {first, second, options};
}

std::vector<glm::ivec4> drawGlsl(const glsl::Program& program, const glsl::Bindings& bindings,
                                 glm::ivec2 size, Topology topology, size_t vertices, Renderer& renderer) {
  Grid<glm::ivec4> image(size);
  RenderPass pass;
  pass.color[0] = {.target = viewOf(image), .clear = kUntouched};
  renderer.render(pass, [&](Frame& frame) {
    frame.record({.topology = topology, .count = vertices}, program.bind(frame, bindings),
                 {.depthRange = bindings.depthRange});
  });
  return {image.pixels().begin(), image.pixels().end()};
}

Kernel::Kernel(const std::string& source, glsl::Stage stage, const glsl::LinkOptions& options)
    : stage_(stage), program_(linkKernel(source, stage, options)) {}

Kernel Kernel::ofFloats(const std::string& expression, const glsl::LinkOptions& options) {
  return Kernel(fmt::format(R"(ivec4 compute(ivec4 given) {{
    vec4 v = intBitsToFloat(given);
    float x = v.x, y = v.y, z = v.z, w = v.w;
    return floatBitsToInt(vec4({}));
  }})",
                            expression),
                glsl::Stage::Fragment, options);
}

std::vector<glm::ivec4> Kernel::operator()(std::vector<glm::ivec4> inputs, Renderer& renderer) const {
  const size_t count = inputs.size();
  const int rows = int(count + kWidth - 1) / kWidth;
  inputs.insert(inputs.begin(), glm::ivec4(rows));
  std::vector<std::span<const std::byte>> blocks;
  for (const glsl::UniformBlock& each : program_.interface().blocks)
    blocks.push_back(each.name == "Inputs" ? std::as_bytes(std::span(inputs))
                                           : std::as_bytes(std::span(block)));
  const bool drawsPoints = stage_ == glsl::Stage::Vertex;
  std::vector<glm::ivec4> results =
      drawGlsl(program_, {std::as_bytes(std::span(uniforms)), blocks, samplers}, {kWidth, rows},
               drawsPoints ? Topology::Points : Topology::Triangles, drawsPoints ? count : 3, renderer);
  results.resize(count);
  return results;
}

std::vector<glm::vec4> Kernel::onFloats(const std::vector<glm::vec4>& inputs, Renderer& renderer) const {
  return withSameBits<glm::vec4>((*this)(withSameBits<glm::ivec4>(inputs), renderer));
}

}  // namespace rastrum::test
