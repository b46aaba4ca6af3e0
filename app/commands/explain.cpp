#include "app/commands/explain.h"

#include "app/inspector/reports.h"
#include "app/io/console.h"
#include "app/studio.h"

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
