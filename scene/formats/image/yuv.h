// From a video codec's planes of luma and chroma to RGBA, by the equations of ITU-T H.273.
#pragma once

#include "raster/image.h"

namespace rastrum {

// A sample takes one byte if it has 8 bits, and otherwise two. A plane that is absent has no bytes.
struct YuvPlane {
  const uint8_t* bytes = nullptr;
  size_t rowBytes = 0;
};

struct YuvImage {
  YuvPlane luma, blue, red, alpha;
  glm::bvec2 isSubsampled{false};  // Whether chroma has half the columns, and half the rows.
  int depth = 8;
  int matrix = 1;  // H.273's MatrixCoefficients.
  bool isFullRange = true;
  bool isPremultiplied = false;
};

void convertToRgba(const YuvImage& image, glm::ivec2 size, Rgba8* pixels);

}  // namespace rastrum
