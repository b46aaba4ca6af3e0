// The fixed-function settings of one draw, in the order in which the stages use them.
// Rectangles are in OpenGL's window coordinates: pixels from the bottom left.
#pragma once

#include <atomic>
#include <cstdint>
#include <glm/vec4.hpp>
#include <optional>
#include <span>

#include "raster/format.h"

namespace rastrum {

struct Rect {
  int x = 0, y = 0, width = 0, height = 0;
};

// Which clip-space z is visible. ZeroToW keeps the precision that reversed depth needs.
enum class ClipDepth : uint8_t { MinusWToW, ZeroToW };

// As glDepthRange: the depths, from 0 to 1, that the near and far planes get.
struct DepthRange {
  float near = 0, far = 1;

  bool operator==(const DepthRange&) const = default;
};

// Which vertex of a primitive gives its flat varyings.
enum class ProvokingVertex : uint8_t { Last, First };

enum class Cull : uint8_t { None, Back, Front };
enum class Winding : uint8_t { CounterClockwise, Clockwise };

// A triangle is filled, or drawn as its edges or its corners.
enum class PolygonMode : uint8_t { Fill, Line, Point };

// Where Fragment::pointCoord() is zero.
enum class PointOrigin : uint8_t { UpperLeft, LowerLeft };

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
  // Dual-source blending: these are of the shader's second output. The draw writes only the first attachment.
  SecondColor = 16,
  OneMinusSecondColor,
  SecondAlpha,
  OneMinusSecondAlpha,
};

enum class BlendEquation : uint8_t { Add, Subtract, ReverseSubtract, Min, Max };

// result = (shader's value x source) EQUATION (stored value x destination). Min and Max ignore the factors.
struct BlendFunction {
  BlendFactor source = BlendFactor::One;
  BlendFactor destination = BlendFactor::Zero;
  BlendEquation equation = BlendEquation::Add;

  bool operator==(const BlendFunction&) const = default;
  bool readsSecondOutput() const {
    return source >= BlendFactor::SecondColor || destination >= BlendFactor::SecondColor;
  }
};

// Joins the bits that would be stored with those that are there. Each number is its own truth table: from the
// lowest bit, the result where both are 1, where only the new one is, only the stored one, and neither.
enum class LogicOp : uint8_t {
  Clear,
  And,
  AndReverse,
  Copy,
  AndInverted,
  Noop,
  Xor,
  Or,
  Nor,
  Equiv,
  Invert,
  OrReverse,
  CopyInverted,
  OrInverted,
  Nand,
  Set
};

// The defaults replace the stored colour.
struct BlendState {
  BlendFunction color;
  BlendFunction alpha;
  LogicOp logicOp = LogicOp::Copy;  // It follows blending, and serves integer formats too.
  glm::vec4 constant{0};

  bool mixesAs(const BlendState& other) const {
    return color == other.color && alpha == other.alpha && logicOp == other.logicOp;
  }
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

constexpr int kMaxColorAttachments = 8;

struct AttachmentState {
  BlendState blend;  // Integer formats are never blended.
  glm::bvec4 colorMask{true};
};

enum class BlendOrder : uint8_t {
  Submission,  // OpenGL's: primitive after primitive.
  // In the first attachment, each sample blends from far to near all that it gets from a row of such draws.
  // They must use kAlphaBlend or kPremultipliedBlend, and write no depth.
  ByDepth,
};

// More fragments than this over one quad are sorted and blended this many at a time. Nor does sorting reach
// from one partial render into the next.
constexpr int kMaxSortedLayers = 512;

// Each draw that points to one adds the samples that pass its tests.
struct OcclusionQuery {
  std::atomic<uint64_t> samples = 0;
};

constexpr int16_t kEveryLayer = -1;

struct DrawState {
  ProvokingVertex provokingVertex = ProvokingVertex::Last;
  ClipDepth clipDepth = ClipDepth::MinusWToW;
  bool depthClamp = false;       // The near and far planes do not clip, and depth is held to its range.
  uint8_t clipDistances = 0xff;  // A bit for each of the shader's that clips.
  DepthRange depthRange;
  std::optional<Rect> viewport;  // By default, the whole pass.
  bool flipsY = false;           // Clip-space y runs down the viewport, which reverses the winding.
  std::optional<Rect> scissor;
  Cull cull = Cull::None;
  Winding frontFace = Winding::CounterClockwise;
  PolygonMode polygonMode = PolygonMode::Fill;
  PointOrigin pointOrigin = PointOrigin::UpperLeft;
  float pointSize = 1;  // Unless the shader has a pointSize() function, and that is not ignored.
  float lineWidth = 1;
  bool ignoresShaderPointSize = false;
  Interpolation interpolation = Interpolation::Perspective;

  // These four do nothing with one sample.
  bool multisamples = true;      // Otherwise every sample has the coverage and depth of the pixel's centre.
  uint8_t sampleMask = 0xff;     // A bit for each sample that may be covered.
  bool alphaToCoverage = false;  // The first output's alpha says how many are.
  bool alphaToOne = false;       // After that, it becomes 1.

  StencilState stencil;
  std::optional<StencilState> backStencil;  // For triangles that face backwards, if theirs differs.
  DepthState depth;
  OcclusionQuery* query = nullptr;

  BlendState blend;
  glm::bvec4 colorMask{true};
  std::span<const AttachmentState>
      attachments;  // In place of those two, for the first attachments. It is copied.
  BlendOrder blendOrder = BlendOrder::Submission;
  bool encodesSrgb = true;  // As GL_FRAMEBUFFER_SRGB. Without it, an sRGB attachment is taken as plain bytes.
  int16_t layer = 0;  // In a pass of several layers, unless a geometry shader chooses. It may be kEveryLayer.

  const StencilState& stencilOf(bool facesBack) const {
    return facesBack && backStencil ? *backStencil : stencil;
  }
  bool usesStencil() const { return stencil.isUsed() || (backStencil && backStencil->isUsed()); }
  const BlendState& blendOf(size_t index) const {
    return index < attachments.size() ? attachments[index].blend : blend;
  }
  glm::bvec4 colorMaskOf(size_t index) const {
    return index < attachments.size() ? attachments[index].colorMask : colorMask;
  }
  Format formatSeen(Format format) const {
    if (encodesSrgb) return format;
    return format == Format::Srgb8Alpha8 ? Format::Rgba8 : format == Format::Srgb8 ? Format::Rgb8 : format;
  }
};

}  // namespace rastrum
