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

std::string passesText(const PassPlace& place) {
  if (place.all.size() < 2) return {};
  std::string text = "\nThe frame's passes, of which --pass chooses one:\n";
  for (size_t number = 0; number < place.all.size(); ++number)
    text += fmt::format("{} {}\n", number == place.number ? '>' : ' ', place.all[number].text(number));
  return text;
}

}  // namespace

std::string pictureFileName(size_t stage) {
  return fmt::format("{:02}-{}.png", stage + 1, kStages.at(stage)->name);
}

std::string historyText(const FrameCapture& capture, const Diagnosis& diagnosis) {
  const trace::PixelHistory& history = capture.history();
  const auto [start, preposition] = startOf(capture.frame);
  std::string text = diagnosis.summary.empty() ? "" : diagnosis.text() + '\n';
  text += fmt::format("Pixel {},{} of {:?} is {} (red, green, blue, alpha){}.\n\n  {:<14} {} {}\n",
                      capture.followed.pixel.x, capture.followed.pixel.y, capture.subject.name(),
                      bytesText(capture.savedColor()),
                      capture.pass.isInner() ? fmt::format(" after pass {}", capture.pass.number) : "", start,
                      preposition, bytesText(history.clearColor));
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
  if (capture.savedColor() != history.color)
    text += fmt::format("  {:<14} as {}, with the colour divided by alpha\n", "saved",
                        bytesText(capture.savedColor()));
  return text + passesText(capture.pass);
}

}  // namespace rastrum::inspector
