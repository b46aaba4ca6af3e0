// The inspector's Shader tab: the source, the step that is chosen, and the variables at that step.
#include <imgui.h>

#include <algorithm>

#include "app/inspector/wording.h"
#include "app/window/code_view.h"
#include "app/window/panel.h"

namespace rastrum {
namespace {

using inspector::ShaderView, inspector::ShaderViewing;

ImVec4 debuggerColor(Rgba8 color) { return ImColor(color.r, color.g, color.b); }

void layOutStepControls(inspector::Session& session, const ShaderView& view, ShaderViewing& viewing) {
  for (int corner = 0; view.stage == ShaderStage::Vertex && corner < view.corners; ++corner) {
    ImGui::RadioButton(inspector::cornerName(corner).c_str(), &viewing.corner, corner);
    ImGui::SameLine();
  }
  ImGui::PushButtonRepeat(true);
  if (ImGui::Button("Back (B)")) session.stepShader(-1, false);
  ImGui::SameLine();
  if (ImGui::Button("Next (N)")) session.stepShader(1, false);
  ImGui::SameLine();
  if (ImGui::Button("Over (Shift N)")) session.stepShader(1, true);
  ImGui::PopButtonRepeat();
  ImGui::SameLine();
  const int count = int(view.run->steps.size());
  int number = int(view.stepChosenBy(viewing)) + 1;
  const std::string label = fmt::format("of {}", count);
  ImGui::SetNextItemWidth(-ImGui::CalcTextSize(label.c_str()).x - ImGui::GetFontSize());
  if (slide(label.c_str(), number, 1, count, "%.0f")) viewing.step = number - 1;
}

// Each line that has run so far is followed by what it last did.
void layOutRun(const ShaderView& view, ShaderViewing& viewing, float height) {
  const std::vector<trace::ShaderStep>& steps = view.run->steps;
  const size_t chosen = view.stepChosenBy(viewing);
  const std::vector<int> linesRun = view.linesRun();
  CodeMarks marks{.current = steps[chosen].line, .linesRun = linesRun};
  for (size_t step = chosen + 1; step-- > 0;)
    if (!marks.remarks.contains(steps[step].line))
      marks.remarks[steps[step].line] = {inspector::stepText(steps[step]),
                                         step == chosen ? inspector::kYellow : inspector::kFaint};
  const int clicked = layOutCode("source", view.listing.text, marks, height);
  // The next time that it runs, or else the first.
  for (size_t later = 1; clicked != 0 && later <= steps.size(); ++later) {
    if (steps[(chosen + later) % steps.size()].line != clicked) continue;
    viewing.step = int((chosen + later) % steps.size());
    break;
  }
}

// Says whether it was clicked.
bool layOutValue(const ShaderValue& value, Rgba8 color, bool isChosen, bool canBeChosen) {
  ImGui::TableNextColumn();
  const CodeFont monospaced;
  const float left = ImGui::GetCursorPosX();
  const bool isClicked =
      canBeChosen && ImGui::Selectable("##row", isChosen, ImGuiSelectableFlags_SpanAllColumns);
  if (canBeChosen) ImGui::SameLine(0, 0);
  ImGui::SetCursorPosX(left);
  ImGui::TextDisabled("%s", value.typeName().c_str());
  ImGui::PushStyleColor(ImGuiCol_Text, debuggerColor(color));
  for (const std::string& text : {value.name, inspector::valueText(value)}) {
    ImGui::TableNextColumn();
    ImGui::TextWrapped("%s", text.c_str());
  }
  ImGui::PopStyleColor();
  return isClicked;
}

// The function's own come first, then the global ones, and then the uniforms.
void layOutVariables(const ShaderView& view, ShaderViewing& viewing) {
  const size_t chosen = view.stepChosenBy(viewing);
  const trace::ShaderStep& step = view.run->steps[chosen];
  ImGui::TextDisabled("After line %d%s. Click a variable to see it as an image, or a line to go there.",
                      step.line, step.function.empty() ? "" : fmt::format(" in {}()", step.function).c_str());
  if (!ImGui::BeginTable("variables", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) return;
  const float letter = ImGui::CalcTextSize("0").x;
  ImGui::TableSetupColumn("type", ImGuiTableColumnFlags_WidthFixed, 7 * letter);
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed, 24 * letter);
  ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
  std::vector<trace::VariableValue> variables = view.run->variablesAfter(chosen);
  std::ranges::stable_sort(variables, std::greater(), &trace::VariableValue::scope);
  for (const trace::VariableValue& variable : variables) {
    const bool hasChanged = std::ranges::any_of(step.changes, [&](const trace::VariableValue& change) {
      return change.probe == variable.probe && change.part == variable.part;
    });
    const bool isShown = variable.name == viewing.variable;
    ImGui::PushID(int(&variable - variables.data()));
    if (layOutValue(variable, hasChanged ? inspector::kYellow : inspector::kInk, isShown, true))
      viewing.variable = isShown ? "" : variable.name;
    ImGui::PopID();
  }
  for (const bool matrices : {false, true})
    for (const ShaderValue& uniform : view.uniforms)
      if ((uniform.columns > 1) == matrices) layOutValue(uniform, inspector::kFaint, false, false);
  ImGui::EndTable();
}

}  // namespace

void layOutDebugger(inspector::Session& session, const ShaderView& view) {
  ShaderViewing& viewing = session.settings.viewing.shaders[size_t(view.stage)];
  if (view.hasSteps()) layOutStepControls(session, view, viewing);
  ImGui::PushTextWrapPos();
  if (!view.listing.name.empty()) ImGui::TextDisabled("%s", view.listing.name.c_str());
  if (!view.note.empty()) ImGui::TextColored(debuggerColor(inspector::kOrange), "%s", view.note.c_str());
  if (view.hasSteps()) {
    layOutRun(view, viewing, 0.6F * ImGui::GetContentRegionAvail().y);
    layOutVariables(view, viewing);
  } else {
    layOutCode("source", view.listing.text, {.firstLine = view.firstLine, .current = view.startLine});
  }
  ImGui::PopTextWrapPos();
}

}  // namespace rastrum
