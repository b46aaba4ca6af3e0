// Turns a shader struct into the Program that the pipeline calls.
#pragma once

#include <array>
#include <tuple>
#include <type_traits>
#include <utility>

#include "raster/fragment.h"
#include "raster/program.h"
#include "raster/reflection.h"
#include "raster/simd/rgba8.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace compile {

struct NoVaryings {};

template <class Shader>
struct VaryingsOf {
  using Type = NoVaryings;
};
template <class Shader>
  requires requires { typename Shader::Varyings; }
struct VaryingsOf<Shader> {
  using Type = typename Shader::Varyings;
};

template <class Shader, class... Parameters>
std::tuple<std::remove_cvref_t<Parameters>*...> parametersOf(Vec4 (Shader::*)(Parameters...) const);
template <class... Parameters>
std::tuple<std::remove_cvref_t<Parameters>*...> parametersOf(Vec4 (*)(Parameters...));

template <class Shader>
struct Compiled {
  using Varyings = typename VaryingsOf<Shader>::Type;
  static constexpr bool kHasVaryings = !std::is_same_v<Varyings, NoVaryings>;
  static constexpr size_t kMembers = reflection::memberCount<Varyings>();
  static constexpr size_t kBytes = kMembers == 0 ? 0 : sizeof(Varyings);
  static constexpr int kFloats = int(kBytes / sizeof(FloatLanes));
  static_assert(kFloats <= kMaxVaryingFloats, "Varyings can hold at most 48 floats");

  using Parameters = decltype(parametersOf(&Shader::vertex));
  static constexpr size_t kAttributes = std::tuple_size_v<Parameters> - (kHasVaryings ? 1 : 0);
  static_assert(kAttributes <= kMaxAttributes, "a vertex shader can take at most 12 attributes");

  template <size_t kSlot>
  using Input = std::remove_pointer_t<std::tuple_element_t<kSlot, Parameters>>;
  template <size_t kIndex>
  using Member = std::remove_reference_t<std::tuple_element_t<kIndex, reflection::Members<Varyings>>>;

  static constexpr bool kSetsPointSize = requires { &Shader::pointSize; };

  template <class Extra>
  static constexpr bool kFragmentTakes = requires(const Shader& shader, const Varyings& in, Extra& extra) {
    shader.fragment(in, extra);
  } || (!kHasVaryings && requires(const Shader& shader, Extra& extra) { shader.fragment(extra); });
  static constexpr bool kMayDiscard = kFragmentTakes<Fragment> && !kFragmentTakes<const Fragment>;

  // Wide values have the layout of their lanes in memory, so a packet's arrays can stand for them.
  template <size_t... kSlot>
  static RASTRUM_INLINE void runVertex(const Shader& shader, VertexPacket& packet,
                                       std::index_sequence<kSlot...>) {
    Vec4& position = *reinterpret_cast<Vec4*>(packet.clipPosition.data());
    if constexpr (kHasVaryings) {
      position = shader.vertex(*reinterpret_cast<const Input<kSlot>*>(packet.attributes[kSlot].data())...,
                               *reinterpret_cast<Varyings*>(packet.varyings.data()));
    } else {
      position = shader.vertex(*reinterpret_cast<const Input<kSlot>*>(packet.attributes[kSlot].data())...);
    }
    if constexpr (kSetsPointSize)
      store(packet.varyings[kFloats],
            shader.pointSize(*reinterpret_cast<const Input<kSlot>*>(packet.attributes[kSlot].data())...));
  }

  static RASTRUM_INLINE Vec4 runFragment(const Shader& shader, const Varyings& in, Fragment& fragment) {
    if constexpr (kHasVaryings && kFragmentTakes<Fragment>) {
      return shader.fragment(in, fragment);
    } else if constexpr (kHasVaryings) {
      return shader.fragment(in);
    } else if constexpr (kFragmentTakes<Fragment>) {
      return shader.fragment(fragment);
    } else {
      return shader.fragment();
    }
  }

  [[gnu::flatten]] static void shadeVertices(const void* uniforms, VertexPacket& packet) {
    runVertex(*static_cast<const Shader*>(uniforms), packet, std::make_index_sequence<kAttributes>());
  }

  [[gnu::flatten]] static void shadeFragments(const void* uniforms, const FragmentBatch& batch) {
    const Shader& shader = *static_cast<const Shader*>(uniforms);
    Vec4 colors[kBatchPackets];
    for (int packet = 0; packet < batch.packets; ++packet) {
      Fragment fragment(batch, packet);
      const auto& in = *reinterpret_cast<const Varyings*>(batch.varyings + packet * kFloats);
      colors[packet] = runFragment(shader, in, fragment);
    }
    // Apart, so that the shader's chain of dependent instructions ends sooner and the next packet can start.
    for (int packet = 0; packet < batch.packets; ++packet)
      store(batch.results[packet].color, packRgba8(colors[packet]));
  }
};

}  // namespace compile
RASTRUM_WIDE_END

// The rest runs on any CPU.
inline namespace RASTRUM_TARGET {
namespace compile {

template <class Code, size_t... kSlot>
constexpr std::array<int, sizeof...(kSlot)> attributeSizes(std::index_sequence<kSlot...>) {
  return {Code::template Input<kSlot>::kComponents...};
}

template <class Code, size_t... kIndex>
constexpr auto describeVaryings(std::index_sequence<kIndex...>) {
  static_assert((Wide<typename Code::template Member<kIndex>> && ...),
                "a varying is a Float, a Vec or a Flat of one");
  [[maybe_unused]] int next = 0;
  return std::array<Varying, sizeof...(kIndex)>{
      Varying{reflection::memberName<typename Code::Varyings, kIndex>(),
              std::exchange(next, next + Code::template Member<kIndex>::kComponents),
              Code::template Member<kIndex>::kComponents, requires {Code::template Member<kIndex>::kFlat;
}
}  // namespace compile
...
};  // namespace RASTRUM_TARGET
}  // namespace rastrum

constexpr VaryingBits flatBits(std::span<const Varying> varyings) {
  VaryingBits flat = 0;
  for (const Varying& varying : varyings) flat |= varying.flat ? varying.bits() : 0;
  return flat;
}

template <class Shader>
struct Linked {
  using Code = Compiled<Shader>;
  static constexpr auto kAttributeSizes = attributeSizes<Code>(std::make_index_sequence<Code::kAttributes>());
  static constexpr auto kVaryings = describeVaryings<Code>(std::make_index_sequence<Code::kMembers>());
  static constexpr Program kProgram{reflection::typeName<Shader>(),
                                    &Code::shadeVertices,
                                    &Code::shadeFragments,
                                    kAttributeSizes,
                                    kVaryings,
                                    Code::kFloats,
                                    flatBits(kVaryings),
                                    Code::kSetsPointSize};

  static BoundShader bind(const Shader& shader) {
    BoundShader bound{&kProgram, &shader, (VaryingBits{1} << Code::kFloats) - 1, Code::kMayDiscard};
    if constexpr (requires { shader.discards(); }) bound.mayDiscard = Code::kMayDiscard && shader.discards();
    if constexpr (requires { shader.usedVaryings(); }) {
      const std::array<bool, Code::kMembers> used = shader.usedVaryings();
      for (size_t member = 0; member < used.size(); ++member)
        if (!used[member]) bound.usedVaryings &= ~kVaryings[member].bits();
    }
    return bound;
  }
};

}  // namespace compile
}  // namespace RASTRUM_TARGET

}  // namespace rastrum
