#include <imgui.h>

#include "app/window/panel.h"
#include "scene/text/typed_value.h"

namespace rastrum {
namespace {

void layOutText(std::string_view text) {
  ImGui::TextUnformatted(std::to_address(text.begin()), std::to_address(text.end()));
}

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
    slide(label.c_str(), each.value, each.least, each.most, format);
  }
  return each.value != before;
}

void layOutCodeLine(std::string_view line) {
  constexpr ImU32 kCommentColor = IM_COL32(140, 204, 140, 255);
  const WrappedLine wrapped(line);
  for (const std::string_view piece : wrapped.pieces) {
    const auto start = size_t(piece.data() - line.data());
    const size_t comment = std::clamp(line.find("//"), start, start + piece.size()) - start;
    if (start > 0) ImGui::SetCursorPosX(ImGui::GetCursorPosX() + wrapped.indent);
    layOutText(piece.substr(0, comment));
    ImGui::SameLine(0, 0);
    ImGui::PushStyleColor(ImGuiCol_Text, kCommentColor);
    layOutText(piece.substr(comment));
    ImGui::PopStyleColor();
  }
}

}  // namespace

void layOutLesson(ViewerState& state, LessonSubject& lesson) {
  ImGui::PushTextWrapPos();
  layOutText(lesson.entry().summary());
  // The source opens with the same notes.
  if (!state.showSource) ImGui::TextDisabled("%s", lesson.entry().notes().c_str());
  ImGui::PopTextWrapPos();
  ImGui::Separator();
  for (Switch* each : lesson.lesson().switches()) {
    if (layOutWidget(*each)) state.pictureIsStale = true;
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive())
      ImGui::SetTooltip("%s", std::string(each->help).c_str());
  }
  if (ImGui::Button("Start over")) state.openLesson(lesson.entry());
}

void layOutSource(const LessonEntry& entry) {
  const std::string path(entry.path);
  ImGui::Separator();
  ImGui::TextDisabled("%s", path.c_str());
  if (ImGui::BeginChild(path.c_str())) {
    const CodeFont monospaced;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ImGui::GetFontSize() / 6});
    for (const std::string_view line : split(entry.source, "\n")) layOutCodeLine(line);
    ImGui::PopStyleVar();
  }
  ImGui::EndChild();
}

}  // namespace rastrum
