#include "raster/schedule/cpu_quota.h"

#include <doctest/doctest.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <string>

#include "raster/thread_pool.h"

namespace rastrum::test {
namespace {

// The quota of a process whose /proc/PID/cgroup reads `memberships`, in a made-up tree of groups.
int quotaAmong(const std::string& memberships, std::map<std::string, std::string> files) {
  const auto root = std::filesystem::temp_directory_path() / ("rastrum-cgroup-" + std::to_string(getpid()));
  files["memberships"] = memberships;
  for (const auto& [path, text] : files) {
    std::filesystem::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text << '\n';
  }
  const int cores = quotaInCores(root / "memberships", root);
  std::filesystem::remove_all(root);
  return cores;
}

}  // namespace

TEST_CASE(
    "under cgroup v1, the quota is the tightest of the process's own group and its parents, rounded up") {
  const auto quota = [](const char* own, const char* parent) {
    return quotaAmong("5:cpuset:/other\n4:cpu,cpuacct:/jobs/mine\n3:cpuacct:/other\n0::/",
                      {{"cpu/cpu.cfs_quota_us", "-1"},
                       {"cpu/cpu.cfs_period_us", "100000"},
                       {"cpu/other/cpu.cfs_quota_us", "100000"},
                       {"cpu/other/cpu.cfs_period_us", "100000"},
                       {"cpu/jobs/cpu.cfs_quota_us", parent},
                       {"cpu/jobs/cpu.cfs_period_us", "100000"},
                       {"cpu/jobs/mine/cpu.cfs_quota_us", own},
                       {"cpu/jobs/mine/cpu.cfs_period_us", "50000"}});
  };
  CHECK(quota("125000", "800000") == 3);
  CHECK(quota("-1", "400000") == 4);
  CHECK(quota("-1", "-1") == kMaxThreads);
}

TEST_CASE("under cgroup v2, the quota is the tightest cpu.max on the way to the root") {
  CHECK(quotaAmong("0::/a/b", {{"a/b/cpu.max", "max 100000"}, {"a/cpu.max", "200000 100000"}}) == 2);
  CHECK(quotaAmong("0::/a/b", {{"a/b/cpu.max", "1000 100000"}, {"a/cpu.max", "200000 100000"}}) == 1);
  CHECK(quotaAmong("0::/a", {{"a/cpu.max", "max 100000"}, {"b/cpu.max", "100000 100000"}}) == kMaxThreads);
}

TEST_CASE("a container that sees its own group as the root has the root's quota") {
  CHECK(quotaAmong("0::/", {{"cpu.max", "300000 100000"}}) == 3);
  CHECK(quotaAmong("2:cpu:/docker/abc",
                   {{"cpu/cpu.cfs_quota_us", "200000"}, {"cpu/cpu.cfs_period_us", "100000"}}) == 2);
}

TEST_CASE("without groups that can be read, there is no quota") {
  CHECK(quotaAmong("", {}) == kMaxThreads);
  CHECK(quotaAmong("0::/", {{"cpu.max", "100000 0"}}) == kMaxThreads);
}

}  // namespace rastrum::test
