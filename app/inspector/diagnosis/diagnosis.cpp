#include "app/inspector/diagnosis/diagnosis.h"

#include "app/inspector/diagnosis/evidence.h"
#include "app/io/escape.h"
#include "app/subject/capture_subject.h"

namespace rastrum::inspector {
namespace {

// The first that finds something speaks for the draw, so a cause comes before its symptoms.
constexpr std::array kExaminations{emptyRectangle, wrongStride,    transposedMatrix, unusableTexture,
                                   missingInput,   lostInGeometry, lostInTests,      lostInShading};

std::string_view plightOf(const Evidence& evidence) {
  if (evidence.progress() == Progress::Seen) return "may look wrong";
  return evidence.progress() == Progress::Black && evidence.transparentPixels == 0 ? "is black"
                                                                                   : "shows nothing";
}

size_t drawsIn(const capture::PassRecord& pass) {
  return std::ranges::count_if(pass.commands, [](const capture::Command& command) {
    return std::holds_alternative<capture::DrawRecord>(command);
  });
}

class Examiner {
 public:
  explicit Examiner(const capture::Player& player) : player_(player), capture_(player.capture()) {}

  void examinePass(const Frame& frame) {
    const capture::PassRecord& pass = *player_.recordOf(frame);
    const size_t number = &pass - capture_.passes.data();
    for (const Evidence& evidence :
         gatherEvidence(frame, [&](const Draw& draw) { return player_.playedAs(draw); })) {
      showsColor |= evidence.progress() == Progress::Seen && evidence.pixels > 0;
      const Suspect suspect{capture_, pass, frame, evidence, trialsLeft_};
      for (const auto examine : kExaminations) {
        const Finding found = examine(suspect);
        if (!found) continue;
        causes.push_back({found->weight, found->kind,
                          fmt::format("Draw {} \"{}\"{} {}: {}.", evidence.draw, suspect.record().label,
                                      capture_.passes.size() > 1 ? fmt::format(" of pass {}", number) : "",
                                      plightOf(evidence), found->sentence),
                          number, evidence.draw});
        break;
      }
    }
  }

  // What goes wrong between the draws, for a picture that shows none of them.
  void examineFrame() {
    const capture::PassRecord* lastDrawing = nullptr;
    bool reachesPicture = capture_.textures[capture_.picture.texture].isFromBlit;
    for (const capture::PassRecord& pass : capture_.passes) {
      if (drawsIn(pass) > 0) lastDrawing = &pass;
      for (const capture::AttachmentRecord& attachment : pass.attachments)
        reachesPicture |= attachment.copy
                              ? attachment.copy->texture == capture_.picture.texture
                              : attachment.image.texture == capture_.picture.texture && drawsIn(pass) > 0;
    }
    if (lastDrawing == nullptr)
      return causes.push_back(
          {Cause::Weight::Hint, "no draws", "The frame has no draw that reaches a framebuffer."});
    if (const auto* const clear = std::get_if<ClearRegion>(&lastDrawing->commands.back());
        clear != nullptr && clear->color && !clear->scissor)
      causes.push_back(
          mistake("cleared last", "The frame clears the colour after its draws. Call glClear before them."));
    if (!reachesPicture && showsColor)
      causes.push_back(mistake(
          "other framebuffer",
          fmt::format(
              "The frame's last draw goes to {}, and nothing brings it to {}. Check glBindFramebuffer.",
              lastDrawing->name, capture_.textures[capture_.picture.texture].name)));
  }

  std::vector<Cause> causes;
  bool showsColor = false;  // Some draw does, in some pass.

 private:
  const capture::Player& player_;
  const capture::Capture& capture_;
  int trialsLeft_ = 64;
};

// Alpha aside.
std::optional<glm::u8vec3> onlyColorOf(const Texture& picture) {
  const Image image = picture.read<Rgba8>();
  const glm::u8vec3 first = image(0, 0);
  return std::ranges::all_of(image.pixels(), [&](Rgba8 pixel) { return glm::u8vec3(pixel) == first; })
             ? std::optional(first)
             : std::nullopt;
}

}  // namespace

std::string Diagnosis::text() const {
  std::string lines = summary.empty() ? "" : summary + '\n';
  for (const Cause& cause : causes) lines += fmt::format("  {}\n", escaped(cause.sentence));
  return lines;
}

Diagnosis diagnose(Subject& subject, Renderer& renderer) {
  constexpr size_t kMostCauses = 5, kFewDraws = 16;
  auto* const captured = dynamic_cast<CaptureSubject*>(&subject);
  if (captured == nullptr) return {};
  const capture::Capture& capture = captured->player().capture();

  Examiner examiner(captured->player());
  const ObservedPasses observed(renderer, [&](const Frame& frame) { examiner.examinePass(frame); });
  captured->play(renderer);
  const std::optional<glm::u8vec3> color = onlyColorOf(captured->player().picture());
  if (color) examiner.examineFrame();

  Diagnosis diagnosis{.causes = std::move(examiner.causes)};
  for (const capture::Message& message : capture.messages)
    diagnosis.causes.push_back(
        {message.isOfFrame ? Cause::Weight::Message : Cause::Weight::Hint, "driver message",
         fmt::format("{}: {}.", message.isOfFrame ? "The driver says" : "Before this frame, the driver said",
                     message.text)});

  // In a large scene, many draws are out of view or black by design.
  size_t draws = 0;
  for (const capture::PassRecord& pass : capture.passes) draws += drawsIn(pass);
  const Cause::Weight least = color || !examiner.showsColor ? Cause::Weight::Hint
                              : draws <= kFewDraws          ? Cause::Weight::Symptom
                                                            : Cause::Weight::Message;
  std::erase_if(diagnosis.causes, [&](const Cause& cause) { return cause.weight > least; });
  std::ranges::stable_sort(diagnosis.causes, {}, &Cause::weight);
  diagnosis.causes.resize(std::min(diagnosis.causes.size(), kMostCauses));

  if (color == glm::u8vec3(0)) {
    diagnosis.summary = "The picture is black.";
  } else if (!diagnosis.causes.empty()) {
    diagnosis.summary = color ? "The picture is all one colour." : "The picture may lack something.";
  }
  return diagnosis;
}

}  // namespace rastrum::inspector
