#include <stb_image_write.h>

#include "python/native/conversions.h"
#include "python/native/renderer_lease.h"

namespace rastrum::python {
namespace {

struct ShadedColor {};
using OutputKind = std::variant<ShadedColor, SurfaceAttachment, IdKind>;

const std::map<std::string, OutputKind> kOutputs{{"color", ShadedColor()},
                                                 {"depth", kDistanceAttachment},
                                                 {"normals", kNormalAttachment},
                                                 {"base_color", kBaseColorAttachment},
                                                 {"triangles", kTriangleAttachment},
                                                 {"barycentrics", kBarycentricsAttachment},
                                                 {"ids", IdKind::Object},
                                                 {"node_ids", IdKind::Node},
                                                 {"instance_ids", IdKind::Instance},
                                                 {"primitive_ids", IdKind::Primitive},
                                                 {"material_ids", IdKind::Material}};

// An image that NumPy looks at in place.
struct Pixels {
  std::variant<Image, Grid<float>, Grid<int32_t>, Grid<glm::vec3>> image;
};

template <class Pixel>
py::buffer_info bufferOf(Grid<Pixel>& image) {
  Pixel* first = image.pixels().data();
  const size_t height = image.height(), width = image.width();
  if constexpr (std::is_arithmetic_v<Pixel>)
    return {first, {height, width}, {width * sizeof(Pixel), sizeof(Pixel)}};
  else
    return {&first->x,
            {height, width, size_t(Pixel::length())},
            {width * sizeof(Pixel), sizeof(Pixel), sizeof(first->x)}};
}

Pixels takePixels(RenderedImages& images, const OutputKind& kind) {
  if (std::holds_alternative<ShadedColor>(kind)) return {std::move(images.color)};
  if (const IdKind* ids = std::get_if<IdKind>(&kind)) return {std::move(images.ids[*ids])};
  return images.surfaces.visit(std::get<SurfaceAttachment>(kind),
                               [](auto& image) { return Pixels{std::move(image)}; });
}

Image pictureOf(const OutputKind& kind, const py::buffer& array) {
  if (std::holds_alternative<ShadedColor>(kind)) return gridOf<Rgba8>(array);
  if (std::holds_alternative<IdKind>(kind)) return idPicture(gridOf<int32_t>(array));
  SurfaceImages surfaces;
  const SurfaceAttachment which = std::get<SurfaceAttachment>(kind);
  surfaces.visit(which, [&]<class Pixel>(Grid<Pixel>& image) { image = gridOf<Pixel>(array); });
  return surfaces.picture(which);
}

py::bytes pngOf(const std::string& name, const py::buffer& array) {
  const Image image = pictureOf(kOutputs.at(name), array);
  std::string file;
  const auto append = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(bytes), size);
  };
  if (stbi_write_png_to_func(append, &file, image.width(), image.height(), 4, image.pixels().data(), 0) == 0)
    throw std::bad_alloc();
  return file;
}

// For each shot, the pixels of each named output; and the warnings about the scene's models.
py::tuple renderShots(const Scene& scene, const std::vector<Shot>& shots,
                      const std::vector<std::string>& names, int samples) {
  ImageRequest request{.color = false, .samples = samples};
  std::vector<OutputKind> kinds;
  for (const std::string& name : names) {
    const OutputKind& kind = kinds.emplace_back(kOutputs.at(name));
    request.color |= std::holds_alternative<ShadedColor>(kind);
    if (const auto* surfaces = std::get_if<SurfaceAttachment>(&kind)) request.surfaces.insert(*surfaces);
    if (const auto* ids = std::get_if<IdKind>(&kind)) request.ids.insert(*ids);
  }
  std::vector<std::vector<Pixels>> frames;
  std::vector<std::string> warnings;
  {
    RendererLease renderer;
    for (RenderedImages& images : renderer->render(scene, shots, request)) {
      std::vector<Pixels>& outputs = frames.emplace_back();
      for (const OutputKind& kind : kinds) outputs.push_back(takePixels(images, kind));
    }
    warnings = renderer->prepare(scene).warnings();
  }
  return py::make_tuple(std::move(frames), textsOf(warnings));
}

}  // namespace

void bindRendering(py::module_& module) {
  py::class_<Pixels>(module, "Pixels", py::buffer_protocol()).def_buffer([](Pixels& pixels) {
    return std::visit([](auto& image) { return bufferOf(image); }, pixels.image);
  });
  module.def("render", renderShots);
  module.def("png", pngOf);
  module.def("set_threads", RendererLease::setThreads);
}

}  // namespace rastrum::python
