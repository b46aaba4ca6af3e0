#include <algorithm>

#include "app/inspector/reports/reports.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

std::string fragmentText(const trace::PixelEvent& event) {
  std::string text;
  for (const auto* values : {&event.varyings, &event.named})
    for (const trace::Value& value : *values)
      text += fmt::format("{:17}{:<16} {}\n", "", value.name, Row(value).text());
  for (const trace::TextureRead& read : event.textureReads)
    text +=
        fmt::format("{:17}{:<16} {}x{} at {:.4f} {:.4f}, level of detail {:.2f}\n", "", "texture read",
                    read.texture->size().x, read.texture->size().y, read.uv.x, read.uv.y, read.levelOfDetail);
  return text;
}

}  // namespace

std::string pictureFileName(size_t stage) {
  return fmt::format("{:02}-{}.png", stage + 1, kStages.at(stage)->name);
}

std::string historyText(const FrameCapture& capture) {
  const trace::PixelHistory& history = capture.history();
  std::string text =
      fmt::format("Pixel {},{} of {:?} is {} (red, green, blue, alpha).\n\n  {:<14} to {}\n",
                  capture.followed.pixel.x, capture.followed.pixel.y, capture.subject.name(),
                  bytesText(asSaved(capture.frame, history.color)), "cleared", bytesText(history.clearColor));
  for (const trace::PixelEvent& event : history.events) {
    const Verdict verdict = verdictOn(capture.frame, event);
    text += fmt::format("  {:<14} {}: {}\n", verdict.word,
                        primitiveName(capture.frame, event.draw, event.primitive), verdict.reason);
    if (event.isVisible) text += fragmentText(event);
  }
  if (history.events.empty()) text += "  No primitive reaches this pixel.\n";
  if (history.samples.size() > 1) {
    std::vector<std::string> samples(history.samples.size());
    std::ranges::transform(history.samples, samples.begin(), bytesText);
    text += fmt::format("  {:<14} to {}, the mean of {}\n", "resolved", bytesText(history.color),
                        fmt::join(samples, ", "));
  }
  if (asSaved(capture.frame, history.color) != history.color)
    text += fmt::format("  {:<14} as {}, with the colour divided by alpha\n", "saved",
                        bytesText(asSaved(capture.frame, history.color)));
  return text;
}

}  // namespace rastrum::inspector
