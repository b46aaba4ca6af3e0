#include <imgui.h>

#include "app/inspector/figures/canvas.h"
#include "app/window/panel.h"

namespace rastrum {

void layOutCapture(ViewerState& state, const CaptureSubject& subject) {
  const capture::Capture& capture = subject.player().capture();
  const glm::ivec2 size = subject.player().picture().size();
  ImGui::TextWrapped(
      "%s", fmt::format("Frame {} of {}: {}x{}, in {} pass{}.", capture.frame, capture.program, size.x,
                        size.y, capture.passes.size(), capture.passes.size() == 1 ? "" : "es")
                .c_str());
  if (!state.diagnosis) {
    state.wantsDiagnosis |= ImGui::Button("Look for mistakes");
    return;
  }
  ImGui::TextWrapped(
      "%s", state.diagnosis->summary.empty() ? "No mistake was found." : state.diagnosis->summary.c_str());
  constexpr Rgba8 kColor = inspector::kOrange;
  ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(kColor.r, kColor.g, kColor.b, kColor.a));
  for (const inspector::Cause& cause : state.diagnosis->causes)
    ImGui::TextWrapped("%s", cause.sentence.c_str());
  ImGui::PopStyleColor();
}

}  // namespace rastrum
