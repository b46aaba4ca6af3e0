#include <imgui.h>

#include "app/cli/option_values.h"
#include "app/window/panel.h"

namespace rastrum {
namespace {

void layOutWarnings(const Subject& subject) {
  if (subject.warnings.empty() || !ImGui::TreeNode("warnings", "Warnings: %zu", subject.warnings.size()))
    return;
  for (const std::string& warning : subject.warnings) ImGui::TextWrapped("%s", warning.c_str());
  ImGui::TreePop();
}

// A painter prepares for its settings once, so changing them is a reload.
void layOutRenderSettings(ViewerState& state) {
  SubjectOptions options = state.options;
  RenderSettings& settings = options.settings;
  int shading = int(settings.shading);
  bool changed = chooseFrom("shading", kShadingNames, shading);
  settings.shading = Shading(shading);
  changed |= ImGui::Checkbox("shadows", &settings.shadows);
  ImGui::SameLine();
  if (bool occludes = settings.occlusion > 0; ImGui::Checkbox("occlusion", &occludes)) {
    settings.occlusion = occludes ? 1 : 0;
    changed = true;
  }
  changed |= ImGui::Checkbox("edges", &settings.edges);
  ImGui::SameLine();
  changed |= ImGui::Checkbox("outlines", &settings.outlines);
  if (changed) state.reload(options);
}

void layOutCamera(ViewerState& state, ModelSubject& model) {
  Camera camera = model.camera();
  constexpr double kNarrowest = 5, kWidest = 120;
  bool changed = slide("field of view", camera.fovDegrees, kNarrowest, kWidest, "%.0f");
  changed |= ImGui::Checkbox("orthographic", &camera.orthographic);
  if (!changed) return;
  model.setCamera(camera);
  state.pictureIsStale = true;
}

void layOutAnimations(ViewerState& state, ModelSubject& model) {
  std::vector<std::string_view> names;
  for (const Animation& animation : model.model().animations)
    names.push_back(animation.name.empty() ? "(unnamed)" : std::string_view(animation.name));
  int chosen = model.animation();
  if (names.size() < 2 || !chooseFrom("animation", names, chosen)) return;
  model.setAnimation(chosen);
  state.setTime(0);
}

}  // namespace

void layOutModel(ViewerState& state, ModelSubject& model) {
  layOutWarnings(model);
  if (!model.shaders) layOutRenderSettings(state);
  layOutCamera(state, model);
  layOutAnimations(state, model);
}

}  // namespace rastrum
