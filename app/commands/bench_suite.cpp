#include "app/commands/bench_suite.h"

#include <algorithm>
#include <optional>

#include "app/io/console.h"
#include "app/io/extension.h"
#include "app/io/input_set.h"
#include "app/io/output_file.h"
#include "bench/report.h"
#include "raster/error.h"

namespace rastrum {
namespace {

using ReportFormat = std::string (*)(const bench::Report&);

ReportFormat reportFormatOf(const std::filesystem::path& output) {
  const std::string extension = extensionOf(output);
  if (extension == ".json") return bench::asJson;
  if (extension == ".csv") return bench::asCsv;
  if (extension == ".html") return bench::asHtml;
  if (extension == ".txt") return bench::asTable;
  throw Error("{}: the suite writes .json, .csv, .html or .txt", output.string());
}

void compareWithBaseline(bench::Report& report, const bench::Report& baseline) {
  report.compareWith(baseline);
  if (baseline.cpu != report.cpu) printMessage("the baseline is from another CPU: " + baseline.cpu);
  if (baseline.seed != report.seed)
    printMessage(fmt::format("the baseline has another seed: {}", baseline.seed));
  if (std::ranges::none_of(report.results,
                           [](const bench::Result& result) { return result.before.has_value(); }))
    printMessage("the baseline has none of these workloads on this SIMD target and number of threads");
}

}  // namespace

void runBenchSuite(const BenchOptions& options) {
  const ReportFormat format = options.output.empty() ? nullptr : reportFormatOf(options.output);
  std::optional<bench::Report> baseline;
  if (!options.baseline.empty()) {
    InputSet({&options.baseline, 1}).protectFrom(options.output);
    baseline = bench::fromJson(asText(readFile(options.baseline)), options.baseline.string());
  }
  // A name that cannot be written is refused before the minute's work.
  std::optional<FileWriter> file;
  if (format != nullptr) file.emplace(options.output);

  bench::SuiteOptions suite = options.suite;
  if (baseline && !suite.seed) suite.seed = baseline->seed;
  bench::Report report = bench::runSuite(suite, options.picture.renderer, showStatus);
  showStatus("");
  if (baseline) compareWithBaseline(report, *baseline);
  printResult(options.json ? bench::asJson(report) : bench::asTable(report));
  if (!file) return;
  file->append(asBytes(format(report)));
  file->finish();
}

}  // namespace rastrum
