#include <set>

#include "app/inspector/figures/charts.h"
#include "app/inspector/resources.h"
#include "gl/capture/player.h"

namespace rastrum::inspector {
namespace {

struct CaptionedChart {
  std::string caption;
  Chart chart;
};

// Alpha is left out. A lone channel, and values outside 0 to 1, are spread over what the image holds.
Chart chartOf(const ConstImageView& image) {
  const PixelLayout& layout = layoutOf(image.format);
  PixelLayout plain = layout;
  if (plain.encoding == Encoding::Srgb) plain.encoding = Encoding::Unorm;
  const PixelLayout& wide = layoutOf(layout.isInteger() ? Format::Rgba32i : Format::Rgba32f);

  trace::Measured texels{Grid<glm::vec4>(image.size), Grid<int32_t>(image.size),
                         layout.channels[1].bits == 0 ? 1 : 3};
  for (int y = 0; y < image.size.y; ++y)
    convertPixels(image.at(0, image.size.y - 1 - y), plain,
                  reinterpret_cast<std::byte*>(&texels.values(0, y)), wide, image.size.x);
  for (glm::vec4& value : texels.values.pixels())
    if (layout.isInteger()) value = std::bit_cast<glm::ivec4>(value);

  // What is not finite is shown as nothing.
  std::ranges::transform(texels.values.pixels(), texels.draws.pixels().begin(), [](const glm::vec4& value) {
    return std::isfinite(value.r + value.g + value.b) ? 0 : -1;
  });

  const Range range = rangeOf(texels);
  if (texels.components == 1) return valueChart(texels, range);
  const Range widened{glm::min(range.low, 0.0F), glm::max(range.high, 1.0F)};
  if (glm::vec3(widened.high - widened.low) != glm::vec3(1)) return valueChart(texels, widened);
  return {paintEach(image.size, [&](int x, int y) { return opaque(texels.values(x, y)); })};
}

std::vector<CaptionedChart> attachmentCharts(const FrameCapture& inspected) {
  const Frame& frame = inspected.frame;
  std::vector<CaptionedChart> charts;
  const auto caption = [&](const std::string& role, const RenderTarget& target) {
    const std::string name = nameOfTexture(inspected.subject, target.texture);
    return fmt::format("{} after the draw{}{}.", role, name.empty() ? "" : ": ", name);
  };
  for (int index = 0; index < kMaxColorAttachments; ++index)
    if (const RenderTarget& target = frame.pass().color[index].target)
      charts.push_back(
          {caption(fmt::format("Colour {}", index), target),
           chartOf(trace::attachment(frame, index, {.lastDraw = inspected.followed.draw}).view())});
  if (const RenderTarget& target = frame.pass().depth.target) {
    const Grid<float> depth = inspected.upTo(inspected.followed.draw).depth().read<float>();
    charts.push_back({caption("Depth", target), depthChart(depth, depth, frame.pass().depth.clear)});
  }
  return charts;
}

std::vector<CaptionedChart> resourceCharts(const FrameCapture& inspected) {
  std::vector<CaptionedChart> charts = attachmentCharts(inspected);
  const capture::PlayedDraw* const draw =
      inspected.frame.draws().empty() ? nullptr : playedAs(inspected.subject, inspected.draw());
  if (draw == nullptr) return charts;
  std::set<const Texture*> shown{nullptr};
  for (const glsl::Uniform& uniform : draw->program->interface->uniforms) {
    for (int element = 0; uniform.type.sampler && element < std::max(uniform.arraySize, 1); ++element) {
      const glsl::SamplerBinding& sampler = draw->samplers[uniform.offset + element];
      if (!shown.insert(sampler.texture).second) continue;
      charts.push_back(
          {fmt::format("{} reads {}{}.", uniform.name, nameOfTexture(inspected.subject, sampler.texture),
                       sampler.texture->imageCount() > 1 ? ", of which this is the first layer" : ""),
           chartOf(sampler.texture->view(sampler.sampling.baseLevel))});
    }
  }
  return charts;
}

}  // namespace

Page resourceImages(const FrameCapture& inspected, glm::ivec2 size) {
  const auto& charts = inspected.ofDraw("resource images", [&] { return resourceCharts(inspected); });
  FigureGrid grid(size);
  grid.heading("Attachments and textures",
               fmt::format("Pass {}, draw {}", inspected.pass.number, inspected.followed.draw));
  grid.arrange(std::max(int(charts.size()), 1));
  for (const auto& [caption, chart] : charts)
    grid.paste(chart.image, Plot({{0, 0}, chart.image.size()}, grid.figure(caption, chart.legend)));
  return {.picture = std::move(grid).finish(inspected.frame.renderer())};
}

}  // namespace rastrum::inspector
