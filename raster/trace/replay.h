// What the traces share: running a frame's draws again, altered or not, under an observer.
#pragma once

#include <bit>
#include <glm/common.hpp>
#include <vector>

#include "raster/shader/watch.h"
#include "raster/trace.h"
#include "raster/trace/observer.h"

namespace rastrum::trace {

// The four bytes in which a trace reports the colours of an attachment.
constexpr Format shownFormat(Format format) {
  if (format == Format::Srgb8Alpha8) return format;
  return layoutOf(format).isInteger() ? Format::Rgba8ui : Format::Rgba8;
}

class Replay : public Observer {
 public:
  // Only `part` gets past culling.
  explicit Replay(const Frame& frame, const Part& part = {});

  // Draws `pass`. With `onlyPixel`, in window coordinates, it draws only the tile that holds that pixel.
  void run(std::optional<glm::ivec2> onlyPixel = {});
  // The same, into a new framebuffer that gets the first attachment and the depth.
  Framebuffer runToPicture(std::optional<glm::ivec2> onlyPixel = {});
  // Makes the pass draw shade()'s first output into `values` and its second into `draws`, with one sample and
  // no blending. The depth test then picks the frontmost, as it does for colours.
  void drawValuesInto(Measured& out);
  // Stops after binning.
  void runGeometry();

  LaneBits culled(const ObservedPrimitives& primitives) override;
  bool binned(std::span<const Draw>, std::span<const Bins>) override { return drawsTiles_; }

  size_t indexOf(const Draw& draw) const { return &draw - draws.data(); }

  const Frame& frame;
  RenderPass pass;          // A copy that stores nothing.
  std::vector<Draw> draws;  // Copies, to be altered. Those outside the part are empty.

 private:
  Part part_;
  bool drawsTiles_ = true;
};

// The lanes of `primitives` that are within `part`.
LaneBits lanesWithin(const Part& part, size_t draw, const ObservedPrimitives& primitives);

// Throws, with the values, unless the frame has this draw.
const Draw& drawAt(const Frame& frame, size_t draw);

// What culling made of one lane. None if it went on to the clipper.
std::optional<Fate> fateOf(const ObservedPrimitives& primitives, int lane);

inline Outcome outcomeOf(const ObservedSamples& samples, int lane) {
  const auto isIn = [lane](LaneBits set) { return (set >> lane & 1) != 0; };
  if (isIn(samples.discarded)) return Outcome::Discarded;
  if (!isIn(samples.passedStencil)) return Outcome::FailedStencil;
  return isIn(samples.passed) ? Outcome::Passed : Outcome::FailedDepth;
}

// Keeps what a shader reports for one lane.
class LaneWatch : public ShaderWatch {
 public:
  LaneWatch(int lane, std::vector<Value>& named, std::vector<TextureRead>* reads = nullptr)
      : lane_(lane), named_(named), reads_(reads) {}

  void named(std::string_view name, std::span<const FloatLanes> components) override;
  void read(const WatchedRead& read) override;

 private:
  int lane_;
  std::vector<Value>& named_;
  std::vector<TextureRead>* reads_;
};

// One component of a varying in one lane, be it a float or an integer.
inline float valueOf(const Varying& varying, const FloatLanes* varyings, int component, int lane) {
  const float word = varyings[varying.first + component][lane];
  return varying.isInteger ? float(std::bit_cast<int32_t>(word)) : word;
}

// The varyings that a draw uses, in one lane.
std::vector<Value> varyingValues(const Draw& draw, const FloatLanes* varyings, int lane);

// The window pixel of one lane of a packet.
inline glm::ivec2 pixelOfLane(const Quad* quads, int lane) {
  const Quad& quad = quads[lane / 4];
  return {quad.subpixelX / kSubpixels + lane % 2, quad.subpixelY / kSubpixels + lane % 4 / 2};
}

// Where a pixel, counted from its tile's origin, is in the tile's planes.
struct PlaceInTile {
  explicit PlaceInTile(glm::ivec2 pixel)
      : block(pixel.y / kBlockSide * kBlocksAcross + pixel.x / kBlockSide),
        lane(pixel.y / 2 % 2 * 8 + pixel.x / 2 % 2 * 4 + pixel.y % 2 * 2 + pixel.x % 2) {}

  size_t block, lane;
};

// Single stages, for the traces that are not compiled for each target themselves.

// Runs the vertex shader with the corners of a primitive in the first lanes.
template <Simd>
void shadeCorners(const Draw& draw, uint32_t primitive, VertexPacket& packet);

template <Simd>
IntLanes outcodesOf(const Draw& draw, const VertexPacket& packet);

template <Simd>
std::vector<EdgeFunction> edgesOf(const Draw& draw, const BinnedPrimitive& primitive,
                                  const RecordUnit* records);

// One sample of a block of the first attachment: see observed_output.h.
template <Simd>
IntLanes colorsOf(const Tile& tile, size_t index);

// What the interpolation stage knows of the first packet of a batch.
struct Weights {
  std::array<FloatLanes, 3> perspective, affine;
  FloatLanes inverseW, area, edgeDistance;
};

template <Simd>
Weights weightsOf(const FragmentBatch& batch);

}  // namespace rastrum::trace
