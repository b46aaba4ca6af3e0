// Seeded inputs for the property tests.
#pragma once

#include <cstdlib>
#include <random>
#include <string>

#include "raster/image.h"
#include "raster/sampler.h"

namespace rastrum::test {

// The same numbers from every standard library.
class Random {
 public:
  explicit Random(uint32_t seed) : engine_(seed) {}

  int between(int low, int high) { return low + int(engine_() % uint32_t(high - low + 1)); }
  float real(float low, float high) { return low + (high - low) * float(engine_() >> 8) * 0x1p-24F; }
  bool oneIn(int count) { return between(1, count) == 1; }
  uint8_t byte() { return uint8_t(between(0, 255)); }
  Rgba8 color() { return Rgba8{byte(), byte(), byte(), byte()}; }

  Image noise(glm::ivec2 size) {
    Image image(size);
    for (Rgba8& pixel : image.pixels()) pixel = color();
    return image;
  }

  template <class Enum>
  Enum upTo(Enum last) {
    return Enum(between(0, int(last)));
  }

  Sampling sampling() {
    return {upTo(Filter::Linear), upTo(Filter::Linear), upTo(MipFilter::Linear), upTo(Wrap::MirroredRepeat),
            upTo(Wrap::MirroredRepeat)};
  }

 private:
  std::mt19937 engine_;
};

// How many seeds a property test tries. RASTRUM_TEST_EFFORT multiplies it, for a long run.
inline uint32_t seeds(uint32_t quick) {
  const char* effort = std::getenv("RASTRUM_TEST_EFFORT");
  return quick * (effort != nullptr ? uint32_t(std::stoul(effort)) : 1);
}

}  // namespace rastrum::test
