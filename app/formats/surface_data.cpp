#include "app/formats/surface_data.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <nlohmann/json.hpp>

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

// Multiplying by an odd number shuffles the 24-bit numbers, so no two nodes share a colour and none is black.
Rgba8 idColor(uint32_t nodePlusOne) {
  const uint32_t bits = nodePlusOne * 0x9e67b5U;
  return Rgba8(bits >> 16, bits >> 8, bits, 255);
}

// Calls paint(x, y) for each pixel that shows a surface.
template <class Paint>
Image paintHits(const SurfaceImages& images, const Paint& paint) {
  Image image(images.node.size(), {0, 0, 0, 255});

  for (int y = 0; y < image.height(); ++y)
    for (int x = 0; x < image.width(); ++x)
      if (images.node(x, y) != 0) image(x, y) = paint(x, y);
  return image;
}

// A NaN becomes 0.
uint8_t shareAsByte(float share) { return uint8_t(std::lround(std::min(std::max(0.0F, share), 1.0F) * 255)); }

// From white at the picture's nearest point to dark grey at its farthest.
Image depthPicture(const SurfaceImages& images) {
  float nearest = std::numeric_limits<float>::max(), farthest = -nearest;
  for (const float distance : images.distance.pixels()) {
    if (distance == 0) continue;
    nearest = std::min(nearest, distance);
    farthest = std::max(farthest, distance);
  }
  // A wall seen face on must not show its rounding errors.
  const float range = std::max(farthest - nearest, 1e-3F * std::abs(farthest));
  return paintHits(images, [&](int x, int y) {
    const uint8_t grey = shareAsByte(1 - 0.8F * (images.distance(x, y) - nearest) / range);
    return Rgba8(grey, grey, grey, 255);
  });
}

}  // namespace

Bytes surfaceArray(const SurfaceImages& images, SurfaceData data) {
  const bool isIds = data == SurfaceData::Ids, isNormals = data == SurfaceData::Normals;
  const glm::ivec2 size = images.node.size();
  Bytes file =
      npyHeader(isIds ? "i4" : "f4", fmt::format("{}, {}{}", size.y, size.x, isNormals ? ", 3" : ""));
  const auto append = [&]<class Pixel>(const Grid<Pixel>& image) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(image.pixels().data());
    file.insert(file.end(), bytes, bytes + image.pixels().size_bytes());
  };
  if (isIds) {
    Grid<int32_t> ids = images.node;
    for (int32_t& id : ids.pixels()) --id;
    append(ids);
  } else {
    isNormals ? append(images.normal) : append(images.distance);
  }
  return file;
}

Image surfacePicture(const SurfaceImages& images, SurfaceData data) {
  if (data == SurfaceData::Depth) return depthPicture(images);
  if (data == SurfaceData::Ids)
    return paintHits(images, [&](int x, int y) { return idColor(images.node(x, y)); });
  return paintHits(images, [&](int x, int y) {
    Rgba8 color(255);
    for (int axis = 0; axis < 3; ++axis) color[axis] = shareAsByte(0.5F + 0.5F * images.normal(x, y)[axis]);
    return color;
  });
}

std::string idTable(const Model& model) {
  using Json = nlohmann::ordered_json;
  Json nodes = Json::array();
  for (const Node& node : model.nodes) {
    const Rgba8 color = idColor(uint32_t(nodes.size()) + 1);
    nodes.push_back({{"id", nodes.size()},
                     {"name", node.name},
                     {"mesh", node.mesh < 0 ? Json() : Json(model.meshes[node.mesh].name)},
                     {"parent", node.parent},
                     {"color", fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b)}});
  }
  const Json table{{"version", 1}, {"nodes", std::move(nodes)}};
  return table.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace rastrum
