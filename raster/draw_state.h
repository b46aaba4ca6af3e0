// The fixed-function settings of one draw, in the order in which the stages use them.
// Rectangles are in OpenGL's window coordinates: pixels from the bottom left.
#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <optional>

namespace rastrum {

struct Rect {
  int x = 0, y = 0, width = 0, height = 0;
};

// Which clip-space z is visible. ZeroToW keeps the precision that reversed depth needs.
enum class ClipDepth : uint8_t { MinusWToW, ZeroToW };

enum class Cull : uint8_t { None, Back, Front };
enum class Winding : uint8_t { CounterClockwise, Clockwise };

enum class Interpolation : uint8_t { Perspective, Affine };

// A test passes when `incoming COMPARE stored`.
enum class Compare : uint8_t { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };

constexpr bool keepsLess(Compare compare) {
  return compare == Compare::Less || compare == Compare::LessEqual;
}
constexpr bool keepsGreater(Compare compare) {
  return compare == Compare::Greater || compare == Compare::GreaterEqual;
}

enum class StencilOp : uint8_t {
  Keep,
  Zero,
  Replace,
  Increment,
  Decrement,
  Invert,
  IncrementWrap,
  DecrementWrap
};

// The stencil buffer has 8 bits. The defaults neither test nor change it.
struct StencilState {
  Compare compare = Compare::Always;
  uint8_t reference = 0;
  uint8_t compareMask = 0xff;
  uint8_t writeMask = 0xff;
  StencilOp onFail = StencilOp::Keep;
  StencilOp onDepthFail = StencilOp::Keep;
  StencilOp onPass = StencilOp::Keep;

  bool isUsed() const {
    return compare != Compare::Always || onDepthFail != StencilOp::Keep || onPass != StencilOp::Keep;
  }
};

// As glPolygonOffset: adds factor x (the steepest depth slope) + units x (the smallest depth step).
struct PolygonOffset {
  float factor = 0;
  float units = 0;
};

struct DepthState {
  Compare compare = Compare::Less;
  bool write = true;
  PolygonOffset offset;
};

constexpr DepthState kNoDepthTest{.compare = Compare::Always, .write = false};

// Each "one minus" factor follows the factor that it inverts.
enum class BlendFactor : uint8_t {
  Zero,
  One,
  SourceColor,
  OneMinusSourceColor,
  SourceAlpha,
  OneMinusSourceAlpha,
  DestinationColor,
  OneMinusDestinationColor,
  DestinationAlpha,
  OneMinusDestinationAlpha,
  ConstantColor,
  OneMinusConstantColor,
  ConstantAlpha,
  OneMinusConstantAlpha,
  SourceAlphaSaturate,
};

enum class BlendEquation : uint8_t { Add, Subtract, ReverseSubtract, Min, Max };

// result = (shader's value x source) EQUATION (stored value x destination). Min and Max ignore the factors.
struct BlendFunction {
  BlendFactor source = BlendFactor::One;
  BlendFactor destination = BlendFactor::Zero;
  BlendEquation equation = BlendEquation::Add;

  bool operator==(const BlendFunction&) const = default;
};

// The defaults replace the stored colour.
struct BlendState {
  BlendFunction color;
  BlendFunction alpha;
  glm::vec4 constant{0};

  bool isUsed() const { return color != BlendFunction{} || alpha != BlendFunction{}; }
};

constexpr BlendState kAlphaBlend{.color = {BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha},
                                 .alpha = {BlendFactor::One, BlendFactor::OneMinusSourceAlpha}};
constexpr BlendState kPremultipliedBlend{.color = {BlendFactor::One, BlendFactor::OneMinusSourceAlpha},
                                         .alpha = {BlendFactor::One, BlendFactor::OneMinusSourceAlpha}};
constexpr BlendState kAdditiveBlend{.color = {BlendFactor::SourceAlpha, BlendFactor::One},
                                    .alpha = {BlendFactor::Zero, BlendFactor::One}};

// The widest point or line, in pixels. Larger sizes are clamped to it.
constexpr float kMaxPointSize = 1024;

struct DrawState {
  ClipDepth clipDepth = ClipDepth::MinusWToW;
  std::optional<Rect> viewport;  // By default, the whole framebuffer.
  std::optional<Rect> scissor;
  Cull cull = Cull::None;
  Winding frontFace = Winding::CounterClockwise;
  float pointSize = 1;  // Unless the shader has a pointSize() function.
  float lineWidth = 1;
  Interpolation interpolation = Interpolation::Perspective;
  StencilState stencil;
  DepthState depth;
  BlendState blend;
  glm::bvec4 colorMask{true};
};

}  // namespace rastrum
