#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace rastrum {

// Every failure that rastrum reports. The message is for a person and holds the offending values.
class Error : public std::runtime_error {
 public:
  template <class... Values>
  explicit Error(fmt::format_string<Values...> message, Values&&... values)
      : std::runtime_error(fmt::format(message, std::forward<Values>(values)...)) {}
};

}  // namespace rastrum
