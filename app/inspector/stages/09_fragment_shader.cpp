#include <algorithm>

#include "app/inspector/figures/charts.h"
#include "app/inspector/figures/diagram_3d.h"
#include "app/inspector/figures/texture_figures.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

// Only a name tells a direction from a colour.
bool isDirection(const trace::Value& value) {
  return value.components == 3 && glm::length(glm::vec3(value.value)) > 0 &&
         (value.name.starts_with("to ") || value.name.ends_with("normal") || value.name.ends_with("ray"));
}

std::vector<trace::Value> directionsAmong(std::vector<trace::Value> values) {
  std::erase_if(values, std::not_fn(isDirection));
  return values;
}

// Stands the figure on the surface, with the normal upright.
void plotDirections(const StageContext& context, const std::vector<trace::Value>& directions,
                    std::string_view where) {
  constexpr std::array kColors{kGreen, kYellow, kCyan, kViolet, kOrange, kRed};
  const auto unit = [](const trace::Value& value) { return glm::normalize(glm::dvec3(value.value)); };
  const auto normal = std::ranges::find_if(
      directions, [](const trace::Value& value) { return value.name.ends_with("normal"); });
  const bool hasNormal = normal != directions.end();
  const glm::dmat3 upright = hasNormal ? glm::transpose(uprightAxes(unit(*normal))) : glm::dmat3(1);

  // The camera looks across the first direction that leans, so that its angle shows.
  const auto leaning = std::ranges::max_element(
      directions, {}, [&](const trace::Value& value) { return 1 - std::abs((upright * unit(value)).y); });
  const glm::dvec3 lean = upright * unit(*leaning);
  Diagram3D diagram(context, glm::degrees(std::atan2(lean.x, lean.z)) + 20);
  if (hasNormal) diagram.addFace({{-0.7, 0, -0.7}, {0.7, 0, -0.7}, {0.7, 0, 0.7}, {-0.7, 0, 0.7}}, kRule);
  Legend legend;
  for (const trace::Value& direction : directions) {
    const Rgba8 color = kColors[legend.size() % kColors.size()];
    diagram.addArrow({0, 0, 0}, upright * unit(direction), color, direction.name);
    legend.push_back({color, direction.name});
    if (hasNormal && &direction != &*normal)
      legend.back().meaning += fmt::format(
          ", {:.0f} deg off", glm::degrees(std::acos(std::clamp((upright * unit(direction)).y, -1.0, 1.0))));
  }
  diagram.show(
      fmt::format("The lighting vectors at {}{}.", where, hasNormal ? ", on a patch of the surface" : ""),
      legend);
}

// Textures of colours come before those of data, such as normal maps, which mean little to the eye.
std::vector<trace::TextureRead> colorsFirst(std::vector<trace::TextureRead> reads) {
  std::ranges::stable_sort(reads, {}, [](const trace::TextureRead& read) {
    return std::pair(read.texture->layerCount(), read.texture->format() == Format::Rgba8);
  });
  return reads;
}

void listShading(const StageContext& context, const trace::PixelEvent& event) {
  if (!event.varyings.empty()) context.page.table("In: varyings").add(event.varyings);
  if (!event.named.empty()) context.page.table("Values that the shader names").add(event.named);
  context.page.table("Out").rows = {{"colour", event.shaded}};
  for (size_t number = 0; const trace::TextureRead& read : colorsFirst(event.textureReads)) {
    const glm::ivec2 size = read.texture->size();
    const bool isCube = read.texture->layerCount() == kCubeFaces;
    Table& table = context.page.table(fmt::format("Texture read {}: {}x{}{}", number++, size.x, size.y,
                                                  isCube ? ", cube face " + faceName(read.face) : ""));
    table.rows = {{"u, v", read.uv, 4}, {"level of detail", numbers(read.levelOfDetail)}};
    for (const trace::Tap& tap : read.taps) {
      table.rows.emplace_back(fmt::format("level {} weight", tap.level), numbers(tap.weight));
      table.rows.emplace_back("  first texel", numbers(tap.texel.x, tap.texel.y), 0,
                              std::min(tap.texel.x, tap.texel.y) < 0 ? "(-1: over the edge)" : "");
      table.rows.emplace_back("  fractions", tap.fraction);
    }
  }
}

void plotNamed(const StageContext& context, const std::string& name) {
  const FrameCapture& capture = context.capture;
  const Chart& chart = capture.ofDraw("named " + name, [&] {
    return namedValueChart(trace::measure(capture.frame, trace::Quantity::Named, name, capture.onlyDraw()));
  });
  context.markedFigure(fmt::format("The shader's '{}' at every pixel of the draw.", name), chart.image,
                       capture.aroundDraw(), chart.legend);
}

// Which figures there are depends on what the shader did.
std::vector<std::function<void()>> shadingFigures(const StageContext& context,
                                                  const trace::PixelEvent& event) {
  const FrameCapture& capture = context.capture;
  std::vector<std::function<void()>> figures;
  if (const auto reads = colorsFirst(event.textureReads); !reads.empty()) {
    const trace::TextureRead& read = reads[context.viewing.textureRead % reads.size()];
    figures.emplace_back([&context, read] { plotTexture(context, read); });
    figures.emplace_back([&context, read] { plotFootprint(context, read); });
    figures.emplace_back([&] {
      const Chart& chart =
          capture.ofDraw("mip levels", [&] { return mipLevelChart(capture.frame, capture.onlyDraw()); });
      context.markedFigure("The mip level of the shader's first read. Each level is half as wide.",
                           chart.image, capture.aroundDraw(), chart.legend);
    });
  }
  if (const auto here = directionsAmong(event.named); !here.empty()) {
    figures.emplace_back([&, here] { plotDirections(context, here, "the pixel"); });
  } else if (const auto atCorner = directionsAmong(capture.primitive().vertices[0].named);
             !atCorner.empty()) {
    figures.emplace_back(
        [&, atCorner] { plotDirections(context, atCorner, "corner A, from the vertex shader"); });
  }
  if (!event.named.empty())
    figures.emplace_back(
        [&] { plotNamed(context, event.named[context.viewing.named % event.named.size()].name); });
  return figures;
}

void describeFragmentShader(const StageContext& context) {
  const FrameCapture& capture = context.capture;
  const uint64_t passed = capture.samplesThat(trace::Outcome::Passed),
                 discarded = capture.samplesThat(trace::Outcome::Discarded);
  context.page.counts = {{Count::In, passed + discarded, "samples"},
                         {Count::Out, passed, "coloured samples"},
                         {Count::Rejected, discarded, "discarded"}};

  std::vector<std::function<void()>> figures;
  if (const trace::PixelEvent* event = capture.fragment()) {
    listShading(context, *event);
    figures = shadingFigures(context, *event);
  } else {
    context.page.table("At the pixel").rows = {{"no fragment", context.whyNoFragment()}};
    figures.emplace_back(
        [&] { context.grid.note("The shader does not run here.", context.whyNoFragment()); });
  }
  if (const auto variable = context.addShader(ShaderStage::Fragment)) figures = {variable};
  context.grid.arrange(int(figures.size()) + 1);
  const Image& alone = capture.followed.draw == 0 ? capture.upTo(0).color() : capture.ofDraw("alone", [&] {
    return std::move(trace::picture(capture.frame, capture.onlyDraw()).color());
  });
  context.markedFigure("The colours that the shader gives, for this draw alone.", alone,
                       capture.aroundDraw());
  for (const auto& figure : figures) figure();
}

}  // namespace

const Stage kFragmentShader{
    .name = "fragment-shader",
    .title = "Fragment shader",
    .source = "raster/fragment/fragment_shading.cpp",
    .explanation =
        "The fragment shader turns a pixel's varyings into a colour. A texture read mixes the four nearest "
        "texels, on the one or two mip levels whose texels are about as large as the pixel. Lighting "
        "compares directions: the nearer the normal is to the light's direction, the brighter the surface.",
    .describe = describeFragmentShader};

}  // namespace rastrum::inspector
