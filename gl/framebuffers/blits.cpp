// glBlitFramebuffer (section 4.3.3).
#include <cmath>
#include <glm/common.hpp>

#include "gl/capturing/capturer.h"
#include "gl/framebuffers/chapters.h"
#include "raster/blit.h"

namespace rastrum::gl {
namespace {

// Two opposite corners, in either order. Doubles hold their differences, which an int may not.
struct BlitCorners {
  bool operator==(const BlitCorners&) const = default;
  glm::dvec2 size() const { return glm::abs(second - first); }

  glm::dvec2 first, second;
};

struct Blit {
  BlitCorners from, to;
  Filter filter;
};

// One image to copy, and where to.
struct BlitPair {
  Image from, to;
  Aspect aspect;
};

// The pixels that a blit writes, and where in the source their centres lie.
struct BlitArea {
  // They are within `bounds`, and their centres within the source.
  BlitArea(const Blit& blit, glm::ivec2 sourceSize, const ClippedRectangle& bounds) {
    for (int axis = 0; axis < 2; ++axis) {
      const double from = blit.from.first[axis], to = blit.to.first[axis], toEnd = blit.to.second[axis];
      if (from == blit.from.second[axis] || to == toEnd) return;
      step[axis] = (blit.from.second[axis] - from) / (toEnd - to);
      const auto source = [&](double pixel) { return from + (pixel + 0.5 - to) * step[axis]; };
      const auto isOutside = [&](int pixel) {
        return source(pixel) < 0 || source(pixel) >= sourceSize[axis];
      };
      const auto bounded = [&](double edge) {
        return int(std::clamp<double>(edge, bounds.corner[axis], bounds.corner[axis] + bounds.size[axis]));
      };
      int first = bounded(std::min(to, toEnd)), end = bounded(std::max(to, toEnd));
      while (first < end && isOutside(first)) ++first;
      while (first < end && isOutside(end - 1)) --end;
      corner[axis] = first;
      size[axis] = end - first;
      start[axis] = source(first);
    }
  }

  // Of whole rows, perhaps upside down.
  bool isCopy() const { return step.x == 1 && std::abs(step.y) == 1; }

  glm::ivec2 corner{0}, size{0};
  glm::dvec2 start{0}, step{0};
};

// A source of one sample gives it to each of the target's.
void copyArea(const BlitPair& pair, const BlitArea& area, Filter filter, ThreadPool& threads) {
  const auto& [from, to, aspect] = pair;
  // Between two sRGB images, a copy need not decode.
  const auto layout = area.isCopy() && from.format->isSrgb() == to.format->isSrgb()
                          ? &InternalFormat::transferLayout
                          : &InternalFormat::layout;
  const PixelLayout source = (from.format->*layout)(aspect);
  const ConstImageView view = from.view(aspect);
  to.storage->of(aspect).write(to.level, to.layer, area.corner, area.size, [&](const ImageView& pixels) {
    for (int sample = 0; sample < to.samples; ++sample) {
      const PixelRows<std::byte> rows{pixels.at(0, 0, sample), pixels.rowPitch, (to.format->*layout)(aspect)};
      const int read = sample % from.samples;
      if (area.isCopy()) {
        convertRows(
            {view.at(int(area.start.x), int(area.start.y), read), view.rowPitch * int(area.step.y), source},
            rows, area.size, &threads);
      } else {
        stretchPixels({from.storage->of(aspect), from.level, from.layer * from.samples + read, source,
                       area.start, area.step, filter},
                      rows, area.size, &threads);
      }
    }
  });
}

bool isSameImage(const Image& a, const Image& b) {
  return a.storage == b.storage && a.level == b.level && a.layer == b.layer;
}

// With all that was drawn into it. It is a copy where the blit would overwrite it, or where a filter would
// take its storage for what it no longer is: sRGB, or plain.
Image sourceOfBlit(Context& context, const BlitPair& pair, const BlitArea& area) {
  const auto& [from, to, aspect] = pair;
  if (from.samples > to.samples) return singleSampled(context, from, aspect);
  context.recorder.finishDrawingInto(*from.storage);
  const ConstImageView pixels = from.view(aspect);
  if (!isSameImage(from, to) && (area.isCopy() || pixels.format == from.storage->of(aspect).format()))
    return from;
  Image copy = Image::make(*from.format, from.size, from.samples);
  copy.storage->of(aspect).write(pixels);
  return copy;
}

// A pass resolves whole images, with every channel that is stored.
bool isPlainResolve(const BlitPair& pair, const BlitArea& area) {
  const auto& [from, to, aspect] = pair;
  return from.samples > to.samples && area.size == from.size && area.size == to.size &&
         area.step == glm::dvec2(1) &&
         (from.format->base == to.format->base || from.format->alphaBits > 0 || aspect != Aspect::Color);
}

bool isPlainCopy(const BlitPair& pair, const BlitArea& area) {
  const auto& [from, to, aspect] = pair;
  return from.format == to.format && to.samples == 1 && area.size == from.size && area.size == to.size &&
         area.step == glm::dvec2(1) && !isSameImage(from, to);
}

void runBlit(Context& context, const Blit& blit, const BlitPair& pair, glm::ivec2 targetSize) {
  const Rect limit =
      context.fixed.scissorTest ? context.fixed.scissor : Rect{0, 0, targetSize.x, targetSize.y};
  const BlitArea area(blit, pair.from.size, {{limit.x, limit.y}, {limit.width, limit.height}, targetSize});
  if (area.size.x == 0 || area.size.y == 0) return;
  if (Capturer::instance != nullptr)
    Capturer::instance->blit(context, pair.from, pair.to, pair.aspect,
                             isPlainResolve(pair, area) || isPlainCopy(pair, area));
  Recorder& recorder = context.recorder;
  if (isPlainResolve(pair, area)) return recorder.resolve(pair.from, pair.to, pair.aspect);

  const Image source = sourceOfBlit(context, pair, area);
  if (area.size == pair.to.size) recorder.invalidate(pair.to, pair.aspect);
  recorder.finishUsing(*pair.to.storage);
  copyArea({source, pair.to, pair.aspect}, area, source.samples > 1 ? Filter::Nearest : blit.filter,
           recorder.renderer().threads());
}

bool canBlit(const Context& context, const BlitPair& pair) {
  const InternalFormat &from = *pair.from.format, &to = *pair.to.format;
  const auto sizedAlike = [](GLenum name) { return name == GL_BGRA8_EXT ? GL_RGBA8 : name; };
  if (!context.isDesktop() && (pair.aspect != Aspect::Color || pair.from.samples > 1))
    return sizedAlike(from.name) == sizedAlike(to.name);
  if (pair.aspect == Aspect::Stencil) return true;
  if (pair.aspect == Aspect::Depth) return from.depthBits == to.depthBits;
  return (!from.isInteger() && !to.isInteger()) || from.componentType() == to.componentType();
}

void checkBlitPair(const Context& context, const BlitPair& pair, Filter filter) {
  if (!canBlit(context, pair))
    throw CallError(GL_INVALID_OPERATION, "{} cannot be blitted to {}", enumName(pair.from.format->name),
                    enumName(pair.to.format->name));
  require(filter == Filter::Nearest || !pair.from.format->isInteger(), GL_INVALID_OPERATION,
          "integers cannot be filtered");
  require(context.isDesktop() || pair.from != pair.to, GL_INVALID_OPERATION,
          "an image cannot be blitted to itself");
}

void checkBlitSamples(const Context& context, const Blit& blit, int read, int drawn) {
  if (context.isDesktop())
    return require(std::max(read, drawn) == 1 || blit.from.size() == blit.to.size(), GL_INVALID_OPERATION,
                   "samples cannot be stretched");
  require(drawn == 1, GL_INVALID_OPERATION, "the draw framebuffer has several samples");
  require(read == 1 || blit.from == blit.to, GL_INVALID_OPERATION, "a resolve cannot move or stretch");
}

// A buffer that either framebuffer lacks is left out.
std::vector<BlitPair> blitPairs(const BoundFramebuffer& read, const DrawTargets& targets,
                                GLbitfield buffers) {
  std::vector<BlitPair> pairs;
  const auto add = [&](GLbitfield bit, const Image& from, const Image& to, Aspect aspect) {
    if ((buffers & bit) != 0 && from && to) pairs.push_back({from, to, aspect});
  };
  for (const Image& color : targets.color) add(GL_COLOR_BUFFER_BIT, read.readImage(), color, Aspect::Color);
  add(GL_DEPTH_BUFFER_BIT, read.image(FramebufferObject::kDepth), targets.depth, Aspect::Depth);
  add(GL_STENCIL_BUFFER_BIT, read.image(FramebufferObject::kStencil), targets.stencil, Aspect::Stencil);
  return pairs;
}

void BlitFramebuffer(Context& context, GLint fromX0, GLint fromY0, GLint fromX1, GLint fromY1, GLint toX0,
                     GLint toY0, GLint toX1, GLint toY1, GLbitfield buffers, GLenum filter) {
  if (filter != GL_NEAREST && filter != GL_LINEAR) refuseEnum("filter", filter);
  const GLbitfield unknown =
      buffers & ~GLbitfield{GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT};
  require(unknown == 0, GL_INVALID_VALUE, "the mask has unknown bits, {:#x}", unknown);
  require(filter == GL_NEAREST || (buffers & ~GLbitfield{GL_COLOR_BUFFER_BIT}) == 0, GL_INVALID_OPERATION,
          "depth and stencil cannot be filtered");
  const Blit blit{{{fromX0, fromY0}, {fromX1, fromY1}},
                  {{toX0, toY0}, {toX1, toY1}},
                  filter == GL_LINEAR ? Filter::Linear : Filter::Nearest};
  const BoundFramebuffer read(context, GL_READ_FRAMEBUFFER);
  read.requireComplete();
  const DrawTargets targets = drawTargets(context);
  checkBlitSamples(context, blit, read.samples(), targets.samples);

  const std::vector<BlitPair> pairs = blitPairs(read, targets, buffers);
  for (const BlitPair& pair : pairs) checkBlitPair(context, pair, blit.filter);
  if (context.queries.skipsRendering()) return;
  for (const BlitPair& pair : pairs) runBlit(context, blit, pair, targets.size);
}

const EntryPoint kBlitCalls[] = {RASTRUM_CALL(BlitFramebuffer)};

}  // namespace

const Chapter kBlits{kBlitCalls};

}  // namespace rastrum::gl
