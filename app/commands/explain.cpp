#include "app/commands/explain.h"

#include "app/commands/offscreen_renderer.h"
#include "app/inspector/reports/reports.h"
#include "app/io/console.h"

namespace rastrum {

void runExplain(const ExplainOptions& options) {
  OffscreenRenderer offscreen(options.picture, {});
  Subject& subject = *offscreen.subject;
  const inspector::Diagnosis diagnosis = inspector::diagnose(subject, offscreen.renderer);
  const auto passes = inspector::listPasses(subject, offscreen.renderer, offscreen.target);
  inspectPass(subject, offscreen.renderer, offscreen.target, passes, options.pass,
              [&](Frame& frame, const inspector::PassPlace& pass) {
                inspector::Memo memo;
                const inspector::FrameCapture capture(frame, subject, memo, {.pixel = options.pixel}, pass);
                printResult(options.json ? historyJson(capture, diagnosis) : historyText(capture, diagnosis));
              });
}

}  // namespace rastrum
