// The viewport, the scissor, and the settings for lines and polygons (sections 2.13, 3.5, 3.6 and 4.1.2).
#include "gl/drawing/chapters.h"

namespace rastrum::gl {
namespace {

void requireSize(GLsizei width, GLsizei height) {
  require(width >= 0 && height >= 0, GL_INVALID_VALUE, "the size, {}x{}, is negative", width, height);
}

void Viewport(Context& context, GLint x, GLint y, GLsizei width, GLsizei height) {
  requireSize(width, height);
  context.fixed.viewport = {x, y, std::min(width, kMaxImageSide), std::min(height, kMaxImageSide)};
  // Desktop programs count on this call to tell the driver that their window has a new size.
  Surface* const surface = context.framebuffers.drawSurface.get();
  if (context.isDesktop() && surface != nullptr &&
      (width > surface->color.size.x || height > surface->color.size.y))
    surface->expectResize();
}

void Scissor(Context& context, GLint x, GLint y, GLsizei width, GLsizei height) {
  requireSize(width, height);
  context.fixed.scissor = {x, y, width, height};
}

void DepthRangef(Context& context, GLfloat near, GLfloat far) {
  context.fixed.depthRange = {clampToUnit(near), clampToUnit(far)};
}

void DepthRange(Context& context, GLdouble near, GLdouble far) {
  DepthRangef(context, float(near), float(far));
}

void LineWidth(Context& context, GLfloat width) {
  require(width > 0, GL_INVALID_VALUE, "the width, {}, is not positive", width);
  require(width <= 1 || (context.flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) == 0, GL_INVALID_VALUE,
          "a forward-compatible context has no wide lines");
  context.fixed.lineWidth = width;
}

void CullFace(Context& context, GLenum face) { context.fixed.cullFace = checkedFace(face); }

void FrontFace(Context& context, GLenum winding) {
  if (winding != GL_CW && winding != GL_CCW) refuseEnum("winding", winding);
  context.fixed.frontFace = winding;
}

void PolygonOffset(Context& context, GLfloat factor, GLfloat units) {
  context.fixed.polygonOffset = {factor, units};
}

StateValue valueOf(const Rect& rect) {
  return std::vector{double(rect.x), double(rect.y), double(rect.width), double(rect.height)};
}

std::optional<StateValue> rasterizationState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  const FixedFunction& fixed = context.fixed;
  switch (name) {
    case GL_VIEWPORT: return valueOf(fixed.viewport);
    case GL_SCISSOR_BOX: return valueOf(fixed.scissor);
    case GL_DEPTH_RANGE:
      return StateValue({fixed.depthRange.near, fixed.depthRange.far}, StateValue::Kind::Normalized);
    case GL_LINE_WIDTH: return fixed.lineWidth;
    case GL_CULL_FACE_MODE: return fixed.cullFace;
    case GL_FRONT_FACE: return fixed.frontFace;
    case GL_POLYGON_OFFSET_FACTOR: return fixed.polygonOffset.factor;
    case GL_POLYGON_OFFSET_UNITS: return fixed.polygonOffset.units;
    case GL_SUBPIXEL_BITS: return kSubpixelBits;
    case GL_MAX_VIEWPORT_DIMS: return std::vector<double>{kMaxImageSide, kMaxImageSide};
    case GL_ALIASED_POINT_SIZE_RANGE:
    case GL_ALIASED_LINE_WIDTH_RANGE: return std::vector<double>{1, kMaxPointSize};
    default: return std::nullopt;
  }
}

const EntryPoint kRasterizationCalls[] = {RASTRUM_CALL(Viewport),      RASTRUM_CALL(Scissor),
                                          RASTRUM_CALL(DepthRangef),   RASTRUM_CALL(LineWidth),
                                          RASTRUM_CALL(CullFace),      RASTRUM_CALL(FrontFace),
                                          RASTRUM_CALL(PolygonOffset), RASTRUM_DESKTOP_CALL(DepthRange)};

}  // namespace

const Chapter kRasterization{kRasterizationCalls, rasterizationState};

}  // namespace rastrum::gl
