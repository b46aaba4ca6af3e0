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

void listWeights(const StageContext& context) {
  const FrameCapture& capture = context.capture;
  if (const trace::PixelEvent* event = capture.fragment()) {
    context.page
        .table(capture.primitive().wasClipped ? "Weights of the clipped piece's corners"
                                              : "Weights of the corners, from A on")
        .rows = {{"on the screen", inCornerOrder(capture.draw(), *event, event->affineBarycentrics), 4},
                 {"corrected", inCornerOrder(capture.draw(), *event, event->barycentrics), 4},
                 {"1/w at the pixel", numbers(event->inverseW), 5}};
    context.page.table("Varyings at the pixel").add(event->varyings);
  } else {
    context.page.table("At the pixel").rows = {{"no fragment", context.whyNoFragment()}};
  }
  for (size_t corner = 0; const trace::Vertex& vertex : capture.primitive().vertices) {
    Table& table = context.page.table("At corner " + cornerName(corner++));
    table.rows.emplace_back("1/w", numbers(1 / vertex.clipPosition.w), 5);
    table.add(vertex.varyings);
  }
}

const std::pair<Chart, Range>& chartOf(const FrameCapture& capture, trace::Quantity quantity,
                                       const std::string& name = {}, std::optional<Range> range = {}) {
  return capture.ofDraw(fmt::format("quantity {} {}", int(quantity), name), [&] {
    const trace::Measured measured = trace::measure(capture.frame, quantity, name, capture.onlyDraw());
    if (!range) range = rangeOf(measured);
    return std::pair(valueChart(measured, *range, !name.empty()), *range);
  });
}

void describeInterpolation(const StageContext& context) {
  using trace::Quantity;
  const FrameCapture& capture = context.capture;
  context.page.counts = {{Count::In, capture.coveredSamples(), "covered samples"},
                         {Count::Out, capture.coveredSamples(), "samples with varyings"}};
  listWeights(context);

  std::vector<std::string> names;
  for (const trace::Value& varying : capture.primitive().vertices[0].varyings) names.push_back(varying.name);
  const auto show = [&](std::string_view caption, const Chart& chart) {
    context.markedFigure(caption, chart.image, capture.aroundDraw(), chart.legend);
  };
  context.grid.arrange(names.empty() ? 2 : int(names.size()) + 3);
  if (!names.empty()) {
    const auto chosen =
        names.begin() + (context.viewing.varying < 0 ? int(defaultVarying(names)) : context.viewing.varying) %
                            std::ssize(names);
    const auto& [correct, range] = chartOf(capture, Quantity::Varying, *chosen);
    show(fmt::format("Varying '{}'. The bands mark equal steps of it.", *chosen), correct);
    show(fmt::format("'{}' without perspective correction (affine).", *chosen),
         chartOf(capture, Quantity::AffineVarying, *chosen, range).first);
    names.erase(chosen);
  }
  context.markedFigure(
      "Barycentric weights around the primitive: each corner's share.",
      chartOf(capture, Quantity::Barycentrics, {}, Range{glm::vec4(0), glm::vec4(1)}).first.image,
      capture.aroundPrimitive(),
      {{kRed, "last corner"}, {kGreen, "next, counter-clockwise"}, {kBlue, "third"}});
  show("1/w, which changes evenly across the screen.", chartOf(capture, Quantity::InverseW).first);
  for (const std::string& name : names)
    show(fmt::format("Varying '{}'.", name), chartOf(capture, Quantity::Varying, name).first);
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
