// Key frames that move nodes and morph meshes (glTF 2.0, section 3.11 and appendix C).
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace rastrum {

enum class KeyInterpolation : uint8_t { Step, Linear, CubicSpline };

enum class AnimatedProperty : uint8_t { Translation, Rotation, Scale, MorphWeights };

// The key frames of one property of one node.
struct Channel {
  int node = 0;
  AnimatedProperty property = AnimatedProperty::Translation;
  KeyInterpolation interpolation = KeyInterpolation::Linear;
  int width = 3;              // Numbers in one value. A rotation is x, y, z, w.
  std::vector<float> times;   // In seconds; never empty and never falling.
  std::vector<float> values;  // One per time, or for a spline three: in-tangent, value, out-tangent.
};

struct Animation {
  std::string name;
  std::vector<Channel> channels;
  double duration = 0;  // The time of the last key frame.
};

// Writes the channel's `width` numbers at a time. Outside its key frames it holds the nearest one.
void sampleChannel(const Channel& channel, double seconds, std::span<double> value);

}  // namespace rastrum
