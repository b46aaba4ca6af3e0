// Traces of the stages before the tiles: one primitive, many in outline, and counts.
#include <algorithm>
#include <bit>
#include <mutex>
#include <numeric>

#include "raster/error.h"
#include "raster/geometry/culled.h"
#include "raster/schedule/partial_render.h"
#include "raster/shader_source.h"
#include "raster/trace/replay.h"

namespace rastrum::trace {
namespace {

template <class Visit>
void forEachBinEntry(std::span<const Bins> bins, const TileGrid& grid, const Visit& visit) {
  LargeArray<BinnedPrimitive> list;
  for (int tile = 0; tile < grid.count(); ++tile) {
    const size_t count = mergeBins(bins, tile, list);
    for (size_t entry = 0; entry < count; ++entry) visit(tile, list[entry]);
  }
}

uint32_t drawOf(const Frame& frame, const BinnedPrimitive& entry) {
  return entry.draw(frame.renderer().workspace().schedule.primitiveIdBits());
}

// Tells each primitive's fate once. A clipped one's is that of its piece which got furthest.
class FateReplay : public Replay {
 public:
  using Replay::Replay;

  LaneBits culled(const ObservedPrimitives& primitives) override {
    const LaneBits within = Replay::culled(primitives);
    const std::lock_guard lock(mutex);
    Fate furthest = Fate::ClippedAway;
    for (int lane = 0; lane < primitives.count; ++lane) {
      const std::optional<Fate> fate = fateOf(primitives, lane);
      if ((within >> lane & 1) == 0 || !fate) continue;
      piece(primitives, lane, *fate);
      if (!primitives.arePieces) settle(primitives.draw, primitives.first + lane, *fate, false);
      furthest = std::max(furthest, *fate);
    }
    if (primitives.arePieces) settle(primitives.draw, primitives.first, furthest, true);
    return within;
  }

  void clipped(const Draw& draw, uint32_t number, std::span<const ClippedVertex> polygon) override {
    const std::lock_guard lock(mutex);
    cut(draw, polygon);
    if (std::ssize(polygon) < draw.corners()) settle(draw, number, Fate::ClippedAway, true);
  }

 protected:
  virtual void piece(const ObservedPrimitives&, int /*lane*/, Fate) {}
  virtual void cut(const Draw&, std::span<const ClippedVertex>) {}
  virtual void settle(const Draw& draw, uint32_t number, Fate fate, bool wasClipped) = 0;

  std::mutex mutex;
};

class PrimitiveReplay : public FateReplay {
 public:
  PrimitiveReplay(const Frame& frame, size_t draw, uint32_t number, Primitive& out)
      : FateReplay(frame, {draw, number, draw, number}), out_(out) {}

  void beginGeometry(std::span<const Draw>) override { out_.pieces.clear(); }

  // A tile lists pieces by their records, and each piece of a fan reaches one record further.
  bool binned(std::span<const Draw> binnedDraws, std::span<const Bins> bins) override {
    const TileGrid grid(frame.size());
    const RecordUnit* records = frame.renderer().workspace().records.data();
    forEachBinEntry(bins, grid, [&](int tile, const BinnedPrimitive& entry) {
      Piece& piece = out_.pieces[std::ranges::find(highestRecords_, std::ranges::max(entry.vertices)) -
                                 highestRecords_.begin()];
      piece.tiles.push_back(grid.origin(tile) / kTileSide);
      if (piece.edges.empty())
        piece.edges = dispatch(frame.simd(), [&]<Simd target>() {
          return edgesOf<target>(binnedDraws[drawOf(frame, entry)], entry, records);
        });
    });
    return false;
  }

 private:
  void piece(const ObservedPrimitives& primitives, int lane, Fate fate) override {
    const Culled& culled = primitives.culled;
    if ((culled.outside >> lane & 1) != 0) return;
    const int corners = primitives.cornerCount();
    highestRecords_.resize(out_.pieces.size());
    highestRecords_.push_back(std::ranges::max(std::span(primitives.corners + corners * lane, corners)));

    Piece& piece =
        out_.pieces.emplace_back(Piece{.fate = fate, .facesBack = (culled.facesBack >> lane & 1) != 0});
    for (int corner = 0; corner < corners; ++corner) {
      const float* words = recordAt(primitives.records, primitives.corners[corners * lane + corner])->word;
      piece.corners.push_back({glm::dvec2(words[0], words[1]) / double{kSubpixels}, words[2], words[3]});
    }
    if (corners == 3) piece.signedArea = culled.doubleArea[lane] / (2.0 * kSubpixels * kSubpixels);
    if (fate == Fate::Binned)
      piece.box = {{culled.minX[lane], culled.minY[lane]}, {culled.maxX[lane], culled.maxY[lane]}};
  }

  void cut(const Draw&, std::span<const ClippedVertex> polygon) override {
    out_.polygon.assign(polygon.begin(), polygon.end());
  }

  void settle(const Draw&, uint32_t, Fate fate, bool wasClipped) override {
    out_.fate = fate;
    out_.wasClipped = wasClipped;
  }

  Primitive& out_;
  std::vector<RecordIndex> highestRecords_;
};

// A long stride that shares a factor with the rows of a regular mesh would pick the same few columns of each.
uint32_t strideFor(uint32_t count, size_t most) {
  auto stride = uint32_t((count + most - 1) / most);
  while (stride > 10 && std::gcd(stride, 2U * 3 * 5) > 1) ++stride;
  return stride;
}

class OutlineReplay : public FateReplay {
 public:
  OutlineReplay(const Frame& frame, size_t draw, size_t most)
      : FateReplay(frame, {.firstDraw = draw, .lastDraw = draw}),
        stride_(strideFor(draws[draw].primitiveCount, most)) {
    for (uint32_t number = 0; number < draws[draw].primitiveCount; number += stride_)
      outlines.push_back({number});
  }

  std::vector<Outline> outlines;

 private:
  void piece(const ObservedPrimitives& primitives, int lane, Fate) override {
    const uint32_t number = primitives.first + (primitives.arePieces ? 0 : lane);
    if (number % stride_ == 0)
      outlines[number / stride_].facesBack = (primitives.culled.facesBack >> lane & 1) != 0;
  }

  void settle(const Draw&, uint32_t number, Fate fate, bool wasClipped) override {
    if (number % stride_ != 0) return;
    outlines[number / stride_].fate = fate;
    outlines[number / stride_].wasClipped = wasClipped;
  }

  uint32_t stride_;
};

class CountingReplay : public FateReplay {
 public:
  explicit CountingReplay(const Frame& frame) : FateReplay(frame), counts(draws.size()) {}

  void beginGeometry(std::span<const Draw> batch) override {
    for (const Draw& draw : batch) counts[indexOf(draw)] = {draw.vertexCount, draw.primitiveCount};
  }

  bool binned(std::span<const Draw> batch, std::span<const Bins> bins) override {
    forEachBinEntry(bins, TileGrid(frame.size()), [&](int, const BinnedPrimitive& entry) {
      ++counts[indexOf(batch[drawOf(frame, entry)])].binEntries;
    });
    return false;
  }

  std::vector<GeometryCounts> counts;

 private:
  void piece(const ObservedPrimitives& primitives, int, Fate fate) override {
    counts[indexOf(primitives.draw)].pieces += fate == Fate::Binned ? 1 : 0;
  }

  void cut(const Draw& draw, std::span<const ClippedVertex> polygon) override {
    ++counts[indexOf(draw)].clipped;
    counts[indexOf(draw)].newVertices += std::ranges::count_if(polygon, &ClippedVertex::isNew);
  }

  void settle(const Draw& draw, uint32_t, Fate fate, bool) override {
    ++counts[indexOf(draw)].fates[size_t(fate)];
  }
};

std::array<uint32_t, 3> shade(const Frame& frame, const Draw& draw, uint32_t number, VertexPacket& packet) {
  dispatch(frame.simd(), [&]<Simd target>() { shadeCorners<target>(draw, number, packet); });
  return {uint32_t(packet.vertexId[0]), uint32_t(packet.vertexId[1]), uint32_t(packet.vertexId[2])};
}

glm::vec4 inLane(const std::array<FloatLanes, 4>& components, int lane, int count = 4) {
  glm::vec4 value(0);
  for (int i = 0; i < count; ++i) value[i] = components[i][lane];
  return value;
}

Vertex traceCorner(const Frame& frame, const Draw& draw, uint32_t number, int corner) {
  Vertex vertex;
  VertexPacket packet;
  const LaneWatch watch(corner, vertex.named);
  vertex.index = shade(frame, draw, number, packet)[corner];
  for (size_t slot = 0; slot < draw.attributes.size(); ++slot) {
    const int size = draw.shader.program->attributeSizes[slot];
    glm::vec4 value = inLane(packet.attributes[slot], corner, size);
    if ((draw.shader.program->integerAttributes >> slot & 1) != 0) value = std::bit_cast<glm::ivec4>(value);
    const ShaderSource* source = draw.shader.program->source;
    vertex.attributes.push_back(
        {source != nullptr ? source->attributeName(slot) : fmt::format("attribute {}", slot), size, value});
  }
  vertex.clipPosition = inLane(packet.clipPosition, corner);
  vertex.varyings = varyingValues(draw, packet.varyings.data(), corner);
  vertex.outsidePlanes =
      dispatch(frame.simd(), [&]<Simd target>() { return outcodesOf<target>(draw, packet); })[corner] &
      kOutsideAnyPlane;
  return vertex;
}

}  // namespace

Primitive primitive(const Frame& frame, size_t drawIndex, uint32_t number) {
  const Draw& draw = drawAt(frame, drawIndex);
  if (number >= draw.primitiveCount)
    throw Error("there is no primitive {}: draw {} has {}", number, drawIndex, draw.primitiveCount);
  Primitive out;
  for (int corner = 0; corner < draw.corners(); ++corner)
    out.vertices.push_back(traceCorner(frame, draw, number, corner));
  PrimitiveReplay(frame, drawIndex, number, out).runGeometry();
  return out;
}

std::vector<Outline> outlines(const Frame& frame, size_t drawIndex, size_t most) {
  const Draw& draw = drawAt(frame, drawIndex);
  if (most == 0) return {};
  OutlineReplay replay(frame, drawIndex, std::min<size_t>(most, UINT32_MAX));
  replay.runGeometry();
  VertexPacket packet;
  for (Outline& outline : replay.outlines) {
    outline.vertices = shade(frame, draw, outline.number, packet);
    for (int corner = 0; corner < 3; ++corner)
      outline.clipPositions[corner] = inLane(packet.clipPosition, corner);
  }
  return std::move(replay.outlines);
}

GeometryCounts& GeometryCounts::operator+=(const GeometryCounts& other) {
  for (const auto count :
       {&GeometryCounts::vertices, &GeometryCounts::primitives, &GeometryCounts::clipped,
        &GeometryCounts::newVertices, &GeometryCounts::pieces, &GeometryCounts::binEntries})
    this->*count += other.*count;
  for (int fate = 0; fate < kFates; ++fate) fates[fate] += other.fates[fate];
  return *this;
}

std::vector<GeometryCounts> countGeometry(const Frame& frame) {
  CountingReplay replay(frame);
  replay.runGeometry();
  return std::move(replay.counts);
}

}  // namespace rastrum::trace
