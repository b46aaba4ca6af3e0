#include <imgui.h>

#include "app/window/code_view.h"
#include "app/window/panel.h"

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
  layOutCode(path.c_str(), entry.source);
}

}  // namespace rastrum
