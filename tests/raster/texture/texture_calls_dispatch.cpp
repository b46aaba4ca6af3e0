#include <doctest/doctest.h>

#include "tests/raster/texture/texture_calls.h"

namespace rastrum::test {

std::vector<glm::vec4> callOnEveryTarget(const Calls& calls) {
  std::vector<glm::vec4> first;
  for (const Simd simd : supportedSimd()) {
    const auto results = dispatch(simd, [&]<Simd target>() { return call<target>(calls); });
    if (first.empty()) first = results;
    CHECK((results == first));
  }
  return first;
}

}  // namespace rastrum::test
