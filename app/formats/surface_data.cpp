#include "app/formats/surface_data.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <nlohmann/json.hpp>

#include "scene/scene.h"

namespace rastrum {
namespace {

// Version 1.0 of numpy.lib.format: a magic string, a length, and a Python dictionary padded to 64 bytes.
Bytes npyHeader(std::string_view type, std::string_view shape) {
  static_assert(std::endian::native == std::endian::little);
  constexpr size_t kPreamble = 10, kAlignment = 64;
  std::string text = fmt::format("{{'descr': '<{}', 'fortran_order': False, 'shape': ({}), }}", type, shape);
  text.append(kAlignment - 1 - (kPreamble + text.size()) % kAlignment, ' ').push_back('\n');
  Bytes file{0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, uint8_t(text.size()), uint8_t(text.size() >> 8)};
  std::ranges::copy(text, std::back_inserter(file));
  return file;
}

template <class Pixel>
Bytes npyOf(const Grid<Pixel>& image, std::string_view type, std::string_view thirdAxis = "") {
  Bytes file = npyHeader(type, fmt::format("{}, {}{}", image.height(), image.width(), thirdAxis));
  const auto* bytes = reinterpret_cast<const uint8_t*>(image.pixels().data());
  file.insert(file.end(), bytes, bytes + image.pixels().size_bytes());
  return file;
}

}  // namespace

Bytes surfaceArray(const SurfaceImages& images, SurfaceAttachment which) {
  switch (which) {
    case kDistanceAttachment: return npyOf(images.distance, "f4");
    case kIdAttachment: return npyOf(images.id, "i4");
    case kNormalAttachment: return npyOf(images.normal, "f4", ", 3");
    case kBaseColorAttachment: return npyOf(images.baseColor, "u1", ", 4");
    case kTriangleAttachment: return npyOf(images.triangle, "i4");
    default: return npyOf(images.barycentrics, "f4", ", 3");
  }
}

ScaledDepth::ScaledDepth(const Grid<float>& depth, double scale) : values(depth.size()) {
  std::ranges::transform(depth.pixels(), values.pixels().begin(), [&](float distance) {
    const double rounded = std::floor(distance * scale + 0.5);
    const bool fits = rounded >= 1 && rounded <= UINT16_MAX;
    misfits += !fits && distance != 0;
    return fits ? uint16_t(rounded) : uint16_t{0};
  });
}

std::string idTable(const Scene& scene, IdKind kind) {
  using Json = nlohmann::ordered_json;
  Json rows = Json::array();
  for (const auto& [id, object, index, name] : idNames(scene, kind)) {
    Json row{{"id", id}, {"name", name}};
    if (kind == IdKind::Node) {
      const Model& model = scene.objects.at(object).asset->model();
      const Node& node = model.nodes[index];
      row["mesh"] = node.mesh < 0 ? Json() : Json(model.meshes[node.mesh].name);
      row["parent"] = node.parent < 0 ? -1 : id - index + node.parent;
    }
    const Rgba8 color = idColor(id);
    row["color"] = fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
    row["object"] = object;
    rows.push_back(std::move(row));
  }
  const Json table{{"version", 1}, {fmt::format("{}s", kIdKindNames[size_t(kind)]), std::move(rows)}};
  return table.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace rastrum
