// The settings of the stages that have no shader.
#pragma once

#include <algorithm>
#include <array>
#include <map>

#include "gl/core/api.h"
#include "raster/program.h"

namespace rastrum::gl {

// OpenGL remembers all 32 bits of the three numbers, though the buffer has 8.
struct StencilFace {
  bool operator==(const StencilFace&) const = default;

  Compare compare = Compare::Always;
  GLint reference = 0;
  GLuint compareMask = ~0U, writeMask = ~0U;
  StencilOp onFail = StencilOp::Keep, onDepthFail = StencilOp::Keep, onPass = StencilOp::Keep;
};

// What only desktop OpenGL can change. The defaults are its own.
struct DesktopSettings {
  bool restartsAtIndex = false, usesProgramPointSize = false, clampsDepth = false;
  bool multisamples = true, masksSamples = false, alphaToOne = false, encodesSrgb = false;
  bool smoothsLines = false, smoothsPolygons = false;
  std::array<bool, kMaxClipDistances> clipsByDistance{};

  GLuint restartIndex = 0;
  ProvokingVertex provokingVertex = ProvokingVertex::Last;
  GLenum clipOrigin = GL_LOWER_LEFT, clipDepth = GL_NEGATIVE_ONE_TO_ONE;
  float pointSize = 1;
  GLbitfield sampleMask = ~0U;

  // These change nothing, but a program can ask for them.
  std::map<GLenum, bool> fixedFunctionSwitches;
  std::map<GLenum, GLenum> hints;
};

template <class T>
std::array<T, kMaxColorAttachments> forEachDrawBuffer(T value) {
  std::array<T, kMaxColorAttachments> all;
  all.fill(value);
  return all;
}

struct FixedFunction {
  // What glEnable switches.
  bool primitiveRestart = false, rasterizerDiscard = false, culls = false, offsetsPolygons = false;
  bool scissorTest = false, alphaToCoverage = false, sampleCoverage = false;
  bool stencilTest = false, depthTest = false, dithers = true;
  std::array<bool, kMaxColorAttachments> blends{};  // By draw buffer.

  Rect viewport, scissor;  // EGL sets these when the context first becomes current.
  DepthRange depthRange;
  float lineWidth = 1;
  GLenum cullFace = GL_BACK, frontFace = GL_CCW;
  PolygonOffset polygonOffset;

  float coverage = 1;
  bool invertsCoverage = false;
  StencilFace frontStencil, backStencil;
  Compare depthCompare = Compare::Less;
  BlendState blend;

  std::array<glm::bvec4, kMaxColorAttachments> colorMasks = forEachDrawBuffer(glm::bvec4(true));
  bool depthMask = true;
  glm::dvec4 clearColor{0};  // It may hold integers of 32 bits.
  float clearDepth = 1;
  GLint clearStencil = 0;

  GLenum mipmapHint = GL_DONT_CARE, derivativeHint = GL_DONT_CARE;

  // Only desktop OpenGL can change these.
  bool offsetsLines = false, offsetsPoints = false, usesLogicOp = false, seamlessCubeMaps = false;
  PolygonMode frontMode = PolygonMode::Fill, backMode = PolygonMode::Fill;
  PointOrigin pointOrigin = PointOrigin::UpperLeft;
  float pointFadeSize = 1;
  LogicOp logicOp = LogicOp::Copy;
  DesktopSettings desktop;
};

inline GLenum checkedFace(GLenum face) {
  if (face != GL_FRONT && face != GL_BACK && face != GL_FRONT_AND_BACK) refuseEnum("face", face);
  return face;
}

inline GLuint checkedDrawBuffer(GLuint index) {
  require(index < kMaxColorAttachments, GL_INVALID_VALUE, "there is no draw buffer {}: there are {}", index,
          kMaxColorAttachments);
  return index;
}

// From 0 to 1. NaN gives 0.
inline float clampToUnit(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }
inline glm::vec4 clampToUnit(glm::vec4 color) {
  return {clampToUnit(color.r), clampToUnit(color.g), clampToUnit(color.b), clampToUnit(color.a)};
}

}  // namespace rastrum::gl
