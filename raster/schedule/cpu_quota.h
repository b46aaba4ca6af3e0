#pragma once

#include <filesystem>

namespace rastrum {

// The tightest quota on a process's control groups and their ancestors, in whole cores, or kMaxThreads if
// there is none. `memberships` is its /proc/PID/cgroup, and `root` is where the groups are mounted.
int quotaInCores(const std::filesystem::path& memberships, const std::filesystem::path& root);

}  // namespace rastrum
