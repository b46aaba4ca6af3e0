#include <doctest/doctest.h>

#include <climits>
#include <numeric>

#include "tests/glsl/support/kernel.h"

namespace rastrum::test {
namespace {

TEST_CASE("An index outside an array is clamped, for uniforms, constants and variables") {
  Kernel kernel(R"(uniform int loose[3];
    const int kTable[3] = int[](4, 5, 6);
    ivec4 compute(ivec4 given) {
      int local[3] = int[](7, 8, 9), after = given.y;
      local[given.x] += 10;
      return ivec4(loose[given.x], kTable[given.x], local[0] * 100 + local[2], after);
    })");
  kernel.uniforms = {1, 2, 3};
  for (Renderer* renderer : renderersOfAllTargets())
    CHECK(kernel({{INT_MIN, 1, 0, 0}, {1, 2, 0, 0}, {3, 3, 0, 0}, {INT_MAX, 4, 0, 0}}, *renderer) ==
          std::vector<glm::ivec4>{{1, 4, 1709, 1}, {2, 5, 709, 2}, {3, 6, 719, 3}, {3, 6, 719, 4}});
}

TEST_CASE("A block's members lie as std140 says, and are zero past the end of its storage") {
  Kernel kernel(R"(struct Pair { bool flag; ivec2 numbers; };
    layout(std140) uniform Block { int first; layout(row_major) mat2 matrix; Pair pairs[3]; };
    ivec4 compute(ivec4 given) {
      return ivec4(first, floatBitsToInt(matrix[given.x][0]), pairs[given.y].flag, pairs[given.y].numbers.y);
    })");
  kernel.block.resize(20);
  std::iota(kernel.block.begin(), kernel.block.end(), 100);
  CHECK(kernel({{0, 0, 0, 0}, {1, 1, 0, 0}, {1, 2, 0, 0}}) ==
        std::vector<glm::ivec4>{{100, 104, 1, 115}, {100, 105, 1, 119}, {100, 105, 0, 0}});
}

TEST_CASE("A variable that was never set is zero") {
  const Kernel kernel(R"(ivec4 compute(ivec4 given) {
    int array[4], single;
    if (given.x > 0) array[given.x] = single = 9;
    return ivec4(array[given.y], single, 0, 0);
  })");
  CHECK(kernel({{2, 2, 0, 0}})[0] == glm::ivec4(9, 9, 0, 0));
  CHECK(kernel({{0, 2, 0, 0}})[0] == glm::ivec4(0));
}

TEST_CASE("Linking refuses arrays too large to run, and code too long to compile") {
  CHECK_THROWS_WITH_AS(
      Kernel("ivec4 compute(ivec4 at) { ivec4 huge[5000]; huge[at.x] = at; return huge[at.y]; }"),
      doctest::Contains("components"), Error);
  std::string inverses;
  for (int count = 0; count < 400; ++count) inverses += "m = inverse(m);";
  CHECK_THROWS_WITH_AS(
      Kernel("ivec4 compute(ivec4 at) { mat4 m = mat4(at.x);" + inverses + "return ivec4(m[0]); }"),
      doctest::Contains("operations"), Error);
}

}  // namespace
}  // namespace rastrum::test
