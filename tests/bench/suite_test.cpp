#include "bench/suite.h"

#include <doctest/doctest.h>

#include <set>
#include <utility>

#include "bench/report.h"

namespace rastrum::bench {
namespace {

Report reportOf(std::initializer_list<double> milliseconds) {
  std::vector<FrameTime> times;
  for (const double time : milliseconds) times.push_back({{.tiles = time / 2000}, time / 1000});
  return {"<b>CPU</b>",
          1e9,
          {{.name = "fill-flat",
            .simd = "avx2",
            .threads = 2,
            .size = {500, 500},
            .pixels = 1e6,
            .timing = Timing(times)}}};
}

}  // namespace

TEST_CASE("every workload draws the picture of its formula, and a wrong picture fails") {
  int seed = 0;
  for (const WorkloadEntry& entry : workloads()) {
    CAPTURE(entry.name);
    const Workload workload = entry.make(++seed);
    CHECK_NOTHROW(workload.check(Runner(workload, {}).checkedPicture()));
    CHECK_THROWS_AS(workload.check(Image(workload.size)), Error);
  }
}

TEST_CASE("a moving workload fails if it stands still, or if it casts no shadow") {
  for (const WorkloadEntry& entry : workloads(std::vector<std::string>{"moving"})) {
    CAPTURE(entry.name);
    Workload workload = entry.makeWithSide(64);
    if (!std::exchange(workload.settings.shadows, false)) workload.model->animations.clear();
    CHECK_THROWS_AS(workload.check(Runner(workload, {}).checkedPicture()), Error);
  }
}

TEST_CASE("five seeds give a texture five sides, and seed 0 the usual one") {
  const WorkloadEntry cube = workloads(std::vector<std::string>{"fill-cube"})[0];
  std::set<int> sides;
  for (int seed = 7; seed < 12; ++seed) sides.insert(cube.textureSide(seed));
  CHECK(sides == std::set{256, 384, 512, 768, 1024});
  CHECK(cube.make(0).settings.sky->faces[0].width() == 512);
  CHECK(cube.make(kDefaultSeed).settings.sky->faces[0].width() == 768);
}

TEST_CASE("a stored report keeps its seed, and one without a seed has seed 0") {
  Report report = reportOf({1});
  report.seed = 3;
  CHECK(fromJson(asJson(report), "new.json").seed == 3);
  const Report old =
      fromJson(R"({"kind": "rastrum-suite", "version": 1, "cpu": "", "write_bytes_per_second": 1,
    "results": [{"name": "fill-cube", "measures": "", "simd": "avx2", "threads": 2, "width": 8, "height": 8,
      "samples": 1, "primitives": 1, "pixels": 64, "draws": 0, "frames": 5, "median_ms": 3.5, "min_ms": 3,
      "p95_ms": 4, "spread_ms": 0.1, "peak_bytes": 1,
      "stage_median_ms": {"record": 0, "vertices": 0, "primitives": 0, "tiles": 3}}]})",
               "old.json");
  CHECK(old.seed == 0);
  CHECK(old.results.at(0).timing.median == 3.5);
}

TEST_CASE("a timing has the quantiles of its frames") {
  const Report report = reportOf({5, 1, 4, 2, 3});
  const Timing& timing = report.results[0].timing;
  CHECK(timing.median == doctest::Approx(3));
  CHECK(timing.percentile95 == doctest::Approx(4.8));
  CHECK(timing.spread == doctest::Approx(2));
  CHECK(timing.stages.tiles == doctest::Approx(1.5));
  CHECK(report.bandwidthShare(report.results[0]) == doctest::Approx(1.0 / 3));
}

TEST_CASE("a change from a stored baseline counts only past the noise of both runs") {
  const Report baseline = fromJson(asJson(reportOf({9, 10, 11})), "old.json");
  const auto verdictOf = [&](Report report) {
    report.compareWith(baseline);
    const std::string csv = asCsv(report);
    return csv.substr(csv.rfind(',') + 1);
  };
  CHECK(verdictOf(reportOf({10.5, 11.5, 12.5})) == "within noise\n");
  CHECK(verdictOf(reportOf({12, 13, 14})) == "slower\n");
  CHECK(verdictOf(reportOf({7, 7, 7})) == "faster\n");
  CHECK(asJson(baseline) == asJson(reportOf({9, 10, 11})));
  CHECK_THROWS_WITH(fromJson(R"({"kind": "rastrum-suite", "version": 2})", "new.json"),
                    "new.json: its format is version 2, and this rastrum reads version 1");
  CHECK_THROWS_WITH(fromJson("{", "cut.json"), doctest::Contains("cut.json: "));
}

TEST_CASE("the page keeps the CPU's name as text") {
  CHECK(asHtml(reportOf({1})).find("&#60;b&#62;CPU") != std::string::npos);
}

}  // namespace rastrum::bench
