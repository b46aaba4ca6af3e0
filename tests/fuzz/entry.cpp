#include "raster/error.h"
#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
  rastrum::fuzz::RASTRUM_FUZZ_TARGET({data, size});
  return 0;
} catch (const rastrum::Error&) {
  return 0;
}
