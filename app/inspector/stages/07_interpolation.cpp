#include <algorithm>

#include "app/inspector/figures/charts.h"
#include "app/inspector/page.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

// The rasterizer keeps the last corner first, and the other two counter-clockwise.
std::vector<double> inCornerOrder(const Draw& draw, const trace::PixelEvent& event,
                                  const glm::vec3& weights) {
  if (draw.corners() < 3) return draw.corners() == 1 ? numbers(1) : numbers(1 - weights.x, weights.x);
  const bool isClockwise = event.facesBack != (draw.state.frontFace == Winding::Clockwise);
  return isClockwise ? numbers(weights.z, weights.y, weights.x) : numbers(weights.y, weights.z, weights.x);
}

void listWeights(const Desk& desk) {
  const Probe& probe = desk.probe;
  if (const trace::PixelEvent* event = probe.fragment()) {
    desk.page
        .table(probe.primitive().wasClipped ? "Weights of the clipped piece's corners"
                                            : "Weights of the corners, from A on")
        .rows = {{"on the screen", inCornerOrder(probe.draw(), *event, event->affineBarycentrics), 4},
                 {"corrected", inCornerOrder(probe.draw(), *event, event->barycentrics), 4},
                 {"1/w at the pixel", numbers(event->inverseW), 5}};
    desk.page.table("Varyings at the pixel").add(event->varyings);
  } else {
    desk.page.table("At the pixel").rows = {{"no fragment", desk.whyNoFragment()}};
  }
  for (size_t corner = 0; const trace::Vertex& vertex : probe.primitive().vertices) {
    Table& table = desk.page.table("At corner " + cornerName(corner++));
    table.rows.emplace_back("1/w", numbers(1 / vertex.clipPosition.w), 5);
    table.add(vertex.varyings);
  }
}

const std::pair<Chart, Range>& chartOf(const Probe& probe, trace::Quantity quantity,
                                       const std::string& name = {}, std::optional<Range> range = {}) {
  return probe.ofDraw(fmt::format("quantity {} {}", int(quantity), name), [&] {
    const trace::Measured measured = trace::measure(probe.frame, quantity, name, probe.onlyDraw());
    if (!range) range = rangeOf(measured);
    return std::pair(valueChart(measured, *range, !name.empty()), *range);
  });
}

void describeInterpolation(const Desk& desk) {
  using trace::Quantity;
  const Probe& probe = desk.probe;
  desk.page.counts = {{Count::In, probe.coveredSamples(), "covered samples"},
                      {Count::Out, probe.coveredSamples(), "samples with varyings"}};
  listWeights(desk);

  std::vector<std::string> names;
  for (const trace::Value& varying : probe.primitive().vertices[0].varyings) names.push_back(varying.name);
  const auto show = [&](std::string_view caption, const Chart& chart) {
    desk.markedFigure(caption, chart.image, probe.aroundDraw(), chart.legend);
  };
  desk.sheet.arrange(names.empty() ? 2 : int(names.size()) + 3);
  if (!names.empty()) {
    const auto chosen =
        names.begin() +
        (desk.viewing.varying < 0 ? int(defaultVarying(names)) : desk.viewing.varying) % std::ssize(names);
    const auto& [correct, range] = chartOf(probe, Quantity::Varying, *chosen);
    show(fmt::format("Varying '{}'. The bands mark equal steps of it.", *chosen), correct);
    show(fmt::format("'{}' without perspective correction (affine).", *chosen),
         chartOf(probe, Quantity::AffineVarying, *chosen, range).first);
    names.erase(chosen);
  }
  desk.markedFigure("Barycentric weights around the primitive: each corner's share.",
                    chartOf(probe, Quantity::Barycentrics, {}, Range{glm::vec4(0), glm::vec4(1)}).first.image,
                    probe.aroundPrimitive(),
                    {{kRed, "last corner"}, {kGreen, "next, counter-clockwise"}, {kBlue, "third"}});
  show("1/w, which changes evenly across the screen.", chartOf(probe, Quantity::InverseW).first);
  for (const std::string& name : names)
    show(fmt::format("Varying '{}'.", name), chartOf(probe, Quantity::Varying, name).first);
}

}  // namespace

size_t defaultVarying(std::span<const std::string> names) {
  const auto uv = std::ranges::find(names, "uv");
  return uv == names.end() ? 0 : uv - names.begin();
}

const Stage kInterpolation{
    .name = "interpolation",
    .title = "Interpolation",
    .source = "raster/fragment/interpolation.h",
    .explanation =
        "A pixel's varyings are a mix of the corners' values, and the barycentric weights say how much of "
        "each. Weights measured on the screen (affine) bend a texture on a surface that slants away. "
        "Multiplying each by its corner's 1/w, and dividing by their sum, gives the weights on the surface "
        "itself.",
    .describe = describeInterpolation};

}  // namespace rastrum::inspector
