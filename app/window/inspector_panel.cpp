#include <imgui.h>

#include <algorithm>

#include "app/window/panel.h"

namespace rastrum {
namespace {

using inspector::Session;

ImVec4 imColor(Rgba8 color) { return ImColor(color.r, color.g, color.b); }

void layOutStepper(Session& session) {
  std::vector<std::string> titles{"The whole frame"};
  for (const inspector::Stage* stage : inspector::kStages) titles.push_back(numberedTitle(*stage));
  if (ImGui::Button(" [ ")) session.stepStage(-1);
  ImGui::SameLine();
  if (ImGui::Button(" ] ")) session.stepStage(1);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (int step = session.settings.step;
      chooseFrom("##stage", std::vector<std::string_view>(titles.begin(), titles.end()), step))
    session.stepStage(step - session.settings.step);

  constexpr std::string_view kIntroduction =
      "Click a pixel to see every primitive that reached it. Then press ] to follow the one outlined in "
      "yellow through the ten stages of the pipeline, and [ to go back. I leaves the inspector.";
  const std::string explanation(session.stage() ? session.stage()->explanation : kIntroduction);
  ImGui::TextWrapped("%s", explanation.c_str());
  if (session.stage()) ImGui::TextDisabled("Click picks a pixel. Drag and wheel move 3D figures.");
}

// Says whether the user moved it.
bool slideBelow(const char* label, int& number, size_t count) {
  return slide(label, number, 0, std::max(int(count) - 1, 0), "%.0f");
}

void layOutFollowed(Session& session) {
  const Session::Findings& found = session.findings();
  ImGui::PushStyleColor(ImGuiCol_Text, imColor(inspector::kYellow));
  ImGui::TextWrapped("%s",
                     found.primitives > 0 ? found.followedText.c_str() : "There is no primitive to follow.");
  ImGui::PopStyleColor();
  if (int draw = int(found.followed.draw); slideBelow("draw (Down, Up)", draw, found.draws))
    session.settings.selection = {.draw = draw};
  if (int primitive = int(found.followed.primitive);
      slideBelow("primitive (Left, Right)", primitive, found.primitives))
    session.settings.selection = {found.followed.draw, primitive};
}

void chooseName(const char* label, const std::vector<std::string>& names, int& chosen) {
  if (names.size() < 2) return;
  int shown = chosen % int(names.size());
  if (chosen < 0) shown = int(inspector::defaultVarying(names));
  if (chooseFrom(label, std::vector<std::string_view>(names.begin(), names.end()), shown)) chosen = shown;
}

void layOutStageControls(Session& session) {
  const Session::Findings& found = session.findings();
  const inspector::Stage* stage = session.stage();
  inspector::Viewing& viewing = session.settings.viewing;
  if (stage == &inspector::kDivide) slide("frustum to cube", viewing.morph, 0, 1, "%.2f");
  const char* play =
      stage == &inspector::kDivide ? "Play the morph (P)###play" : "Play the primitives in (P)###play";
  if (session.canPlay() && ImGui::Button(session.isPlaying() ? "Stop (P)###play" : play))
    session.togglePlay();
  if (stage == &inspector::kInterpolation) chooseName("varying to compare", found.varyings, viewing.varying);
  if (stage == &inspector::kFragmentShader) {
    chooseName("named value", found.named, viewing.named);
    if (found.textureReads > 1) slideBelow("texture read", viewing.textureRead, found.textureReads);
  }
  if (stage != nullptr) return;
  std::vector<std::string_view> overlays;
  for (const inspector::FrameOverlay& overlay : inspector::frameOverlays()) overlays.push_back(overlay.name);
  if (chooseFrom("overlay (O)", overlays, session.settings.overlay)) session.settings.showsResources = false;
  ImGui::Checkbox("show attachments and textures", &session.settings.showsResources);
}

void layOutTable(const inspector::Table& table) {
  ImGui::PushTextWrapPos();
  ImGui::TextColored(imColor(inspector::kYellow), "%s", table.title.c_str());
  ImGui::PopTextWrapPos();
  const CodeFont monospaced;
  for (const inspector::Row& row : table.rows) {
    ImGui::TextDisabled("%-18s", row.name.c_str());
    ImGui::SameLine(0, ImGui::GetFontSize() / 2);
    ImGui::TextWrapped("%s", row.text().c_str());
  }
  ImGui::Dummy({0, ImGui::GetFontSize() / 2});
}

void layOutTables(std::span<const inspector::Table> tables) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ImGui::GetFontSize() / 12});
  for (const inspector::Table& table : tables) layOutTable(table);
  ImGui::PopStyleVar();
}

void layOutNumbers(const inspector::Page& page) {
  layOutTables(std::array{countsTable(page)});
  layOutTables(page.tables);
}

// A label would be cut at a ## in a name, so the text is written over an empty one.
bool selectLine(size_t id, const std::string& text, bool isSelected) {
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::PushID(int(id));
  const bool isClicked = ImGui::Selectable("##line", isSelected);
  if (ImGui::IsItemHovered() && ImGui::CalcTextSize(text.c_str()).x > ImGui::GetItemRectSize().x)
    ImGui::SetTooltip("%s", text.c_str());
  ImGui::PopID();
  ImGui::SetCursorPos(start);
  ImGui::TextUnformatted(text.c_str());
  return isClicked;
}

void layOutDraws(Session& session) {
  const Session::Findings& found = session.findings();
  if (int layer = session.settings.pass.layer, layers = session.passes()[found.pass].layers;
      layers > 1 && slideBelow("layer", layer, layers))
    session.choosePass({found.pass, layer});
  ImGui::PushID("draws");
  ImGuiListClipper visible;
  for (visible.Begin(int(found.drawLines.size())); visible.Step();)
    for (int draw = visible.DisplayStart; draw < visible.DisplayEnd; ++draw)
      if (selectLine(draw, "draw " + found.drawLines[draw], size_t(draw) == found.followed.draw))
        session.settings.selection = {.draw = draw};
  ImGui::PopID();
}

void layOutPasses(Session& session) {
  ImGui::TextDisabled("Click one. , and . step through the passes.");
  for (size_t pass = 0; pass < session.passes().size(); ++pass) {
    const bool isShown = pass == session.findings().pass;
    if (selectLine(pass, "pass " + session.passes()[pass].text(pass), isShown)) session.choosePass({pass});
    if (!isShown) continue;
    ImGui::Indent();
    layOutDraws(session);
    ImGui::Unindent();
  }
}

void layOutSwatch(Rgba8 color) {
  const float side = ImGui::GetFontSize();
  ImGui::ColorButton("##swatch", imColor(color),
                     ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop, {side, side});
  ImGui::SameLine();
}

bool isMissed(const inspector::HistoryLine& line) { return line.verdict.word == "missed"; }

void layOutHistoryLine(Session& session, const inspector::HistoryLine& line) {
  const auto [draw, primitive, pixel] = session.findings().followed;
  const std::string_view word = line.verdict.word;
  // A label would be cut at a ## in the model's name, so the text is written over an empty one.
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::PushID(int(&line - session.findings().history.data()));
  if (ImGui::Selectable("##line", line.draw == draw && line.primitive == primitive))
    session.settings.selection = {line.draw, line.primitive, pixel};
  ImGui::SetCursorPos(start);
  ImGui::TextColored(imColor(word == "won" || word == "blended" ? inspector::kGreen
                             : isMissed(line)                   ? inspector::kFaint
                                                                : inspector::kOrange),
                     "%s", std::string(word).c_str());
  ImGui::SameLine();
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(line.name.c_str());
  ImGui::Indent();
  if (line.shaded) layOutSwatch(*line.shaded);
  ImGui::TextDisabled("%s", line.verdict.reason.c_str());
  ImGui::PopTextWrapPos();
  ImGui::Unindent();
  ImGui::PopID();
}

void layOutHistory(Session& session) {
  const Session::Findings& found = session.findings();
  const glm::ivec2 pixel = found.followed.pixel;
  layOutSwatch(found.color);
  ImGui::Text("Pixel %d,%d is %s.", pixel.x, pixel.y, inspector::bytesText(found.color).c_str());
  ImGui::TextDisabled("In order of drawing. Click a line to follow it.");
  ImGui::Separator();
  layOutSwatch(found.clearColor);
  ImGui::Text("%s %s", found.start.c_str(), inspector::bytesText(found.clearColor).c_str());
  for (const inspector::HistoryLine& line : found.history)
    if (!isMissed(line)) layOutHistoryLine(session, line);

  const auto missed = int(std::ranges::count_if(found.history, isMissed));
  if (missed == 0 || !ImGui::TreeNode("missed", "%d more came near, and missed", missed)) return;
  for (const inspector::HistoryLine& line : found.history)
    if (isMissed(line)) layOutHistoryLine(session, line);
  ImGui::TreePop();
}

template <class Setting>
void chooseOverride(const char* label, std::span<const std::string_view> names,
                    std::optional<Setting>& setting) {
  std::vector<std::string_view> choices{"as each draw asks"};
  choices.insert(choices.end(), names.begin(), names.end());
  if (int chosen = setting ? int(*setting) + 1 : 0; chooseFrom(label, choices, chosen))
    setting = chosen == 0 ? std::nullopt : std::optional(Setting(chosen - 1));
}

void layOutBreaks(ViewerState& state, inspector::Breaks& breaks) {
  ImGui::TextDisabled("Each changes every draw, to show what it is for.");
  chooseOverride("depth compare", inspector::kCompareNames, breaks.depthCompare);
  chooseOverride("culling", inspector::kCullNames, breaks.cull);
  ImGui::Checkbox("flip the winding", &breaks.flipsWinding);
  ImGui::Checkbox("no perspective correction", &breaks.isAffine);
  ImGui::Checkbox("no mip maps", &breaks.ignoresMips);
  if (bool single = state.samples == 1; ImGui::Checkbox("no multisampling", &single)) {
    state.samples = single ? 1 : 4;
    breaks.dropsSamples = single;
  }
  ImGui::PushStyleColor(ImGuiCol_Text, imColor(inspector::kYellow));
  for (const std::string& why : state.inspection->findings().idleOverrides)
    ImGui::TextWrapped("%s", why.c_str());
  ImGui::PopStyleColor();
}

// Each tab scrolls by itself, under the controls.
template <class Content>
void layOutTab(const char* label, bool isWanted, const Content& content) {
  if (!ImGui::BeginTabItem(label, nullptr, isWanted ? ImGuiTabItemFlags_SetSelected : 0)) return;
  ImGui::BeginChild("content");
  ImGui::PushItemWidth(15 * ImGui::GetFontSize());
  content();
  ImGui::PopItemWidth();
  ImGui::EndChild();
  ImGui::EndTabItem();
}

}  // namespace

void layOutInspector(ViewerState& state, Session& session) {
  if (state.samples > 1) session.settings.breaks.dropsSamples = false;
  layOutStepper(session);
  ImGui::Separator();
  ImGui::PushItemWidth(17 * ImGui::GetFontSize());
  layOutFollowed(session);
  layOutStageControls(session);
  ImGui::PopItemWidth();

  if (!ImGui::BeginTabBar("findings", ImGuiTabBarFlags_AutoSelectNewTabs)) return;
  if (session.stage()) layOutTab("Numbers", false, [&] { layOutNumbers(session.findings().page); });
  session.showsShader = false;
  if (const std::optional<inspector::ShaderView>& shader = session.findings().page.shader)
    layOutTab("Shader", false, [&] {
      session.showsShader = shader->run != nullptr;
      layOutDebugger(session, *shader);
    });
  layOutTab("History", std::exchange(session.wantsHistoryShown, false), [&] { layOutHistory(session); });
  layOutTab("Passes", false, [&] { layOutPasses(session); });
  layOutTab("Draw", false, [&] { layOutTables(session.findings().resources); });
  layOutTab(session.settings.breaks == inspector::Breaks{} ? "Break it###breaks" : "Break it (on)###breaks",
            false, [&] { layOutBreaks(state, session.settings.breaks); });
  layOutTab("Scene", false, [&] { layOutSubject(state); });
  ImGui::EndTabBar();
}

}  // namespace rastrum
