// How a shader's inner values and texture reads get out, while it is being traced.
#pragma once

#include <span>
#include <string_view>
#include <utility>

#include "raster/simd/lanes.h"
#include "raster/texture.h"

namespace rastrum {

// One mip level's part in a filtered read.
struct WatchedLevel {
  Lanes<uint32_t> texel;  // As an index into the whole texture.
  FloatLanes fractionX, fractionY;
};

struct WatchedRead {
  const Texture* texture;
  FloatLanes u, v, levelOfDetail, usedLevel;
  IntLanes face;
  std::array<WatchedLevel, 2> levels;
};

// While one of these exists, the shaders on its thread report to it.
class ShaderWatch {
 public:
  ShaderWatch()
      : ignoresMips(current != nullptr && current->ignoresMips), outer_(std::exchange(current, this)) {}
  virtual ~ShaderWatch() { current = outer_; }
  ShaderWatch(const ShaderWatch&) = delete;
  ShaderWatch& operator=(const ShaderWatch&) = delete;

  virtual void named(std::string_view /*name*/, std::span<const FloatLanes> /*components*/) {}
  virtual void read(const WatchedRead&) {}
  // These lanes have come to a probe: see shader_source.h.
  virtual void probed(int /*probe*/, LaneBits, const IntLanes* /*words*/) {}

  // Makes every read use the largest level, to show what the others are for.
  bool ignoresMips;

  // This model makes the test for a watch one load.
  [[gnu::tls_model("initial-exec")]] static inline constinit thread_local ShaderWatch* current = nullptr;

 private:
  ShaderWatch* outer_;
};

}  // namespace rastrum
