#include "raster/frame.h"

#include <algorithm>
#include <string>

#include "raster/error.h"
#include "raster/geometry/vertex_range.h"
#include "raster/memory/prefetch.h"
#include "raster/renderer.h"
#include "raster/target/clear_region.h"

namespace rastrum {

Simd Frame::simd() const { return renderer_->simd(); }

void Frame::begin(Renderer& renderer, const RenderPass& pass) {
  renderer_ = &renderer;
  summary_ = checkPass(pass);
  usesStencil_ = pass.stencil.target || pass.stencil.resolve;
  pass_ = pass;
  ignoresMips_ = false;
  label_ = {};
  draws_.clear();
  arena_.reset();
  for (Arena& arena : threadArenas_) arena.reset();
  emittedBytes_ = 0;
}

void Frame::setClearColor(const glm::dvec4& color) {
  pass_.color[0].load = Load::Clear;
  pass_.color[0].clear = color;
}

void Frame::setClearDepth(float depth) {
  pass_.depth.load = Load::Clear;
  pass_.depth.clear = depth;
}

void Frame::useSrgb() {
  for (RenderTarget* image : {&pass_.color[0].target, &pass_.color[0].resolve}) {
    if (!*image || image->view.format != Format::Rgba8) continue;
    if (!draws_.empty()) throw Error("useSrgb() comes too late: the frame has {} draws", draws_.size());
    image->view.format = Format::Srgb8Alpha8;
  }
  summary_.firstFormat = pass_.color[0].target.view.format;
}

void Frame::record(const Geometry& geometry, const BoundShader& shader, const DrawState& state) {
  const size_t index = draws_.size();
  Draw& draw = draws_.emplace_back();
  constexpr size_t kAhead = 8;
  if (draws_.size() + kAhead < draws_.capacity()) prefetchToWrite(&draw + kAhead, sizeof draw);
  try {
    draw.shader = shader;
    applyState(draw, state);
    describe(draw, geometry);
  } catch (const Error& fault) {
    draws_.pop_back();
    const std::string name = label_.empty() ? std::string(shader.program->name) : fmt::format("'{}'", label_);
    throw Error("draw {} ({}): {}", draws_.size(), name, fault.what());
  }
  if (geometry.instanceCount != 1) splitInstances(geometry);
  if (shader.program->geometry != nullptr) runGeometryShader(index);
}

void Frame::describe(Draw& draw, const Geometry& geometry) {
  draw.label = label_;
  draw.attributes = std::span(geometry.attributes).first(draw.shader.program->attributeSizes.size());
  if (!geometry.outlastsFrame) draw.attributes = arena_.copy(draw.attributes);
  choosePositions(draw, geometry);
  if (geometry.primitiveRestart || hasAdjacency(draw.topology)) {
    if (const std::optional<Topology> list = listPrimitives(draw, geometry, listedIndices_)) {
      draw.topology = *list;
      draw.indices = keep(listedIndices_);
      draw.first = 0;
      draw.count = uint32_t(listedIndices_.size());
    }
  }
  chooseVertices(draw, geometry);
  draw.configureRecords();
}

// A draw's vertices are all in memory at once, so it takes only as many instances as a partial render holds.
void Frame::splitInstances(const Geometry& geometry) {
  constexpr uint32_t kMostAtOnce = 1 << 20;
  const Draw one = draws_.back();
  draws_.pop_back();
  const uint32_t together = std::max(kMostAtOnce / std::max({one.vertexCount, one.primitiveCount, 1U}), 1U);
  uint32_t done = 0;
  do {
    const uint32_t instances = std::min(geometry.instanceCount - done, together);
    Draw& draw = draws_.emplace_back(one);
    draw.firstInstance += done;
    draw.vertexCount *= instances;
    draw.primitiveCount *= instances;
    done += instances;
  } while (done < geometry.instanceCount);
}

void Frame::clearRegion(const ClearRegion& region) {
  dispatch(simd(), [&]<Simd target>() { drawClear<target>(*this, region); });
}

void Frame::restate(size_t index, const DrawState& state) {
  Draw draw = draws_.at(index);
  applyState(draw, state);
  draw.configureRecords();
  draws_[index] = draw;
}

void Frame::applyState(Draw& draw, const DrawState& state) {
  draw.state = state;
  draw.state.attachments = arena_.copy(state.attachments);
  draw.configure(summary_);
  usesStencil_ |= state.usesStencil();
}

}  // namespace rastrum
