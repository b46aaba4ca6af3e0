// The real main() of a program from rastrum_add_program(). It runs the copy that suits this CPU.
#include <cstdio>
#include <exception>

#include "raster/simd/target.h"

namespace rastrum {

template <Simd>
int wideMain(int count, char** arguments);

}  // namespace rastrum

int main(int count, char** arguments) try {
  using namespace rastrum;
  return dispatch(bestSimd(), [&]<Simd target>() { return wideMain<target>(count, arguments); });
} catch (const std::exception& fault) {
  std::fprintf(stderr, "%s: %s\n", arguments[0], fault.what());
  return 1;
}
