// A report as text, and back. docs/performance.md describes the formats.
#pragma once

#include <string>
#include <string_view>

#include "bench/suite.h"

namespace rastrum::bench {

std::string asTable(const Report& report);
std::string asCsv(const Report& report);
std::string asHtml(const Report& report);  // One page that needs no network.
std::string asJson(const Report& report);

// Reads what asJson() wrote. An error names `source`.
Report fromJson(std::string_view text, std::string_view source);

}  // namespace rastrum::bench
