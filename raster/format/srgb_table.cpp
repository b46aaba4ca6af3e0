#include "raster/format.h"

namespace rastrum {

// y^2.4 is y^2 times the fifth root of y^2. Newton's method finds that root in plain arithmetic, which,
// unlike std::pow, is the same everywhere.
double linearOfSrgb(double encoded) {
  if (encoded <= 0.04045) return encoded / 12.92;
  const double y = (encoded + 0.055) / 1.055;
  double root = 1;
  for (int step = 0; step < 20; ++step) root = (4 * root + y * y / (root * root * root * root)) / 5;
  return y * y * root;
}

float srgbToLinear(uint8_t encoded) {
  static const auto kTable = [] {
    std::array<float, 256> table{};
    for (int byte = 0; byte < 256; ++byte) table[byte] = float(linearOfSrgb(byte / 255.0));
    return table;
  }();
  return kTable[encoded];
}

}  // namespace rastrum
