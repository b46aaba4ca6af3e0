#pragma once

#include <CLI/CLI.hpp>

#include "app/cli/option_values.h"
#include "raster/error.h"
#include "raster/thread_pool.h"

namespace rastrum {

// Adds options to one group of a command's help.
struct OptionGroup {
  CLI::App& command;
  std::string title;

  CLI::Option* add(const std::string& name, const char* valueName, const char* help,
                   const std::function<void(const std::string&)>& store) const {
    const auto storeAll = [name, store](const CLI::results_t& texts) {
      try {
        for (const std::string& text : texts) store(text);
      } catch (const Error& fault) {
        throw CLI::ValidationError(name.substr(name.rfind(',') + 1), fault.what());
      }
      return true;
    };
    return command.add_option(name, storeAll, help)->type_name(valueName)->group(title)->take_all();
  }

  template <class Value, class Parse = std::identity>
  CLI::Option* value(const std::string& name, const char* valueName, const char* help, Value& value,
                     Parse parse = {}) const {
    return add(name, valueName, help, [&value, parse](const std::string& text) { value = parse(text); });
  }

  // An option that may be given many times.
  template <class Value>
  CLI::Option* list(const std::string& name, const char* valueName, const char* help,
                    std::vector<Value>& values) const {
    return add(name, valueName, help, [&values](const std::string& text) { values.emplace_back(text); });
  }

  CLI::Option* flag(const std::string& name, const char* help, bool& value) const {
    return command.add_flag(name, value, help)->group(title);
  }
};

inline auto numberIn(double least, double most) {
  return [=](std::string_view text) { return parseNumberIn(text, least, most); };
}

inline auto wholeIn(int least, int most) {
  return [=](std::string_view text) { return parseWholeIn(text, least, most); };
}

void addRendererOptions(const OptionGroup& group, auto& options) {
  group.value("--threads", "N", "How many to use [one for each core]", options.threads,
              wholeIn(0, kMaxThreads));
  group.value("--simd", "TARGET", "avx512, avx2, sse4 or neon [the fastest]", options.simd, parseSimd);
}

}  // namespace rastrum
