// rastrum._native: rastrum::scene as it is. The package in python/rastrum gives it a Python face.
#include "python/native/conversions.h"
#include "python/native/renderer_lease.h"

PYBIND11_MODULE(_native, module) {
  using namespace rastrum::python;
  module.attr("version") = RASTRUM_VERSION;

  static const py::handle error = py::exception<rastrum::Error>(module, "Error", PyExc_ValueError).release();
  error.attr("__module__") = "rastrum";
  error.attr("__doc__") =
      "A file, an array or a value that cannot be drawn. The message says which, and why.";
  // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 asks for this signature.
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const rastrum::Error& fault) {
      PyErr_SetObject(error.ptr(), textOf(fault.what()).ptr());
    }
  });

  RendererLease::surviveForks();
  bindModels(module);
  bindScenes(module);
  bindCameras(module);
  bindRendering(module);
}
