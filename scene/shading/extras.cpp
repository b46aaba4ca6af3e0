// The small shaders: the sky, edges, and the one that shrinks a supersampled picture.
#include "scene/shading/surface_shader.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct SkyBox : FullScreenTriangle {
  CubeSampler sky;

  Vec4 fragment(const Varyings& in) const { return {texture(sky, in.direction).rgb(), 1}; }
};

struct Edge : SurfaceShader {
  using SurfaceShader::SurfaceShader;

  Vec4 vertex(Vec3 position) const { return toClip(fromEye(position)); }
  Vec4 fragment() const { return pass->prepared->settings.edgeColor; }
};

// Keeps an edge where its two faces meet at a crease, or only one of them faces the eye.
struct Outline : SurfaceShader {
  using SurfaceShader::SurfaceShader;

  struct Varyings {
    Vec3 position;
  };

  Vec4 vertex(Vec3 position, Varyings& out) const { return toClip(out.position = fromEye(position)); }

  void geometry(const GeometryInput<Varyings, 4>& in,
                GeometryOutput<Varyings, Topology::LineStrip, 2>& out) const {
    const auto wayTo = [&](int corner) {
      return (in[corner].position - in[1].position) * pass->derivativeScale;
    };
    const Vec3 left = cross(wayTo(2), wayTo(0)), right = cross(wayTo(3), wayTo(2));
    const Vec3 toEye = safeNormalize(rayToEye(in[1].position));
    const Mask isCrease = dot(left, right) <
                          cos(radians(pass->prepared->settings.creaseDegrees)) * length(left) * length(right);
    const Mask shows = isCrease | (dot(left, toEye) * dot(right, toEye) < 0);
    out.emit(in.position(1), in[1], shows);
    out.emit(in.position(2), in[2], shows);
  }

  Vec4 fragment() const { return pass->prepared->settings.edgeColor; }
};

struct BoxFilter {
  Sampler2D picture;
  int factor;

  static Vec4 vertex(Vec2 corner) { return {corner, 0, 1}; }

  Vec4 fragment(const Fragment& fragment) const {
    const IVec2 first = toInt(fragment.position()) * factor;
    Vec4 sum(0);
    for (int y = 0; y < factor; ++y)
      for (int x = 0; x < factor; ++x) sum += texelFetch(picture, {first.x + x, first.y + y});
    return sum / (factor * factor);
  }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void drawSky<kSimd>(Frame& frame, const PassUniforms& pass) {
  drawBackdrop(frame, SkyBox{{&pass}, *pass.prepared->displaySky});
}

template <>
void drawEdges<kSimd>(Frame& frame, const PassUniforms& pass, const DrawItem& item) {
  Geometry lines = *item.geometry;
  lines.outlastsFrame = false;
  lines.indices = item.surface->edges;
  DrawState state = overlayState(Cull::None);
  state.lineWidth = pass.edgeWidth;
  const bool showsAll = pass.prepared->settings.edges;
  lines.topology = showsAll ? Topology::Lines : Topology::LinesAdjacency;
  if (showsAll) return frame.draw(lines, Edge(pass, item), state);
  frame.draw(lines, Outline(pass, item), state);
}

template <>
void drawShrunk<kSimd>(Frame& frame, const Texture& picture, int factor) {
  frame.label("supersampled picture");
  frame.draw(wholePicture(), BoxFilter{picture, factor}, {.depth = kNoDepthTest});
}

}  // namespace rastrum
