#include "app/formats/surface_data.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "scene/render_settings.h"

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
Image paintHits(const Framebuffer& planes, const Paint& paint) {
  Image image(planes.size(), {0, 0, 0, 255});
  const Grid<uint32_t>& nodes = planes.data(kNodePlane);
  for (int y = 0; y < image.height(); ++y)
    for (int x = 0; x < image.width(); ++x)
      if (nodes(x, y) != 0) image(x, y) = paint(x, y);
  return image;
}

float planeValue(const Framebuffer& planes, int plane, int x, int y) {
  return std::bit_cast<float>(planes.data(plane)(x, y));
}

// A NaN becomes 0.
uint8_t shareAsByte(float share) { return uint8_t(std::lround(std::min(std::max(0.0F, share), 1.0F) * 255)); }

// From white at the picture's nearest point to dark grey at its farthest.
Image depthPicture(const Framebuffer& planes) {
  float nearest = std::numeric_limits<float>::max(), farthest = -nearest;
  for (const uint32_t bits : planes.data(kDistancePlane).pixels()) {
    if (bits == 0) continue;
    nearest = std::min(nearest, std::bit_cast<float>(bits));
    farthest = std::max(farthest, std::bit_cast<float>(bits));
  }
  // A wall seen face on must not show its rounding errors.
  const float range = std::max(farthest - nearest, 1e-3F * std::abs(farthest));
  return paintHits(planes, [&](int x, int y) {
    const uint8_t grey = shareAsByte(1 - 0.8F * (planeValue(planes, kDistancePlane, x, y) - nearest) / range);
    return Rgba8(grey, grey, grey, 255);
  });
}

}  // namespace

Bytes surfaceArray(const Framebuffer& planes, SurfaceData data) {
  const bool isIds = data == SurfaceData::Ids, isNormals = data == SurfaceData::Normals;
  const int first = isIds ? kNodePlane : isNormals ? kNormalPlane : kDistancePlane;
  const size_t channels = isNormals ? 3 : 1, pixels = planes.color().pixels().size();
  Bytes file = npyHeader(isIds ? "i4" : "f4",
                         fmt::format("{}, {}{}", planes.size().y, planes.size().x, isNormals ? ", 3" : ""));
  const size_t start = file.size();
  file.resize(start + 4 * channels * pixels);
  for (size_t channel = 0; channel < channels; ++channel) {
    const std::span<const uint32_t> plane = planes.data(first + int(channel)).pixels();
    for (size_t pixel = 0; pixel < pixels; ++pixel) {
      const uint32_t value = isIds ? plane[pixel] - 1 : plane[pixel];
      std::memcpy(&file[start + 4 * (pixel * channels + channel)], &value, 4);
    }
  }
  return file;
}

Image surfacePicture(const Framebuffer& planes, SurfaceData data) {
  if (data == SurfaceData::Depth) return depthPicture(planes);
  if (data == SurfaceData::Ids)
    return paintHits(planes, [&](int x, int y) { return idColor(planes.data(kNodePlane)(x, y)); });
  return paintHits(planes, [&](int x, int y) {
    Rgba8 color(255);
    for (int axis = 0; axis < 3; ++axis)
      color[axis] = shareAsByte(0.5F + 0.5F * planeValue(planes, kNormalPlane + axis, x, y));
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
