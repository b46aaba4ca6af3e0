#include <imgui.h>

#include "app/window/panel.h"

namespace rastrum {
namespace {

// Says whether the user changed it.
bool layOutWidget(Switch& each) {
  const std::string name(each.name);
  const double before = each.value;
  if (each.kind == Switch::Kind::Toggle) {
    if (bool on = each.value != 0; ImGui::Checkbox(name.c_str(), &on)) each.value = on;
  } else if (each.kind == Switch::Kind::Choice) {
    if (int chosen = int(each.value); chooseFrom(name.c_str(), each.choices, chosen)) each.value = chosen;
  } else {
    const std::string label =
        each.keys.less.empty() ? name : fmt::format("{} {}/{}", name, each.keys.less, each.keys.more);
    // ImGui rounds the value to what the format shows.
    const char* format = each.kind == Switch::Kind::Whole ? "%.0f"
                         : each.most - each.least > 50    ? "%.1f"
                                                          : "%.3f";
    ImGui::SliderScalar(label.c_str(), ImGuiDataType_Double, &each.value, &each.least, &each.most, format,
                        ImGuiSliderFlags_NoInput);
  }
  return each.value != before;
}

void layOutCodeLine(std::string_view line) {
  constexpr ImU32 kCommentColor = IM_COL32(140, 204, 140, 255);
  const char* comment = line.data() + std::min(line.find("//"), line.size());
  ImGui::TextUnformatted(line.data(), comment);
  ImGui::SameLine(0, 0);
  ImGui::PushStyleColor(ImGuiCol_Text, kCommentColor);
  ImGui::TextUnformatted(comment, line.data() + line.size());
  ImGui::PopStyleColor();
}

}  // namespace

void layOutLesson(ViewerState& state, LessonSubject& lesson) {
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(std::string(lesson.entry().summary()).c_str());
  ImGui::TextDisabled("%s", lesson.entry().notes().c_str());
  ImGui::PopTextWrapPos();
  ImGui::Separator();
  for (Switch* each : lesson.lesson().switches()) {
    if (layOutWidget(*each)) state.pictureIsStale = true;
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive())
      ImGui::SetTooltip("%s", std::string(each->help).c_str());
  }
  if (ImGui::Button("Start over")) state.openLesson(lesson.entry());
}

void layOutSource(ViewerState& state, const LessonEntry& entry) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::min(62 * ImGui::GetFontSize(), 0.7F * screen.x);
  ImGui::SetNextWindowPos({screen.x - width, 0}, ImGuiCond_Appearing);
  ImGui::SetNextWindowSize({width, screen.y}, ImGuiCond_Appearing);
  const std::string title = fmt::format("{}###source", entry.path);
  if (ImGui::Begin(title.c_str(), &state.showSource, ImGuiWindowFlags_HorizontalScrollbar)) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ImGui::GetFontSize() / 6});
    for (size_t start = 0, end = 0; start < entry.source.size(); start = end + 1) {
      end = std::min(entry.source.find('\n', start), entry.source.size());
      layOutCodeLine(entry.source.substr(start, end - start));
    }
    ImGui::PopStyleVar();
  }
  ImGui::End();
}

}  // namespace rastrum
