#include "app/commands/explain.h"

#include "app/commands/offscreen_renderer.h"
#include "app/inspector/reports/reports.h"
#include "app/io/console.h"

namespace rastrum {

void runExplain(const ExplainOptions& options) {
  Studio studio(options.picture, {});
  studio.renderer.inspect(studio.target, {}, [&](Frame& frame) {
    inspector::recordForInspection(*studio.subject, frame);
    inspector::Memo memo;
    const inspector::Probe probe(frame, *studio.subject, memo, {.pixel = options.pixel});
    printResult(options.json ? historyJson(probe) : historyText(probe));
  });
}

}  // namespace rastrum
