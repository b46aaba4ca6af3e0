// The table, the CSV and the page have the same columns.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/report.h"
#include "scene/text/html_text.h"

namespace rastrum::bench {
namespace {

using Row = std::vector<std::string>;

std::string verdict(const Result& result) {
  if (!result.exceedsNoise()) return "within noise";
  return result.change() < 0 ? "faster" : "slower";
}

// The first row is the heading.
std::vector<Row> cells(const Report& report) {
  const bool compares =
      std::ranges::any_of(report.results, [](const Result& result) { return result.before.has_value(); });
  std::vector<Row> rows{{"workload", "simd", "threads", "median ms", "p95 ms", "spread ms", "Mprim/s",
                         "Mpixel/s", "record ms", "vertex ms", "primitive ms", "tile ms", "peak MiB",
                         "bandwidth %"}};
  if (compares) rows[0].insert(rows[0].end(), {"change %", "verdict"});
  for (const Result& result : report.results) {
    const Timing& timing = result.timing;
    Row& row = rows.emplace_back(Row{result.name, result.simd, std::to_string(result.threads)});
    for (const double value : {timing.median, timing.percentile95, timing.spread})
      row.push_back(fmt::format("{:.3f}", value));
    for (const double count : {result.primitives, result.pixels})
      row.push_back(fmt::format("{:.1f}", result.perSecond(count) / 1e6));
    for (const double value :
         {timing.stages.record, timing.stages.vertices, timing.stages.primitives, timing.stages.tiles})
      row.push_back(fmt::format("{:.2f}", value));
    for (const double value : {result.peakBytes / (1 << 20), 100 * report.bandwidthShare(result)})
      row.push_back(fmt::format("{:.0f}", value));
    if (result.before)
      row.insert(row.end(), {fmt::format("{:+.1f}", 100 * result.change()), verdict(result)});
    row.resize(rows[0].size());
  }
  return rows;
}

std::string machineLine(const Report& report) {
  return fmt::format("{}; memory takes writes at {:.1f} GB/s; seed {}", report.cpu,
                     report.bytesPerSecond / 1e9, report.seed);
}

// Bars of the parts that `partsOf` gives each result. Those whose parts add up to nothing are left out.
template <class PartsOf>
std::string barChart(const Report& report, std::string_view title, const PartsOf& partsOf) {
  const auto total = [&](const Result& result) {
    double sum = 0;
    for (const double part : partsOf(result)) sum += part;
    return sum;
  };
  double longest = 0;
  for (const Result& result : report.results) longest = std::max(longest, total(result));
  std::string bars;
  for (const Result& result : report.results) {
    if (total(result) <= 0) continue;
    bars +=
        fmt::format("<span title=\"{}\">{} <small>{} x{}</small></span><div>", escapeHtml(result.measures),
                    escapeHtml(result.name), escapeHtml(result.simd), result.threads);
    int color = 0;
    for (const double part : partsOf(result))
      bars += fmt::format("<i class=c{} style=\"width:{:.2f}%\"></i>", color++, 88 * part / longest);
    bars += fmt::format(" {:.4g}</div>\n", total(result));
  }
  return bars.empty() ? bars : fmt::format("<h2>{}</h2>\n<section>\n{}</section>\n", title, bars);
}

}  // namespace

std::string asTable(const Report& report) {
  const std::vector<Row> rows = cells(report);
  std::vector<size_t> widths(rows[0].size());
  for (const Row& row : rows)
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  std::string text = machineLine(report) + "\n\n";
  for (const Row& row : rows) {
    text += fmt::format("{:<{}}", row[0], widths[0]);
    for (size_t column = 1; column < row.size(); ++column)
      text += fmt::format("  {:>{}}", row[column], widths[column]);
    text += '\n';
  }
  return text;
}

// Every cell is a number or one of our own names, so none needs quotes.
std::string asCsv(const Report& report) {
  std::string text;
  for (const Row& row : cells(report)) text += fmt::format("{}\n", fmt::join(row, ","));
  return text;
}

std::string asHtml(const Report& report) {
  std::string page = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><title>rastrum benchmark</title>
<style>
body { font: 14px/1.5 system-ui, sans-serif; max-width: 75em; margin: 2em auto; padding: 0 1em; color: #222 }
section { display: grid; grid-template-columns: max-content 1fr; gap: 1px 1em; white-space: nowrap }
i { display: inline-block; height: 1em; vertical-align: middle } h2 i { width: 1em } small { color: #777 }
.c0 { background: #3b6fb6 } .c1 { background: #e69f00 } .c2 { background: #c4508f } .c3 { background: #2a9d78 }
table { border-collapse: collapse; width: 100% } td, th { padding: 1px .5em; text-align: right }
td:first-child, th:first-child { text-align: left } tr:nth-child(even) { background: #f3f3f3 }
</style>
<h1>rastrum benchmark</h1>
)";
  page += fmt::format("<p>{}.</p>\n", escapeHtml(machineLine(report)));
  page += barChart(report,
                   "Milliseconds: <i class=c0></i> record <i class=c1></i> vertices <i class=c2></i> "
                   "primitives <i class=c3></i> tiles",
                   [](const Result& result) {
                     const StageTimes& stages = result.timing.stages;
                     return std::array{stages.record, stages.vertices, stages.primitives, stages.tiles};
                   });
  page += barChart(report, "Millions of pixels a second", [](const Result& result) {
    return std::array{result.name.starts_with("fill") ? result.perSecond(result.pixels) / 1e6 : 0};
  });
  page += barChart(report, "Millions of primitives a second", [](const Result& result) {
    return std::array{result.primitives >= 1000 ? result.perSecond(result.primitives) / 1e6 : 0};
  });
  page += "<h2>All figures</h2>\n<table>\n";
  std::string_view tag = "<th>";
  for (const Row& row : cells(report)) {
    page += "<tr>";
    for (const std::string& cell : row) page += fmt::format("{}{}", tag, escapeHtml(cell));
    page += '\n';
    tag = "<td>";
  }
  return page + "</table>\n</html>\n";
}

}  // namespace rastrum::bench
