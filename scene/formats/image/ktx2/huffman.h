// BasisLZ's bit streams and their Huffman codes (KTX 2.0, "BasisLZ/ETC1S Bitstream Specification").
#pragma once

#include <algorithm>
#include <vector>

#include "scene/formats/image/ktx2/byte_ranges.h"

namespace rastrum::ktx2 {

// Reads each byte from its lowest bit, and at most 16 bits at a time.
class BitStream {
 public:
  explicit BitStream(ByteView bytes) : bytes_(bytes) {}

  // Past the end there are zeros.
  uint32_t peek(int count) const {
    const ByteView rest = bytes_.subspan(position_ / 8);
    uint32_t word = 0;
    if (rest.size() >= sizeof word)
      word = loadUnaligned<uint32_t>(rest.data());
    else
      std::ranges::copy(rest, reinterpret_cast<uint8_t*>(&word));
    return word >> position_ % 8 & ((1U << count) - 1);
  }

  void skip(int count) {
    position_ += count;
    if (position_ > 8 * bytes_.size()) refuseAsDamaged("a BasisLZ stream ends early");
  }

  uint32_t read(int count) {
    const uint32_t bits = peek(count);
    skip(count);
    return bits;
  }

  // A number of any length, in chunks from the lowest. A set bit after a chunk announces another.
  uint64_t readChunked(int chunkBits);

 private:
  ByteView bytes_;
  size_t position_ = 0;
};

// A canonical code, as in Deflate (RFC 1951, section 3.2.2). One look-up decodes a symbol.
class HuffmanCode {
 public:
  // Reads the description of a code.
  explicit HuffmanCode(BitStream& stream);

  uint32_t decode(BitStream& stream) const {
    const Entry entry = table_[stream.peek(longest_)];
    if (entry.length == 0) refuseAsDamaged("a BasisLZ stream holds an unknown code");
    stream.skip(entry.length);
    return entry.symbol;
  }

 private:
  struct Entry {
    uint16_t symbol = 0;
    uint8_t length = 0;
  };

  // From the length of each symbol's code, which is 0 if it has none.
  explicit HuffmanCode(std::span<const uint8_t> lengths);
  static std::vector<uint8_t> readLengths(BitStream& stream);

  int longest_ = 0;
  std::vector<Entry> table_;  // For each value of the stream's next `longest_` bits.
};

}  // namespace rastrum::ktx2
