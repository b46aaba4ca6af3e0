// Glass shows a picture of what lies behind it. So that one piece is seen through another, the pieces are
// stacked in layers, and each layer gets a picture of all the lower ones.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/drawing/draw_list.h"
#include "scene/view.h"

namespace rastrum {

// Each layer costs a picture and its mip levels. Pieces above the last one join it.
constexpr int kMostGlassLayers = 4;

// For each item. Glass is one layer above the farther glass that it overlaps in the picture, and a blended
// surface is in the same layer as that. The rest is in layer 0. Empty if no glass is in view.
std::vector<uint8_t> glassLayers(std::span<const DrawItem> items, const View& view);

}  // namespace rastrum
