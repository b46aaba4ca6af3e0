// Turns a shader struct into the Program that the pipeline calls.
#pragma once

#include <array>
#include <new>
#include <tuple>
#include <type_traits>
#include <utility>

#include "raster/fragment.h"
#include "raster/program.h"
#include "raster/shader/geometry_types.h"
#include "raster/shader/interface.h"
#include "raster/shader/read_ahead.h"
#include "raster/shader/reflection.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace compile {

struct NoVaryings {};

template <class T>
constexpr int kWordsIn = int(sizeof(T) / sizeof(FloatLanes));

template <class T>
concept IsId = std::same_as<T, VertexId> || std::same_as<T, InstanceId>;

template <class Shader>
struct VaryingsOf {
  using Type = NoVaryings;
};
template <class Shader>
  requires requires { typename Shader::Varyings; }
struct VaryingsOf<Shader> {
  using Type = typename Shader::Varyings;
};

// What a member function takes and returns, be it static or not.
template <class Result, class Shader, class... Parameters>
std::tuple<Parameters...> parametersOf(Result (Shader::*)(Parameters...) const);
template <class Result, class... Parameters>
std::tuple<Parameters...> parametersOf(Result (*)(Parameters...));

template <class Result, class Shader, class... Parameters>
Result resultOf(Result (Shader::*)(Parameters...) const);
template <class Result, class... Parameters>
Result resultOf(Result (*)(Parameters...));

template <class Parameter>
using Argument = std::conditional_t<std::is_same_v<std::remove_cvref_t<Parameter>, Fragment>, Fragment&,
                                    const std::remove_cvref_t<Parameter>&>;

// One part of a fragment shader: a step, or fragment() itself.
template <auto kFunction, class Parameters = decltype(parametersOf(kFunction))>
struct Part;

template <auto kFunction, class... Parameters>
struct Part<kFunction, std::tuple<Parameters...>> {
  static constexpr bool kMayDiscard = (std::is_same_v<Parameters, Fragment&> || ...);

  // Each parameter gets the one of `known` that has its type.
  template <class Shader, class... Known>
  static RASTRUM_INLINE auto call([[maybe_unused]] const Shader& shader, Fragment& fragment,
                                  const Known&... known) {
    [[maybe_unused]] const auto all = std::tie(fragment, known...);
    if constexpr (std::is_member_function_pointer_v<decltype(kFunction)>) {
      return (shader.*kFunction)(std::get<Argument<Parameters>>(all)...);
    } else {
      return kFunction(std::get<Argument<Parameters>>(all)...);
    }
  }
};

template <class Shader>
constexpr std::tuple<> kStepsOf;
template <class Shader>
  requires requires { Shader::kSteps; }
constexpr auto kStepsOf<Shader> = Shader::kSteps;

template <class Shader>
struct Compiled {
  using Varyings = typename VaryingsOf<Shader>::Type;
  static constexpr bool kHasVaryings = !std::is_same_v<Varyings, NoVaryings>;
  static constexpr size_t kMembers = reflection::memberCount<Varyings>();
  static constexpr size_t kBytes = kMembers == 0 ? 0 : sizeof(Varyings);
  static constexpr int kFloats = int(kBytes / sizeof(FloatLanes));
  static_assert(kFloats <= kMaxVaryingFloats, "Varyings can hold at most 128 floats");

  using Parameters = decltype(parametersOf(&Shader::vertex));
  static constexpr size_t kInputs = std::tuple_size_v<Parameters> - (kHasVaryings ? 1 : 0);

  template <size_t kIndex>
  using Input = std::remove_cvref_t<std::tuple_element_t<kIndex, Parameters>>;

  // Ids are inputs, but take no attribute's place.
  template <size_t kCount>
  static constexpr size_t kAttributesAmongFirst = []<size_t... kIndex>(std::index_sequence<kIndex...>) {
    return (size_t(!IsId<Input<kIndex>>) + ... + 0);
  }(std::make_index_sequence<kCount>());
  static constexpr size_t kAttributes = kAttributesAmongFirst<kInputs>;
  static_assert(kAttributes <= kMaxAttributes, "a vertex shader can take at most 16 attributes");

  template <size_t kIndex>
  using Member = std::remove_reference_t<std::tuple_element_t<kIndex, reflection::Members<Varyings>>>;

  static constexpr bool kSetsPointSize = requires { &Shader::pointSize; };
  static constexpr int kClipDistances = [] {
    if constexpr (requires { &Shader::clipDistances; })
      return kWordsIn<decltype(resultOf(&Shader::clipDistances))>;
    return 0;
  }();
  static_assert(kClipDistances <= kMaxClipDistances, "a shader can have at most 8 clip distances");
  using Returned = decltype(resultOf(&Shader::fragment));

  static constexpr size_t kStepCount = std::tuple_size_v<decltype(kStepsOf<Shader>)>;
  template <size_t kIndex>
  using Step = Part<std::get<kIndex>(kStepsOf<Shader>)>;
  using LastPart = Part<&Shader::fragment>;

  template <size_t... kIndex>
  static constexpr bool anyMayDiscard(std::index_sequence<kIndex...>) {
    return (Step<kIndex>::kMayDiscard || ... || LastPart::kMayDiscard);
  }

  // Wide values have the layout of their lanes in memory, so a packet's arrays can stand for them.
  template <size_t kIndex>
  static RASTRUM_INLINE const Input<kIndex>& input(const VertexPacket& packet) {
    if constexpr (IsId<Input<kIndex>>) {
      return reinterpret_cast<const Input<kIndex>&>(
          std::is_same_v<Input<kIndex>, VertexId> ? packet.vertexId : packet.instanceId);
    } else {
      return *reinterpret_cast<const Input<kIndex>*>(packet.attributes[kAttributesAmongFirst<kIndex>].data());
    }
  }

  template <size_t... kIndex>
  static RASTRUM_INLINE void runVertex(const Shader& shader, VertexPacket& packet,
                                       std::index_sequence<kIndex...>) {
    Vec4& position = *reinterpret_cast<Vec4*>(packet.clipPosition.data());
    if constexpr (kHasVaryings) {
      position =
          shader.vertex(input<kIndex>(packet)..., *reinterpret_cast<Varyings*>(packet.varyings.data()));
    } else {
      position = shader.vertex(input<kIndex>(packet)...);
    }
    if constexpr (kSetsPointSize) store(packet.pointSize, shader.pointSize(input<kIndex>(packet)...));
    if constexpr (kClipDistances > 0) {
      const auto distances = shader.clipDistances(input<kIndex>(packet)...);
      for (int plane = 0; plane < kClipDistances; ++plane)
        store(packet.clipDistances[plane], distances[plane]);
    }
  }

  // Runs one part on the whole batch. `inputs` are arrays: the varyings, and what each earlier step returned.
  template <class ThisPart, class Output, class... Inputs>
  [[gnu::noinline]] RASTRUM_FLATTEN static void runPart(const Shader& shader, const FragmentBatch& batch,
                                                        Output* outputs, const Inputs*... inputs) {
    const std::array arrays{detail::ReadAhead::Input{inputs, sizeof(Inputs)}...};
    detail::ReadAhead readAhead(arrays, batch.packets);
    FragmentResult* result = batch.results;
    for (size_t packet = 0, count = batch.packets; packet < count; ++packet, ++result) {
      Fragment fragment(batch, packet, *result);
      if constexpr (std::is_same_v<Output, FragmentResult> && std::is_void_v<Returned>) {
        ThisPart::call(shader, fragment, inputs[packet]...);
      } else if constexpr (std::is_same_v<Output, FragmentResult>) {
        fragment.write(0, ThisPart::call(shader, fragment, inputs[packet]...));
      } else {
        // Made in place: the compiler would copy it in small pieces.
        new (&outputs[packet]) Output(ThisPart::call(shader, fragment, inputs[packet]...));
      }
    }
  }

  template <size_t kStep, class... Inputs>
  static void runFromStep(const Shader& shader, const FragmentBatch& batch, const Inputs*... inputs) {
    if constexpr (kStep < kStepCount) {
      decltype(Step<kStep>::call(shader, std::declval<Fragment&>(), *inputs...)) outputs[kBatchPackets];
      runPart<Step<kStep>>(shader, batch, outputs, inputs...);
      runFromStep<kStep + 1>(shader, batch, inputs..., outputs);
    } else {
      runPart<LastPart>(shader, batch, batch.results, inputs...);
    }
  }

  RASTRUM_FLATTEN static void shadeVertices(const void* uniforms, VertexPacket& packet) {
    runVertex(*static_cast<const Shader*>(uniforms), packet, std::make_index_sequence<kInputs>());
  }

  static void shadeFragments(const void* uniforms, const FragmentBatch& batch) {
    runFromStep<0>(*static_cast<const Shader*>(uniforms), batch,
                   reinterpret_cast<const Varyings*>(batch.varyings));
  }
};

template <class Shader>
struct CompiledGeometry {
  using Parameters = decltype(parametersOf(&Shader::geometry));
  using Input = std::remove_cvref_t<std::tuple_element_t<0, Parameters>>;
  using Output = std::remove_cvref_t<std::tuple_element_t<1, Parameters>>;

  RASTRUM_FLATTEN static void shadePrimitives(const void* uniforms, GeometryPacket& packet) {
    Output output(packet);
    static_cast<const Shader*>(uniforms)->geometry(Input(packet), output);
  }

  static constexpr GeometryStage kStage{&shadePrimitives, Input::kVertices, Output::kTopology,
                                        Output::kMaxVertices};
};

}  // namespace compile
RASTRUM_WIDE_END

// The rest runs on any CPU.
inline namespace RASTRUM_TARGET {
namespace compile {

template <size_t kCount>
struct AttributeList {
  std::array<int, kCount> sizes{};
  uint32_t integers = 0;
};

template <class Code, size_t... kIndex>
constexpr auto describeAttributes(std::index_sequence<kIndex...>) {
  AttributeList<Code::kAttributes> list;
  [[maybe_unused]] int slot = 0;
  [[maybe_unused]] const auto add = [&]<class Input>(const Input*) {
    if constexpr (!IsId<Input>) {
      list.integers |= uint32_t(WideInteger<Input>) << slot;
      list.sizes[slot++] = kWordsIn<Input>;
    }
  };
  (add(static_cast<const typename Code::template Input<kIndex>*>(nullptr)), ...);
  return list;
}

template <class Member>
constexpr Varying describeVarying(std::string_view name, int& next) {
  constexpr bool kIsFlat = requires { Member::kFlat; };
  static_assert(Wide<Member> || (WideInteger<Member> && kIsFlat),
                "a varying is a Float or a Vec, or a Flat of those or of integers");
  return {name, std::exchange(next, next + kWordsIn<Member>), kWordsIn<Member>, kIsFlat,
          requires {Member::kNoPerspective;
}
, requires { Member::kCentroid; }, WideInteger<Member>
};  // namespace compile
}  // namespace RASTRUM_TARGET

template <class Code, size_t... kIndex>
constexpr auto describeVaryings(std::index_sequence<kIndex...>) {
  [[maybe_unused]] int next = 0;
  return std::array<Varying, sizeof...(kIndex)>{describeVarying<typename Code::template Member<kIndex>>(
      reflection::memberName<typename Code::Varyings, kIndex>(), next)...};
}

constexpr VaryingBits bitsWhere(std::span<const Varying> varyings, bool Varying::* qualifier) {
  VaryingBits chosen = 0;
  for (const Varying& varying : varyings) chosen |= varying.*qualifier ? varying.bits() : 0;
  return chosen;
}

template <class Shader>
constexpr const GeometryStage* geometryStageOf() {
  if constexpr (requires { &Shader::geometry; }) return &CompiledGeometry<Shader>::kStage;
  return nullptr;
}

template <class Shader>
struct Linked {
  using Code = Compiled<Shader>;
  static constexpr auto kAttributes = describeAttributes<Code>(std::make_index_sequence<Code::kInputs>());
  static constexpr auto kVaryings = describeVaryings<Code>(std::make_index_sequence<Code::kMembers>());
  static constexpr Program kProgram{.name = reflection::typeName<Shader>(),
                                    .shadeVertices = &Code::shadeVertices,
                                    .shadeFragments = &Code::shadeFragments,
                                    .attributeSizes = kAttributes.sizes,
                                    .varyings = kVaryings,
                                    .varyingFloats = Code::kFloats,
                                    .flatVaryings = bitsWhere(kVaryings, &Varying::flat),
                                    .noPerspectiveVaryings = bitsWhere(kVaryings, &Varying::noPerspective),
                                    .centroidVaryings = bitsWhere(kVaryings, &Varying::centroid),
                                    .integerAttributes = kAttributes.integers,
                                    .clipDistances = Code::kClipDistances,
                                    .setsPointSize = Code::kSetsPointSize,
                                    .readsIds = Code::kAttributes != Code::kInputs,
                                    .returnsFloats = Wide<typename Code::Returned>,
                                    .geometry = geometryStageOf<Shader>()};

  static constexpr bool kMayDiscard = Code::anyMayDiscard(std::make_index_sequence<Code::kStepCount>());

  static BoundShader bind(const Shader& shader) {
    BoundShader bound{&kProgram, &shader, firstVaryings(Code::kFloats), kMayDiscard};
    if constexpr (requires { shader.discards(); }) bound.mayDiscard = kMayDiscard && shader.discards();
    if constexpr (requires { shader.usedVaryings(); }) {
      const std::array<bool, Code::kMembers> used = shader.usedVaryings();
      for (size_t member = 0; member < used.size(); ++member)
        if (!used[member]) bound.usedVaryings &= ~kVaryings[member].bits();
    }
    if constexpr (requires { shader.needsQuads(); })
      bound.needsQuads = bound.qualifiedVaryings() != 0 || shader.needsQuads();
    if constexpr (requires { shader.writesDepth(); }) bound.writesDepth = shader.writesDepth();
    if constexpr (requires { shader.readsPrimitiveId(); }) bound.readsPrimitiveId = shader.readsPrimitiveId();
    return bound;
  }
};

}  // namespace rastrum
}  // namespace RASTRUM_TARGET

}  // namespace rastrum
