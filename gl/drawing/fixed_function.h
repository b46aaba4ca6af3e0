// The settings of the stages that have no shader.
#pragma once

#include <algorithm>

#include "gl/core/api.h"
#include "raster/draw_state.h"

namespace rastrum::gl {

// OpenGL remembers all 32 bits of the three numbers, though the buffer has 8.
struct StencilFace {
  bool operator==(const StencilFace&) const = default;

  Compare compare = Compare::Always;
  GLint reference = 0;
  GLuint compareMask = ~0U, writeMask = ~0U;
  StencilOp onFail = StencilOp::Keep, onDepthFail = StencilOp::Keep, onPass = StencilOp::Keep;
};

struct FixedFunction {
  // What glEnable switches.
  bool primitiveRestart = false, rasterizerDiscard = false, culls = false, offsetsPolygons = false;
  bool scissorTest = false, alphaToCoverage = false, sampleCoverage = false;
  bool stencilTest = false, depthTest = false, blends = false, dithers = true;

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

  glm::bvec4 colorMask{true};
  bool depthMask = true;
  glm::vec4 clearColor{0};
  float clearDepth = 1;
  GLint clearStencil = 0;

  GLenum mipmapHint = GL_DONT_CARE, derivativeHint = GL_DONT_CARE;

  // Only desktop OpenGL can change these.
  bool offsetsLines = false, offsetsPoints = false, usesLogicOp = false, seamlessCubeMaps = false;
  bool pointSprites = false;  // Points always have coordinates, so this does nothing.
  PolygonMode frontMode = PolygonMode::Fill, backMode = PolygonMode::Fill;
  PointOrigin pointOrigin = PointOrigin::UpperLeft;
  float pointFadeSize = 1;
  LogicOp logicOp = LogicOp::Copy;
};

inline GLenum checkedFace(GLenum face) {
  if (face != GL_FRONT && face != GL_BACK && face != GL_FRONT_AND_BACK) refuseEnum("face", face);
  return face;
}

// From 0 to 1. NaN gives 0.
inline float clampToUnit(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

}  // namespace rastrum::gl
