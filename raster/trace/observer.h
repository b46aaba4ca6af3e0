// The places where the stages tell what they are doing. Each is reached once for 16 or more things, and
// behind one test of a pointer, so a frame without an observer does not notice them. Any thread may call
// them.
#pragma once

#include <span>

#include "raster/clip_volume.h"
#include "raster/draw.h"
#include "raster/geometry/binning.h"
#include "raster/tile/tile.h"

namespace rastrum {

struct Culled;

// Up to 16 primitives after culling, or the pieces of one that was clipped or is not filled.
struct ObservedPrimitives {
  int cornerCount() const { return arePieces ? draw.drawnCorners : draw.corners(); }

  const Draw& draw;
  uint32_t first;
  int count;
  bool arePieces;
  const int32_t* corners;  // cornerCount() record indices for each.
  const RecordUnit* records;
  const Culled& culled;
};

// One sample of a packet on the observed route.
struct ObservedSamples {
  const FragmentBatch& batch;
  int sample;
  LaneBits covered, discarded, passedStencil, passed;
  IntLanes depth, depthBefore, stencilBefore, stencilAfter;
  IntLanes shaded, colorBefore, colorAfter;  // See observed_output.h.
};

// For each pixel of a block, sums over the samples of one draw on the counted route.
struct CountedBlock {
  IntLanes covered, failedStencil, passed;
  IntLanes sampleBits;  // Those that were ever covered.
};

// One sample of a block, as the next of its sorted fragments is blended.
struct ObservedBlend {
  size_t block;
  int sample;
  LaneBits present;
  IntLanes id, colorBefore, colorAfter;
};

class Observer {
 public:
  virtual ~Observer() = default;

  // The geometry stages are about to start on these draws, perhaps for a second time.
  virtual void beginGeometry(std::span<const Draw>) {}
  // Returns the lanes that may go on.
  virtual LaneBits culled(const ObservedPrimitives&) { return firstLanes(kLanes); }
  virtual void clipped(const Draw&, uint32_t /*primitive*/, std::span<const ClippedVertex>) {}
  // Returns whether the tiles are to be drawn.
  virtual bool binned(std::span<const Draw>, std::span<const Bins>) { return true; }

  virtual void beginTile(int /*thread*/) {}
  // If so, each batch is one packet, and goes through shade().
  virtual bool watchesFragments() const { return true; }
  // Runs the fragment shader on a batch.
  virtual void shade(const FragmentBatch& batch) {
    batch.draw->shader.program->shadeFragments(batch.draw->shader.uniforms, batch);
  }
  virtual void tested(const ObservedSamples&) {}
  virtual void counted(const Draw&, glm::ivec2 /*firstPixel*/, const CountedBlock&) {}
  virtual void blended(const ObservedBlend&) {}
  virtual void finished(const Tile&, int /*thread*/) {}
};

}  // namespace rastrum
