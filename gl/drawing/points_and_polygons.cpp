// Desktop OpenGL's settings for point sprites and polygons (OpenGL 4.6, sections 14.4 and 14.6.4).
#include "gl/drawing/chapters.h"

namespace rastrum::gl {
namespace {

// GL_POINT, GL_LINE and GL_FILL follow each other, in the reverse of the pipeline's order.
double nameOfMode(rastrum::PolygonMode mode) { return GL_FILL - int(mode); }

void PolygonMode(Context& context, GLenum face, GLenum name) {
  if (checkedFace(face) != GL_FRONT_AND_BACK && context.isCore()) refuseEnum("face in a core context", face);
  if (name < GL_POINT || name > GL_FILL) refuseEnum("polygon mode", name);
  const auto mode = rastrum::PolygonMode(GL_FILL - name);
  if (face != GL_BACK) context.fixed.frontMode = mode;
  if (face != GL_FRONT) context.fixed.backMode = mode;
}

void PointParameterf(Context& context, GLenum name, GLfloat value) {
  if (name == GL_POINT_SPRITE_COORD_ORIGIN) {
    require(value == GL_LOWER_LEFT || value == GL_UPPER_LEFT, GL_INVALID_ENUM, "{} is no origin", value);
    context.fixed.pointOrigin = value == GL_LOWER_LEFT ? PointOrigin::LowerLeft : PointOrigin::UpperLeft;
  } else if (name == GL_POINT_FADE_THRESHOLD_SIZE) {
    require(value >= 0, GL_INVALID_VALUE, "the size, {}, is negative", value);
    context.fixed.pointFadeSize = value;
  } else {
    refuseEnum("point parameter", name);
  }
}

void PointParameterfv(Context& context, GLenum name, const GLfloat* value) {
  PointParameterf(context, name, *value);
}
void PointParameteri(Context& context, GLenum name, GLint value) {
  PointParameterf(context, name, float(value));
}
void PointParameteriv(Context& context, GLenum name, const GLint* value) {
  PointParameteri(context, name, *value);
}

std::optional<StateValue> pointAndPolygonState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  const FixedFunction& fixed = context.fixed;
  switch (name) {
    case GL_POLYGON_MODE: return std::vector{nameOfMode(fixed.frontMode), nameOfMode(fixed.backMode)};
    case GL_POINT_SPRITE_COORD_ORIGIN:
      return fixed.pointOrigin == PointOrigin::LowerLeft ? GL_LOWER_LEFT : GL_UPPER_LEFT;
    case GL_POINT_FADE_THRESHOLD_SIZE: return fixed.pointFadeSize;
    default: return std::nullopt;
  }
}

const EntryPoint kPointAndPolygonCalls[] = {
    RASTRUM_DESKTOP_CALL(PolygonMode), RASTRUM_DESKTOP_CALL(PointParameterf),
    RASTRUM_DESKTOP_CALL(PointParameterfv), RASTRUM_DESKTOP_CALL(PointParameteri),
    RASTRUM_DESKTOP_CALL(PointParameteriv)};

}  // namespace

const Chapter kPointsAndPolygons{.calls = kPointAndPolygonCalls, .desktopState = pointAndPolygonState};

}  // namespace rastrum::gl
