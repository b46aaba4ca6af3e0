#include "app/inspector/figures/charts.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

// Also turns what is not a number into 0.
double unitShare(double share) { return share > 0 ? std::min(share, 1.0) : 0; }

}  // namespace

Rgba8 heat(double share) {
  constexpr glm::vec3 kStops[] = {
      {0.15, 0.15, 0.55}, {0.1, 0.6, 0.8}, {0.25, 0.75, 0.3}, {0.9, 0.3, 0.2}, {1, 0.95, 0.55}};
  const double place = unitShare(share) * 4;
  const int stop = std::min(int(place), 3);
  return opaque(glm::mix(kStops[stop], kStops[stop + 1], float(place - stop)));
}

Range rangeOf(const trace::Measured& measured) {
  Range range;
  for (size_t pixel = 0; pixel < measured.draws.pixels().size(); ++pixel) {
    const glm::vec4& value = measured.values.pixels()[pixel];
    if (measured.draws.pixels()[pixel] >= 0)
      range = {glm::min(range.low, value), glm::max(range.high, value)};
  }
  return range;
}

Chart valueChart(const trace::Measured& measured, const Range& range, bool banded) {
  constexpr double kBands = 7.999;
  const int shown = std::min(measured.components, 3);
  const float noise = 1e-4F * glm::length(range.high);  // Rounding must not be blown up into a pattern.
  Chart chart{paintEach(measured.draws.size(), [&](int x, int y) {
    if (measured.draws(x, y) < 0) return kCanvas;
    glm::vec3 shares(0);
    int band = 0;
    for (int i = 0; i < shown; ++i) {
      const float value = measured.values(x, y)[i], span = range.high[i] - range.low[i];
      const bool varies = span > noise;
      shares[i] = float(unitShare(varies ? (value - range.low[i]) / span : value));
      band += int(shares[i] * kBands * varies);
    }
    const Rgba8 color = shown == 1 ? heat(shares.x) : opaque(0.15F + 0.85F * shares);
    return banded && band % 2 == 1 ? dimmed(color, 0.7) : color;
  })};
  if (!(range.low.x <= range.high.x)) return chart;
  for (int step = 0; shown == 1 && step <= 4; ++step)
    chart.legend.push_back(
        {heat(step / 4.0),
         fmt::format("{:.3g}", withoutNoise(glm::mix(range.low.x, range.high.x, step / 4.0)))});
  for (int i = 0; shown > 1 && i < shown; ++i)
    chart.legend.push_back({std::array{kRed, kGreen, kBlue}[i],
                            fmt::format("{} {:.2f} to {:.2f}", "xyz"[i], range.low[i], range.high[i])});
  return chart;
}

Chart namedValueChart(const trace::Measured& measured) {
  const Range range = rangeOf(measured);
  return valueChart(measured, measured.components == 1
                                  ? range
                                  : Range{glm::min(range.low, 0.0F), glm::max(range.high, 1.0F)});
}

Chart heatChart(const trace::Measured& measured, const std::function<double(double)>& toShare,
                const std::vector<double>& keys, std::string_view unit) {
  Chart chart{paintEach(measured.draws.size(), [&](int x, int y) {
    return measured.draws(x, y) < 0 ? kCanvas : heat(toShare(measured.values(x, y).x));
  })};
  for (const double key : keys) chart.legend.push_back({heat(toShare(key)), fmt::format("{}", key)});
  chart.legend.back().meaning += unit;
  return chart;
}

Chart mipLevelChart(const Frame& frame, const trace::Part& part) {
  Chart chart = heatChart(
      trace::measure(frame, trace::Quantity::MipLevel, {}, part), [](double level) { return level / 8; },
      {0, 2, 4, 6, 8}, " or more");
  chart.legend.push_back({kCanvas, "no texture"});
  return chart;
}

Chart depthChart(const Grid<float>& depth, const Grid<float>& scale, float clearDepth) {
  constexpr Rgba8 kCleared{20, 30, 70, 255};
  // Perspective crowds depths towards the value that the buffer was cleared to. The logarithm spreads them.
  const auto nearness = [&](float value) { return float(std::log(double{std::abs(clearDepth - value)})); };
  float nearest = clearDepth, farthest = 1 - clearDepth;
  for (const float value : scale.pixels()) {
    if (value == clearDepth) continue;
    if (std::abs(value - clearDepth) > std::abs(nearest - clearDepth)) nearest = value;
    if (std::abs(value - clearDepth) < std::abs(farthest - clearDepth)) farthest = value;
  }
  const double start = nearness(farthest), span = nearness(nearest) - start;
  const auto grey = [&](float value) {
    if (value == clearDepth) return kCleared;
    return opaque(
        glm::vec3(float(0.2 + 0.75 * (span > 0 ? unitShare((nearness(value) - start) / span) : 1))));
  };
  Chart chart{paintEach(depth.size(), [&](int x, int y) { return grey(depth(x, y)); })};
  if (nearest != clearDepth)
    chart.legend = {{grey(nearest), fmt::format("{:.5g} near", nearest)},
                    {grey(farthest), fmt::format("{:.5g} far", farthest)}};
  chart.legend.push_back({kCleared, fmt::format("{}, as cleared", clearDepth)});
  return chart;
}

}  // namespace rastrum::inspector
