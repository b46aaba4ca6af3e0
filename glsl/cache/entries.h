// What the compiler keeps in a Cache, and under which keys. A key holds all that its value depends on.
#pragma once

#include <span>
#include <string>

#include "glsl/compile.h"
#include "glsl/parse/parser.h"

namespace rastrum::glsl {

std::string keyOfShader(Stage stage, const std::string& source, int highestVersion);
std::string keyOfProgram(const std::vector<std::string>& shaderKeys, const LinkOptions& options);
std::string keyOfCode(const std::string& programKey, Simd simd);

// The value is a Parse or an ObjectCode. Without a cache, nothing is found or kept.
template <class Value>
std::optional<Value> recall(const Cache* cache, std::string_view key);
template <class Value>
void remember(const Cache* cache, std::string_view key, const Value& value);

}  // namespace rastrum::glsl
