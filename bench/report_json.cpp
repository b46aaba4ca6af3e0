#include <nlohmann/json.hpp>

#include "bench/report.h"
#include "raster/error.h"

namespace rastrum::bench {
namespace {

constexpr int kSuiteVersion = 1;
constexpr std::string_view kSuiteKind = "rastrum-suite";

// Calls field(name, member) for each thing that a result stores.
template <class AnyResult, class Field>
void forEachField(AnyResult& result, const Field& field) {
  field("/name", result.name);
  field("/measures", result.measures);
  field("/simd", result.simd);
  field("/threads", result.threads);
  field("/width", result.size.x);
  field("/height", result.size.y);
  field("/samples", result.samples);
  field("/primitives", result.primitives);
  field("/pixels", result.pixels);
  field("/draws", result.draws);
  field("/frames", result.timing.frames);
  field("/median_ms", result.timing.median);
  field("/min_ms", result.timing.fastest);
  field("/p95_ms", result.timing.percentile95);
  field("/spread_ms", result.timing.spread);
  field("/stage_median_ms/record", result.timing.stages.record);
  field("/stage_median_ms/vertices", result.timing.stages.vertices);
  field("/stage_median_ms/primitives", result.timing.stages.primitives);
  field("/stage_median_ms/tiles", result.timing.stages.tiles);
  field("/peak_bytes", result.peakBytes);
}

using Json = nlohmann::ordered_json;

}  // namespace

std::string asJson(const Report& report) {
  Json document{{"kind", kSuiteKind},
                {"version", kSuiteVersion},
                {"cpu", report.cpu},
                {"seed", report.seed},
                {"write_bytes_per_second", report.bytesPerSecond}};
  for (const Result& result : report.results) {
    Json& entry = document["results"].emplace_back();
    forEachField(result,
                 [&](const char* path, const auto& value) { entry[Json::json_pointer(path)] = value; });
    entry["texture_side"] = result.textureSide;
    entry["primitives_per_second"] = result.perSecond(result.primitives);
    entry["pixels_per_second"] = result.perSecond(result.pixels);
    entry["bandwidth_share"] = report.bandwidthShare(result);
    if (result.before)
      entry["baseline"] = {{"median_ms", result.before->median},
                           {"change", result.change()},
                           {"exceeds_noise", result.exceedsNoise()}};
  }
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Report fromJson(std::string_view text, std::string_view source) {
  try {
    const Json document = Json::parse(text);
    if (document.value("kind", "") != kSuiteKind)
      throw Error("{}: this is not a result of 'rastrum bench --suite'", source);
    if (const int version = document.at("version"); version != kSuiteVersion)
      throw Error("{}: its format is version {}, and this rastrum reads version {}", source, version,
                  kSuiteVersion);
    Report report{document.at("cpu"), document.at("write_bytes_per_second")};
    // A report without a seed is of the usual sides.
    report.seed = document.value("seed", 0);
    if (report.seed < 0) throw Error("{}: its seed, {}, is negative", source, report.seed);
    for (const Json& entry : document.at("results")) {
      forEachField(report.results.emplace_back(),
                   [&](const char* path, auto& value) { entry.at(Json::json_pointer(path)).get_to(value); });
      report.results.back().textureSide = entry.value("texture_side", 0);
    }
    return report;
  } catch (const Json::exception& fault) {
    throw Error("{}: {}", source, fault.what());
  }
}

}  // namespace rastrum::bench
