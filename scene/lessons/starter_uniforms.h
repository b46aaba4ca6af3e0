// Finds a Starter's uniforms among the members of its C++ shader.
#pragma once

#include "raster/shader.h"
#include "scene/lessons/starters.h"

namespace rastrum::lessons {

template <class Value>
void describeMember(const Value& value, StarterUniform& uniform) {
  if constexpr (requires { value.sampling; }) {
    uniform.texture = value.texture;
    uniform.sampling = value.sampling;
    if constexpr (requires { value.compare; }) uniform.compare = value.compare;
  } else if constexpr (std::ranges::range<Value>) {
    for (const auto& element : value) describeMember(element, uniform);
  } else if constexpr (requires { typename Value::col_type; }) {
    uniform.elements.emplace_back(value);
  } else if constexpr (std::is_class_v<Value>) {
    glm::vec4& column = uniform.elements.emplace_back(0)[0];
    for (int row = 0; row < Value::length(); ++row) column[row] = float(value[row]);
  } else {
    uniform.elements.emplace_back(float(value));
  }
}

// Only the addresses of its members are used, for their names. Its constructor never runs.
template <class Shader>
union UnmadeShader {
  constexpr UnmadeShader() : nothing() {}

  char nothing;
  Shader shader;
};

template <class Shader>
inline constinit UnmadeShader<Shader> unmadeShader;

template <class Shader, size_t kIndex>
constexpr std::string_view nameOfMember() {
  using Member = std::remove_reference_t<std::tuple_element_t<kIndex, rastrum::reflection::Members<Shader>>>;
  return rastrum::reflection::nameAt<rastrum::reflection::Address<Member>{
      &std::get<kIndex>(rastrum::reflection::members(unmadeShader<Shader>.shader))}>();
}

template <class Shader>
std::vector<StarterUniform> uniformsOf(const void* shader) {
  Shader copy = *static_cast<const Shader*>(shader);
  const auto members = rastrum::reflection::members(copy);
  std::vector<StarterUniform> uniforms;
  [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    (describeMember(std::get<kIndex>(members),
                    uniforms.emplace_back(StarterUniform{nameOfMember<Shader, kIndex>()})),
     ...);
  }(std::make_index_sequence<std::tuple_size_v<decltype(members)>>());
  return uniforms;
}

template <class Shader>
constexpr Starter starterOf(std::string_view text) {
  return {compile::Linked<Shader>::kProgram.name, text, &compile::Linked<Shader>::kProgram,
          uniformsOf<Shader>};
}

}  // namespace rastrum::lessons
