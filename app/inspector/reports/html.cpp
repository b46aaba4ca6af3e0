// One page with no script, which refers to nothing but the pictures beside it.
#include <map>

#include "app/glsl/syntax.h"
#include "app/inspector/reports/reports.h"
#include "app/inspector/resources.h"
#include "app/inspector/wording.h"
#include "scene/text/html_text.h"

namespace rastrum::inspector {
namespace {

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { margin: 0 auto; padding: 1em; max-width: 1000px; background: #16181f; color: #ebedf2; font: 16px/1.5 sans-serif }
a { color: #8ab4ff } nav { display: flex; flex-wrap: wrap; gap: 0 1.2em } h1 { overflow-wrap: anywhere }
h2 { margin-top: 2em; border-top: 1px solid #464c5c; padding-top: 1em } img { max-width: 100% }
.tables { display: flex; flex-wrap: wrap; gap: 1em 3em; align-items: flex-start; overflow-x: auto }
caption { text-align: left; color: #ffd73c; white-space: nowrap } table { border-spacing: 0; font-size: 14px }
th { text-align: left; vertical-align: top; font-weight: normal; color: #a9b1c2; padding-right: 1.5em }
td { font-family: monospace; white-space: pre-wrap }
.code { width: 100%; background: #0c0d11 } .code th { text-align: right; padding: 0 .8em; border-left: 4px solid #0c0d11 }
.code .run { border-color: #50c878 } .code td { overflow-wrap: anywhere; tab-size: 4 } .code i { color: #ffd73c; font-style: normal }
</style>
)";

std::string tableHtml(const Table& table) {
  std::string html = fmt::format("<table><caption>{}</caption>\n", escapeHtml(table.title));
  for (const Row& row : table.rows)
    html += fmt::format("<tr><th>{}<td>{}\n", escapeHtml(row.name), escapeHtml(row.text()));
  return html + "</table>\n";
}

std::string codeLineHtml(const CodeLine& line) {
  std::string html;
  for (const CodeToken& token : line) {
    const Rgba8 color = token.color();
    html += color == CodeToken{CodeToken::Kind::Name}.color()
                ? escapeHtml(token.text)
                : fmt::format("<span style=\"color:#{:02x}{:02x}{:02x}\">{}</span>", color.r, color.g,
                              color.b, escapeHtml(token.text));
  }
  return html;
}

// Each line that ran is followed by what it last did. All the steps are in a list that folds out.
std::string shaderHtml(const ShaderView& view) {
  std::map<int, std::string> lastOfLine;
  Table steps{view.stage == ShaderStage::Vertex ? "For corner A" : "For the pixel"};
  if (view.run)
    for (const trace::ShaderStep& step : view.run->steps)
      steps.rows.emplace_back(fmt::format("line {}", step.line), lastOfLine[step.line] = stepText(step));
  std::string html = fmt::format("<p>{}</p>\n<table class=\"code\"><caption>{}</caption>\n",
                                 escapeHtml(view.note), escapeHtml(view.listing.name));
  for (int number = view.firstLine; const CodeLine& line : tokenizeCode(view.listing.text)) {
    const bool hasRun = lastOfLine.contains(number);
    html += fmt::format("<tr><th{}>{}<td>{}{}\n", hasRun ? " class=\"run\"" : "", number, codeLineHtml(line),
                        hasRun ? "   <i>" + escapeHtml(lastOfLine[number]) + "</i>" : "");
    ++number;
  }
  html += "</table>\n";
  if (!view.hasSteps()) return html;
  return html + fmt::format("<details><summary>All {} steps</summary>\n{}</details>\n", steps.rows.size(),
                            tableHtml(steps));
}

std::string stageHtml(size_t index, const Page& page) {
  const Stage& stage = *kStages[index];
  std::string tables = tableHtml(countsTable(page));
  for (const Table& table : page.tables) tables += tableHtml(table);
  return fmt::format(
      "<h2 id=\"{0}\">{1}</h2>\n<p>{2} Source: <code>{3}</code></p>\n<img src=\"{4}\" alt=\"Figures for "
      "{1}\">\n"
      "<div class=\"tables\">\n{5}</div>\n{6}",
      stage.name, numberedTitle(stage), escapeHtml(stage.explanation), stage.source, pictureFileName(index),
      tables, page.shader ? shaderHtml(*page.shader) : "");
}

std::string resourcesHtml(const FrameCapture& capture) {
  Table passes{"Passes, for --pass"}, draws{"Draws of this pass, for --draw"};
  for (size_t number = 0; number < capture.pass.all.size(); ++number)
    passes.rows.emplace_back(number == capture.pass.number ? "followed" : "",
                             capture.pass.all[number].text(number));
  for (const std::string& line : drawLines(capture.frame))
    draws.rows.emplace_back(draws.rows.size() == capture.followed.draw ? "followed" : "", line);
  std::string tables;
  for (const Table& table : resourceTables(capture)) tables += tableHtml(table);
  return fmt::format(
      "<h2 id=\"resources\">The pass and the draw</h2>\n<img src=\"{}\" alt=\"Attachments and "
      "textures\">\n<div class=\"tables\">\n{}{}{}</div>\n",
      kResourcesFileName, tables, tableHtml(passes), tableHtml(draws));
}

}  // namespace

std::string handoutHtml(const FrameCapture& capture, std::span<const Page> pages) {
  std::string links, stages;
  for (size_t index = 0; index < pages.size(); ++index) {
    links += fmt::format("<a href=\"#{}\">{}</a>\n", kStages[index]->name, numberedTitle(*kStages[index]));
    stages += stageHtml(index, pages[index]);
  }
  links += "<a href=\"#resources\">The pass and the draw</a>\n";
  stages += resourcesHtml(capture);

  const auto [start, preposition] = startOf(capture.frame);
  Table history{"Every primitive that reached it, in the order of drawing"};
  history.rows.emplace_back(std::string(start),
                            fmt::format("{} {}", preposition, bytesText(capture.history().clearColor)));
  for (const trace::PixelEvent& event : capture.history().events) {
    const Verdict verdict = verdictOn(capture.frame, event);
    history.rows.emplace_back(
        std::string(verdict.word),
        primitiveName(capture.frame, event.draw, event.primitive) + ": " + verdict.reason);
  }
  return fmt::format(
      "{0}<title>{1}</title>\n<h1>{1}</h1>\n<p>Following {2}.</p>\n<nav>\n{3}<a href=\"#history\">The "
      "pixel's history</a>\n</nav>\n"
      "{4}<h2 id=\"history\">The pixel's history</h2>\n{5}</html>\n",
      kHead, escapeHtml(fmt::format("{:?} through the pipeline", capture.subject.name())),
      escapeHtml(followedText(capture)), links, stages, tableHtml(history));
}

}  // namespace rastrum::inspector
