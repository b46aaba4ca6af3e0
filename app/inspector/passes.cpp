#include "app/inspector/passes.h"

namespace rastrum::inspector {
namespace {

PassEntry entryOf(const Frame& frame, std::string_view unnamed, bool isInner) {
  const RenderPass& pass = frame.pass();
  return {std::string(pass.label.empty() ? unnamed : pass.label),
          frame.size(),
          pass.samples,
          pass.layers,
          frame.draws().size(),
          isInner};
}

// Ends the subject's work. A pass that a visitor has altered must not be drawn, lest the subject keep its
// result.
struct PassVisited {};

}  // namespace

std::string PassEntry::text(size_t number) const {
  std::string line = fmt::format("{} {:?}: {}x{}", number, name, size.x, size.y);
  if (samples > 1) line += fmt::format(", {} samples", samples);
  if (layers > 1) line += fmt::format(", {} layers", layers);
  if (draws > 0) line += fmt::format(", {} draw{}", draws, draws == 1 ? "" : "s");
  return line;
}

void recordForInspection(Subject& subject, Frame& frame) {
  subject.draw(frame);
  const ObservedPasses notAgain(frame.renderer(), nullptr);
  if (frame.draws().empty()) subject.drawEvenUnseen(frame);
}

std::vector<PassEntry> listPasses(Subject& subject, Renderer& renderer, Framebuffer& target) {
  std::vector<PassEntry> passes;
  const ObservedPasses observed(
      renderer, [&](const Frame& inner) { passes.push_back(entryOf(inner, "off screen", true)); });
  renderer.inspect(target, {}, [&](Frame& frame) {
    recordForInspection(subject, frame);
    if (!subject.mainPass()) passes.push_back(entryOf(frame, "the picture", false));
  });
  return passes;
}

void inspectPass(Subject& subject, Renderer& renderer, Framebuffer& target, std::span<const PassEntry> passes,
                 const PassChoice& choice, const std::function<void(Frame&, const PassPlace&)>& visit) {
  const PassPlace place{passes, choice.number.value_or(subject.mainPass().value_or(passes.size() - 1)),
                        choice.layer};
  if (place.number >= passes.size())
    throw Error("there is no pass {}: the frame has {}, counted from 0", place.number, passes.size());
  const auto visitLayer = [&](Frame& frame) {
    frame.keepOnlyLayer(choice.layer);
    visit(frame, place);
  };
  if (!place.isInner())
    return renderer.inspect(target, {}, [&](Frame& frame) {
      recordForInspection(subject, frame);
      visitLayer(frame);
    });

  size_t number = 0;
  const ObservedPasses observed(renderer, [&](Frame& inner) {
    if (number++ != place.number) return;
    visitLayer(inner);
    throw PassVisited();
  });
  try {
    renderer.inspect(target, {}, [&](Frame& frame) { subject.draw(frame); });
  } catch (const PassVisited&) {
    return;
  }
  throw Error("{}: pass {} was not drawn a second time", subject.name(), place.number);
}

}  // namespace rastrum::inspector
