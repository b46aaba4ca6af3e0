#include "tests/raster/support/geometry_shaders.h"

#include "raster/shader.h"

namespace rastrum::test {
RASTRUM_WIDE_BEGIN
namespace {

struct FlatColored {
  struct Varyings {
    Flat<Vec4> value;
  };

  static Vec4 vertex(const Vec4& position, const Vec4& value, Varyings& out) {
    out.value = value;
    return position;
  }
  static Vec4 fragment(const Varyings& in) { return in.value; }
};

template <int kVertices>
struct VertexLister : FlatColored {
  static void geometry(const GeometryInput<Varyings, kVertices>& in,
                       GeometryOutput<Varyings, Topology::Points, kVertices>& out) {
    for (int i = 0; i < kVertices; ++i) out.emit({in.position(i).x, i, toFloat(in.id()), 0}, in[i]);
  }
};

struct StripEmitter : FlatColored {
  static void geometry(const GeometryInput<Varyings, 1>& in,
                       GeometryOutput<Varyings, Topology::TriangleStrip, 9>& out) {
    for (int i = 0; any(Float(i) < in[0].value.x); ++i) {
      out.endPrimitive(Float(i) == in[0].value.y);
      out.emit({in.position(0).x, i, 0, 0}, in[0], Float(i) < in[0].value.x);
    }
  }
};

struct TriangleRelay : FlatColored {
  static void geometry(const GeometryInput<Varyings, 3>& in,
                       GeometryOutput<Varyings, Topology::TriangleStrip, 3>& out) {
    for (int i = 0; i < 3; ++i) {
      out.setLayer(roundToInt(in[i].value.w * 255) - 1);
      out.emit(in.position(i), in[i]);
    }
  }
};

struct PrimitiveIdShader {
  struct Varyings {
    Float value;
  };

  static bool readsPrimitiveId() { return true; }
  static bool needsQuads() { return false; }

  static Vec4 vertex(const Vec4& position, const Float& value, Varyings& out) {
    out.value = value;
    return position;
  }
  static void fragment(const Varyings& in, const Fragment& fragment) {
    fragment.write(0, IVec2{fragment.primitiveId(), roundToInt(in.value)});
  }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void GeometryShaders<kSimd>::listVertices(Frame& frame, const Geometry& geometry, const DrawState& state) {
  switch (verticesInPrimitive(geometry.topology)) {
    case 3: return frame.draw(geometry, VertexLister<3>{}, state);
    case 4: return frame.draw(geometry, VertexLister<4>{}, state);
    default: return frame.draw(geometry, VertexLister<6>{}, state);
  }
}

template <>
void GeometryShaders<kSimd>::emitStrips(Frame& frame, const Geometry& geometry, const DrawState& state) {
  frame.draw(geometry, StripEmitter{}, state);
}

template <>
void GeometryShaders<kSimd>::passOn(Frame& frame, const Geometry& geometry, const DrawState& state) {
  frame.draw(geometry, TriangleRelay{}, state);
}

template <>
void GeometryShaders<kSimd>::showPrimitiveIds(Frame& frame, const Geometry& geometry,
                                              const DrawState& state) {
  frame.draw(geometry, PrimitiveIdShader{}, state);
}

}  // namespace rastrum::test
