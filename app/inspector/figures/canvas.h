// Lines, polygons and text over a backdrop of pixels, drawn by rastrum. Places are pixels from the top left.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raster/renderer.h"
#include "raster/texture.h"

namespace rastrum::inspector {

using Point = glm::dvec2;
using Polygon = std::vector<Point>;

struct Box {
  Point low{INFINITY}, high{-INFINITY};

  bool empty() const { return !(low.x <= high.x); }
  Point size() const { return high - low; }
  Point center() const { return (low + high) / 2.0; }
  Polygon corners() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
  Box grown(double margin) const { return {low - margin, high + margin}; }
  bool holds(Point point) const { return overlaps({point, point}); }
  bool overlaps(const Box& other) const {
    return low.x <= other.high.x && low.y <= other.high.y && other.low.x < high.x && other.low.y < high.y;
  }
  // Points that are not finite are left out.
  Box& include(const Polygon& points);
};

Point middleOf(const Polygon& polygon);

constexpr Rgba8 kPaper{22, 24, 31, 255}, kCanvas{12, 13, 17, 255}, kInk{235, 237, 242, 255},
    kFaint{184, 191, 205, 255}, kRule{70, 76, 92, 255}, kRed{240, 90, 85, 255}, kGreen{80, 200, 120, 255},
    kBlue{90, 150, 255, 255}, kYellow{255, 215, 60, 255}, kViolet{190, 120, 250, 255},
    kCyan{70, 215, 230, 255}, kOrange{250, 150, 60, 255};

constexpr Rgba8 withAlpha(Rgba8 color, int alpha) { return {color.r, color.g, color.b, uint8_t(alpha)}; }
inline Rgba8 dimmed(Rgba8 color, double share) { return {glm::dvec3(color) * share, color.a}; }
inline Rgba8 opaque(const glm::vec3& color) { return {glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F, 255}; }

struct CanvasVertex {
  glm::vec2 position, uv;  // A negative uv reads no font.
  Rgba8 color;
};

class Canvas {
 public:
  static constexpr Point kLetter{7, 14};  // Of the monospaced font.

  explicit Canvas(glm::ivec2 size);

  // Lies under everything else.
  Image& backdrop() { return target_.color(); }

  // What follows stays within the box.
  void confine(const Box& box);

  void fill(const Polygon& convex, Rgba8 color);
  void line(Point from, Point to, Rgba8 color, double width = 1);
  void outline(const Polygon& polygon, Rgba8 color, double width = 1);
  // One of the many polygons of a mesh. It stays visible however small it is.
  void facet(const Polygon& convex, Rgba8 inside, Rgba8 edge);
  void arrow(Point from, Point to, Rgba8 color, double width = 2);
  void dot(Point center, double radius, Rgba8 color);
  void text(Point topLeft, std::string_view text, Rgba8 color = kInk);
  void title(Point topLeft, std::string_view text);
  // Text on a dark patch near a point, moved as needed to stay in the box and clear of other labels.
  void label(Point near, std::string_view text, Rgba8 color = kInk);

  Image finish(Renderer& renderer) &&;

 private:
  struct Facet {
    size_t first, count;  // The vertices of its inside, in Layer::shapes.
    double area;
  };
  enum Font : uint8_t { kPlainFont, kTitleFont };
  // Letters find their glyphs only at the end, since loading one moves the others.
  struct Text {
    Point topLeft;
    std::string letters;
    Rgba8 color;
    Font font = kPlainFont;
    Box patch;  // Behind it, unless it is empty.
  };
  struct Layer {
    void hollowBuriedFacets();
    void setType();

    Box box;
    std::vector<CanvasVertex> shapes, lettering;  // Lettering goes on top.
    std::vector<Text> texts;
    std::vector<Facet> facets;
  };

  Framebuffer target_;
  std::vector<Layer> layers_;
};

template <Simd>
void drawCanvas(Frame& frame, std::span<const CanvasVertex> triangles, const Texture2D& font,
                const Rect& scissor);

}  // namespace rastrum::inspector
