#include "app/inspector/figures/texture_figures.h"

#include <glm/gtc/color_space.hpp>

#include "app/inspector/figures/charts.h"

namespace rastrum::inspector {
namespace {

Rgba8 shownTexel(const trace::TextureRead& read, int level, int face, glm::ivec2 texel) {
  const glm::ivec2 withinBorder = glm::clamp(texel, glm::ivec2(-1), read.texture->size(level));
  const glm::vec3 value = trace::texelValue(*read.texture, level, face, withinBorder);
  return opaque(read.texture->format() == Format::Rgba8 ? value : glm::convertLinearToSRGB(value));
}

// No larger than the figure that it goes into.
void pasteFace(FigureGrid& grid, const trace::TextureRead& read, int face, const Box& box) {
  const int level = read.taps[0].level;
  const glm::ivec2 texels = read.texture->size(level), size = glm::max(glm::ivec2(glm::ceil(box.size())), 1);
  const Image image = paintEach(
      size, [&](int x, int y) { return shownTexel(read, level, face, glm::ivec2(x, y) * texels / size); });
  grid.paste(image, Plot({{0, 0}, size}, box));
}

void markRead(FigureGrid& grid, Point place, std::string_view name) {
  grid.dot(place, 6, kCanvas);
  grid.dot(place, 4, kCyan);
  if (!name.empty()) grid.label(place, name, kCyan);
}

void plotUnfoldedCube(FigureGrid& grid, const trace::TextureRead& read) {
  constexpr Point kCross[kCubeFaces] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};
  const trace::Tap& tap = read.taps[0];
  const Plot plot(
      {{0, 0}, {4, 3}},
      grid.figure(fmt::format("The cube map, unfolded. The direction hits face {}.", faceName(read.face)),
                  {{kCyan, fmt::format("texel {},{} of level {}", tap.texel.x, tap.texel.y, tap.level)}}));
  for (int face = 0; face < kCubeFaces; ++face) {
    const Box box{plot(kCross[face]), plot(kCross[face] + 1.0)};
    pasteFace(grid, read, face, box);
    grid.outline(box.corners(), face == read.face ? kCyan : kRule, face == read.face ? 2 : 1);
    grid.label(box.low + Point(0, 18), faceName(face));
  }
  markRead(grid, plot(kCross[read.face] + Point(read.uv)), {});
}

void plotTap(FigureGrid& grid, const trace::TextureRead& read, const trace::Tap& tap, const Box& room) {
  constexpr double kTitleHeight = 16;
  const Plot plot({{-0.4, -0.4}, {2.4, 2.4}}, {room.low + Point(0, kTitleHeight), room.high});
  grid.confine(room);
  grid.text(plot.box.low - Point(0, kTitleHeight),
            fmt::format("level {}: {:.0f}%", tap.level, 100 * tap.weight));
  for (int y = -1; y < 3; ++y)
    for (int x = -1; x < 3; ++x) {
      const Box square{glm::max(plot({x, y}), plot.box.low), glm::min(plot({x + 1, y + 1}), plot.box.high)};
      grid.fill(square.corners(), shownTexel(read, tap.level, read.face, tap.texel + glm::ivec2(x, y)));
      grid.outline(square.corners(), kCanvas);
      if (x < 0 || x > 1 || y < 0 || y > 1) continue;
      const Point shares = glm::mix(1.0 - Point(tap.fraction), Point(tap.fraction), Point(x, y));
      grid.label({square.center().x - 20, y == 0 ? square.low.y + 18 : square.high.y},
                 fmt::format("{:.0f}%", 100 * tap.weight * shares.x * shares.y));
    }
  grid.outline(plot(Box{{0, 0}, {2, 2}}.corners()), kYellow, 2);
  markRead(grid, plot(Point(tap.fraction) + 0.5), {});
}

}  // namespace

std::string faceName(int face) { return {"+-"[face % 2], "XYZ"[face / 2]}; }

void plotTexture(const StageContext& context, const trace::TextureRead& read) {
  if (read.texture->layerCount() == kCubeFaces) return plotUnfoldedCube(context.grid, read);
  const int level = read.taps[0].level;
  const glm::ivec2 size = read.texture->size(level);
  const Plot plot(
      {{0, 0}, size},
      context.grid.figure(fmt::format("The texture at mip level {}: {}x{} texels.", level, size.x, size.y),
                          {{kCyan, fmt::format("read at u {:.3f}, v {:.3f}", read.uv.x, read.uv.y)}}));
  pasteFace(context.grid, read, 0, plot.box);
  markRead(context.grid, plot(Point(read.uv) * Point(size)), {});
}

void plotFootprint(const StageContext& context, const trace::TextureRead& read) {
  const Box room = context.grid.figure("The texels that are mixed, and the share that each gives.",
                                       {{kYellow, "the footprint"}, {kCyan, "the point read"}});
  const Point step(room.size().x / double(read.taps.size()), 0);
  for (size_t index = 0; index < read.taps.size(); ++index) {
    const Point low = room.low + step * double(index);
    plotTap(context.grid, read, read.taps[index], Box{low, {low.x + step.x, room.high.y}}.grown(-3));
  }
}

}  // namespace rastrum::inspector
