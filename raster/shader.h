// Everything that a shader needs. docs/shaders.md is the guide.
//
// A shader is a plain struct between RASTRUM_WIDE_BEGIN and RASTRUM_WIDE_END. Its members are its uniforms,
// and its functions run on 16 vertices or fragments at once:
//
//   struct Tinted {
//     glm::mat4 modelToClip;
//     Sampler2D image;
//
//     struct Varyings { Vec2 uv; Flat<Vec4> tint; };
//
//     Vec4 vertex(Vec4 position, Vec2 uv, Vec4 tint, Varyings& out) const {   // attributes 0, 1 and 2
//       out = {uv, tint};
//       return modelToClip * position;
//     }
//     Vec4 fragment(const Varyings& in) const { return in.tint * texture(image, in.uv); }
//   };
//
// A shader without varyings leaves them out of both functions. fragment() may take a Fragment last.
// These members are optional:
//
//   Float pointSize(the attributes) const   gl_PointSize.
//   std::array<Float, N> clipDistances(the attributes) const   gl_ClipDistance, for N up to 8.
//   void geometry(input, output) const      A geometry shader: see shader/geometry_types.h.
//   bool readsPrimitiveId() const           True lets fragment() call Fragment::primitiveId().
//   bool writesDepth() const                True lets fragment() call Fragment::setDepth().
//   bool discards() const                   False promises that this draw will not discard, so that it can be
//                                           tested early and shaded only where it is visible.
//   bool needsQuads() const                 False promises no derivatives, which texture() takes too, and no
//                                           coord() or pointCoord(). Tiny primitives then share quads.
//   std::array<bool, N> usedVaryings() const  One for each member of Varyings. Unused ones cost nothing.
//   static constexpr std::tuple kSteps{&Shader::a, &Shader::b}
//       Functions that run before fragment(), each on a whole batch of packets. A step, and fragment(), can
//       take what any earlier step returned, by its type. A CPU overlaps the turns of a short loop, but not
//       of a long one.
#pragma once

#include <type_traits>

#include "raster/fragment.h"
#include "raster/frame.h"
#include "raster/renderer.h"
#include "raster/shader/compiler.h"
#include "raster/shader/interface.h"
#include "raster/shader/texture_functions.h"
#include "raster/shader/watch.h"
#include "raster/simd/glsl.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// For values that are worked out only to be inspected.
RASTRUM_INLINE bool isInspected() { return __builtin_expect(ShaderWatch::current != nullptr, 0); }

// Shows a value in the inspector under a name, and returns it. Untraced, this costs one test of a pointer.
template <Wide T>
RASTRUM_INLINE T inspect(std::string_view name, const T& value) {
  if (isInspected()) {
    std::array<FloatLanes, T::kComponents> components;
    RASTRUM_UNROLL(i, T::kComponents, store(components[i], component<i>(value)));
    ShaderWatch::current->named(name, components);
  }
  return value;
}

RASTRUM_WIDE_END

template <class Shader>
void Frame::draw(const Geometry& geometry, const Shader& shader, const DrawState& state) {
  static_assert(std::is_trivially_copyable_v<Shader>,
                "a shader is copied as bytes: refer to arrays with std::span");
  record(geometry, compile::Linked<Shader>::bind(arena_.copy(std::span(&shader, 1))[0]), state);
}

}  // namespace rastrum
