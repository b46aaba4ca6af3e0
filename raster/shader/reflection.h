// Finds the members of a plain struct, and their names, so that a shader need not list its varyings twice.
#pragma once

#include <cstddef>
#include <string_view>
#include <tuple>

namespace rastrum::reflection {

constexpr size_t kMaxMembers = 16;

struct Anything {
  template <class T>
  operator T() const;
};

// The most initializers that the struct's braces accept.
template <class Struct, class... Initializers>
constexpr size_t memberCount() {
  if constexpr (requires { Struct{Initializers{}..., Anything{}}; }) {
    return memberCount<Struct, Initializers..., Anything>();
  } else {
    return sizeof...(Initializers);
  }
}

// A tuple of references to the members.
template <class Struct>
constexpr auto members([[maybe_unused]] Struct& value) {
  constexpr size_t kCount = memberCount<Struct>();
  static_assert(kCount <= kMaxMembers, "Varyings can have at most 16 members");
#define RASTRUM_MEMBERS(count, ...)  \
  if constexpr (kCount == (count)) { \
    auto& [__VA_ARGS__] = value;     \
    return std::tie(__VA_ARGS__);    \
  }
  RASTRUM_MEMBERS(1, a)
  RASTRUM_MEMBERS(2, a, b)
  RASTRUM_MEMBERS(3, a, b, c)
  RASTRUM_MEMBERS(4, a, b, c, d)
  RASTRUM_MEMBERS(5, a, b, c, d, e)
  RASTRUM_MEMBERS(6, a, b, c, d, e, f)
  RASTRUM_MEMBERS(7, a, b, c, d, e, f, g)
  RASTRUM_MEMBERS(8, a, b, c, d, e, f, g, h)
  RASTRUM_MEMBERS(9, a, b, c, d, e, f, g, h, i)
  RASTRUM_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
  RASTRUM_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
  RASTRUM_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  RASTRUM_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  RASTRUM_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  RASTRUM_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  RASTRUM_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
#undef RASTRUM_MEMBERS
  if constexpr (kCount == 0) return std::tuple<>();
}

template <class Struct>
using Members = decltype(members(std::declval<Struct&>()));

// GCC and Clang both end a function's signature with its template argument.
constexpr std::string_view lastIdentifier(std::string_view signature) {
  constexpr std::string_view kLetters = "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  signature = signature.substr(0, signature.find_last_of(kLetters) + 1);
  return signature.substr(signature.find_last_not_of(kLetters) + 1);
}

template <class T>
constexpr auto typeName() {
  return lastIdentifier(__PRETTY_FUNCTION__);
}

template <auto kAddress>
constexpr auto nameAt() {
  return lastIdentifier(__PRETTY_FUNCTION__);
}

template <class Struct>
inline Struct specimen;

// Clang before 18 takes a member's address as a template argument only inside a struct.
template <class T>
struct Address {
  const T* pointer;
};

template <class Struct, size_t kIndex>
constexpr std::string_view memberName() {
  using Member = std::remove_reference_t<std::tuple_element_t<kIndex, Members<Struct>>>;
  return nameAt<Address<Member>{&std::get<kIndex>(members(specimen<Struct>))}>();
}

}  // namespace rastrum::reflection
