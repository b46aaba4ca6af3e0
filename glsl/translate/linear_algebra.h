// Vectors and matrices. Each sum is in the order of raster/simd/vectors.h and matrices.h, to round as they
// do.
#pragma once

#include "glsl/translate/operations.h"

namespace rastrum::glsl::translate {

Scalars operator+(const Scalars& a, const Scalars& b);
Scalars operator-(const Scalars& a, const Scalars& b);
Scalars operator*(const Scalars& a, Float factor);

Float dot(const Scalars& a, const Scalars& b);
Scalars cross(const Scalars& a, const Scalars& b);
Float length(const Scalars& v);
Scalars normalize(const Scalars& v);
Scalars faceforward(const Scalars& normal, const Scalars& incident, const Scalars& reference);
Scalars reflect(const Scalars& incident, const Scalars& normal);
Scalars refract(const Scalars& incident, const Scalars& normal, Float ratio);

// `shared` counts the columns of `a`, which are as many as the rows of `b`. Either may be a vector.
Scalars product(const Scalars& a, const Scalars& b, size_t shared);
Scalars transpose(const Scalars& m, size_t columns);
Float determinant(const Scalars& m);
Scalars inverse(const Scalars& m);

}  // namespace rastrum::glsl::translate
