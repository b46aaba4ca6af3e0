#include <doctest/doctest.h>

#include <cstdlib>
#include <random>

#include "tests/glsl/support/kernel.h"
#include "tests/glsl/support/random_program.h"

namespace rastrum::test {
namespace {

// In the first rows all lanes agree, so that whole packets skip what others run.
std::vector<glm::ivec4> inputsThatPartlyAgree(std::mt19937& random) {
  std::vector<glm::ivec4> inputs(size_t{Kernel::kWidth} * 8);
  for (size_t lane = 0; lane < inputs.size(); ++lane)
    for (int component = 0; component < 4; ++component)
      inputs[lane][component] =
          lane > 0 && lane < inputs.size() / 2 ? inputs[0][component] : int(random() % 64) - 16;
  return inputs;
}

TEST_CASE("Random programs give each lane what a scalar evaluation does") {
  glsl::LinkOptions options;
  SUBCASE("in quick code") {}
  SUBCASE("in optimized code") { options.optimizesAtOnce = true; }
  const Texture table = tableOfRandomPrograms();
  const char* const wanted = std::getenv("RASTRUM_RANDOM_PROGRAMS");  // NOLINT(concurrency-mt-unsafe)
  for (uint32_t seed = 0; seed < (wanted != nullptr ? std::stoul(wanted) : 20); ++seed) {
    const glsl::Stage stage = seed % 4 == 3 ? glsl::Stage::Vertex : glsl::Stage::Fragment;
    const RandomProgram program = randomProgram(seed, seed % 2 == 0);
    INFO("seed ", seed, "\n", program.source);
    Kernel kernel(program.source, stage, options);
    kernel.samplers = {{&table}};
    std::mt19937 random(seed);
    for (int draw = 0; draw < 4; ++draw) {
      kernel.uniforms = {int(random() % 8), int(random() % 8), int(random() % 8), int(random() % 8)};
      const std::vector<glm::ivec4> inputs = inputsThatPartlyAgree(random);
      std::vector<glm::ivec4> expected;
      expected.reserve(inputs.size());
      for (const glm::ivec4 input : inputs)
        expected.push_back(program
                               .evaluate(input, {kernel.uniforms[0], kernel.uniforms[1], kernel.uniforms[2],
                                                 kernel.uniforms[3]})
                               .value_or(kUntouched));
      REQUIRE(kernel(inputs, *renderersOfAllTargets()[seed % renderersOfAllTargets().size()]) == expected);
    }
  }
}

TEST_CASE("A number that is divided both before and after a texture read survives it") {
  const Texture table = tableOfRandomPrograms();
  Kernel kernel(R"(uniform highp isampler2D table;
    ivec4 compute(ivec4 given) {
      int before = given.x / given.y, sum = given.x + 1, texel = texelFetch(table, ivec2(before, 0), 0).x;
      return ivec4(given.x / given.z, before, sum, texel);
    })");
  kernel.samplers = {{&table}};
  CHECK(kernel(std::vector(64, glm::ivec4(12, 4, 3, 0))) ==
        std::vector(64, glm::ivec4(4, 3, 13, RandomProgram::texel(3))));
}

TEST_CASE("A loop that never ends is stopped, and one of 100,000 turns is not") {
  const std::string source = R"(ivec4 compute(ivec4 given) {
    int turns = 0;
    while (turns != given.x) turns += 2;
    return ivec4(turns, 1, 2, 3);
  })";
  const Kernel fragments(source), vertices(source, glsl::Stage::Vertex);
  CHECK(fragments({glm::ivec4(200'000)})[0] == glm::ivec4(200'000, 1, 2, 3));
  CHECK(fragments({glm::ivec4(1)})[0] == glm::ivec4(0));
  CHECK(vertices({glm::ivec4(1)})[0] == kUntouched);
}

TEST_CASE("A discarded lane does not keep a later loop turning") {
  const Kernel kernel(R"(ivec4 compute(ivec4 given) {
    if (given.x < 0) discard;
    int turns = 0;
    while (turns != given.x) ++turns;
    return ivec4(turns);
  })");
  CHECK(kernel({glm::ivec4(-1), glm::ivec4(5)}) == std::vector{kUntouched, glm::ivec4(5)});
}

}  // namespace
}  // namespace rastrum::test
