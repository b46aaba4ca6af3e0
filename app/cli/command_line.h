#pragma once

namespace rastrum {

// Runs the command that the arguments name, and returns the exit code. Any failure is reported here.
int runCommandLine(int count, const char* const* arguments);

}  // namespace rastrum
