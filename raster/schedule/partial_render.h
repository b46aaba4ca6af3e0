// What the stages share while a frame is drawn, and the three parallel passes that run them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "raster/frame.h"
#include "raster/geometry/binning.h"
#include "raster/geometry/emitted_vertices.h"
#include "raster/geometry/vertex_records.h"
#include "raster/renderer.h"
#include "raster/schedule/schedule.h"
#include "raster/tile/tile.h"
#include "raster/trace/observer.h"

namespace rastrum {

// Memory that lasts from frame to frame, so that a steady frame allocates nothing.
struct Workspace {
  explicit Workspace(int threads) : bins(threads), tiles(threads), emitRooms(threads) {}

  Schedule schedule;
  VertexRecords records;
  std::vector<Bins> bins;                    // One for each thread.
  std::vector<std::unique_ptr<Tile>> tiles;  // Likewise.
  std::vector<EmitRoom> emitRooms;           // Likewise.
  LargeArray<IntLanes> savedTiles;  // The samples of every tile, between the partial renders of a huge frame.
};

// How the tiles of one attachment are cleared.
struct AttachmentClear {
  glm::ivec4 words;                 // The value, in the attachment's format.
  std::span<uint8_t> clearedTiles;  // Empty unless its target keeps them.
};

// The draws that go through the pipeline together. That is all of a frame, unless their vertices would fill
// too much memory: then, as on a tiled GPU, there are several partial renders, with the tiles put aside
// between them.
struct PartialRender {
  // The IntLanes that one tile takes while it is put aside.
  size_t savedTileSize() const { return size_t{kTileBlocks} * pass.samples * (layout.colorPlanes + 2); }

  const Frame& frame;
  const RenderPass& pass;
  TileLayout layout;
  Workspace& workspace;
  TileGrid grid;
  std::span<const Draw> draws;
  bool isFirst, isLast;
  bool usesStencil, hasReversedDepth;
  Observer* observer;  // Null unless the frame is being traced.
  std::optional<int> onlyTile;
  std::array<AttachmentClear, kMaxColorAttachments + 2> clears;  // Then depth's and stencil's.
};

template <Simd>
void prepareClears(PartialRender& partial);

template <Simd>
void vertexPass(const PartialRender& partial, const VertexJob& job);

template <Simd>
void primitivePass(const PartialRender& partial, size_t chunk, int thread);

template <Simd>
void tilePass(const PartialRender& partial, int tileIndex, int thread);

// A trace passes altered copies of the frame's draws and of its pass.
StageTimes runPipeline(const Frame& frame, std::span<const Draw> draws, const RenderPass& pass,
                       Observer* observer = nullptr, std::optional<int> onlyTile = {});

}  // namespace rastrum
