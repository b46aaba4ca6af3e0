#include "raster/schedule/cpu_quota.h"

#include <algorithm>
#include <fstream>
#include <string>

#include "raster/thread_pool.h"

namespace rastrum {
namespace {

int64_t coresAllowed(std::istream& quotaText, std::istream& periodText) {
  int64_t quota = 0, period = 0;  // No limit is spelled "max" or -1.
  if (!(quotaText >> quota && periodText >> period) || quota <= 0 || period <= 0) return kMaxThreads;
  return (quota - 1) / period + 1;
}

int64_t coresOfVersion1(const std::filesystem::path& group) {
  std::ifstream quota(group / "cpu.cfs_quota_us"), period(group / "cpu.cfs_period_us");
  return coresAllowed(quota, period);
}

int64_t coresOfVersion2(const std::filesystem::path& group) {
  std::ifstream both(group / "cpu.max");
  return coresAllowed(both, both);
}

}  // namespace

int quotaInCores(const std::filesystem::path& memberships, const std::filesystem::path& root) {
  int64_t cores = kMaxThreads;
  std::ifstream lines(memberships);
  // Each line is NUMBER:CONTROLLERS:/PATH, and version 2 names no controllers.
  for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                              std::getline(lines, controllers, ':') &&
                                              std::getline(lines, path);) {
    const bool isVersion2 = controllers.empty();
    if (!isVersion2 && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
    // A container may see its own group as the root, so the way up ends there even if the path does not
    // exist.
    for (auto group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
      cores =
          std::min(cores, isVersion2 ? coresOfVersion2(root / group) : coresOfVersion1(root / "cpu" / group));
      if (group.empty()) break;
    }
  }
  return int(cores);
}

}  // namespace rastrum
