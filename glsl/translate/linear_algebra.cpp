#include "glsl/translate/linear_algebra.h"

namespace rastrum::glsl::translate {
namespace {

Scalars slice(const Scalars& all, size_t first, size_t count) {
  const std::span part = std::span(all).subspan(first, count);
  return {part.begin(), part.end()};
}

Scalars joined(std::initializer_list<Scalars> parts) {
  Scalars all;
  for (const Scalars& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

size_t sideOf(const Scalars& square) { return square.size() == 4 ? 2 : square.size() == 9 ? 3 : 4; }

// For each element, the signed determinant of what is left without its row and column.
Scalars cofactors(const Scalars& m) {
  const size_t side = sideOf(m);
  if (side == 2) return {m[3], -Float(m[2]), -Float(m[1]), m[0]};
  const Scalars a = slice(m, 0, 3), b = slice(m, side, 3), c = slice(m, 2 * side, 3);
  if (side == 3) return joined({cross(b, c), cross(c, a), cross(a, b)});

  // Lengyel, Foundations of Game Engine Development, volume 1, section 1.7.
  const Scalars d = slice(m, 12, 3);
  const Float aw(m[3]), bw(m[7]), cw(m[11]), dw(m[15]);
  const Scalars left = cross(a, b), leftW = a * bw - b * aw, right = cross(c, d), rightW = c * dw - d * cw;
  return joined({cross(b, rightW) + right * bw,
                 {-dot(b, right)},
                 cross(rightW, a) - right * aw,
                 {dot(a, right)},
                 cross(d, leftW) + left * dw,
                 {-dot(d, left)},
                 cross(leftW, c) - left * cw,
                 {dot(c, left)}});
}

}  // namespace

Scalars operator+(const Scalars& a, const Scalars& b) {
  return componentwise<Float>(std::array{a, b}, [](Float x, Float y, Float) { return x + y; });
}

Scalars operator-(const Scalars& a, const Scalars& b) {
  return componentwise<Float>(std::array{a, b}, [](Float x, Float y, Float) { return x - y; });
}

Scalars operator*(const Scalars& a, Float factor) {
  return componentwise<Float>({&a, 1}, [&](Float x, Float, Float) { return x * factor; });
}

Float dot(const Scalars& a, const Scalars& b) {
  Float sum = Float(a[0]) * Float(b[0]);
  for (size_t index = 1; index < a.size(); ++index) sum = sum + Float(a[index]) * Float(b[index]);
  return sum;
}

Scalars cross(const Scalars& a, const Scalars& b) {
  const auto minor = [&](int i, int j) { return Float(a[i]) * Float(b[j]) - Float(a[j]) * Float(b[i]); };
  return {minor(1, 2), minor(2, 0), minor(0, 1)};
}

Float length(const Scalars& v) { return v.size() == 1 ? abs(Float(v[0])) : sqrt(dot(v, v)); }

Scalars normalize(const Scalars& v) {
  return v.size() == 1 ? Scalars{sign(Float(v[0]))} : v * inversesqrt(dot(v, v));
}

Scalars faceforward(const Scalars& normal, const Scalars& incident, const Scalars& reference) {
  return normal * select(dot(reference, incident) < 0, 1.0F, -1.0F);
}

Scalars reflect(const Scalars& incident, const Scalars& normal) {
  return incident - normal * (2 * dot(normal, incident));
}

Scalars refract(const Scalars& incident, const Scalars& normal, Float ratio) {
  const Float cosine = dot(normal, incident), discriminant = 1 - ratio * ratio * (1 - cosine * cosine);
  Scalars bent = incident * ratio - normal * (ratio * cosine + sqrt(discriminant));
  for (Value& component : bent) component = select(discriminant < 0, 0.0F, Float(component));
  return bent;
}

Scalars product(const Scalars& a, const Scalars& b, size_t shared) {
  const Scalars rows = transpose(a, shared);
  Scalars result;
  for (size_t column = 0; column < b.size(); column += shared)
    for (size_t row = 0; row < rows.size(); row += shared)
      result.push_back(dot(slice(rows, row, shared), slice(b, column, shared)));
  return result;
}

Scalars transpose(const Scalars& m, size_t columns) {
  const size_t rows = m.size() / columns;
  Scalars result;
  for (size_t row = 0; row < rows; ++row)
    for (size_t column = 0; column < columns; ++column) result.push_back(m[column * rows + row]);
  return result;
}

Float determinant(const Scalars& m) { return dot(slice(m, 0, sideOf(m)), cofactors(m)); }

Scalars inverse(const Scalars& m) {
  const Scalars minors = cofactors(m);
  return transpose(minors, sideOf(m)) * (1 / dot(slice(m, 0, sideOf(m)), minors));
}

}  // namespace rastrum::glsl::translate
