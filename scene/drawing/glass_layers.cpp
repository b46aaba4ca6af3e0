#include "scene/drawing/glass_layers.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace rastrum {
namespace {

constexpr int kCellsAcross = 128;
constexpr size_t kMostStackedPieces = 4096;  // More than these all share one layer.

bool isGlass(const DrawItem& item) { return item.surface->material->transmission.factor > 0; }

struct CellRange {
  glm::ivec2 first{0}, last{kCellsAcross - 1};
};

// The cells of the picture that an item's box may cover.
CellRange cellsUnder(const DrawItem& item, const glm::dmat4& worldToClip) {
  CellRange range{glm::ivec2(kCellsAcross), glm::ivec2(0)};
  for (int corner = 0; corner < 8; ++corner) {
    const glm::dvec3 side = glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0 - 1.0;
    const glm::dvec4 clip = worldToClip * glm::dvec4(item.centre + side * item.halfSize, 1);
    const glm::dvec2 place = (glm::dvec2(clip) / clip.w * 0.5 + 0.5) * double{kCellsAcross};
    if (!(clip.w > 0) || !std::isfinite(place.x + place.y)) return {};
    const glm::ivec2 cell = glm::clamp(place, 0.0, kCellsAcross - 1.0);
    range = {glm::min(range.first, cell), glm::max(range.last, cell)};
  }
  return range;
}

}  // namespace

std::vector<uint8_t> glassLayers(std::span<const DrawItem> items, const View& view) {
  const glm::dmat4 worldToClip = view.viewToClip * view.worldToView;
  const Frustum frustum(worldToClip);
  const auto showsGlass = [&](const DrawItem& item) { return isGlass(item) && !frustum.misses(item); };
  if (std::ranges::none_of(items, showsGlass)) return {};

  // By the front of its box, so that wine comes before the glass that holds it.
  std::vector<std::pair<double, size_t>> backToFront;
  std::vector<uint8_t> layers(items.size());
  const glm::dvec3 backward = view.backward();
  for (const DrawItem& item : items) {
    if (!(isGlass(item) || item.surface->material->alphaMode == AlphaMode::Blend) || frustum.misses(item))
      continue;
    const double front = glm::dot(item.centre, backward) + glm::dot(item.halfSize, glm::abs(backward));
    backToFront.emplace_back(std::isnan(front) ? 0 : front, &item - items.data());
    layers[backToFront.back().second] = isGlass(item) ? 1 : 0;
  }
  if (backToFront.size() > kMostStackedPieces) return layers;
  std::ranges::sort(backToFront);

  Grid<uint8_t> topLayer(glm::ivec2{kCellsAcross});
  for (const auto& [front, index] : backToFront) {
    const CellRange cells = cellsUnder(items[index], worldToClip);
    const auto row = [&](int y) {
      return std::span(&topLayer(cells.first.x, y), cells.last.x - cells.first.x + 1);
    };
    uint8_t below = 0;
    for (int y = cells.first.y; y <= cells.last.y; ++y) below = std::max(below, std::ranges::max(row(y)));
    layers[index] = uint8_t(std::min(below + layers[index], kMostGlassLayers));
    for (int y = cells.first.y; y <= cells.last.y; ++y) std::ranges::fill(row(y), layers[index]);
  }
  return layers;
}

}  // namespace rastrum
