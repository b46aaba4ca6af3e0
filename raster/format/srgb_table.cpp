#include "raster/format.h"

namespace rastrum {
namespace {

// y^2.4 is y^2 times the fifth root of y^2. Newton's method finds that root in plain arithmetic, which,
// unlike std::pow, is the same everywhere.
constexpr auto kLinearOfSrgb = [] {
  std::array<float, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    const double encoded = byte / 255.0, y = (encoded + 0.055) / 1.055;
    double root = 1;
    for (int step = 0; step < 20; ++step) root = (4 * root + y * y / (root * root * root * root)) / 5;
    table[byte] = float(encoded <= 0.04045 ? encoded / 12.92 : y * y * root);
  }
  return table;
}();

}  // namespace

float srgbToLinear(uint8_t encoded) { return kLinearOfSrgb[encoded]; }

}  // namespace rastrum
