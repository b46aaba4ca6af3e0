#include "raster/draw.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "raster/error.h"
#include "raster/image.h"

namespace rastrum {
namespace {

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
  if (const auto [near, far] = state.depthRange; !(near >= 0 && near <= 1 && far >= 0 && far <= 1))
    throw Error("its depth range, {} to {}, is not within 0 to 1", near, far);
  if (state.attachments.size() > kMaxColorAttachments)
    throw Error("it has states for {} attachments; the limit is {}", state.attachments.size(),
                kMaxColorAttachments);
}

void checkSorted(const DrawState& state, Format format) {
  if (!state.blendOf(0).mixesAs(kAlphaBlend) && !state.blendOf(0).mixesAs(kPremultipliedBlend))
    throw Error("to blend by depth, it must use kAlphaBlend or kPremultipliedBlend");
  if (state.depth.write || state.colorMaskOf(0) != glm::bvec4(true) || !state.encodesSrgb)
    throw Error("to blend by depth, it must write no depth, mask no channel and leave encodesSrgb on");
  if (layoutOf(format).isInteger()) throw Error("it cannot blend by depth into {}", name(format));
}

void checkSingleSource(const BlendState& blend, size_t attachment) {
  if (blend.color.readsSecondOutput() || blend.alpha.readsSecondOutput())
    throw Error("attachment {} is blended with two sources, which only the first can be", attachment);
}

PixelBox intersect(const PixelBox& box, const Rect& rect) {
  const auto last = [](int start, int size, int limit) {
    return int(std::clamp<int64_t>(int64_t{start} + size - 1, -1, limit));
  };
  return {glm::max(box.min, {rect.x, rect.y}),
          {last(rect.x, rect.width, box.max.x), last(rect.y, rect.height, box.max.y)}};
}

Route chooseRoute(const Draw& draw) {
  const DrawState& state = draw.state;
  const bool altersCoverage =
      draw.samples > 1 && (state.alphaToCoverage || (~state.sampleMask & firstLanes(draw.samples)) != 0);
  if (draw.shader.mayDiscard || altersCoverage || draw.altersDepth()) return Route::LateTest;
  if (draw.writtenAttachments == 0) return Route::DepthOnly;
  return draw.readsColor || state.usesStencil() || state.query != nullptr ? Route::EarlyTest
                                                                          : Route::Deferred;
}

}  // namespace

void Draw::configure(const PassSummary& pass) {
  const glm::ivec2 size = pass.size;
  checkState(state);
  const PixelBox whole{{0, 0}, size - 1};
  samples = pass.samples;
  viewport = state.viewport.value_or(Rect{0, 0, size.x, size.y});
  bounds = intersect(whole, viewport);
  if (state.scissor) bounds = intersect(bounds, *state.scissor);
  scissored = bounds != whole || state.query != nullptr;

  writtenAttachments = 0;
  const BlendState& first = state.blendOf(0);
  readsSecondOutput = first.color.readsSecondOutput() || first.alpha.readsSecondOutput();
  readsColor = readsSecondOutput;  // It leaves the other attachments as they are.
  for (const size_t index : EachBit(pass.attachments & (readsSecondOutput ? 1 : 0xff))) {
    if (index > 0) checkSingleSource(state.blendOf(index), index);
    writtenAttachments |= int(state.colorMaskOf(index) != glm::bvec4(false)) << index;
    readsColor |= state.colorMaskOf(index) != glm::bvec4(true) ||
                  state.blendOf(index).logicOp != LogicOp::Copy ||
                  (state.blendOf(index).isUsed() && (pass.integerAttachments >> index & 1) == 0);
  }

  if (isSorted()) checkSorted(state, pass.firstFormat);
  packsColor = state.formatSeen(pass.firstFormat) == Format::Rgba8 && !isSorted() && !state.alphaToCoverage &&
               !state.alphaToOne && !readsSecondOutput;
  route = chooseRoute(*this);
}

}  // namespace rastrum
