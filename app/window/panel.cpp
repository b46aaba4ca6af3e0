#include "app/window/panel.h"

#include <imgui.h>

#include "app/window/controls.h"

namespace rastrum {
namespace {

constexpr ImGuiWindowFlags kFixed =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

// ImGui hides a label from its first ## on. It skips a carriage return, so one can keep the two apart.
std::string asLabel(std::string_view text) {
  std::string label;
  for (const char letter : text) {
    if (letter == '#' && label.ends_with('#')) label += '\r';
    label += letter;
  }
  return label;
}

// Begins a window that is `width` letter heights wide, and as tall as its content or the picture.
// `anchor` is the point that the two share: (0, 0) is the top left.
void beginFixed(const char* name, ImVec2 anchor, float width) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float pixels = std::min(width * ImGui::GetFontSize(), screen.x);
  ImGui::SetNextWindowPos({anchor.x * screen.x, anchor.y * screen.y}, ImGuiCond_Always, anchor);
  ImGui::SetNextWindowSizeConstraints({pixels, 0}, {pixels, screen.y});
  ImGui::Begin(name, nullptr, kFixed | ImGuiWindowFlags_AlwaysAutoResize);
}

void layOutLessonPicker(ViewerState& state) {
  const LessonEntry* current = state.lesson() ? &state.lesson()->entry() : nullptr;
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (!ImGui::BeginCombo("##subject", asLabel(state.subject->name()).c_str(), ImGuiComboFlags_HeightLargest))
    return;
  for (const LessonEntry& entry : lessonCatalogue()) {
    if (ImGui::Selectable(std::string(entry.name).c_str(), &entry == current)) state.openLesson(entry);
    ImGui::SameLine(8.5F * ImGui::GetFontSize());
    ImGui::TextDisabled("%s", std::string(entry.summary()).c_str());
  }
  ImGui::EndCombo();
}

void layOutClock(ViewerState& state) {
  if (!state.subject->isAnimated()) return;
  if (ImGui::Button(state.playing ? "Pause###play" : "Play###play", {3.5F * ImGui::GetFontSize(), 0}))
    state.playing ^= true;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  float seconds = float(state.seconds);
  const float end = float(state.subject->duration().value_or(60));
  if (slide("##time", seconds, 0, end, "%.2f s")) {
    state.setTime(std::min<double>(seconds, state.subject->duration().value_or(end)));
    state.playing = false;
  }
}

bool hasSource(const ViewerState& state) { return state.lesson() || state.subject->shaders; }

// The debugger's panel lies over a stage's picture, so that the inspected frame keeps its size.
int widthOverPicture(ViewerState& state) {
  if (!state.inspection) return 0;
  const int wide = int(std::min(56 * ImGui::GetFontSize(), 0.62F * ImGui::GetIO().DisplaySize.x));
  return state.inspection->settings.coveredWidth =
             state.inspection->showsShader ? std::max(wide - state.panelWidth, 0) : 0;
}

void layOutMain(ViewerState& state) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool withSource = state.showSource && hasSource(state) && !state.inspection;
  const float letterHeights = withSource ? 55 : state.inspection ? 30 : 22;
  state.panelWidth = int(std::min(letterHeights * ImGui::GetFontSize(), 0.65F * screen.x));
  ImGui::SetNextWindowPos({0, 0});
  const int overPicture = widthOverPicture(state);
  ImGui::SetNextWindowSize({float(state.panelWidth + overPicture), screen.y});
  ImGui::Begin("main", nullptr,
               kFixed | (overPicture == 0 ? ImGuiWindowFlags_NoBackground : 0) |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  if (state.inspection) {
    layOutInspector(state, *state.inspection);
  } else {
    layOutSubject(state);
    if (ImGui::Button("Step through the pipeline (I)")) state.toggleInspector();
    ImGui::TextDisabled("frame %.2f ms, panel %.2f ms", 1000 * state.frameSeconds, 1000 * state.panelSeconds);
  }
  if (withSource && state.subject->shaders) layOutShaderSources(*state.subject->shaders);
  if (withSource && !state.subject->shaders) layOutSource(state.lesson()->entry());
  ImGui::End();
}

void layOutHelp() {
  beginFixed("help", {0.5F, 0.5F}, 38);
  for (const ControlHelp& line : controlHelp()) {
    ImGui::TextUnformatted(line.input);
    ImGui::SameLine(14 * ImGui::GetFontSize());
    ImGui::TextDisabled("%s", line.effect);
  }
  ImGui::End();
}

void layOutStatus(ViewerState& state) {
  beginFixed("status", {0.5F, 1}, 44);
  if (state.loader.isBusy()) {
    ImGui::TextWrapped("Loading %s", state.loader.name().c_str());
    // The file is read; its images remain.
    const bool preparing = state.loader.progress() >= 1;
    ImGui::ProgressBar(float(state.loader.progress()), {-FLT_MIN, 0}, preparing ? "preparing" : nullptr);
  } else {
    if (ImGui::SmallButton("x")) state.message.clear();
    ImGui::SameLine();
    ImGui::TextWrapped("%s", state.message.c_str());
  }
  ImGui::End();
}

}  // namespace

void layOutSubject(ViewerState& state) {
  layOutLessonPicker(state);
  ImGui::PushItemWidth(11 * ImGui::GetFontSize());
  if (LessonSubject* lesson = state.lesson()) layOutLesson(state, *lesson);
  if (ModelSubject* model = state.model()) layOutModel(state, *model);
  if (const CaptureSubject* capture = state.capture()) layOutCapture(state, *capture);
  if (state.subject->shaders) layOutUniforms(state, *state.subject->shaders);
  ImGui::PopItemWidth();
  ImGui::Separator();
  layOutClock(state);
  if (bool smooth = state.samples > 1; !state.capture()) {
    if (ImGui::Checkbox("4 samples", &smooth)) state.samples = smooth ? 4 : 1;
    ImGui::SameLine();
  }
  ImGui::Checkbox("Help (H)", &state.showHelp);
  if (hasSource(state)) {
    ImGui::SameLine();
    ImGui::Checkbox("Source", &state.showSource);
  }
}

bool chooseFrom(const char* label, std::span<const std::string_view> names, int& chosen) {
  const int before = chosen;
  if (!ImGui::BeginCombo(label, asLabel(names[chosen]).c_str())) return false;
  for (int index = 0; index < std::ssize(names); ++index) {
    ImGui::PushID(index);
    if (ImGui::Selectable(asLabel(names[index]).c_str(), index == before)) chosen = index;
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return chosen != before;
}

void layOutPanels(ViewerState& state) {
  state.panelWidth = 0;
  if (state.inspection) state.inspection->settings.coveredWidth = 0;
  if (state.showPanel && state.subject) layOutMain(state);
  if (state.subject && state.subject->shaders) layOutShaderFaults(state, *state.subject->shaders);
  if (state.showHelp) layOutHelp();
  if (state.loader.isBusy() || !state.message.empty()) layOutStatus(state);
}

}  // namespace rastrum
