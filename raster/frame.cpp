#include "raster/frame.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <limits>
#include <string>

#include "raster/error.h"
#include "raster/memory/prefetch.h"
#include "raster/renderer.h"

namespace rastrum {
namespace {

// Keeps a draw's records within reach of 32-bit offsets.
constexpr size_t kMaxVerticesInDraw = size_t{1} << 28;

// Works out which vertices the draw reads.
void chooseVertices(Draw& draw, const Geometry& geometry) {
  const Indices& indices = geometry.indices;
  size_t available = std::numeric_limits<size_t>::max();
  if (indices.isBound()) {
    available = indices.count();
  } else if (!geometry.count) {
    // The first array sets the count, so that a shorter one after it is an error and not a shorter draw.
    const auto array = std::ranges::find_if_not(draw.attributes, &Attribute::isConstant);
    if (array == draw.attributes.end())
      throw Error("with no indices and no attribute array, it needs a count");
    available = array->count();
  }
  const size_t count = geometry.count.value_or(available - std::min(geometry.first, available));
  if (geometry.first > available || count > available - geometry.first)
    throw Error("it draws {} from position {}, but there are only {} {}", count, geometry.first, available,
                indices.isBound() ? "indices" : "vertices");

  size_t lowest = geometry.first, highest = geometry.first + count - 1;
  if (indices.isBound() && count > 0) {
    const Indices part = count == indices.count() ? indices : indices.part(geometry.first, count);
    lowest = part.lowest();
    highest = part.highest();
  }
  if (count > 4 * kMaxVerticesInDraw)
    throw Error("it draws {} vertices; the limit is {}", count, 4 * kMaxVerticesInDraw);
  draw.first = geometry.first;
  draw.count = uint32_t(count);
  draw.primitiveCount = uint32_t(primitiveCount(draw.topology, count));
  if (count == 0) return;

  for (size_t slot = 0; slot < draw.attributes.size(); ++slot) {
    const size_t length = draw.attributes[slot].count();
    if (highest < length) continue;
    if (!indices.isBound())
      throw Error("attribute {} has {} vertices, but the draw needs {}", slot, length, highest + 1);
    size_t position = geometry.first;
    while (position + 1 < geometry.first + count && indices[position] < length) ++position;
    throw Error("index {} at position {} is past the {} vertices of attribute {}", indices[position],
                position, length, slot);
  }
  if (highest >= kMaxVerticesInDraw)
    throw Error("it reaches vertex {}; the limit is {}", highest, kMaxVerticesInDraw);
  draw.lowestVertex = uint32_t(lowest);
  draw.vertexCount = draw.primitiveCount == 0 ? 0 : uint32_t(highest - lowest + 1);
}

void checkState(const DrawState& state) {
  if (const auto& view = state.viewport) {
    if (view->width < 0 || view->height < 0 || std::max(view->width, view->height) > kMaxImageSide ||
        std::min(view->x, view->y) < -kMaxImageSide || std::max(view->x, view->y) > kMaxImageSide)
      throw Error("its viewport is {}x{} at {},{}; sizes run from 0 to {} and corners as far either way",
                  view->width, view->height, view->x, view->y, kMaxImageSide);
  }
  if (state.scissor && (state.scissor->width < 0 || state.scissor->height < 0))
    throw Error("its scissor has a negative size, {}x{}", state.scissor->width, state.scissor->height);
  if (!(state.pointSize > 0 && state.lineWidth > 0))
    throw Error("its point size, {}, and line width, {}, must be positive", state.pointSize, state.lineWidth);
  if (!std::isfinite(state.depth.offset.factor + state.depth.offset.units))
    throw Error("its polygon offset, {} and {}, is not finite", state.depth.offset.factor,
                state.depth.offset.units);
}

PixelBox intersect(const PixelBox& box, const Rect& rect) {
  const auto last = [](int start, int size, int limit) {
    return int(std::clamp<int64_t>(int64_t{start} + size - 1, -1, limit));
  };
  return {glm::max(box.min, {rect.x, rect.y}),
          {last(rect.x, rect.width, box.max.x), last(rect.y, rect.height, box.max.y)}};
}

Route chooseRoute(const Draw& draw) {
  if (draw.shader.mayDiscard) return Route::LateTest;
  if (draw.state.colorMask == glm::bvec4(false)) return Route::DepthOnly;
  return draw.readsColor() || draw.state.stencil.isUsed() ? Route::EarlyTest : Route::Deferred;
}

}  // namespace

Simd Frame::simd() const { return renderer_->simd(); }

void Frame::begin(Renderer& renderer, Framebuffer& target, const Clear& clear) {
  renderer_ = &renderer;
  target_ = &target;
  size_ = target.size();
  options_ = target.options();
  clear_ = clear;
  ignoresMips_ = false;
  label_ = {};
  draws_.clear();
  arena_.reset();
}

void Frame::record(const Geometry& geometry, const BoundShader& shader, const DrawState& state) {
  Draw& draw = draws_.emplace_back();
  constexpr size_t kAhead = 8;
  if (draws_.size() + kAhead < draws_.capacity()) prefetchToWrite(&draw + kAhead, sizeof draw);
  try {
    draw.shader = shader;
    draw.label = label_;
    draw.topology = geometry.topology;
    draw.indices = geometry.indices;
    draw.attributes = std::span(geometry.attributes).first(shader.program->attributeSizes.size());
    if (!geometry.outlastsFrame) draw.attributes = arena_.copy(draw.attributes);
    for (size_t slot = 0; slot < draw.attributes.size(); ++slot)
      if (!draw.attributes[slot].isBound())
        throw Error("its vertex shader takes {} attributes, but attribute {} is missing",
                    draw.attributes.size(), slot);
    chooseVertices(draw, geometry);
    draw.recordSize = 1 + (std::popcount(draw.storedVaryings()) + 3) / 4;
    applyState(draw, state);
  } catch (const Error& fault) {
    draws_.pop_back();
    const std::string name = label_.empty() ? std::string(shader.program->name) : fmt::format("'{}'", label_);
    throw Error("draw {} ({}): {}", draws_.size(), name, fault.what());
  }
}

void Frame::restate(size_t index, const DrawState& state) { applyState(draws_.at(index), state); }

void Frame::applyState(Draw& draw, const DrawState& state) const {
  checkState(state);
  const PixelBox whole{{0, 0}, size_ - 1};
  draw.state = state;
  draw.samples = options_.samples;
  draw.viewport = state.viewport.value_or(Rect{0, 0, size_.x, size_.y});
  draw.bounds = intersect(whole, draw.viewport);
  if (state.scissor) draw.bounds = intersect(draw.bounds, *state.scissor);
  draw.scissored = draw.bounds != whole;
  draw.route = chooseRoute(draw);
}

}  // namespace rastrum
