// Shares a job out among the cores.
//
// Each worker has a renderer of its own and takes a frame from start to file, so one worker's loading,
// drawing and encoding overlap with the others'. It loads the next model only when no loaded one has a frame
// left, so the models in memory are bounded by the workers, however long the job. A single picture has one
// worker, whose renderer has all the threads.
#pragma once

#include "app/batch/report.h"

namespace rastrum {

// A model that fails goes to the report, and the rest go on.
void runJob(const Job& job, Report& report);

}  // namespace rastrum
