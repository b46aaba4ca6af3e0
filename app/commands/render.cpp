#include "app/commands/render.h"

#include "app/batch/scheduler.h"

namespace rastrum {

void runRender(const RenderOptions& options) {
  const Job job(options);
  Report report(job);
  runJob(job, report);
  report.conclude();
}

}  // namespace rastrum
