// A face's signature is its area by the shoelace formula, with hashes of its corners' positions in place of
// coordinates. Like any signed area it is the same from every corner, and negated when the order is reversed.
// So twins are faces whose 64-bit signatures add up to zero.
#include "scene/mesh/twin_faces.h"

#include <algorithm>
#include <bit>

#include "scene/formats/large_vector.h"
#include "scene/mesh/equal_positions.h"

namespace rastrum {
namespace {

std::vector<uint64_t> faceSignatures(std::span<const glm::vec3> positions, std::span<const uint32_t> corners,
                                     std::span<const uint32_t> faceSizes) {
  std::vector<uint64_t> hashes = largeVector<uint64_t>(positions.size());
  std::ranges::transform(positions, hashes.begin(), hashOfPosition);

  std::vector<uint64_t> signatures = largeVector<uint64_t>(faceSizes.size());
  for (size_t face = 0, first = 0; face < faceSizes.size(); first += faceSizes[face++]) {
    const std::span<const uint32_t> polygon = corners.subspan(first, faceSizes[face]);
    uint64_t area = 0, from = hashes[polygon.back()];
    for (const uint32_t vertex : polygon) {
      const uint64_t to = hashes[vertex];
      area += from * std::rotl(to, 32) - to * std::rotl(from, 32);
      from = to;
    }
    signatures[face] = area;
  }
  return signatures;
}

// A Bloom filter: a set that now and then claims a signature which it was not given. Both bits of a signature
// lie in one word, so that it costs one fetch from memory.
class SignatureFilter {
 public:
  explicit SignatureFilter(std::span<const uint64_t> signatures)
      : words_(largeVector<uint64_t>(signatures.size() / 4 + 1)) {
    for (const uint64_t signature : signatures) words_[wordOf(signature)] |= maskOf(signature);
  }

  bool mayHold(uint64_t signature) const { return (maskOf(signature) & ~words_[wordOf(signature)]) == 0; }

 private:
  size_t wordOf(uint64_t signature) const { return (signature >> 32) * words_.size() >> 32; }
  static uint64_t maskOf(uint64_t signature) {
    return uint64_t{1} << (signature >> 26 & 63) | uint64_t{1} << (signature >> 20 & 63);
  }

  std::vector<uint64_t> words_;
};

}  // namespace

std::vector<bool> findTwinFaces(std::span<const glm::vec3> positions, std::span<const uint32_t> corners,
                                std::span<const uint32_t> faceSizes) {
  const std::vector<uint64_t> signatures = faceSignatures(positions, corners, faceSizes);

  // The filter leaves few faces of a scan to be sorted. One with no area has the signature 0.
  const SignatureFilter filter(signatures);
  std::vector<std::pair<uint64_t, size_t>> suspects;  // The signature without its sign, and the face.
  for (size_t face = 0; face < signatures.size(); ++face)
    if (const uint64_t own = signatures[face]; own != 0 && filter.mayHold(-own))
      suspects.emplace_back(std::min(own, -own), face);
  std::ranges::sort(suspects);

  std::vector<bool> twins;
  for (size_t first = 0, end = 0; first < suspects.size(); first = end) {
    bool bothWays = false;
    for (; end < suspects.size() && suspects[end].first == suspects[first].first; ++end)
      bothWays |= signatures[suspects[end].second] != signatures[suspects[first].second];
    if (!bothWays) continue;
    twins.resize(signatures.size());
    for (size_t i = first; i < end; ++i) twins[suspects[i].second] = true;
  }
  return twins;
}

}  // namespace rastrum
