#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace rastrum {

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;

// The whole of a regular file, or its first `most` bytes. An error names the file and the cause.
Bytes readFile(const std::filesystem::path& path, size_t most = SIZE_MAX);

inline std::string_view asText(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline ByteView asBytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

}  // namespace rastrum
