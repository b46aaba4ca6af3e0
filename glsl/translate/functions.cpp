// GLSL's built-in functions (GLSL ES 3.00, sections 8.1 to 8.6). Most are in raster/simd/formulas.h.
#include <spirv/unified1/GLSL.std.450.h>

#include <bit>

#include "glsl/translate/linear_algebra.h"
#include "raster/error.h"

namespace rastrum::glsl::translate {
namespace {

// A small whole constant, as the shininess of many a highlight is, takes a few multiplications.
Float power(Float base, Float exponent) {
  constexpr float kLargest = 256;
  const auto constant = std::bit_cast<float>(exponent.bits().value_or(0));
  if (!(constant >= 1 && constant <= kLargest) || constant != float(int(constant)))
    return pow(base, exponent);
  const auto whole = unsigned(constant);
  Float result = base;
  for (int bit = int(std::bit_width(whole)) - 2; bit >= 0; --bit) {
    result = result * result;
    if ((whole >> bit & 1) != 0) result = result * base;
  }
  return result;
}

Float functionOfFloats(GLSLstd450 function, Float a, Float b, Float c) {
  switch (function) {
    case GLSLstd450Radians: return radians(a);
    case GLSLstd450Degrees: return degrees(a);
    case GLSLstd450Sin: return sin(a);
    case GLSLstd450Cos: return cos(a);
    case GLSLstd450Tan: return tan(a);
    case GLSLstd450Asin: return asin(a);
    case GLSLstd450Acos: return acos(a);
    case GLSLstd450Atan: return atan(a);
    case GLSLstd450Atan2: return atan(a, b);
    case GLSLstd450Sinh: return sinh(a);
    case GLSLstd450Cosh: return cosh(a);
    case GLSLstd450Tanh: return tanh(a);
    case GLSLstd450Asinh: return asinh(a);
    case GLSLstd450Acosh: return acosh(a);
    case GLSLstd450Atanh: return atanh(a);
    case GLSLstd450Pow: return power(a, b);
    case GLSLstd450Exp: return exp(a);
    case GLSLstd450Log: return log(a);
    case GLSLstd450Exp2: return exp2(a);
    case GLSLstd450Log2: return log2(a);
    case GLSLstd450Sqrt: return sqrt(a);
    case GLSLstd450InverseSqrt: return inversesqrt(a);
    case GLSLstd450FAbs: return abs(a);
    case GLSLstd450FSign: return sign(a);
    case GLSLstd450Floor: return floor(a);
    case GLSLstd450Trunc: return trunc(a);
    case GLSLstd450Round:
    case GLSLstd450RoundEven: return roundEven(a);
    case GLSLstd450Ceil: return ceil(a);
    case GLSLstd450Fract: return fract(a);
    case GLSLstd450FMin: return min(a, b);
    case GLSLstd450FMax: return max(a, b);
    case GLSLstd450FClamp: return clamp(a, b, c);
    case GLSLstd450Fma: return a * b + c;
    case GLSLstd450FMix: return mix(a, b, c);
    case GLSLstd450Step: return step(a, b);
    case GLSLstd450SmoothStep: return smoothstep(a, b, c);
    default: throw Error("GLSL's built-in function {} is not supported", int(function));
  }
}

Int functionOfIntegers(GLSLstd450 function, Int a, Int b, Int c) {
  switch (function) {
    case GLSLstd450SAbs: return max(a, 0 - a);
    case GLSLstd450SSign: return clamp(a, -1, 1);
    case GLSLstd450SMin: return min(a, b);
    case GLSLstd450SMax: return max(a, b);
    case GLSLstd450SClamp: return clamp(a, b, c);
    case GLSLstd450UMin: return minUnsigned(a, b);
    case GLSLstd450UMax: return maxUnsigned(a, b);
    case GLSLstd450UClamp: return minUnsigned(maxUnsigned(a, b), c);
    default: throw Error("GLSL's built-in function {} is not supported", int(function));
  }
}

// The components share the 32 bits equally, the first lowest.
template <class Encode>
Scalars pack(const Scalars& components, const Encode& encode) {
  const int bits = 32 / int(components.size());
  Int packed = 0;
  for (int index = 0; index < int(components.size()); ++index)
    packed = packed | (encode(Float(components[index])) & ((1 << bits) - 1)) << bits * index;
  return {packed};
}

// Each field comes with its sign extended.
template <class Decode>
Scalars unpack(const Scalars& packed, int count, const Decode& decode) {
  const int bits = 32 / count;
  Scalars components;
  for (int index = 1; index <= count; ++index)
    components.push_back(decode(Int(packed[0]) << (32 - bits * index) >> (32 - bits)));
  return components;
}

// The fractions, and then the whole parts.
Scalars fractionsAndWholes(const Scalars& values) {
  Scalars result(2 * values.size());
  for (size_t index = 0; index < values.size(); ++index) {
    Float whole;
    result[index] = modf(Float(values[index]), whole);
    result[values.size() + index] = whole;
  }
  return result;
}

}  // namespace

Scalars callBuiltIn(const spirv::Module& module, const Instruction& instruction, Operands operands) {
  const auto function = GLSLstd450(instruction[1]);
  const Scalars& a = operands[0];
  switch (function) {
    case GLSLstd450Modf:
    case GLSLstd450ModfStruct: return fractionsAndWholes(a);
    case GLSLstd450PackSnorm2x16: return pack(a, [](Float x) { return roundToInt(clamp(x, -1, 1) * 32767); });
    case GLSLstd450PackSnorm4x8: return pack(a, [](Float x) { return roundToInt(clamp(x, -1, 1) * 127); });
    case GLSLstd450PackUnorm2x16: return pack(a, [](Float x) { return roundToInt(saturate(x) * 65535); });
    case GLSLstd450PackUnorm4x8: return pack(a, [](Float x) { return roundToInt(saturate(x) * 255); });
    case GLSLstd450PackHalf2x16: return pack(a, ir::halfBitsOfFloat);
    case GLSLstd450UnpackSnorm2x16: return unpack(a, 2, [](Int x) { return max(toFloat(x) / 32767, -1); });
    case GLSLstd450UnpackSnorm4x8: return unpack(a, 4, [](Int x) { return max(toFloat(x) / 127, -1); });
    case GLSLstd450UnpackUnorm2x16: return unpack(a, 2, [](Int x) { return toFloat(x & 0xffff) / 65535; });
    case GLSLstd450UnpackUnorm4x8: return unpack(a, 4, [](Int x) { return toFloat(x & 0xff) / 255; });
    case GLSLstd450UnpackHalf2x16: return unpack(a, 2, ir::floatOfHalfBits);
    case GLSLstd450Length: return {length(a)};
    case GLSLstd450Distance: return {length(a - operands[1])};
    case GLSLstd450Cross: return cross(a, operands[1]);
    case GLSLstd450Normalize: return normalize(a);
    case GLSLstd450FaceForward: return faceforward(a, operands[1], operands[2]);
    case GLSLstd450Reflect: return reflect(a, operands[1]);
    case GLSLstd450Refract: return refract(a, operands[1], Float(operands[2][0]));
    case GLSLstd450Determinant: return {determinant(a)};
    case GLSLstd450MatrixInverse: return inverse(a);
    default: break;
  }
  if (module.isFloat(instruction.result))
    return componentwise<Float>(
        operands, [&](Float x, Float y, Float z) { return functionOfFloats(function, x, y, z); });
  return componentwise<Int>(operands,
                            [&](Int x, Int y, Int z) { return functionOfIntegers(function, x, y, z); });
}

}  // namespace rastrum::glsl::translate
