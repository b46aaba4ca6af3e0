#include "app/commands/render.h"

#include "app/batch/crew.h"

namespace rastrum {

void runRender(const RenderOptions& options) {
  const Job job(options);
  Report report(job);
  runCrew(job, report);
  report.conclude();
}

}  // namespace rastrum
