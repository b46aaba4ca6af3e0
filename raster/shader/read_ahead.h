// Texture reads for a whole batch of packets at once.
//
// A read is one long chain: coordinate, level of detail, address, texel, filter. A CPU that follows it for
// one packet mostly waits. But where the coordinate is a varying, untouched, it is known for the packets to
// come as well. So the first such read is done for all of them, a link at a time, and the others only pick up
// their texels. Mobile GPUs start these "non-dependent" reads early for the same reason.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "raster/program.h"
#include "raster/shader/texels.h"
#include "raster/shader/watch.h"
#include "raster/texture.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace detail {

// One member of each struct in an array.
template <class T>
struct StridedArray {
  const T* first;
  size_t stride;
  int count;

  const T& operator[](int row) const {
    return *reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(first) + row * stride);
  }
};

// One packet's read, done on the spot.
Vec4 samplePacket(const Sampler2D& sampler, const Vec2& uv);
Vec4 samplePacket(const CubeSampler& sampler, const Vec3& direction);

// These give the same for many packets, or return false if the sampler is not one of the usual kinds.
bool sampleBatch(const Sampler2D& sampler, const StridedArray<Vec2>& uv, Texels* out);
bool sampleBatch(const CubeSampler& sampler, const StridedArray<Vec3>& direction, Texels* out);

// While one of these exists, texture() on its thread reads ahead in a shader's inputs.
class ReadAhead {
 public:
  // An array with one struct for each packet. It does not change, and the packets are shaded in order.
  struct Input {
    const void* first;
    size_t stride;
  };

  RASTRUM_INLINE ReadAhead(std::span<const Input> inputs, int packets) : inputs_(inputs), packets_(packets) {
    if (ShaderWatch::current == nullptr && packets >= kFewestPackets) current = this;
  }
  RASTRUM_INLINE ~ReadAhead() { current = nullptr; }
  ReadAhead(const ReadAhead&) = delete;
  ReadAhead& operator=(const ReadAhead&) = delete;

  // The texels for a packet's read, or null if it must be done on the spot.
  template <TextureType kType, class Coordinate>
  static RASTRUM_INLINE const Texels* find(const Sampler<kType>& sampler, const Coordinate& at) {
    ReadAhead* const self = current;
    if (self == nullptr) return nullptr;
    // Nearly always, each packet makes the reads that the one before it made.
    for (Read* read = self->reads_.data(); read != self->end_; ++read)
      if (read->nextCoordinate == uintptr_t(&at) && read->uses(sampler)) [[likely]]
        return read->takeNext();
    return self->findOrStart(sampler, at);
  }

 private:
  static constexpr int kMostReads = 6, kFewestPackets = 3;

  struct Read {
    const void* texture;
    std::array<std::byte, sizeof(Sampling)> sampling;
    static_assert(sizeof(Sampling) == 24, "it is compared as bytes, so it must have no padding");
    uintptr_t firstCoordinate, stride;
    uintptr_t nextCoordinate;
    const Texels *nextTexels, *lastTexels;

    template <TextureType kType>
    RASTRUM_INLINE bool uses(const Sampler<kType>& sampler) const {
      // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal floats with other bits only miss.
      return texture == sampler.texture && std::memcmp(&sampling, &sampler.sampling, sizeof sampling) == 0;
    }

    RASTRUM_INLINE const Texels* takeNext() {
      // What lies past the last packet may be another variable of the shader.
      nextCoordinate = nextTexels == lastTexels ? 0 : nextCoordinate + stride;
      return nextTexels++;
    }
  };

  template <TextureType kType, class Coordinate>
  [[gnu::noinline]] const Texels* findOrStart(const Sampler<kType>& sampler, const Coordinate& at) {
    if (!sampler || sampler.texture->fastLayout() == Texture::FastLayout::None) return nullptr;
    const auto offsetIn = [&](const Input& input) { return uintptr_t(&at) - uintptr_t(input.first); };
    const auto input = std::ranges::find_if(
        inputs_, [&](const Input& each) { return offsetIn(each) < packets_ * each.stride; });
    if (input == inputs_.end()) return nullptr;
    const size_t packet = offsetIn(*input) / input->stride;
    const uintptr_t firstCoordinate = uintptr_t(&at) - packet * input->stride;

    Read* const read = std::find_if(reads_.data(), end_, [&](const Read& each) {
      return each.firstCoordinate == firstCoordinate && each.uses(sampler);
    });
    const ptrdiff_t slot = read - reads_.data();
    if (read == end_) {
      const int rest = packets_ - int(packet);
      if (slot == kMostReads || rest < kFewestPackets ||
          !sampleBatch(sampler, {&at, input->stride, rest}, &texels_[slot][packet]))
        return nullptr;
      *end_++ = {sampler.texture, std::bit_cast<decltype(read->sampling)>(sampler.sampling), firstCoordinate,
                 input->stride};
    }
    read->nextCoordinate = uintptr_t(&at);
    read->nextTexels = &texels_[slot][packet];
    read->lastTexels = &texels_[slot][packets_ - 1];
    return read->takeNext();
  }

  [[gnu::tls_model("initial-exec")]] static inline constinit thread_local ReadAhead* current = nullptr;

  std::span<const Input> inputs_;
  int packets_;
  std::array<Read, kMostReads> reads_;
  Read* end_ = reads_.data();
  Texels texels_[kMostReads][kBatchPackets];
};

template <TextureType kType, class Coordinate>
RASTRUM_INLINE Vec4 sample(const Sampler<kType>& sampler, const Coordinate& at) {
  if (const Texels* texels = ReadAhead::find(sampler, at)) [[likely]]
    return toColor(*texels);
  return samplePacket(sampler, at);
}

}  // namespace detail
RASTRUM_WIDE_END
}  // namespace rastrum
