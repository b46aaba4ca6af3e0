#include "app/commands/step.h"

#include "app/commands/offscreen_renderer.h"
#include "app/formats/png.h"
#include "app/inspector/reports/reports.h"
#include "app/inspector/resources.h"
#include "app/io/console.h"
#include "app/io/escape.h"
#include "app/io/input_set.h"
#include "app/io/output_file.h"

namespace rastrum {
namespace {

using NamedFiles = std::vector<std::pair<std::string, std::string>>;

// The page comes last, so that it never refers to a picture which is not there yet.
NamedFiles filesOfSteps(const inspector::FrameCapture& capture, const std::string& variable) {
  constexpr glm::ivec2 kFigureGridSize(1000, 720);
  if (!capture.hasPrimitive() && capture.pass.isInner())
    throw Error("pass {} has no primitive to follow", capture.pass.number);
  if (!capture.hasPrimitive()) throw Error("{}: there is no primitive to follow", capture.subject.name());
  NamedFiles files;
  std::vector<inspector::Page> pages;
  inspector::Viewing viewing;
  viewing.shaders.fill({.step = inspector::ShaderViewing::kEnd, .variable = variable});
  for (const inspector::Stage* stage : inspector::kStages) {
    pages.push_back(describe(*stage, capture, viewing, kFigureGridSize));
    files.emplace_back(inspector::pictureFileName(files.size()),
                       asText(encodePng(pages.back().picture, capture.frame.renderer().threads())));
  }
  if (!variable.empty() && std::ranges::none_of(pages, &inspector::Page::showsVariable))
    throw Error("--variable: no GLSL shader sets `{}` for {}", variable, followedText(capture));
  files.emplace_back(inspector::kResourcesFileName,
                     asText(encodePng(resourceImages(capture, kFigureGridSize).picture,
                                      capture.frame.renderer().threads())));
  files.emplace_back("trace.json", traceJson(capture, pages));
  files.emplace_back("index.html", handoutHtml(capture, pages));
  return files;
}

}  // namespace

void runStep(const StepOptions& options) {
  OffscreenRenderer offscreen(options.picture, {});
  NamedFiles files;
  std::string followed;
  Subject& subject = *offscreen.subject;
  const auto passes = inspector::listPasses(subject, offscreen.renderer, offscreen.target);
  inspectPass(subject, offscreen.renderer, offscreen.target, passes, options.pass,
              [&](Frame& frame, const inspector::PassPlace& pass) {
                inspector::Memo memo;
                const inspector::FrameCapture capture(frame, subject, memo, options.selection, pass);
                files = filesOfSteps(capture, options.variable);
                followed = followedText(capture);
              });

  const InputSet inputs(offscreen.subject->inputs);
  for (const auto& [name, content] : files) inputs.protectFrom(options.output / name);
  makeFolders(options.output);
  for (const auto& [name, content] : files) writeFile(options.output / name, asBytes(content));
  printResult(fmt::format("{} follows {}\n", escaped((options.output / "index.html").string()), followed));
}

}  // namespace rastrum
