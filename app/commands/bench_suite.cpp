#include "app/commands/bench_suite.h"

#include <unistd.h>

#include <cstdio>
#include <optional>

#include "app/output_file.h"
#include "bench/report.h"
#include "raster/error.h"

namespace rastrum {
namespace {

using ReportFormat = std::string (*)(const bench::Report&);

ReportFormat reportFormatOf(const std::filesystem::path& output) {
  const std::filesystem::path extension = output.extension();
  if (extension == ".json") return bench::asJson;
  if (extension == ".csv") return bench::asCsv;
  if (extension == ".html") return bench::asHtml;
  if (extension == ".txt") return bench::asTable;
  throw Error("{}: the suite writes .json, .csv, .html or .txt", output.string());
}

void showProgress(const std::string& workload) {
  if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r\x1b[K{}", workload);
}

}  // namespace

void runBenchSuite(const BenchOptions& options) {
  const ReportFormat format = options.output.empty() ? nullptr : reportFormatOf(options.output);
  std::optional<bench::Report> baseline;
  if (!options.baseline.empty()) {
    requireNotAnInput(options.output, {&options.baseline, 1});
    baseline = bench::fromJson(asText(readFile(options.baseline)), options.baseline.string());
  }

  bench::Report report = bench::runSuite(options.suite, options.picture.renderer, showProgress);
  showProgress("");
  if (baseline) {
    report.compareWith(*baseline);
    if (baseline->cpu != report.cpu)
      fmt::print(stderr, "rastrum: the baseline is from another CPU: {}\n", baseline->cpu);
    if (std::ranges::none_of(report.results,
                             [](const bench::Result& result) { return result.before.has_value(); }))
      fmt::print(
          stderr,
          "rastrum: the baseline has none of these workloads on this SIMD target and number of threads\n");
  }
  fmt::print("{}", options.json ? bench::asJson(report) : bench::asTable(report));
  if (format != nullptr) writeFile(options.output, asBytes(format(report)));
}

}  // namespace rastrum
