#include "app/commands/step.h"

#include "app/commands/offscreen_renderer.h"
#include "app/formats/png.h"
#include "app/inspector/reports/reports.h"
#include "app/io/console.h"
#include "app/io/escape.h"
#include "app/io/input_set.h"
#include "app/io/output_file.h"

namespace rastrum {
namespace {

using NamedFiles = std::vector<std::pair<std::string, std::string>>;

// The page comes last, so that it never refers to a picture which is not there yet.
NamedFiles filesOfSteps(const inspector::Probe& probe) {
  constexpr glm::ivec2 kSheetSize(1000, 720);
  if (!probe.hasPrimitive()) throw Error("{}: there is no primitive to follow", probe.subject.name());
  NamedFiles files;
  std::vector<inspector::Page> pages;
  for (const inspector::Stage* stage : inspector::kStages) {
    pages.push_back(describe(*stage, probe, {}, kSheetSize));
    files.emplace_back(inspector::pictureFileName(files.size()),
                       asText(encodePng(pages.back().picture, probe.frame.renderer().threads())));
  }
  files.emplace_back("trace.json", traceJson(probe, pages));
  files.emplace_back("index.html", handoutHtml(probe, pages));
  return files;
}

}  // namespace

void runStep(const StepOptions& options) {
  Studio studio(options.picture, {});
  NamedFiles files;
  std::string followed;
  studio.renderer.inspect(studio.target, {}, [&](Frame& frame) {
    inspector::recordForInspection(*studio.subject, frame);
    inspector::Memo memo;
    const inspector::Probe probe(frame, *studio.subject, memo, options.wish);
    files = filesOfSteps(probe);
    followed = followedText(probe);
  });

  const InputSet inputs(studio.subject->inputs);
  for (const auto& [name, content] : files) inputs.protectFrom(options.output / name);
  makeFolders(options.output);
  for (const auto& [name, content] : files) writeFile(options.output / name, asBytes(content));
  printResult(fmt::format("{} follows {}\n", escaped((options.output / "index.html").string()), followed));
}

}  // namespace rastrum
