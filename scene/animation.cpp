#include "scene/animation.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace rastrum {
namespace {

// The parts of a spline's key frame, as offsets from its value.
constexpr int kInTangent = -1, kValue = 0, kOutTangent = 1;

const float* keyFrame(const AnimationChannel& channel, size_t key, int part = kValue) {
  const size_t element = channel.interpolation == KeyInterpolation::CubicSpline ? 3 * key + 1 + part : key;
  return &channel.values[element * channel.width];
}

// Spherical interpolation the short way round.
void slerp(const float* from, const float* to, double t, std::span<double> value) {
  const glm::dquat result =
      glm::slerp(glm::dquat(from[3], from[0], from[1], from[2]), glm::dquat(to[3], to[0], to[1], to[2]), t);
  std::ranges::copy(std::initializer_list<double>{result.x, result.y, result.z, result.w}, value.begin());
}

void interpolate(const AnimationChannel& channel, size_t key, double seconds, std::span<double> value) {
  const double interval = double(channel.times[key + 1]) - channel.times[key];
  const double t = std::max(seconds - channel.times[key], 0.0) / interval;
  const float* from = keyFrame(channel, key);
  const float* to = keyFrame(channel, key + 1);

  if (channel.interpolation == KeyInterpolation::CubicSpline) {
    const float* leaving = keyFrame(channel, key, kOutTangent);
    const float* arriving = keyFrame(channel, key + 1, kInTangent);
    const double eased = t * t * (3 - 2 * t);
    for (int i = 0; i < channel.width; ++i)
      value[i] = (1 - eased) * from[i] + eased * to[i] +
                 interval * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
  } else if (channel.property == AnimatedProperty::Rotation) {
    slerp(from, to, t, value);
  } else {
    for (int i = 0; i < channel.width; ++i) value[i] = (1 - t) * from[i] + t * to[i];
  }
}

}  // namespace

void sampleChannel(const AnimationChannel& channel, double seconds, std::span<double> value) {
  // Key times are floats, often of six decimals: asking for 2/3 must reach the key at 0.666667f.
  const double reached = seconds + 1e-6 + seconds * 0x1p-22;
  const size_t keysPassed = std::ranges::upper_bound(channel.times, reached) - channel.times.begin();
  const size_t key = std::max<size_t>(keysPassed, 1) - 1;
  if (keysPassed == 0 || keysPassed == channel.times.size() ||
      channel.interpolation == KeyInterpolation::Step)
    std::copy_n(keyFrame(channel, key), channel.width, value.begin());
  else
    interpolate(channel, key, seconds, value);
}

}  // namespace rastrum
