// The shaders that have a geometry stage, or read gl_PrimitiveID. Each takes a clip position and a value.
#pragma once

#include "tests/raster/support/harness.h"

namespace rastrum::test {

template <Simd>
struct GeometryShaders {
  // Emits each vertex of its primitive as a point at (the position's x, its place, the primitive's id, 0).
  static void listVertices(Frame& frame, const Geometry& geometry, const DrawState& state);

  // From a point whose value is (n, m): a triangle strip of n vertices, of which 9 fit, that is ended before
  // vertex m. Vertex i is at (the position's x, i, 0, 0).
  static void emitStrips(Frame& frame, const Geometry& geometry, const DrawState& state);

  // Passes triangles on, to be shown as Shows::FlatValue does. The layer is 255 times alpha, less 1.
  static void passOn(Frame& frame, const Geometry& geometry, const DrawState& state);

  // Writes (gl_PrimitiveID, the value's x, 0, 1) as integers.
  static void showPrimitiveIds(Frame& frame, const Geometry& geometry, const DrawState& state);
};

}  // namespace rastrum::test
