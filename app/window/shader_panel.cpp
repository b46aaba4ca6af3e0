// The panel's part for a user's shaders: their uniforms, their source and their faults.
#include <imgui.h>

#include <algorithm>

#include "app/glsl/live_shader.h"
#include "app/window/code_view.h"
#include "app/window/panel.h"

namespace rastrum {
namespace {

constexpr Rgba8 kFaultColor{255, 125, 115, 255};

bool layOutScalar(const std::string& label, const UniformSetting& setting, float& number) {
  if (setting.uniform->type.scalar == glsl::Scalar::Bool) {
    bool isOn = number != 0;
    const bool hasChanged = ImGui::Checkbox(label.c_str(), &isOn);
    number = float(isOn);
    return hasChanged;
  }
  const bool isWhole = setting.uniform->type.scalar != glsl::Scalar::Float;
  return slide(label.c_str(), number, setting.least, setting.most,
               isWhole                               ? "%.0f"
               : setting.most - setting.least < 0.5F ? "%.5f"
                                                     : "%.3f");
}

// Says whether the user changed it.
bool layOutSetting(UniformSetting& setting) {
  const int rows = setting.uniform->type.rows;
  float* const numbers = &setting.value[0][0];
  if (setting.isColor()) {
    constexpr ImGuiColorEditFlags kFlags =
        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_Float | ImGuiColorEditFlags_AlphaBar;
    return ImGui::ColorEdit4(setting.name.c_str(), numbers,
                             kFlags | (rows == 3 ? ImGuiColorEditFlags_NoAlpha : 0));
  }
  bool hasChanged = false;
  for (int row = 0; row < rows; ++row)
    hasChanged |=
        layOutScalar(rows > 1 ? setting.name + '.' + "xyzw"[row] : setting.name, setting, numbers[row]);
  return hasChanged;
}

CodeMarks marksOfFaults(const LiveShader& shader, int file) {
  CodeMarks marks{.highlight = kFaultColor};
  for (const ShaderFault& fault : shader.faults) {
    if (fault.file != file || fault.line == 0) continue;
    if (marks.current == 0) marks.current = fault.line;
    marks.remarks.try_emplace(fault.line, CodeRemark{fault.message, kFaultColor, true});
  }
  return marks;
}

}  // namespace

void layOutUniforms(ViewerState& state, LiveShaders& shaders) {
  for (LiveShader& shader : shaders.all) {
    ImGui::Separator();
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("Following %s", shader.paths[1].c_str());
    ImGui::PopTextWrapPos();
    ImGui::PushID(&shader);
    for (UniformSetting& setting : shader.settings)
      if (setting.isUsersOwn() && setting.uniform->type.columns == 1 && layOutSetting(setting))
        setting.wasSet = state.pictureIsStale = true;
    ImGui::PopID();
  }
}

void layOutShaderSources(const LiveShaders& shaders) {
  if (!ImGui::BeginTabBar("files")) return;
  for (const LiveShader& shader : shaders.all)
    for (const int file : {1, 0}) {
      const GlslSource& source = shader.files->sources[file];
      ImGui::PushID(&source);
      if (ImGui::BeginTabItem(std::filesystem::path(source.name).filename().c_str())) {
        layOutCode("source", source.text, marksOfFaults(shader, file));
        ImGui::EndTabItem();
      }
      ImGui::PopID();
    }
  ImGui::EndTabBar();
}

void layOutShaderFaults(const ViewerState& state, const LiveShaders& shaders) {
  const auto faulty =
      std::ranges::find_if(shaders.all, [](const LiveShader& shader) { return !shader.faults.empty(); });
  if (faulty == shaders.all.end()) return;
  const ShaderFault& first = faulty->faults[0];
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos(screen, ImGuiCond_Always, {1, 1});
  ImGui::SetNextWindowSize({screen.x - float(state.panelWidth), 0});
  ImGui::Begin("faults", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PushTextWrapPos();
  ImGui::TextColored(ImColor(kFaultColor.r, kFaultColor.g, kFaultColor.b), "%s", first.text.c_str());
  ImGui::TextDisabled("The picture is from the last version that compiled.");
  ImGui::PopTextWrapPos();
  if (first.line != 0)
    layOutCode("source", faulty->files->sources[first.file].text, marksOfFaults(*faulty, first.file),
               std::min(11 * ImGui::GetFontSize(), screen.y / 3));
  ImGui::End();
}

}  // namespace rastrum
