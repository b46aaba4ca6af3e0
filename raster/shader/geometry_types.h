// The parameters of a shader's geometry(), which runs on 16 primitives at once:
//
//   void geometry(const GeometryInput<Varyings, 1>& in, GeometryOutput<Varyings, Topology::LineStrip, 2>&
//   out) const {
//     out.emit(in.position(0), in[0]);
//     out.emit(in.position(0) + Vec4(in[0].normal, 0), in[0]);
//   }
#pragma once

#include "raster/geometry_shader.h"
#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// A point has 1 vertex, a line 2 and a triangle 3. With adjacency, those are 4 and 6.
template <class Varyings, int kVertexCount>
class GeometryInput {
 public:
  static constexpr int kVertices = kVertexCount;

  explicit GeometryInput(const GeometryPacket& packet) : packet_(packet) {}

  // What vertex() wrote, and what it returned.
  const Varyings& operator[](int vertex) const {
    return *reinterpret_cast<const Varyings*>(packet_.inputs[vertex].varyings.data());
  }
  const Vec4& position(int vertex) const {
    return *reinterpret_cast<const Vec4*>(packet_.inputs[vertex].clipPosition.data());
  }

  // gl_PrimitiveIDIn: it counts from 0 in each instance.
  Int id() const { return load(packet_.primitiveId); }

 private:
  const GeometryPacket& packet_;
};

template <class Varyings, Topology kOutputTopology, int kVertexLimit>
class GeometryOutput {
 public:
  static constexpr Topology kTopology = kOutputTopology;
  static constexpr int kMaxVertices = kVertexLimit;

  explicit GeometryOutput(GeometryPacket& packet) : packet_(packet) { setLayer(0); }

  // These hold for the vertices that follow. A size or a distance counts if the shader has pointSize() or
  // clipDistances().
  void setLayer(const Int& layer) { store(packet_.layer, layer); }
  void setPointSize(const Float& size) { store(packet_.output.pointSize, size); }
  void setClipDistance(int plane, const Float& distance) {
    store(packet_.output.clipDistances.at(plane), distance);
  }

  void emit(const Vec4& clipPosition, const Varyings& varyings, const Mask& chosen = Mask(true)) {
    *reinterpret_cast<Vec4*>(packet_.output.clipPosition.data()) = clipPosition;
    *reinterpret_cast<Varyings*>(packet_.output.varyings.data()) = varyings;
    packet_.emitVertex(packet_, bits(chosen));
  }

  // The next vertex starts a new strip.
  void endPrimitive(const Mask& chosen = Mask(true)) { packet_.endPrimitive(packet_, bits(chosen)); }

 private:
  GeometryPacket& packet_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
