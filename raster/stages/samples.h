// Where a pixel's samples are, in sub-pixels from its lower-left corner.
#pragma once

#include <array>

#include "raster/stages/vertex_records.h"

namespace rastrum {

constexpr int kMaxSamples = 4;

struct SamplePosition {
  int x, y;
};

// Four samples form the usual rotated grid: no two share a row or a column.
constexpr std::array<SamplePosition, kMaxSamples> kSampleEighths{{{3, 1}, {7, 3}, {1, 5}, {5, 7}}};

constexpr SamplePosition samplePosition(int samples, int index) {
  if (samples == 1) return {kSubpixels / 2, kSubpixels / 2};
  return {kSampleEighths[index].x * kSubpixels / 8, kSampleEighths[index].y * kSubpixels / 8};
}

constexpr float inPixels(int subpixels) { return float(subpixels) / kSubpixels; }

// How near to the pixel's edge a sample comes.
constexpr int sampleMargin(int samples) { return samples == 1 ? kSubpixels / 2 : kSubpixels / 8; }

}  // namespace rastrum
