// Matrices that differ from lane to lane, and their mixtures with GLM's (GLSL ES 3.00, sections 5.10
// and 8.6). As in GLSL, a matrix is a list of columns, and Mat4x3 has four columns of three rows.
#pragma once

#include <algorithm>
#include <glm/matrix.hpp>

#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

template <int kColumns, int kRows>
struct WideMatrix {
  using Column = WideVector<Float, kRows>;
  Column columns[kColumns];

  WideMatrix() = default;

  RASTRUM_INLINE explicit WideMatrix(const Float& diagonal) {
    RASTRUM_UNROLL(c, kColumns,
                   RASTRUM_UNROLL(r, kRows, component<r>(columns[c]) = c == r ? diagonal : Float(0)));
  }

  template <std::convertible_to<Column>... Columns>
    requires(sizeof...(Columns) == kColumns)
  RASTRUM_INLINE WideMatrix(const Columns&... each) : columns{Column(each)...} {}

  // Column after column.
  template <std::convertible_to<Float>... Elements>
    requires(sizeof...(Elements) == size_t{kColumns} * kRows)
  RASTRUM_INLINE WideMatrix(const Elements&... each) {
    const Float elements[]{each...};
    RASTRUM_UNROLL(c, kColumns, RASTRUM_UNROLL(r, kRows, component<r>(columns[c]) = elements[c * kRows + r]));
  }

  RASTRUM_INLINE WideMatrix(const glm::mat<kColumns, kRows, float>& m) {
    RASTRUM_UNROLL(c, kColumns, columns[c] = m[c]);
  }

  // What `m` lacks comes from the identity.
  template <int kOtherColumns, int kOtherRows>
  RASTRUM_INLINE explicit WideMatrix(const WideMatrix<kOtherColumns, kOtherRows>& m) : WideMatrix(1) {
    RASTRUM_UNROLL(
        c, std::min(kColumns, kOtherColumns),
        RASTRUM_UNROLL(r, std::min(kRows, kOtherRows), component<r>(columns[c]) = component<r>(m[c])));
  }

  RASTRUM_INLINE Column& operator[](int index) { return columns[index]; }
  RASTRUM_INLINE const Column& operator[](int index) const { return columns[index]; }
};

using Mat2 = WideMatrix<2, 2>;
using Mat3 = WideMatrix<3, 3>;
using Mat4 = WideMatrix<4, 4>;
using Mat2x3 = WideMatrix<2, 3>;
using Mat2x4 = WideMatrix<2, 4>;
using Mat3x2 = WideMatrix<3, 2>;
using Mat3x4 = WideMatrix<3, 4>;
using Mat4x2 = WideMatrix<4, 2>;
using Mat4x3 = WideMatrix<4, 3>;

template <int kColumns, int kRows>
inline constexpr bool kHasCompoundAssignment<WideMatrix<kColumns, kRows>> = true;

// What lets one definition serve wide matrices and GLM's. Other types have no rows or columns.
struct MatrixShape {
  int columns = 0, rows = 0;
  bool isWide = false;
};

template <class T>
inline constexpr MatrixShape kShapeOf{.isWide = Wide<T>};
template <int kColumns, int kRows>
inline constexpr MatrixShape kShapeOf<WideMatrix<kColumns, kRows>>{kColumns, kRows, true};
template <glm::length_t kColumns, glm::length_t kRows>
inline constexpr MatrixShape kShapeOf<glm::mat<kColumns, kRows, float>>{kColumns, kRows, false};

template <class T>
concept MatrixOperand = kShapeOf<T>.columns > 0;
template <class T>
concept ScalarOperand = kComponentsOf<T> == 1 && kIsMadeOf<T, Float>;
template <class T>
concept VectorOperand = kComponentsOf<T> > 1 && kIsMadeOf<T, Float>;
template <class A, class B>
concept EitherWide = kShapeOf<A>.isWide || kShapeOf<B>.isWide;

template <class A, class B>
concept MatrixAndScalar =
    ((MatrixOperand<A> && ScalarOperand<B>) || (ScalarOperand<A> && MatrixOperand<B>)) && EitherWide<A, B>;
template <class A, class B>
concept MatricesOfOneShape =
    MatrixOperand<A> && EitherWide<A, B> && kShapeOf<A>.columns == kShapeOf<B>.columns &&
    kShapeOf<A>.rows == kShapeOf<B>.rows;

// One column of a matrix; a scalar stands for all of them.
template <int kIndex, class T>
RASTRUM_INLINE auto matrixColumn(const T& m) {
  if constexpr (MatrixOperand<T>) {
    return WideVector<Float, kShapeOf<T>.rows>(m[kIndex]);
  } else {
    return Float(m);
  }
}

template <int kIndex, MatrixOperand M>
RASTRUM_INLINE auto matrixRow(const M& m) {
  using Row = WideVector<Float, kShapeOf<M>.columns>;
  RASTRUM_COMPONENTWISE(Row, c, component<kIndex>(m[c]));
}

// The body of a function whose result is an expression for each `index` of its columns.
#define RASTRUM_COLUMNWISE(columnCount, rowCount, index, ...)     \
  WideMatrix<columnCount, rowCount> result;                       \
  RASTRUM_UNROLL(index, columnCount, result[index] = __VA_ARGS__) \
  return result

// Element by element

#define RASTRUM_ON_MATRICES(name, operation, ...)                                                        \
  template <class A, class B>                                                                            \
    requires(__VA_ARGS__)                                                                                \
  RASTRUM_INLINE auto name(const A& a, const B& b) {                                                     \
    constexpr MatrixShape kShape = MatrixOperand<A> ? kShapeOf<A> : kShapeOf<B>;                         \
    RASTRUM_COLUMNWISE(kShape.columns, kShape.rows, c, matrixColumn<c>(a) operation matrixColumn<c>(b)); \
  }

RASTRUM_ON_MATRICES(operator+, +, MatrixAndScalar<A, B> || MatricesOfOneShape<A, B>)
RASTRUM_ON_MATRICES(operator-, -, MatrixAndScalar<A, B> || MatricesOfOneShape<A, B>)
RASTRUM_ON_MATRICES(operator/, /, MatrixAndScalar<A, B> || MatricesOfOneShape<A, B>)
RASTRUM_ON_MATRICES(operator*, *, MatrixAndScalar<A, B>)
RASTRUM_ON_MATRICES(matrixCompMult, *, MatricesOfOneShape<A, B>)

template <int kColumns, int kRows>
RASTRUM_INLINE auto operator-(const WideMatrix<kColumns, kRows>& m) {
  RASTRUM_COLUMNWISE(kColumns, kRows, c, -m[c]);
}

// Products

template <MatrixOperand M, VectorOperand V>
  requires(EitherWide<M, V> && kShapeOf<M>.columns == kComponentsOf<V>)
RASTRUM_INLINE auto operator*(const M& m, const V& v) {
  using Result = WideVector<Float, kShapeOf<M>.rows>;
  RASTRUM_COMPONENTWISE(Result, r, dot(matrixRow<r>(m), v));
}

template <VectorOperand V, MatrixOperand M>
  requires(EitherWide<V, M> && kComponentsOf<V> == kShapeOf<M>.rows)
RASTRUM_INLINE auto operator*(const V& v, const M& m) {
  using Result = WideVector<Float, kShapeOf<M>.columns>;
  RASTRUM_COMPONENTWISE(Result, c, dot(v, matrixColumn<c>(m)));
}

template <MatrixOperand A, MatrixOperand B>
  requires(EitherWide<A, B> && kShapeOf<A>.columns == kShapeOf<B>.rows)
RASTRUM_INLINE auto operator*(const A& a, const B& b) {
  RASTRUM_COLUMNWISE(kShapeOf<B>.columns, kShapeOf<A>.rows, c, a * matrixColumn<c>(b));
}

template <VectorOperand Column, VectorOperand Row>
  requires EitherWide<Column, Row>
RASTRUM_INLINE auto outerProduct(const Column& column, const Row& row) {
  RASTRUM_COLUMNWISE(kComponentsOf<Row>, kComponentsOf<Column>, c, column * Float(component<c>(row)));
}

template <int kColumns, int kRows>
RASTRUM_INLINE auto transpose(const WideMatrix<kColumns, kRows>& m) {
  RASTRUM_COLUMNWISE(kRows, kColumns, r, matrixRow<r>(m));
}

#undef RASTRUM_COLUMNWISE
#undef RASTRUM_ON_MATRICES

// Determinants and inverses

// For each element, the signed determinant of what is left without its row and column.
template <int kSize>
RASTRUM_INLINE WideMatrix<kSize, kSize> cofactors(const WideMatrix<kSize, kSize>& m) {
  if constexpr (kSize == 2) {
    return {m[1].y, -m[1].x, -m[0].y, m[0].x};
  } else if constexpr (kSize == 3) {
    return {cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])};
  } else {
    // They share the 2x2 minors of the left and of the right pair of columns. Lengyel, Foundations of Game
    // Engine Development, volume 1, section 1.7.
    const auto a = m[0].xyz(), b = m[1].xyz(), c = m[2].xyz(), d = m[3].xyz();
    const auto left = cross(a, b), leftW = a * m[1].w - b * m[0].w;
    const auto right = cross(c, d), rightW = c * m[3].w - d * m[2].w;
    return {Vec4(cross(b, rightW) + right * m[1].w, -dot(b, right)),
            Vec4(cross(rightW, a) - right * m[0].w, dot(a, right)),
            Vec4(cross(d, leftW) + left * m[3].w, -dot(d, left)),
            Vec4(cross(leftW, c) - left * m[2].w, dot(c, left))};
  }
}

template <int kSize>
RASTRUM_INLINE Float determinant(const WideMatrix<kSize, kSize>& m) {
  return dot(m[0], cofactors(m)[0]);
}

// A singular matrix gives infinities and NaNs.
template <int kSize>
RASTRUM_INLINE WideMatrix<kSize, kSize> inverse(const WideMatrix<kSize, kSize>& m) {
  return transpose(cofactors(m)) * (1 / determinant(m));
}

RASTRUM_WIDE_END
}  // namespace rastrum
