#include <utility>

#include "gl/core/lacking_calls.h"

namespace rastrum::gl {
namespace {

template <int kNumber>
long standIn() noexcept {
  return enterStandIn(kNumber);
}

template <int... kNumbers>
void* findStandIn(int number, std::integer_sequence<int, kNumbers...>) {
  static constexpr long (*kAll[])() = {standIn<kNumbers>...};
  return reinterpret_cast<void*>(kAll[number]);
}

}  // namespace

void* numberedStandIn(int number) {
  return findStandIn(number, std::make_integer_sequence<int, kStandInCount>());
}

}  // namespace rastrum::gl
