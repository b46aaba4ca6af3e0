// After Heckbert, "Color Image Quantization for Frame Buffer Display" (1982): split the colours into boxes,
// and draw each box in its mean. Here the box with the largest squared error is split, at that mean.
#include "app/formats/palette.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace rastrum {
namespace {

constexpr int kCellCount = 1 << 18;

// The pixels whose colours agree in the top six bits of each channel.
struct ColorCell {
  int key = 0;
  double count = 0;
  glm::dvec3 sum{0};
};

int cellKey(Rgba8 pixel) { return (pixel.r >> 2) << 12 | (pixel.g >> 2) << 6 | pixel.b >> 2; }
bool isShown(Rgba8 pixel) { return pixel.a >= 128; }

struct ColorBox {
  explicit ColorBox(std::span<ColorCell> members) : cells(members) {
    double count = 0;
    for (const ColorCell& cell : cells) {
      count += cell.count;
      mean += cell.sum;
    }
    mean /= std::max(count, 1.0);
    glm::dvec3 errors(0);
    for (const ColorCell& cell : cells) {
      const glm::dvec3 offset = cell.sum / cell.count - mean;
      errors += cell.count * offset * offset;
    }
    axis = int(std::max_element(&errors.x, &errors.x + 3) - &errors.x);
    error = errors[axis];
  }

  std::span<ColorCell> cells;
  glm::dvec3 mean{0};
  int axis = 0;  // The channel that varies most.
  double error = 0;
};

std::vector<ColorCell> countColors(const Image& image) {
  std::vector<ColorCell> cells;
  std::vector<int> places(kCellCount, -1);
  for (const Rgba8 pixel : image.pixels()) {
    if (!isShown(pixel)) continue;
    int& place = places[cellKey(pixel)];
    if (place < 0) {
      place = int(cells.size());
      cells.push_back({.key = cellKey(pixel)});
    }
    cells[place].count += 1;
    cells[place].sum += glm::dvec3(pixel);
  }
  return cells;
}

std::vector<ColorBox> splitIntoBoxes(std::span<ColorCell> cells) {
  std::vector<ColorBox> boxes{ColorBox(cells)};
  while (boxes.size() < kTransparentIndex) {
    ColorBox& worst = *std::ranges::max_element(boxes, {}, &ColorBox::error);
    if (worst.error == 0) break;
    const std::span<ColorCell> upper = std::ranges::stable_partition(worst.cells, [&](const ColorCell& cell) {
      return cell.sum[worst.axis] / cell.count < worst.mean[worst.axis];
    });
    worst = ColorBox(worst.cells.first(worst.cells.size() - upper.size()));
    boxes.emplace_back(upper);
  }
  return boxes;
}

}  // namespace

Palette reduceColors(const Image& image, std::span<uint8_t> indices) {
  std::vector<ColorCell> cells = countColors(image);
  const std::vector<ColorBox> boxes = splitIntoBoxes(cells);
  Palette palette{};
  std::vector<uint8_t> boxOfCell(kCellCount);
  for (size_t box = 0; box < boxes.size(); ++box) {
    palette[box] = glm::round(boxes[box].mean);
    for (const ColorCell& cell : boxes[box].cells) boxOfCell[cell.key] = uint8_t(box);
  }
  std::ranges::transform(image.pixels(), indices.begin(), [&](Rgba8 pixel) {
    return isShown(pixel) ? boxOfCell[cellKey(pixel)] : kTransparentIndex;
  });
  return palette;
}

}  // namespace rastrum
