#include "app/commands/explain.h"

#include "app/commands/offscreen_renderer.h"
#include "app/inspector/reports/reports.h"
#include "app/io/console.h"

namespace rastrum {

void runExplain(const ExplainOptions& options) {
  OffscreenRenderer offscreen(options.picture, {});
  offscreen.renderer.inspect(offscreen.target, {}, [&](Frame& frame) {
    inspector::recordForInspection(*offscreen.subject, frame);
    inspector::Memo memo;
    const inspector::FrameCapture capture(frame, *offscreen.subject, memo, {.pixel = options.pixel});
    printResult(options.json ? historyJson(capture) : historyText(capture));
  });
}

}  // namespace rastrum
