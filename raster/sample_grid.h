// How the window is divided: into tiles, pixels, samples and sub-pixels.
#pragma once

#include <array>

namespace rastrum {

// A tile's samples stay in one core's cache from its clear to its resolve.
constexpr int kTileBits = 6;
constexpr int kTileSide = 1 << kTileBits;

// Vertices snap to sub-pixels.
constexpr int kSubpixelBits = 8;
constexpr int kSubpixels = 1 << kSubpixelBits;

constexpr int kMaxSamples = 4;

// In sub-pixels from the pixel's lower-left corner.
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
