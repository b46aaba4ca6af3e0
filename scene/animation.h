// Key frames that move nodes and morph meshes (glTF 2.0, section 3.11 and appendix C), or that change
// materials, lights and cameras (KHR_animation_pointer).
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace rastrum {

enum class KeyInterpolation : uint8_t { Step, Linear, CubicSpline };

enum class AnimatedProperty : uint8_t {
  // Of a node.
  Translation,
  Rotation,
  Scale,
  MorphWeights,
  OneMorphWeight,
  Visibility,
  // Of a material's member.
  Factor,
  TextureScale,
  UvOffset,
  UvRotation,
  UvScale,
  // Of a light.
  LightColor,
  Intensity,
  Range,
  InnerCone,
  OuterCone,
  // Of a camera.
  FieldOfView,
  AspectRatio,
  HalfWidth,
  HalfHeight,
  NearDistance,
  FarDistance,
};

// The key frames of one property.
struct AnimationChannel {
  int target = 0;  // The node, material, light or camera.
  int member = 0;  // Which morph weight, or which of membersOf(material).
  AnimatedProperty property = AnimatedProperty::Translation;
  KeyInterpolation interpolation = KeyInterpolation::Linear;
  int width = 3;              // Numbers in one value. A rotation is x, y, z, w.
  std::vector<float> times;   // In seconds; never empty and never falling.
  std::vector<float> values;  // One per time, or for a spline three: in-tangent, value, out-tangent.
};

struct Animation {
  std::string name;
  std::vector<AnimationChannel> channels;
  double duration = 0;  // The time of the last key frame.
};

// Writes the channel's `width` numbers at a time. Outside its key frames it holds the nearest one.
void sampleChannel(const AnimationChannel& channel, double seconds, std::span<double> value);

}  // namespace rastrum
