#include "tests/raster/support/pipeline_shaders.h"

#include "raster/shader.h"

namespace rastrum::test {
RASTRUM_WIDE_BEGIN
namespace {

struct Painter : oracle::Shading {
  unsigned attachments = 0, integerAttachments = 0;

  struct Varyings {
    Flat<Vec4> color;
  };

  bool discards() const { return discardsStripes; }
  bool writesDepth() const { return redIsDepth; }

  static Vec4 vertex(const Vec4& position, const Vec4& color, Varyings& out) {
    out.color = color;
    return position;
  }

  void fragment(const Varyings& in, Fragment& fragment) const {
    if (discardsStripes)
      fragment.discard(mod(floor(fragment.position().x) + floor(fragment.position().y), 3) == 0);
    if (redIsDepth) fragment.setDepth(in.color.x);
    Vec4 color = in.color;
    for (int index = 0, scale = 1; index < kMaxColorAttachments; ++index, scale *= 9) {
      if ((integerAttachments >> index & 1) != 0) {
        const auto integer = [&](const Float& value)
                                 RASTRUM_INLINE_LAMBDA { return roundToInt(value * 255) * scale; };
        fragment.write(index, IVec4{integer(color.x), integer(color.y), integer(color.z), integer(color.w)});
      } else if ((attachments >> index & 1) != 0) {
        fragment.write(index, color);
      }
      color = index % 2 == 0 ? Vec4(in.color.y, in.color.z, in.color.w, in.color.x) : Vec4(in.color);
    }
  }
};

struct InputShader {
  struct Varyings {
    Flat<IVec2> ids;
    NoPerspective<Vec4> noPerspective;
    Flat<IVec4> integers;
    Centroid<Vec4> centroid;
  };

  static Vec4 vertex(const Vec4& position, const VertexId& vertex, const Vec2& offset,
                     const InstanceId& instance, const IVec4& integers, const Vec4& value, Varyings& out) {
    out = {IVec2{vertex, instance}, value, integers, value};
    return position + Vec4(offset, 0, 0);
  }

  static void fragment(const Varyings& in, const Fragment& fragment) {
    fragment.write(0, IVec4{in.ids.x, in.ids.y, in.integers.x, in.integers.y});
    fragment.write(1, in.integers);
    fragment.write(2, in.noPerspective);
    fragment.write(3, in.centroid);
  }
};

struct ClippingShader : InputShader {
  std::array<glm::vec4, kMaxClipDistances> planes;

  std::array<Float, kMaxClipDistances> clipDistances(const Vec4& position, const Int&, const Vec2&,
                                                     const Int&, const IVec4&, const Vec4&) const {
    std::array<Float, kMaxClipDistances> distances;
    for (int i = 0; i < kMaxClipDistances; ++i) distances[i] = dot(position, Vec4(planes[i]));
    return distances;
  }
};

struct WidestShader {
  using In = const Vec4&;

  bool secondHalf;

  struct Varyings {
    Vec4 a, b, c, d, e, f, g, h, i, j, k, l, m, n, o;
    Flat<Vec4> p;
  };

  static Vec4 vertex(In a, In b, In c, In d, In e, In f, In g, In h, In i, In j, In k, In l, In m, In n, In o,
                     In p, Varyings& out) {
    out = {a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p};
    return a;
  }
  static Float pointSize(In, In, In, In, In, In, In, In, In, In, In, In, In, In, In, In) { return 3; }

  void fragment(const Varyings& in, const Fragment& fragment) const {
    const Vec4* const all[]{&in.a, &in.b, &in.c, &in.d, &in.e, &in.f, &in.g, &in.h,
                            &in.i, &in.j, &in.k, &in.l, &in.m, &in.n, &in.o, &in.p};
    for (int index = 0; index < kMaxColorAttachments; ++index)
      fragment.write(index, *all[index + 8 * int(secondHalf)]);
  }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void PipelineShaders<kSimd>::paint(Frame& frame, const Geometry& geometry, const DrawState& state,
                                   const oracle::Shading& shading) {
  Painter painter{shading};
  for (int index = 0; index < kMaxColorAttachments; ++index) {
    const RenderTarget& target = frame.pass().color[index].target;
    // The first output is always written, since its alpha can decide the coverage.
    painter.attachments |= unsigned(target || index == 0) << index;
    painter.integerAttachments |= unsigned(target && oracle::ruleOf(target.view.format).isInteger()) << index;
  }
  if (oracle::hasTwoSources(state)) painter.attachments |= 2, painter.integerAttachments &= ~2U;
  frame.draw(geometry, painter, state);
}

template <>
void PipelineShaders<kSimd>::showInputs(Frame& frame, const Geometry& geometry, const InputOptions& options) {
  if (options.clipPlanes) return frame.draw(geometry, ClippingShader{{}, *options.clipPlanes}, options.state);
  frame.draw(geometry, InputShader{}, options.state);
}

template <>
void PipelineShaders<kSimd>::showWidest(Frame& frame, const Geometry& geometry, bool secondHalf) {
  frame.draw(geometry, WidestShader{secondHalf});
}

}  // namespace rastrum::test
