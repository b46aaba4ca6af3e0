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
#include "raster/simd/texels.h"
#include "raster/texture/texture.h"
#include "raster/trace/watch.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// One member of each struct in an array.
template <class T>
struct Column {
  const T* first;
  size_t stride;
  int count;

  const T& operator[](int row) const {
    return *reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(first) + row * stride);
  }
};

// These give what texture() would, or return false if the sampler is not one of the usual kinds.
bool sampleBatch(const Sampler2D& sampler, const Column<Vec2>& uv, Texels* out);
bool sampleBatch(const CubeSampler& sampler, const Column<Vec3>& direction, Texels* out);

// While one of these exists, texture() on its thread reads ahead in a shader's inputs.
class ReadAhead {
 public:
  // An array with one struct for each packet, which does not change.
  struct Input {
    const void* first;
    size_t stride;
  };

  RASTRUM_INLINE ReadAhead(std::span<const Input> inputs, int packets) : inputs_(inputs), packets_(packets) {
    reads_[0].texture = this;
    if (ShaderWatch::current == nullptr && packets >= kFewestPackets) current = this;
  }
  RASTRUM_INLINE ~ReadAhead() { current = nullptr; }
  ReadAhead(const ReadAhead&) = delete;
  ReadAhead& operator=(const ReadAhead&) = delete;

  RASTRUM_INLINE void beginPacket(size_t packet) {
    packet_ = packet;
    expected_ = reads_.data();
  }

  // The texels for the packet being shaded, or null if this read must be done on the spot.
  template <class Texture, class Coordinate>
  static RASTRUM_INLINE const Texels* find(const Sampler<Texture>& sampler, const Coordinate& at) {
    ReadAhead* const self = current;
    if (self == nullptr) return nullptr;
    // Nearly always, each packet makes the same reads in the same order.
    if (self->expected_->is(sampler, &at, self->packet_)) [[likely]]
      return &self->expected_++->texels[self->packet_];
    return self->findOrStart(sampler, at);
  }

 private:
  static constexpr int kMostReads = 6, kFewestPackets = 3;

  struct Read {
    const void* texture;  // The read after the last has the ReadAhead itself, which no sampler matches.
    std::array<std::byte, sizeof(Sampling)> sampling;
    uintptr_t firstCoordinate, stride;
    Texels* texels;

    template <class Texture>
    RASTRUM_INLINE bool is(const Sampler<Texture>& sampler, const void* at, size_t packet) const {
      return texture == sampler.texture && firstCoordinate + packet * stride == uintptr_t(at) &&
             std::memcmp(&sampling, &sampler.sampling, sizeof sampling) == 0;
    }
  };

  template <class Texture, class Coordinate>
  [[gnu::noinline]] const Texels* findOrStart(const Sampler<Texture>& sampler, const Coordinate& at) {
    const auto input = std::ranges::find_if(inputs_, [&](const Input& each) {
      return uintptr_t(&at) - uintptr_t(each.first) - packet_ * each.stride < each.stride;
    });
    if (input == inputs_.end()) return nullptr;

    Read* read = reads_.data();
    while (read->texture != this && !read->is(sampler, &at, packet_)) ++read;
    if (read->texture == this) {
      const int rest = packets_ - int(packet_);
      if (read == &reads_.back() || rest < kFewestPackets) return nullptr;
      Texels* const texels = texels_[read - reads_.data()];
      if (!sampleBatch(sampler, {&at, input->stride, rest}, texels + packet_)) return nullptr;
      *read = {sampler.texture, std::bit_cast<decltype(read->sampling)>(sampler.sampling),
               uintptr_t(&at) - packet_ * input->stride, input->stride, texels};
      read[1].texture = this;
    }
    expected_ = read + 1;
    return &read->texels[packet_];
  }

  [[gnu::tls_model("initial-exec")]] static inline constinit thread_local ReadAhead* current = nullptr;

  std::span<const Input> inputs_;
  int packets_;
  size_t packet_;
  const Read* expected_;
  std::array<Read, kMostReads + 1> reads_;
  Texels texels_[kMostReads][kBatchPackets];
};

RASTRUM_WIDE_END
}  // namespace rastrum
