// The shaders' own series for the functions that C libraries round differently.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/raster/harness.h"

namespace rastrum::test {

TEST_CASE("exp2, log2, sin and atan are within a few millionths of the C library's") {
  Random random(1);
  std::vector<glm::vec4> values(seeds(2000));
  for (glm::vec4& v : values)
    v = glm::vec4{random.real(-30, 30), std::exp2(random.real(-8, 8)), random.real(-10, 10),
                  random.real(-9, 9)};
  const std::vector<glm::vec4> first = evaluate(*everyRenderer()[0], {Shows::Functions}, values);
  float worst = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    const glm::vec4 v = values[i], found = first[i];
    worst = std::max({worst, std::abs(found.x / std::exp2(v.x) - 1), std::abs(found.y - std::log2(v.y)),
                      std::abs(found.z - std::sin(v.z)), std::abs(found.w - std::atan(v.w))});
  }
  CHECK(worst < 2e-6F);
  for (Renderer* renderer : everyRenderer())
    CHECK((evaluate(*renderer, {Shows::Functions}, values) == first));
}

}  // namespace rastrum::test
