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
  drawCount_ = 0;
  arena_.reset();
  for (const std::unique_ptr<Frame>& frame : threadFrames_) frame->arena_.reset();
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
    if (drawCount_ > 0) throw Error("useSrgb() comes too late: the frame has {} draws", drawCount_);
    image->view.format = Format::Srgb8Alpha8;
  }
  summary_.firstFormat = pass_.color[0].target.view.format;
}

Draw& Frame::append() {
  if (drawCount_ == draws_.size()) draws_.emplace_back();
  return draws_[drawCount_++];
}

void Frame::record(const Geometry& geometry, const BoundShader& shader, const DrawState& state) {
  const size_t index = drawCount_;
  Draw& draw = append();
  try {
    draw.shader = shader;
    applyState(draw, state);
    describe(draw, geometry);
  } catch (const Error& fault) {
    --drawCount_;
    const std::string name = label_.empty() ? std::string(shader.program->name) : fmt::format("'{}'", label_);
    throw Error("draw {} ({}): {}", index, name, fault.what());
  }
  if (geometry.instanceCount != 1) splitInstances(geometry);
  if (shader.program->geometry != nullptr && !isThreadFrame_) runGeometryShader(index);
}

void Frame::recordEach(size_t count, const std::function<void(Frame&, size_t)>& record) {
  constexpr size_t kFewestToShare = 256;
  if (count >= kFewestToShare && !isThreadFrame_ && renderer_->threads().size() > 1 &&
      recordOnAllThreads(count, record))
    return;
  for (size_t index = 0; index < count; ++index) record(*this, index);
}

// Gives up at anything but one plain draw for each call. Errors are then found again, with the draw's number.
bool Frame::recordOnAllThreads(size_t count, const std::function<void(Frame&, size_t)>& record) {
  ThreadPool& threads = renderer_->threads();
  while (std::ssize(threadFrames_) < threads.size()) threadFrames_.push_back(std::make_unique<Frame>());
  for (const std::unique_ptr<Frame>& frame : threadFrames_) {
    frame->isThreadFrame_ = true;
    frame->renderer_ = renderer_;
    frame->pass_ = pass_;
    frame->summary_ = summary_;
    frame->label_ = label_;
    frame->usesStencil_ = false;
  }
  if (draws_.size() < drawCount_ + count) draws_.resize(drawCount_ + count);

  constexpr size_t kJob = 64, kAhead = 4;
  try {
    threads.forEach((count + kJob - 1) / kJob,
                    [&](size_t job, int thread) {
                      Frame& own = *threadFrames_[thread];
                      for (size_t index = job * kJob, end = std::min(index + kJob, count); index < end;
                           ++index) {
                        if (index + kAhead < end)
                          prefetchToWrite(&draws_[drawCount_ + index + kAhead], sizeof(Draw));
                        own.drawCount_ = 0;
                        record(own, index);
                        if (own.drawCount_ != 1 || own.draws_[0].shader.program->geometry != nullptr)
                          throw Error("call {} did not make one plain draw", index);
                        draws_[drawCount_ + index] = own.draws_[0];
                      }
                    },
                    8);
  } catch (const Error&) {
    return false;
  }
  drawCount_ += count;
  label_ = draws_[drawCount_ - 1].label;
  for (const std::unique_ptr<Frame>& frame : threadFrames_) usesStencil_ |= frame->usesStencil_;
  return true;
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
  const Draw one = draws_[--drawCount_];
  const uint32_t together = std::max(kMostAtOnce / std::max({one.vertexCount, one.primitiveCount, 1U}), 1U);
  uint32_t done = 0;
  do {
    const uint32_t instances = std::min(geometry.instanceCount - done, together);
    Draw& draw = append() = one;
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
  if (index >= drawCount_) throw Error("there is no draw {}: the frame has {}", index, drawCount_);
  Draw draw = draws_[index];
  applyState(draw, state);
  draw.configureRecords();
  draws_[index] = draw;
}

void Frame::replace(size_t index, const Geometry& geometry, const BoundShader& shader,
                    const DrawState& state) {
  if (index >= drawCount_) throw Error("there is no draw {}: the frame has {}", index, drawCount_);
  Draw draw = draws_[index];
  const std::string_view label = draw.label;
  draw.shader = shader;
  applyState(draw, state);
  describe(draw, geometry);
  draw.label = label;
  draw.vertexCount *= geometry.instanceCount;
  draw.primitiveCount *= geometry.instanceCount;
  draws_[index] = draw;
}

void Frame::applyState(Draw& draw, const DrawState& state) {
  draw.state = state;
  draw.state.attachments = arena_.copy(state.attachments);
  draw.configure(summary_);
  usesStencil_ |= state.usesStencil();
}

}  // namespace rastrum
