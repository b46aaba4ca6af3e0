#include "app/inspector/figures/canvas.h"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <ranges>

#include "app/fonts/font_atlas.h"

namespace rastrum::inspector {
namespace {

// In the order of Canvas::Font.
constexpr std::array<FontStyle, 2> kFontStyles{
    {{Typeface::Code, int(Canvas::kLetter.y)}, {Typeface::Text, 24}}};

FontAtlas& fonts() {
  static FontAtlas atlas;
  if (atlas.needsBuilding()) atlas.build(kFontStyles);
  return atlas;
}

// Without `uvs`, it is of plain colour.
void addFan(std::vector<CanvasVertex>& to, const Polygon& convex, Rgba8 color, const Polygon& uvs = {}) {
  for (size_t last = 2; last < convex.size(); ++last)
    for (const size_t corner : {size_t{0}, last - 1, last})
      to.push_back({convex[corner], uvs.empty() ? Point(-1) : uvs[corner], color});
}

template <class Visit>
void forEachGlyph(const ImFont& font, std::string_view text, const Visit& visit) {
  const char* const end = std::to_address(text.end());
  for (const char* next = std::to_address(text.begin()); next < end;) {
    unsigned letter = 0;
    next += std::max(ImTextCharFromUtf8(&letter, next, end), 1);
    visit(*font.FindGlyph(ImWchar(letter)));
  }
}

Point leftOf(Point direction) { return {direction.y, -direction.x}; }

}  // namespace

Box& Box::include(const Polygon& points) {
  for (const Point point : points)
    if (std::isfinite(point.x + point.y)) *this = {glm::min(low, point), glm::max(high, point)};
  return *this;
}

Point middleOf(const Polygon& polygon) {
  return std::accumulate(polygon.begin(), polygon.end(), Point(0)) /
         double(std::max<size_t>(polygon.size(), 1));
}

Canvas::Canvas(glm::ivec2 size) : target_(size, {.samples = 4}) {
  std::ranges::fill(backdrop().pixels(), kPaper);
  confine({{0, 0}, size});
}

void Canvas::confine(const Box& box) { layers_.push_back({box}); }

void Canvas::fill(const Polygon& convex, Rgba8 color) { addFan(layers_.back().shapes, convex, color); }

void Canvas::line(Point from, Point to, Rgba8 color, double width) {
  const Point along = (from == to ? Point(1, 0) : glm::normalize(to - from)) * (width / 2),
              across = leftOf(along);
  fill({from - along + across, to + along + across, to + along - across, from - along - across}, color);
}

void Canvas::outline(const Polygon& polygon, Rgba8 color, double width) {
  if (polygon.size() == 1) dot(polygon[0], width + 1, color);
  for (size_t i = polygon.size() > 2 ? 0 : 1; i < polygon.size(); ++i)
    line(polygon[i], polygon[(i + 1) % polygon.size()], color, width);
}

void Canvas::facet(const Polygon& convex, Rgba8 inside, Rgba8 edge) {
  const Box box = Box().include(convex);
  if (box.empty()) return;
  if (glm::length(box.size()) < 1.5)
    return line(box.center(), box.center(), edge, convex.size() == 1 ? 2.5 : 1.2);
  Layer& layer = layers_.back();
  const size_t first = layer.shapes.size();
  fill(convex, inside);
  const glm::dvec2 extent = glm::min(box.size(), layer.box.size());
  layer.facets.push_back({first, layer.shapes.size() - first, extent.x * extent.y});
  outline(convex, edge, 0.8);
}

void Canvas::arrow(Point from, Point to, Rgba8 color, double width) {
  if (glm::distance(from, to) < 1) return;
  const Point head = glm::normalize(to - from) * (5 + 3 * width);
  line(from, to - head, color, width);
  fill({to, to - head + leftOf(head) * 0.4, to - head - leftOf(head) * 0.4}, color);
}

void Canvas::dot(Point center, double radius, Rgba8 color) {
  constexpr int kSides = 16;
  Polygon rim;
  for (int side = 0; side < kSides; ++side) {
    const double angle = 2 * std::numbers::pi * side / kSides;
    rim.push_back(center + radius * Point(std::cos(angle), std::sin(angle)));
  }
  fill(rim, color);
}

void Canvas::text(Point topLeft, std::string_view text, Rgba8 color) {
  layers_.back().texts.push_back({topLeft, std::string(text), color});
}

void Canvas::title(Point topLeft, std::string_view text) {
  layers_.back().texts.push_back({topLeft, std::string(text), kInk, kTitleFont});
}

void Canvas::label(Point near, std::string_view words, Rgba8 color) {
  constexpr int kMostTries = 12;
  Layer& layer = layers_.back();
  if (!layer.box.grown(2).holds(near)) return;
  const Point size(kLetter.x * double(words.size()) + 4, kLetter.y);
  Box patch;
  for (int attempt = 0; attempt < kMostTries; ++attempt) {
    const int lines = attempt % 2 == 0 ? -attempt / 2 : attempt / 2 + 1;  // Above and below in turn.
    const Point wanted = near + Point(6, (lines - 1) * (size.y + 1) - 2);
    patch.low = glm::floor(glm::max(glm::min(wanted, layer.box.high - size), layer.box.low));
    patch.high = patch.low + size;
    if (std::ranges::none_of(layer.texts, [&](const Text& other) { return other.patch.overlaps(patch); }))
      break;
  }
  layer.texts.push_back({patch.low + Point(2, 0), std::string(words), color, kPlainFont, patch});
}

void Canvas::Layer::setType() {
  for (const Text& text : texts) {
    if (!text.patch.empty()) addFan(lettering, text.patch.corners(), withAlpha(kCanvas, 200));
    Point pen = glm::floor(text.topLeft);
    forEachGlyph(fonts().font(text.font), text.letters, [&](const ImFontGlyph& glyph) {
      addFan(lettering, Box{pen + Point(glyph.X0, glyph.Y0), pen + Point(glyph.X1, glyph.Y1)}.corners(),
             text.color, Box{{glyph.U0, glyph.V0}, {glyph.U1, glyph.V1}}.corners());
      pen.x += std::round(glyph.AdvanceX);
    });
  }
}

// A deep pile of facets is slow to fill and hides its bottom, so only the top ones keep their insides.
void Canvas::Layer::hollowBuriedFacets() {
  constexpr double kMostDepth = 32;
  double areaLeft = kMostDepth * box.size().x * box.size().y;
  for (const auto& facet : std::views::reverse(facets)) {
    areaLeft -= facet.area;
    if (areaLeft < 0) std::fill_n(shapes.begin() + ptrdiff_t(facet.first), facet.count, CanvasVertex{});
  }
}

Image Canvas::finish(Renderer& renderer) && {
  FontAtlas& atlas = fonts();
  for (const Layer& layer : layers_)
    for (const Text& text : layer.texts)
      forEachGlyph(atlas.font(text.font), text.letters,
                   [&](const ImFontGlyph& glyph) { atlas.askIfMissing(glyph.U0); });
  for (Layer& layer : layers_) {
    layer.hollowBuriedFacets();
    layer.setType();
  }
  renderer.render(target_, {.color = std::nullopt}, [&](Frame& frame) {
    for (const Layer& layer : layers_) {
      const glm::ivec2 low = layer.box.low, size = glm::max(glm::ivec2(layer.box.high) - low, 0);
      const Rect scissor{low.x, frame.size().y - low.y - size.y, size.x, size.y};
      for (const auto* triangles : {&layer.shapes, &layer.lettering})
        dispatch(frame.simd(),
                 [&]<Simd simd>() { drawCanvas<simd>(frame, *triangles, atlas.texture(), scissor); });
    }
  });
  return std::move(target_.color());
}

}  // namespace rastrum::inspector
