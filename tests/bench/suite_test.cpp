#include "bench/suite.h"

#include <doctest/doctest.h>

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
  for (const WorkloadEntry& entry : workloads()) {
    CAPTURE(entry.name);
    const Workload workload = entry.make();
    CHECK_NOTHROW(workload.check(Runner(workload, {}).picture()));
    CHECK_THROWS_AS(workload.check(Image(workload.size)), Error);
  }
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
