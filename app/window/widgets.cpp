#include "app/window/widgets.h"

#include <fmt/printf.h>
#include <imgui_internal.h>

#include <algorithm>

namespace rastrum {

bool slide(const char* label, double& value, double least, double most, const char* format) {
  const float start = ImGui::GetCursorPosX(), width = ImGui::CalcItemWidth(),
              gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const auto widthOf = [&](double number) {
    return ImGui::CalcTextSize(fmt::sprintf(format, number).c_str()).x;
  };
  const float numberWidth = std::max({widthOf(least), widthOf(most), 2.5F * ImGui::GetFontSize()});

  ImGui::BeginGroup();
  ImGui::PushID(label);
  ImGui::SetNextItemWidth(std::max(width - numberWidth - 2 * gap, 1.0F));
  // ImGui hides what follows a ##, and still rounds by it.
  const bool moved = ImGui::SliderScalar("##", ImGuiDataType_Double, &value, &least, &most,
                                         fmt::format("##{}", format).c_str(), ImGuiSliderFlags_NoInput);
  ImGui::PopID();
  ImGui::SameLine(0, gap);
  ImGui::TextUnformatted(fmt::sprintf(format, value).c_str());
  if (const char* end = ImGui::FindRenderedTextEnd(label); end != label) {
    ImGui::SameLine(0, 0);
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + width) + gap);
    ImGui::TextUnformatted(label, end);
  }
  ImGui::EndGroup();
  return moved;
}

}  // namespace rastrum
