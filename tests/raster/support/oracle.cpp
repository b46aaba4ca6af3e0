#include "tests/raster/support/oracle.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace oracle {
namespace {

using rastrum::BlendEquation;
using rastrum::BlendFactor;
using rastrum::Compare;
using rastrum::Rgba8;
using rastrum::StencilOp;

bool passes(Compare compare, double incoming, double stored) {
  switch (compare) {
    case Compare::Never: return false;
    case Compare::Less: return incoming < stored;
    case Compare::Equal: return incoming == stored;
    case Compare::LessEqual: return incoming <= stored;
    case Compare::Greater: return incoming > stored;
    case Compare::NotEqual: return incoming != stored;
    case Compare::GreaterEqual: return incoming >= stored;
    case Compare::Always: break;
  }
  return true;
}

void updateStencil(uint8_t& stored, StencilOp op, const rastrum::StencilState& state) {
  const std::array<int, 8> results{
      stored,  0,          state.reference, std::min(stored + 1, 255), std::max(stored - 1, 0),
      ~stored, stored + 1, stored - 1};
  stored = uint8_t((results[size_t(op)] & state.writeMask) | (stored & ~state.writeMask));
}

// Of 255.
int factor(BlendFactor which, int channel, Rgba8 source, Rgba8 stored, const glm::vec4& constant) {
  switch (which) {
    case BlendFactor::Zero: return 0;
    case BlendFactor::One: return 255;
    case BlendFactor::SourceColor: return source[channel];
    case BlendFactor::OneMinusSourceColor: return 255 - source[channel];
    case BlendFactor::SourceAlpha: return source.a;
    case BlendFactor::OneMinusSourceAlpha: return 255 - source.a;
    case BlendFactor::DestinationColor: return stored[channel];
    case BlendFactor::OneMinusDestinationColor: return 255 - stored[channel];
    case BlendFactor::DestinationAlpha: return stored.a;
    case BlendFactor::OneMinusDestinationAlpha: return 255 - stored.a;
    case BlendFactor::ConstantColor: return int(std::lround(255 * constant[channel]));
    case BlendFactor::OneMinusConstantColor: return 255 - int(std::lround(255 * constant[channel]));
    case BlendFactor::ConstantAlpha: return int(std::lround(255 * constant.a));
    case BlendFactor::OneMinusConstantAlpha: return 255 - int(std::lround(255 * constant.a));
    case BlendFactor::SourceAlphaSaturate: break;
  }
  return channel == 3 ? 255 : std::min<int>(source.a, 255 - stored.a);
}

uint8_t blend(const rastrum::BlendState& state, int channel, Rgba8 source, Rgba8 stored) {
  const rastrum::BlendFunction& function = channel == 3 ? state.alpha : state.color;
  if (function.equation == BlendEquation::Min) return std::min(source[channel], stored[channel]);
  if (function.equation == BlendEquation::Max) return std::max(source[channel], stored[channel]);
  const int a = source[channel] * factor(function.source, channel, source, stored, state.constant);
  const int b = stored[channel] * factor(function.destination, channel, source, stored, state.constant);
  const int sum = function.equation == BlendEquation::Add        ? a + b
                  : function.equation == BlendEquation::Subtract ? a - b
                                                                 : b - a;
  return uint8_t(std::clamp(std::lround(sum / 255.0), 0L, 255L));
}

bool contains(const rastrum::Rect& rect, int x, int y) {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

template <class Pixel, class Samples, class Read>
rastrum::Grid<Pixel> fromTheTop(const Samples& pixels, const Read& read) {
  rastrum::Grid<Pixel> image(pixels.size());
  for (int y = 0; y < image.height(); ++y)
    for (int x = 0; x < image.width(); ++x) image(x, image.height() - 1 - y) = read(pixels(x, y));
  return image;
}

}  // namespace

Point samplePoint(int pixelX, int pixelY, int samples, int sample) {
  const std::array<Point, 4> pattern{{{96, 32}, {224, 96}, {32, 160}, {160, 224}}};
  const Point within = samples == 1 ? Point{128, 128} : pattern[sample];
  return {256 * pixelX + within.x, 256 * pixelY + within.y};
}

int64_t doubleArea(const std::array<Point, 3>& t) {
  return (t[1].x - t[0].x) * (t[2].y - t[0].y) - (t[2].x - t[0].x) * (t[1].y - t[0].y);
}

bool covers(const std::array<Point, 3>& triangle, Point sample) {
  const int64_t winding = doubleArea(triangle) > 0 ? 1 : -1;
  for (int i = 0; i < 3; ++i) {
    // A sample on the edge is tried again a little to the right, and then a little below.
    const auto side = [&](Point p) { return winding * doubleArea({triangle[i], triangle[(i + 1) % 3], p}); };
    const std::array tries{side(sample), side({sample.x + 1, sample.y}), side({sample.x, sample.y - 1})};
    if (tries <= std::array<int64_t, 3>{}) return false;
  }
  return doubleArea(triangle) != 0;
}

bool lineCovers(Point start, Point end, int pixelX, int pixelY) {
  // Turned by 45 degrees, the diamond is a square. The line is nudged as the specification says.
  const Point centre = samplePoint(pixelX, pixelY, 1, 0);
  const auto turn = [&](Point p) {
    const double x = double(p.x - centre.x) - 1e-5, y = double(p.y - centre.y) - 1e-10;
    return glm::dvec2(x + y, x - y);
  };
  const glm::dvec2 from = turn(start), to = turn(end),
                   step = glm::dvec2(end.x - start.x + end.y - start.y, end.x - start.x - end.y + start.y);
  if (std::abs(to.x) < 128 && std::abs(to.y) < 128) return false;
  double enter = 0, leave = 1;
  for (int axis = 0; axis < 2; ++axis) {
    const double a = (-128 - from[axis]) / step[axis], b = (128 - from[axis]) / step[axis];
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
  }
  return enter < leave;
}

Canvas::Canvas(glm::ivec2 size, int samples, Rgba8 color, float depth, uint8_t stencil)
    : size_(size), samples_(samples), pixels_(size) {
  for (auto& pixel : pixels_.pixels()) pixel.fill({color, depth, stencil, 0});
}

void Canvas::draw(const FlatTriangle& triangle, const rastrum::DrawState& state, bool discardStripes) {
  const bool front =
      (doubleArea(triangle.corners) > 0) == (state.frontFace == rastrum::Winding::CounterClockwise);
  if (state.cull == (front ? rastrum::Cull::Front : rastrum::Cull::Back)) return;
  const rastrum::StencilState& stencil = state.stencil;
  const auto [left, right] =
      std::minmax({triangle.corners[0].x, triangle.corners[1].x, triangle.corners[2].x});
  const auto [bottom, top] =
      std::minmax({triangle.corners[0].y, triangle.corners[1].y, triangle.corners[2].y});

  for (int y = int(std::max<int64_t>(bottom / 256, 0)); y < size_.y && y <= top / 256; ++y) {
    for (int x = int(std::max<int64_t>(left / 256, 0)); x < size_.x && x <= right / 256; ++x) {
      if ((state.scissor && !contains(*state.scissor, x, y)) || (discardStripes && (x + y) % 3 == 0))
        continue;
      for (int index = 0; index < samples_; ++index) {
        if (!covers(triangle.corners, samplePoint(x, y, samples_, index))) continue;
        Sample& sample = pixels_(x, y)[index];
        if (!passes(stencil.compare, stencil.reference & stencil.compareMask,
                    sample.stencil & stencil.compareMask)) {
          updateStencil(sample.stencil, stencil.onFail, stencil);
          continue;
        }
        const bool nearEnough = passes(state.depth.compare, triangle.depth, sample.depth);
        updateStencil(sample.stencil, nearEnough ? stencil.onPass : stencil.onDepthFail, stencil);
        if (!nearEnough) continue;
        if (state.depth.write) sample.depth = triangle.depth;
        const Rgba8 beneath = sample.color;
        for (int channel = 0; channel < 4; ++channel) {
          if (!state.colorMask[channel]) continue;
          sample.color[channel] = blend(state.blend, channel, triangle.color, beneath);
          sample.data = std::bit_cast<uint32_t>(triangle.color);
        }
      }
    }
  }
}

rastrum::Image Canvas::color() const {
  return fromTheTop<Rgba8>(pixels_, [&](const auto& pixel) {
    glm::ivec4 sum(samples_ / 2);
    for (int index = 0; index < samples_; ++index) sum += pixel[index].color;
    return Rgba8(sum / samples_);
  });
}

rastrum::Grid<float> Canvas::depth() const {
  return fromTheTop<float>(pixels_, [](const auto& pixel) { return pixel[0].depth; });
}

rastrum::Grid<uint32_t> Canvas::data(int plane) const {
  return fromTheTop<uint32_t>(pixels_,
                              [&](const auto& pixel) { return pixel[0].data * uint32_t(plane + 1); });
}

// Solves sum(weight x corner).xyw = (ndcX, ndcY, 1) by Cramer's rule (Olano and Greer, 1997).
Hit castRay(const std::array<glm::vec4, 3>& clipCorners, double ndcX, double ndcY) {
  const auto xyw = [&](int i) {
    return glm::dvec3(clipCorners[i % 3].x, clipCorners[i % 3].y, clipCorners[i % 3].w);
  };
  Hit hit{};
  for (int i = 0; i < 3; ++i)
    hit.weights[i] = glm::dot(glm::cross(xyw(i + 1), xyw(i + 2)), glm::dvec3(ndcX, ndcY, 1));
  const double sum = hit.weights[0] + hit.weights[1] + hit.weights[2];
  for (int i = 0; i < 3; ++i) hit.clipPosition += (hit.weights[i] /= sum) * glm::dvec4(clipCorners[i]);
  hit.visible = std::ranges::min(hit.weights) >= 0 && std::abs(hit.clipPosition.z) <= hit.clipPosition.w;
  return hit;
}

}  // namespace oracle
