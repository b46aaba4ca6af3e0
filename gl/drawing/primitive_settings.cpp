// What desktop OpenGL can set for primitives: restarts, flat shading, clipping and points (OpenGL 3.3,
// sections 2.8.1, 2.18, 2.19 and 3.4, and ARB_clip_control).
#include "gl/drawing/chapters.h"

namespace rastrum::gl {
namespace {

GLenum checkedChoice(std::string_view what, GLenum value, GLenum one, GLenum other) {
  if (value != one && value != other) refuseEnum(what, value);
  return value;
}

void PrimitiveRestartIndex(Context& context, GLuint index) { context.fixed.desktop.restartIndex = index; }

void ProvokingVertex(Context& context, GLenum convention) {
  checkedChoice("provoking vertex", convention, GL_FIRST_VERTEX_CONVENTION, GL_LAST_VERTEX_CONVENTION);
  context.fixed.desktop.provokingVertex = convention == GL_FIRST_VERTEX_CONVENTION
                                              ? rastrum::ProvokingVertex::First
                                              : rastrum::ProvokingVertex::Last;
}

void ClipControl(Context& context, GLenum origin, GLenum depth) {
  checkedChoice("range of clip-space depth", depth, GL_NEGATIVE_ONE_TO_ONE, GL_ZERO_TO_ONE);
  context.fixed.desktop.clipOrigin = checkedChoice("origin", origin, GL_LOWER_LEFT, GL_UPPER_LEFT);
  context.fixed.desktop.clipDepth = depth;
}

void PointSize(Context& context, GLfloat size) {
  require(size > 0, GL_INVALID_VALUE, "the size, {}, is not positive", size);
  context.fixed.desktop.pointSize = size;
}

std::optional<StateValue> primitiveState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  const DesktopSettings& desktop = context.fixed.desktop;
  switch (name) {
    case GL_PRIMITIVE_RESTART_INDEX: return desktop.restartIndex;
    case GL_PROVOKING_VERTEX:
      return desktop.provokingVertex == rastrum::ProvokingVertex::First ? GL_FIRST_VERTEX_CONVENTION
                                                                        : GL_LAST_VERTEX_CONVENTION;
    case GL_QUADS_FOLLOW_PROVOKING_VERTEX_CONVENTION: return false;
    case GL_MAX_CLIP_DISTANCES: return kMaxClipDistances;
    case GL_CLIP_ORIGIN: return desktop.clipOrigin;
    case GL_CLIP_DEPTH_MODE: return desktop.clipDepth;
    case GL_POINT_SIZE: return desktop.pointSize;
    case GL_POINT_SIZE_RANGE:
    case GL_LINE_WIDTH_RANGE: return std::vector<double>{1, kMaxPointSize};
    case GL_POINT_SIZE_GRANULARITY:
    case GL_LINE_WIDTH_GRANULARITY: return 2.0 / (1 << kSubpixelBits);
    default: return std::nullopt;
  }
}

const EntryPoint kPrimitiveSettingCalls[] = {
    RASTRUM_DESKTOP_CALL(PrimitiveRestartIndex), RASTRUM_DESKTOP_CALL(ProvokingVertex),
    RASTRUM_DESKTOP_CALL(ClipControl), RASTRUM_DESKTOP_CALL(PointSize)};

}  // namespace

const Chapter kPrimitiveSettings{.calls = kPrimitiveSettingCalls, .desktopState = primitiveState};

}  // namespace rastrum::gl
