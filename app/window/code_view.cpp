#include "app/window/code_view.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "app/glsl/syntax.h"
#include "app/window/widgets.h"

namespace rastrum {
namespace {

ImU32 packedColor(Rgba8 color, int alpha = 255) { return IM_COL32(color.r, color.g, color.b, alpha); }

// Writes words from left to right, and goes on in the next row where there is no room.
struct CodePen {
  void write(std::string_view text, Rgba8 color) {
    while (!text.empty()) {
      const std::string_view word = text.substr(0, text.find(' ', 1));
      const char* end = nullptr;
      const float width = widthOf(word, right - at.x, end);
      const bool fits = end == word.data() + word.size();
      if (!fits && at.x > indent) {
        newRow();
        continue;
      }
      // A word that is longer than a whole row is broken.
      end = std::max(end, word.data() + 1);
      const char* const start = word.data();
      if (ImGui::IsRectVisible(at, {right, at.y + rowHeight}))
        ImGui::GetWindowDrawList()->AddText(at, packedColor(color), start, end);
      at.x = fits ? at.x + width : right;
      text.remove_prefix(end - word.data());
    }
  }

  void newRow() { at = {indent, at.y + rowHeight}; }

  // Of as much as fits.
  static float widthOf(std::string_view text, float room, const char*& end) {
    return ImGui::GetFont()
        ->CalcTextSizeA(ImGui::GetFontSize(), room, 0, text.data(), text.data() + text.size(), &end)
        .x;
  }

  ImVec2 at;
  float indent, right, rowHeight;
};

// Once it has been in view, the user may scroll away from it.
void scrollToLine(int line, float top, float bottom) {
  int& shown = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("line shown"));
  const float start = ImGui::GetWindowPos().y, height = ImGui::GetWindowHeight();
  const bool isInView = top >= start && bottom <= start + height;
  if (shown != line && !isInView) ImGui::SetScrollFromPosY((top + bottom) / 2 - start);
  // A window cannot scroll until it has been laid out once.
  if (isInView || bottom - top > height) shown = line;
}

}  // namespace

int layOutCode(const char* id, std::string_view text, const CodeMarks& marks, float height) {
  constexpr Rgba8 kNumberColor{140, 148, 165, 255}, kRunColor{80, 200, 120, 255};
  ImGui::PushStyleColor(ImGuiCol_ChildBg, IM_COL32(18, 20, 27, 255));
  ImGui::BeginChild(id, {0, height}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ImGui::PushFont(CodeFont::get());
  const std::vector<CodeLine> lines = tokenizeCode(text);
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const float digit = ImGui::CalcTextSize("0").x, right = origin.x + ImGui::GetContentRegionAvail().x,
              left = origin.x + digit * float(std::to_string(marks.firstLine + lines.size()).size() + 2);
  CodePen pen{origin, left + 4 * digit, right, std::round(1.1F * ImGui::GetFontSize())};
  ImDrawList& canvas = *ImGui::GetWindowDrawList();

  int clicked = 0;
  for (int number = marks.firstLine; const CodeLine& line : lines) {
    const float top = pen.at.y;
    const std::string label = std::to_string(number);
    pen.at.x = left - digit - ImGui::CalcTextSize(label.c_str()).x;
    pen.write(label, kNumberColor);
    pen.at.x = left;
    for (const CodeToken& token : line) pen.write(token.text, token.color());
    if (const auto remark = marks.remarks.find(number); remark != marks.remarks.end()) {
      const auto& [words, color, isBelow] = remark->second;
      pen.at.x += 3 * digit;
      if (isBelow || pen.at.x + ImGui::CalcTextSize(words.c_str()).x > right) pen.newRow();
      pen.write(words, color);
    }
    pen.newRow();

    const ImVec2 low(origin.x, top), high(right, pen.at.y);
    if (std::ranges::binary_search(marks.linesRun, number))
      canvas.AddRectFilled(low, {low.x + digit / 2, high.y}, packedColor(kRunColor));
    if (number == marks.current) {
      canvas.AddRectFilled(low, high, packedColor(marks.highlight, 45));
      scrollToLine(number, top, high.y);
    }
    if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(0) && ImGui::IsMouseHoveringRect(low, high))
      clicked = number;
    ++number;
  }
  ImGui::Dummy({0, pen.at.y - origin.y});
  ImGui::PopFont();
  ImGui::EndChild();
  ImGui::PopStyleColor();
  return clicked;
}

}  // namespace rastrum
