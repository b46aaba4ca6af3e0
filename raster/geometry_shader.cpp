#include "raster/geometry_shader.h"

#include <algorithm>

#include "raster/error.h"
#include "raster/geometry/emitted_vertices.h"
#include "raster/geometry/vertex_range.h"
#include "raster/schedule/partial_render.h"

namespace rastrum {
namespace {

void checkStage(const Draw& draw) {
  const GeometryStage& stage = *draw.shader.program->geometry;
  if (stage.inputVertices != verticesInPrimitive(draw.topology))
    throw Error("the geometry shader of {} takes primitives of {} vertices, not of {}",
                draw.shader.program->name, stage.inputVertices, verticesInPrimitive(draw.topology));
  if (stage.maxVertices < 0 || stage.maxVertices > kMaxEmittedVertices)
    throw Error("a geometry shader can emit up to {} vertices, not {}", kMaxEmittedVertices,
                stage.maxVertices);
  if (stage.output != Topology::Points && stage.output != Topology::LineStrip &&
      stage.output != Topology::TriangleStrip)
    throw Error("a geometry shader emits points, line strips or triangle strips");
}

void shadeAsOriginal(const void* uniforms, const FragmentBatch& batch) {
  const BoundShader& original = static_cast<const EmittedUniforms*>(uniforms)->original;
  original.program->shadeFragments(original.uniforms, batch);
}

// The same program, for vertices that have been through its first two stages.
Program afterGeometryStage(Program program, Simd simd) {
  dispatch(simd, [&]<Simd target>() { program.shadeVertices = copyEmittedVertices<target>; });
  program.shadeFragments = shadeAsOriginal;
  program.attributeSizes = {};
  program.readsIds = true;
  program.geometry = nullptr;
  return program;
}

}  // namespace

bool isEmitted(const BoundShader& shader) { return shader.program->shadeFragments == shadeAsOriginal; }

void Frame::runGeometryShader(size_t firstDraw) {
  const std::vector<Draw> inputs(draws_.begin() + ptrdiff_t(firstDraw),
                                 draws_.begin() + ptrdiff_t(drawCount_));
  drawCount_ = firstDraw;
  checkStage(inputs[0]);
  const BoundShader& original = inputs[0].shader;
  const Program program = afterGeometryStage(*original.program, simd());
  BoundShader shader = original;
  shader.program = keep(std::span(&program, 1)).data();
  shader.readsPrimitiveId = false;
  Geometry geometry{.topology = listOf(cornerCount(original.program->geometry->output))};

  constexpr uint32_t kPrimitivesInJob = 1024;
  ThreadPool& threads = renderer_->threads();
  threadArenas_.resize(threads.size());
  for (const Draw& input : inputs) {
    std::vector<std::vector<EmittedPiece>> pieces((input.primitiveCount + kPrimitivesInJob - 1) /
                                                  kPrimitivesInJob);
    threads.forEach(pieces.size(), [&](size_t index, int thread) {
      const auto first = uint32_t(index * kPrimitivesInJob);
      const GeometryJob job{input,
                            first,
                            std::min(kPrimitivesInJob, input.primitiveCount - first),
                            pass_.layers,
                            renderer_->workspace().emitRooms[thread],
                            threadArenas_[thread],
                            emittedBytes_};
      pieces[index] = dispatch(simd(), [&]<Simd target>() { return geometryPass<target>(job); });
    });

    DrawState state = input.state;
    for (const std::vector<EmittedPiece>& ofJob : pieces) {
      for (const EmittedPiece& piece : ofJob) {
        const EmittedUniforms uniforms{original, piece.words, piece.vertexCount};
        shader.uniforms = keep(std::span(&uniforms, 1)).data();
        geometry.indices = piece.corners.empty() ? Indices() : Indices(piece.corners);
        geometry.count = piece.corners.empty() ? piece.vertexCount : piece.corners.size();
        state.layer = int16_t(piece.layer);
        record(geometry, shader, state);
      }
    }
  }
}

}  // namespace rastrum
