// A stage's picture: a title over a grid of figures, each with its caption and its legend.
#pragma once

#include <string>

#include "app/inspector/figures/canvas.h"

namespace rastrum::inspector {

struct Key {
  Rgba8 color;
  std::string meaning;
};
using Legend = std::vector<Key>;

// An image whose colours stand for something.
struct Chart {
  Image image;
  Legend legend;
};

// Shows a region of some plane in a box of the grid, as large as fits and in its own shape.
struct Plot {
  Plot(const Box& region, const Box& room);

  Point operator()(Point place) const { return box.low + (place - region.low) * scale; }
  Polygon operator()(Polygon places) const;
  Point placeAt(Point onGrid) const { return region.low + (onGrid - box.low) / scale; }

  Box region, box;
  double scale;
};

class FigureGrid : public Canvas {
 public:
  using Canvas::Canvas;

  void heading(std::string_view title, std::string_view subtitle);
  // Plans the grid. Of three figures, the first is the large one.
  void arrange(int figures);

  // Starts the next figure, and returns the room for its drawing.
  Box figure(std::string_view caption, const Legend& legend = {});
  // A figure that has only something to say.
  void note(std::string_view caption, std::string_view text);

  // Copies the plot's region of an image, which has premultiplied alpha, into the backdrop.
  void paste(const Image& image, const Plot& plot, double brightness = 1);
  // Writes a legend in lines from the top of a box, and returns their height.
  double writeLegend(const Legend& legend, const Box& box);

  // The figures that show the frame's pixels, where a click picks one.
  std::vector<Plot> framePlots;

 private:
  double writeWrapped(std::string_view words, const Box& box, Rgba8 color);

  std::vector<Box> cells_;
  size_t nextCell_ = 0;
};

}  // namespace rastrum::inspector
