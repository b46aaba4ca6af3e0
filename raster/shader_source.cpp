#include "raster/shader_source.h"

#include <fmt/core.h>

#include <bit>

namespace rastrum {

std::string ShaderVariable::typeName() const {
  if (columns > 1)
    return columns == rows ? fmt::format("mat{}", rows) : fmt::format("mat{}x{}", columns, rows);
  if (rows > 1) return fmt::format("{}vec{}", std::array{"", "i", "u", "b"}[size_t(scalar)], rows);
  return std::array{"float", "int", "uint", "bool"}[size_t(scalar)];
}

double ShaderVariable::numberIn(int32_t word) const {
  switch (scalar) {
    case Scalar::Float: return std::bit_cast<float>(word);
    case Scalar::Int: return word;
    case Scalar::Uint: return uint32_t(word);
    default: return word != 0 ? 1 : 0;
  }
}

}  // namespace rastrum
