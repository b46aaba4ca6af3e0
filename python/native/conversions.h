// Values on their way to and from Python. Arrays cross as plain buffers, so that one build serves every
// version of NumPy.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <glm/glm.hpp>
#include <span>

#include "raster/image.h"

namespace pybind11::detail {

// A vector is a sequence of numbers.
template <int N, class T>
struct type_caster<glm::vec<N, T>> {
  using Vector = glm::vec<N, T>;
  PYBIND11_TYPE_CASTER(Vector, const_name("vector"));

  bool load(handle source, bool convert) {
    make_caster<std::array<T, N>> numbers;
    if (!numbers.load(source, convert)) return false;
    for (int i = 0; i < N; ++i) value[i] = cast_op<std::array<T, N>&>(numbers)[i];
    return true;
  }

  static handle cast(const Vector& vector, return_value_policy, handle) {
    tuple numbers(N);
    for (int i = 0; i < N; ++i) numbers[i] = vector[i];
    return numbers.release();
  }
};

// A matrix is a sequence of rows.
template <int N>
struct type_caster<glm::mat<N, N, double>> {
  using Matrix = glm::mat<N, N, double>;
  using Rows = std::array<glm::vec<N, double>, N>;
  PYBIND11_TYPE_CASTER(Matrix, const_name("matrix"));

  bool load(handle source, bool convert) {
    make_caster<Rows> rows;
    if (!rows.load(source, convert)) return false;
    for (int i = 0; i < N; ++i) value[i] = cast_op<Rows&>(rows)[i];
    value = glm::transpose(value);
    return true;
  }

  static handle cast(const Matrix& matrix, return_value_policy policy, handle parent) {
    Rows rows;
    for (int i = 0; i < N; ++i) rows[i] = glm::transpose(matrix)[i];
    return make_caster<Rows>::cast(rows, policy, parent);
  }
};

}  // namespace pybind11::detail

namespace rastrum::python {

namespace py = pybind11;

// A file's names need not be UTF-8.
inline py::str textOf(std::string_view bytes) {
  return py::bytes(bytes.data(), bytes.size()).attr("decode")("utf-8", "backslashreplace");
}

inline py::list textsOf(const std::vector<std::string>& all) {
  py::list texts;
  for (const std::string& bytes : all) texts.append(textOf(bytes));
  return texts;
}

// The package hands over contiguous arrays of its own, which outlast the call.
template <class Element>
std::span<const Element> elementsOf(const std::optional<py::buffer>& array) {
  if (!array) return {};
  const py::buffer_info info = array->request();
  if (PyBuffer_IsContiguous(info.view(), 'C') == 0) throw Error("an array must be contiguous");
  return {static_cast<const Element*>(info.ptr), size_t(info.size * info.itemsize) / sizeof(Element)};
}

template <class Pixel>
Grid<Pixel> gridOf(const py::buffer& array) {
  const std::vector<py::ssize_t> shape = array.request().shape;
  Grid<Pixel> grid(glm::ivec2(shape.at(1), shape.at(0)));
  const std::span<const Pixel> pixels = elementsOf<Pixel>(array);
  if (pixels.size() != grid.pixels().size())
    throw Error("an image's pixels must have {} bytes", sizeof(Pixel));
  std::ranges::copy(pixels, grid.pixels().begin());
  return grid;
}

template <class Element>
py::bytes bytesOf(const std::vector<Element>& elements) {
  return {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)};
}

void bindModels(py::module_& module);
void bindScenes(py::module_& module);
void bindCameras(py::module_& module);
void bindRendering(py::module_& module);

}  // namespace rastrum::python
