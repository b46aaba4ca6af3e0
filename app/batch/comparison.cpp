#include "app/batch/comparison.h"

#include <algorithm>
#include <cmath>

namespace rastrum {

Comparison::Comparison(const Image& picture, const Image& reference) : difference(picture.size()) {
  uint64_t squares = 0;
  for (size_t i = 0; i < picture.pixels().size(); ++i) {
    const Rgba8 ours = picture.pixels()[i], theirs = reference.pixels()[i];
    int largest = 0;
    // Programs keep any colour in a pixel that cannot be seen.
    for (int channel = 0; channel < 4 && (ours.a > 0 || theirs.a > 0); ++channel) {
      const int step = std::abs(ours[channel] - theirs[channel]);
      squares += step * step;
      largest = std::max(largest, step);
    }
    differentPixels += largest > 0;
    const int grey = (theirs.r + theirs.g + theirs.b) / 12;
    difference.pixels()[i] = largest > 0 ? Rgba8(255, largest, 0, 255) : Rgba8(grey, grey, grey, 255);
  }
  error = std::sqrt(double(squares) / double(4 * picture.pixels().size())) / 255;
}

}  // namespace rastrum
