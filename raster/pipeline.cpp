// The whole pipeline. Each pass runs on all threads, and is in the file of its name.
#include <algorithm>

#include "raster/schedule/partial_render.h"

namespace rastrum {
namespace {

// Jobs next to each other share vertices and texels, which are then in the same core's cache.
constexpr int kStreak = 8;

// Times `count` calls of `job`, spread over the threads.
template <class Job>
double runPass(const Round& round, size_t count, const Job& job) {
  const Stopwatch stopwatch;
  round.frame.renderer().threads().forEach(count, job, kStreak);
  return stopwatch.seconds();
}

template <Simd kTarget>
void runRound(const Round& round, StageTimes& times) {
  Workspace& workspace = round.workspace;
  const Schedule& schedule = workspace.schedule;

  // Only clipping finds out how many vertices it adds. If they did not fit, make room and start again.
  do {
    workspace.records.reset(schedule.recordUnits());
    for (Bins& bins : workspace.bins) bins.reset(round.grid);
    if (round.observer != nullptr) round.observer->beginGeometry(round.draws);

    // Vertex input, vertex shader, perspective divide, viewport.
    times.vertices += runPass(round, schedule.vertexJobs().size(), [&](size_t job, int) {
      vertexPass<kTarget>(round, schedule.vertexJobs()[job]);
    });

    // Assembly, clipping, culling, binning.
    times.primitives += runPass(round, schedule.chunks().size(), [&](size_t chunk, int thread) {
      primitivePass<kTarget>(round, chunk, thread);
    });
  } while (workspace.records.overflowed());
  if (round.observer != nullptr && !round.observer->binned(round.draws, workspace.bins)) return;

  // Set-up, coverage, stencil and depth, interpolation, fragment shader, blending, resolve.
  times.tiles += runPass(round, round.onlyTile ? 1 : round.grid.count(), [&](size_t tile, int thread) {
    tilePass<kTarget>(round, round.onlyTile.value_or(int(tile)), thread);
  });
}

}  // namespace

StageTimes runPipeline(const Frame& frame, std::span<const Draw> draws, Framebuffer& target,
                       Observer* observer, std::optional<int> onlyTile) {
  std::span<const Draw> remaining = draws;
  Workspace& workspace = frame.renderer().workspace();
  Round round{.frame = frame,
              .target = target,
              .workspace = workspace,
              .grid = TileGrid(target.size()),
              .isFirst = true,
              .observer = observer,
              .onlyTile = onlyTile};
  round.usesStencil =
      std::ranges::any_of(remaining, [](const Draw& draw) { return draw.state.stencil.isUsed(); });

  StageTimes times;
  for (; !round.isLast; round.isFirst = false) {
    round.draws = remaining.first(workspace.schedule.plan(remaining));
    remaining = remaining.subspan(round.draws.size());
    round.isLast = remaining.empty();
    if (!round.isLast)
      workspace.savedTiles.ensureSize(round.grid.count() * Tile::savedSize(target.options()));
    dispatch(frame.simd(), [&]<Simd target>() { runRound<target>(round, times); });
  }
  return times;
}

}  // namespace rastrum
