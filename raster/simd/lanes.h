#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace rastrum {

// A wide value has 16 lanes on every CPU: one AVX-512 register, two of AVX2, four of SSE4 or NEON.
// So no result can depend on the width of a register, and narrow CPUs get independent work to overlap.
constexpr int kLanes = 16;

// Each four lanes are a quad. In a fragment shader they are 2x2 pixels: (0,0), (1,0), (0,1), (1,1).
constexpr int kQuads = kLanes / 4;

// A wide value at rest in memory, where scalar code can reach its lanes.
template <class T>
struct alignas(64) Lanes : std::array<T, kLanes> {};

using FloatLanes = Lanes<float>;
using IntLanes = Lanes<int32_t>;

// One bit for each lane.
using LaneBits = uint32_t;

constexpr LaneBits firstLanes(int count) { return (1U << count) - 1; }

// For a loop over the places of the bits that are set, from the lowest.
template <class Bits>
struct EachBit {
  constexpr explicit EachBit(Bits bits) : rest(bits) {}

  Bits rest;

  constexpr EachBit begin() const { return *this; }
  static constexpr EachBit end() { return EachBit(0); }
  constexpr bool operator==(const EachBit&) const = default;
  constexpr size_t operator*() const {
    if constexpr (sizeof(Bits) > sizeof(uint64_t)) {
      if (uint64_t(rest) == 0) return 64 + std::countr_zero(uint64_t(rest >> 64));
    }
    return unsigned(std::countr_zero(uint64_t(rest)));
  }
  constexpr void operator++() { rest &= rest - 1; }
};

template <class Bits>
EachBit(Bits) -> EachBit<decltype(Bits{} | uint64_t{})>;

}  // namespace rastrum
