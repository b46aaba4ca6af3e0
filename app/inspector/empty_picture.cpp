#include "app/inspector/empty_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "app/inspector/diagnosis/diagnosis.h"
#include "app/inspector/frame_capture.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

// From the middle row on, where a subject is most likely to be.
bool isUniform(const ConstImageView& image) {
  const size_t bytes = layoutOf(image.format).bytes;
  for (int step = 0; step < image.size.y; ++step) {
    const std::byte* row = image.at(0, (image.size.y / 2 + step) % image.size.y);
    if (std::memcmp(row, image.first, bytes) != 0 ||
        std::memcmp(row, row + bytes, (image.size.x - 1) * bytes) != 0)
      return false;
  }
  return true;
}

// What became of a draw's primitives that reached the tiles.
std::string_view fateInTiles(const Draw& draw, const std::array<uint64_t, trace::kOutcomes>& samples) {
  const auto [discarded, failedStencil, failedDepth, passed] = samples;
  if (passed > 0 && draw.writtenAttachments == 0) return "drawn without colour";
  if (passed > 0) return draw.state.blendOf(0).isUsed() ? "transparent" : "the colour of the background";
  if (discarded > 0) return "transparent";
  if (failedDepth + failedStencil > 0) return "rejected by the depth or stencil test";
  return nameOf(trace::Fate::BetweenSamples, draw);
}

std::string causesOf(const Frame& frame) {
  std::vector<std::pair<std::string_view, uint64_t>> causes;
  uint64_t total = 0;
  const auto add = [&](std::string_view cause, uint64_t count) {
    if (count == 0) return;
    const auto known = std::ranges::find(causes, cause, &decltype(causes)::value_type::first);
    (known == causes.end() ? causes.emplace_back(cause, 0) : *known).second += count;
    total += count;
  };
  const std::vector<trace::GeometryCounts> geometry = trace::countGeometry(frame);
  const trace::SampleCounts samples = trace::countSamples(frame);
  for (size_t draw = 0; draw < geometry.size(); ++draw)
    for (int index = trace::kFates - 1; index >= 0 && !isSky(frame.draws()[draw]); --index) {
      const auto fate = trace::Fate(index);
      add(fate == trace::Fate::Binned ? fateInTiles(frame.draws()[draw], samples.ofDraws[draw])
                                      : nameOf(fate, frame.draws()[draw]),
          geometry[draw].fates[index]);
    }

  if (causes.empty()) return "there is nothing to draw";
  if (causes.size() == 1) return fmt::format("everything is {}", causes[0].first);
  std::vector<std::string> parts;
  parts.reserve(causes.size());
  for (const auto& [cause, count] : causes)
    parts.push_back(fmt::format("{} {} {}", count, count == 1 ? "is" : "are", cause));
  return fmt::format("of {} primitives, {}", total, fmt::join(parts, "; "));
}

// Being uniform is not enough: a wall may fill the view, and what is blended leaves no depth.
bool showsOnlyBackground(const Frame& frame, const Image& picture) {
  const auto sky = std::ranges::find_if(frame.draws(), isSky);
  if (sky == frame.draws().end()) return trace::pixel(frame, {0, 0}).clearColor == picture(0, 0);
  const size_t draw = sky - frame.draws().begin();
  return trace::picture(frame, {.firstDraw = draw, .lastDraw = draw}).color() == picture;
}

}  // namespace

std::optional<std::string> whyEmpty(Subject& subject, Renderer& renderer, Framebuffer& target) {
  if (!(isUniform(subject.hasSkyBehind() ? target.depth().view() : ConstImageView(viewOf(target.color())))))
    return std::nullopt;
  if (subject.mainPass()) {
    const Diagnosis diagnosis = diagnose(subject, renderer);
    return diagnosis.causes.empty() ? std::nullopt : std::optional(diagnosis.causes.front().sentence);
  }
  std::optional<std::string> causes;
  renderer.inspect(target, {}, [&](Frame& frame) {
    subject.drawEvenUnseen(frame);
    if (showsOnlyBackground(frame, target.color())) causes = causesOf(frame);
  });
  return causes;
}

}  // namespace rastrum::inspector
