// rastrum bench --suite: times the generated workloads of bench/.
#pragma once

#include "app/commands/bench.h"

namespace rastrum {

void runBenchSuite(const BenchOptions& options);

}  // namespace rastrum
