#include "app/inspector/diagnosis/evidence.h"

#include <numeric>

namespace rastrum::inspector {
namespace {

void addCorners(Evidence& evidence, const Frame& frame, size_t draw) {
  constexpr size_t kMostPrimitives = 2000;
  for (const trace::Outline& outline : trace::outlines(frame, draw, kMostPrimitives)) {
    for (const glm::vec4& corner : std::span(outline.clipPositions).first(frame.draws()[draw].corners())) {
      if (!std::isfinite(corner.x + corner.y + corner.z + corner.w)) continue;
      evidence.low = glm::min(evidence.low, corner);
      evidence.high = glm::max(evidence.high, corner);
      evidence.cornersInView +=
          int(std::max({std::abs(corner.x), std::abs(corner.y), std::abs(corner.z)}) < corner.w);
    }
  }
}

void addPixel(Evidence& evidence, const glm::vec4& output) {
  constexpr float kDarkest = 1.5F / 255;
  const BlendFunction& blend = evidence.played->state.blendOf(0).color;
  ++evidence.pixels;
  if (std::isnan(output.r) || std::isnan(output.g) || std::isnan(output.b)) {
    ++evidence.nanPixels;
  } else if (blend.source == BlendFactor::SourceAlpha && !(output.a >= kDarkest)) {
    ++evidence.transparentPixels;
  } else if (std::max({output.r, output.g, output.b}) < kDarkest) {
    ++evidence.blackPixels;
  }
}

}  // namespace

Progress Evidence::progress() const {
  if (std::accumulate(samples.begin(), samples.end(), uint64_t{0}) == 0)
    return glm::any(glm::lessThan(low, high)) || (low == high && geometry.vertices == 1 && low.w != 0)
               ? Progress::Uncovered
               : Progress::Collapsed;
  if (count(trace::Outcome::Passed) == 0) return Progress::Rejected;
  return pixels > 0 && nanPixels + blackPixels + transparentPixels == pixels ? Progress::Black
                                                                             : Progress::Seen;
}

std::vector<Evidence> gatherEvidence(const Frame& frame,
                                     const std::function<const capture::PlayedDraw*(const Draw&)>& playedAs) {
  constexpr size_t kNone = SIZE_MAX, kMostExamined = 256;
  std::vector<Evidence> all;
  if (frame.draws().empty()) return all;
  const std::vector<trace::GeometryCounts> geometry = trace::countGeometry(frame);
  const trace::SampleCounts samples = trace::countSamples(frame);

  std::vector<size_t> evidenceOfDraw;
  for (size_t draw = 0; draw < frame.draws().size(); ++draw) {
    const capture::PlayedDraw* const played = draw < kMostExamined ? playedAs(frame.draws()[draw]) : nullptr;
    if (played != nullptr && (all.empty() || all.back().played != played)) all.push_back({played, draw});
    evidenceOfDraw.push_back(played != nullptr ? all.size() - 1 : kNone);
    if (played == nullptr) continue;
    all.back().geometry += geometry[draw];
    std::ranges::transform(all.back().samples, samples.ofDraws[draw], all.back().samples.begin(),
                           std::plus());
    addCorners(all.back(), frame, draw);
  }

  if (const RenderTarget& target = frame.pass().color[0].target;
      !target || layoutOf(target.view.format).isInteger())
    return all;
  const trace::Measured outputs = trace::measure(frame, trace::Quantity::Output);
  for (size_t pixel = 0; pixel < outputs.draws.pixels().size(); ++pixel)
    if (const int32_t draw = outputs.draws.pixels()[pixel]; draw >= 0 && evidenceOfDraw[draw] != kNone)
      addPixel(all[evidenceOfDraw[draw]], outputs.values.pixels()[pixel]);
  return all;
}

std::optional<Evidence> Suspect::trial(const std::function<void(capture::PlayedDraw&)>& alter) const {
  if (trialsLeft-- <= 0) return std::nullopt;
  capture::PlayedDraw altered = *evidence.played;
  alter(altered);
  std::optional<Evidence> result;
  frame.renderer().inspect(frame.pass(), [&](Frame& alone) {
    altered.addTo(alone);
    for (const Evidence& found : gatherEvidence(alone, [&](const Draw&) { return evidence.played; }))
      result = found;
  });
  return result;
}

}  // namespace rastrum::inspector
