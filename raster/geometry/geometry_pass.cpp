// Runs the vertex shader on each vertex of 16 primitives and then the geometry shader, and collects what that
// emits. Vertices are kept in the order in which they come; only the list of corners follows the primitives'.
#include <algorithm>

#include "raster/geometry/emitted_vertices.h"
#include "raster/geometry/vertex_input.h"
#include "raster/geometry_shader.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Calls visit(lanes) for each word that the program's vertices have.
template <class Visit>
RASTRUM_INLINE void forEachOutputWord(const Program& program, VertexPacket& packet, const Visit& visit) {
  for (FloatLanes& word : packet.clipPosition) visit(word);
  if (program.setsPointSize) visit(packet.pointSize);
  for (int i = 0; i < program.varyingFloats; ++i) visit(packet.varyings[i]);
  for (int i = 0; i < program.clipDistances; ++i) visit(packet.clipDistances[i]);
}

class GeometryPass : GeometryPacket {
 public:
  explicit GeometryPass(const GeometryJob& job)
      : GeometryPacket{},
        job_(job),
        draw_(job.draw),
        program_(*draw_.shader.program),
        stage_(*program_.geometry),
        corners_(cornerCount(stage_.output)),
        capacity_(kVerticesInPiece + kLanes * (stage_.maxVertices + 1)),
        isLayered_(stage_.setsLayer && job.layers > 1) {
    emitVertex = [](GeometryPacket& self, LaneBits lanes) { static_cast<GeometryPass&>(self).emit(lanes); };
    endPrimitive = [](GeometryPacket& self, LaneBits lanes) {
      for (const size_t lane : EachBit(lanes & self.active))
        static_cast<GeometryPass&>(self).strips_[lane].length = 0;
    };
    forEachOutputWord(program_, output, [&](FloatLanes&) { ++words_; });
    job.room.words.ensureSize((words_ + 1) * capacity_);
    job.room.cornersByLane.ensureSize(size_t{kLanes} * corners_ * (stage_.maxVertices + 1));
    job.room.corners.clear();
    for (int vertex = 0; vertex < stage_.inputVertices; ++vertex) fillConstants(draw_, inputs[vertex]);
  }

  std::vector<EmittedPiece> run() {
    for (uint32_t first = job_.first, end = first + job_.count; first < end; first += kLanes) {
      shadeInputs(first, int(std::min<uint32_t>(end - first, kLanes)));
      shadePrimitives();
      if (vertexCount_ >= kVerticesInPiece) keepPieces();
    }
    keepPieces();
    return std::move(pieces_);
  }

 private:
  // About as many as the schedule gives one job.
  static constexpr uint32_t kVerticesInPiece = 3072;

  // Of one lane.
  struct Strip {
    uint32_t length;
    std::array<uint16_t, 3> latest;  // The newest vertex is the last.
    uint16_t* nextCorner;
  };

  void shadeInputs(uint32_t first, int count) {
    active = firstLanes(count);
    IntLanes instances;
    uint32_t instance = draw_.firstInstance + first / draw_.primitivesPerInstance,
             within = first % draw_.primitivesPerInstance;
    for (int lane = 0; lane < kLanes; ++lane) {
      primitiveId[lane] = int32_t(within);
      instances[lane] = int32_t(instance);
      if (lane + 1 < count && ++within == draw_.primitivesPerInstance) within = 0, ++instance;
    }
    for (int vertex = 0; vertex < stage_.inputVertices; ++vertex) {
      IntLanes indices;
      for (int lane = 0; lane < kLanes; ++lane) {
        const size_t position = draw_.first + vertexPosition(draw_.topology, primitiveId[lane], vertex,
                                                             draw_.count, orderOfInputs(draw_));
        indices[lane] = int32_t(draw_.indices.isBound() ? draw_.indices[position] : position);
      }
      store(inputs[vertex].vertexId,
            placeInSpan(draw_, load(indices)) + (draw_.lowestIndex + draw_.baseVertex));
      inputs[vertex].instanceId = instances;
      shadeNamedVertices(draw_, inputs[vertex]);
    }
  }

  uint16_t* firstCorner(size_t lane) const {
    return &job_.room.cornersByLane[lane * corners_ * stage_.maxVertices];
  }
  float* plane(size_t word) const { return &job_.room.words[word * capacity_]; }

  void shadePrimitives() {
    for (size_t lane = 0; lane < kLanes; ++lane) strips_[lane] = {.nextCorner = firstCorner(lane)};
    emitted_ = {};
    stage_.shadePrimitives(draw_.shader.uniforms, *this);
    std::vector<uint16_t>& corners = job_.room.corners;
    for (size_t lane = 0; lane < kLanes; ++lane)
      corners.insert(corners.end(), firstCorner(lane), strips_[lane].nextCorner);
  }

  void emit(LaneBits lanes) {
    lanes &= active & bits(load(emitted_) < stage_.maxVertices);
    store(emitted_, load(emitted_) + zeroUnless(maskFromBits(lanes), 1));
    size_t word = 0;
    const auto append = [&](const FloatLanes& values) RASTRUM_INLINE_LAMBDA {
      float* to = plane(word++) + vertexCount_;
      if (lanes == active) return store(to, load(values));
      for (const size_t lane : EachBit(lanes)) *to++ = values[lane];
    };
    forEachOutputWord(program_, output, append);
    if (isLayered_) append(std::bit_cast<FloatLanes>(layer));
    (corners_ == 1   ? extendStrips<Topology::Points>(lanes)
     : corners_ == 2 ? extendStrips<Topology::LineStrip>(lanes)
                     : extendStrips<Topology::TriangleStrip>(lanes));
  }

  template <Topology kTopology>
  void extendStrips(LaneBits lanes) {
    constexpr uint32_t kCorners = cornerCount(kTopology);
    for (const size_t lane : EachBit(lanes)) {
      Strip& strip = strips_[lane];
      strip.latest = {strip.latest[1], strip.latest[2], uint16_t(vertexCount_++)};
      if (++strip.length < kCorners) continue;
      const uint32_t primitive = strip.length - kCorners;
      RASTRUM_UNROLL(
          corner, kCorners,
          *strip.nextCorner++ =
              strip.latest[3 - kCorners +
                           cornerPosition(kTopology, primitive, corner, 0, draw_.state.provokingVertex) -
                           primitive]);
    }
  }

  void keepPieces() {
    if (isLayered_) {
      keepByLayer();
    } else if (!job_.room.corners.empty()) {
      const std::span<const uint16_t> corners = job_.room.corners;
      float* const words = allocateVertices(vertexCount_);
      for (size_t word = 0; word < words_; ++word)
        std::copy_n(plane(word), vertexCount_, words + word * vertexCount_);
      pieces_.push_back({words, vertexCount_, job_.arena.copy(corners), draw_.state.layer});
    }
    job_.room.corners.clear();
    vertexCount_ = 0;
  }

  // Each layer gets vertices of its own, so that it does not project those of the others.
  void keepByLayer() {
    const std::vector<uint16_t>& corners = job_.room.corners;
    auto& sorted = job_.room.layersAndPlaces;
    const int provoking = draw_.state.provokingVertex == ProvokingVertex::First ? 0 : corners_ - 1;
    sorted.clear();
    for (uint32_t place = 0; place < corners.size(); place += corners_)
      if (const auto chosen = std::bit_cast<int32_t>(plane(words_)[corners[place + provoking]]);
          chosen >= 0 && chosen < job_.layers)
        sorted.emplace_back(chosen, place);
    std::ranges::sort(sorted);

    for (auto begin = sorted.begin(), end = begin; begin != sorted.end(); begin = end) {
      end = std::lower_bound(begin, sorted.end(), std::pair(begin->first + 1, 0U));
      const auto count = uint32_t((end - begin) * corners_);
      float* to = allocateVertices(count);
      pieces_.push_back({to, count, {}, begin->first});
      for (size_t word = 0; word < words_; ++word)
        for (auto primitive = begin; primitive != end; ++primitive)
          for (int corner = 0; corner < corners_; ++corner)
            *to++ = plane(word)[corners[primitive->second + corner]];
    }
  }

  float* allocateVertices(size_t count) {
    job_.bytesInFrame += count * words_ * sizeof(float) + sizeof(Draw);
    if (job_.bytesInFrame > kMaxEmittedBytes)
      throw Error("the frame's geometry shaders emit more than the limit of {} MiB", kMaxEmittedBytes >> 20);
    return job_.arena.allocate<float>(count * words_).data();
  }

  const GeometryJob& job_;
  const Draw& draw_;
  const Program& program_;
  const GeometryStage& stage_;
  int corners_;
  size_t capacity_, words_ = 0;  // Vertices in the room, and words in a vertex. Its layer follows those.
  bool isLayered_;

  IntLanes emitted_;
  std::array<Strip, kLanes> strips_;
  uint32_t vertexCount_ = 0;
  std::vector<EmittedPiece> pieces_;
};

void copyToPacket(const EmittedUniforms& emitted, VertexPacket& packet) {
  const Int ids = load(packet.vertexId);
  const bool areInARow = all(ids == laneNumber() + packet.vertexId[0]);
  const float* plane = emitted.words;
  forEachOutputWord(*emitted.original.program, packet, [&](FloatLanes& word) RASTRUM_INLINE_LAMBDA {
    store(word, areInARow ? load(plane + packet.vertexId[0]) : gather(plane, ids));
    plane += emitted.vertexCount;
  });
}

}  // namespace
RASTRUM_WIDE_END

template <>
std::vector<EmittedPiece> geometryPass<kSimd>(const GeometryJob& job) {
  return GeometryPass(job).run();
}

template <>
void copyEmittedVertices<kSimd>(const void* uniforms, VertexPacket& packet) {
  copyToPacket(*static_cast<const EmittedUniforms*>(uniforms), packet);
}

}  // namespace rastrum
