// The whole pipeline. Each pass runs on all threads, and is in the file of its name.
#include <algorithm>

#include "raster/schedule/partial_render.h"

namespace rastrum {
namespace {

// Jobs next to each other share vertices and texels, which are then in the same core's cache.
constexpr int kStreak = 8;

// Times `count` calls of `job`, spread over the threads.
template <class Job>
double runPass(const PartialRender& partial, size_t count, const Job& job) {
  const Stopwatch stopwatch;
  partial.frame.renderer().threads().forEach(count, job, kStreak);
  return stopwatch.seconds();
}

template <Simd kTarget>
void runPartialRender(const PartialRender& partial, StageTimes& times) {
  Workspace& workspace = partial.workspace;
  const Schedule& schedule = workspace.schedule;

  // Only clipping finds out how many vertices it adds. If they did not fit, make room and start again.
  do {
    ++times.geometryRuns;
    workspace.records.reset(schedule.recordUnits());
    for (Bins& bins : workspace.bins) bins.reset(partial.grid);
    if (partial.observer != nullptr) partial.observer->beginGeometry(partial.draws);

    // Vertex input, vertex shader, perspective divide, viewport.
    times.vertices += runPass(partial, schedule.vertexJobs().size(), [&](size_t job, int) {
      vertexPass<kTarget>(partial, schedule.vertexJobs()[job]);
    });

    // Assembly, clipping, culling, binning.
    times.primitives += runPass(partial, schedule.chunks().size(), [&](size_t chunk, int thread) {
      primitivePass<kTarget>(partial, chunk, thread);
    });
  } while (workspace.records.overflowed());
  if (partial.observer != nullptr && !partial.observer->binned(partial.draws, workspace.bins)) return;

  // Set-up, coverage, stencil and depth, interpolation, fragment shader, blending, resolve.
  times.tiles += runPass(partial, partial.onlyTile ? 1 : partial.grid.count(), [&](size_t tile, int thread) {
    tilePass<kTarget>(partial, partial.onlyTile.value_or(int(tile)), thread);
  });
}

}  // namespace

StageTimes runPipeline(const Frame& frame, std::span<const Draw> draws, const RenderPass& pass,
                       Observer* observer, std::optional<int> onlyTile) {
  std::span<const Draw> remaining = draws;
  Workspace& workspace = frame.renderer().workspace();
  PartialRender partial{.frame = frame,
                        .pass = pass,
                        .layout = TileLayout(pass),
                        .workspace = workspace,
                        .grid = TileGrid(frame.size()),
                        .isFirst = true,
                        .observer = observer,
                        .onlyTile = onlyTile};
  partial.usesStencil = frame.usesStencil() || pass.stencil.resolve;
  partial.hasReversedDepth = hasReversedDepth(draws);
  dispatch(frame.simd(), [&]<Simd target>() { prepareClears<target>(partial); });

  StageTimes times;
  for (; !partial.isLast; partial.isFirst = false) {
    partial.draws = remaining.first(workspace.schedule.plan(remaining));
    remaining = remaining.subspan(partial.draws.size());
    partial.isLast = remaining.empty();
    ++times.partialRenders;
    if (!partial.isLast) workspace.savedTiles.ensureSize(partial.grid.count() * partial.savedTileSize());
    dispatch(frame.simd(), [&]<Simd target>() { runPartialRender<target>(partial, times); });
  }
  return times;
}

}  // namespace rastrum
