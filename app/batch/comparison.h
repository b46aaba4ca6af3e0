#pragma once

#include "raster/image.h"

namespace rastrum {

struct Comparison {
  // Both have straight alpha, and one size.
  Comparison(const Image& picture, const Image& reference);

  double error = 0;  // The root mean square over all four channels, from 0 to 1.
  size_t differentPixels = 0;
  Image difference;  // The reference in dim grey, with differences from red (slight) to yellow.
};

}  // namespace rastrum
