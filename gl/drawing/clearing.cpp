// Clearing the buffers (section 4.2.3).
#include "gl/capturing/capturer.h"
#include "gl/drawing/chapters.h"
#include "gl/drawing/state_translation.h"

namespace rastrum::gl {
namespace {

struct ClearValues {
  glm::dvec4 color{0};
  float depth = 0;
  GLint stencil = 0;

  glm::dvec4 at(int point) const {
    return point == kDepthPoint     ? glm::dvec4(depth)
           : point == kStencilPoint ? glm::dvec4(uint8_t(stencil))
                                    : color;
  }
};

// Which attachments the write masks let a clear change, and which of them in every bit.
struct ClearedAttachments {
  ClearedAttachments(const FixedFunction& fixed, const DrawTargets& targets, AttachmentSet wanted) {
    const auto add = [&](int point, unsigned bits, unsigned mask) {
      if (!contains(wanted, point) || (bits & mask) == 0) return;
      ((bits & ~mask) == 0 ? unmasked : masked) |= 1U << point;
      if (point < kDepthPoint) channels |= bits;
    };
    const AttachmentSet colors = colorAttachments(targets);
    for (int point = 0; point < kDepthPoint; ++point)
      if (contains(colors, point))
        add(point, channelsOf(*targets.color[point].format), channelsOf(fixed.colorMasks[point]));
    if (targets.depth) add(kDepthPoint, 1, unsigned(fixed.depthMask));
    if (targets.stencil) add(kStencilPoint, UINT8_MAX, fixed.frontStencil.writeMask);
  }

  AttachmentSet masked = 0, unmasked = 0;
  unsigned channels = 0;  // That the colour attachments among them have.
};

bool scissorLeavesAll(const FixedFunction& fixed, glm::ivec2 size) {
  const auto [x, y, width, height] = fixed.scissor;
  return !fixed.scissorTest ||
         (x <= 0 && y <= 0 && int64_t{x} + width >= size.x && int64_t{y} + height >= size.y);
}

ClearRegion regionToClear(const FixedFunction& fixed, AttachmentSet set, glm::bvec4 colorMask,
                          const ClearValues& values) {
  ClearRegion region{.attachments = uint8_t(set),
                     .colorMask = colorMask,
                     .stencilMask = uint8_t(fixed.frontStencil.writeMask)};
  if (fixed.scissorTest) region.scissor = fixed.scissor;
  if ((set & kColorBits) != 0) region.color = values.color;
  if ((set & kDepthBit) != 0) region.depth = values.depth;
  if ((set & kStencilBit) != 0) region.stencil = uint8_t(values.stencil);
  return region;
}

// A region has one colour mask, so a set of attachments may need several.
template <class Visit>
void forEachRegion(const FixedFunction& fixed, const ClearedAttachments& cleared, AttachmentSet rest,
                   const ClearValues& values, const Visit& visit) {
  while (rest != 0) {
    const glm::bvec4 mask = fixed.colorMasks[std::min(std::countr_zero(rest), kDepthPoint - 1)];
    AttachmentSet alike = rest;
    for (int point = 0; point < kDepthPoint; ++point)
      if (fixed.colorMasks[point] != mask) alike &= ~(1U << point);
    visit(regionToClear(fixed, alike, maskOnly(cleared.channels, mask), values));
    rest &= ~alike;
  }
}

void clearTargets(Context& context, const DrawTargets& targets, AttachmentSet wanted,
                  const ClearValues& values) {
  const FixedFunction& fixed = context.fixed;

  const ClearedAttachments cleared(fixed, targets, wanted);
  const AttachmentSet all = cleared.masked | cleared.unmasked,
                      whole = scissorLeavesAll(fixed, targets.size) ? cleared.unmasked : 0,
                      partial = all & ~whole;
  if (all == 0 || fixed.rasterizerDiscard || context.queries.skipsRendering() ||
      std::min(targets.size.x, targets.size.y) == 0)
    return;

  if (Capturer::instance != nullptr)
    forEachRegion(fixed, cleared, all, values, [&](const ClearRegion& region) {
      Capturer::instance->clear(context, targets, region, whole);
    });

  // The pass before this one need not store what is about to be overwritten.
  for (int point = 0; point < kPointCount; ++point)
    if (const Image& image = imageAt(targets, point); contains(whole, point) && image.size == targets.size)
      context.recorder.invalidate(image, aspectAt(point), targets.layers);

  PendingPass& pass = context.recorder.passFor(targets, {.written = all});
  for (int point = 0; point < kPointCount; ++point)
    if (contains(whole, point)) pass.clearWhole(point, values.at(point));
  forEachRegion(fixed, cleared, partial, values,
                [&](const ClearRegion& region) { pass.clearRegion(region); });
}

void clearAttachments(Context& context, AttachmentSet wanted, const ClearValues& values) {
  const DrawTargets targets = drawTargets(context);
  clearTargets(context, targets, wanted, values);
  if (std::ranges::none_of(context.framebuffers.draw->points, &AttachmentPoint::isLayered)) return;

  // Unlike a draw, a clear also reaches the layers that only some attachments have (OpenGL 4.6, section 9.8).
  for (int point = 0; point < kPointCount; ++point) {
    Image image = imageAt(targets, point);
    const int more = image ? image.storage->of(aspectAt(point)).imageCount(image.level) - targets.layers : 0;
    if (more == 0) continue;
    image.layer = targets.layers;
    DrawTargets rest{.size = targets.size, .samples = targets.samples, .layers = more};
    (point == kDepthPoint ? rest.depth : point == kStencilPoint ? rest.stencil : rest.color[point]) = image;
    clearTargets(context, rest, wanted, values);
  }
}

void Clear(Context& context, GLbitfield buffers) {
  if (context.api == Api::Compatibility) buffers &= ~GLbitfield{GL_ACCUM_BUFFER_BIT};  // There is none.
  const GLbitfield unknown =
      buffers & ~GLbitfield{GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT};
  require(unknown == 0, GL_INVALID_VALUE, "the mask has unknown bits, {:#x}", unknown);
  const auto chosen = [&](GLbitfield bit, AttachmentSet set) { return (buffers & bit) != 0 ? set : 0; };
  clearAttachments(context,
                   chosen(GL_COLOR_BUFFER_BIT, kColorBits) | chosen(GL_DEPTH_BUFFER_BIT, kDepthBit) |
                       chosen(GL_STENCIL_BUFFER_BIT, kStencilBit),
                   {context.fixed.clearColor, context.fixed.clearDepth, context.fixed.clearStencil});
}

void requireDrawBuffer(GLint drawBuffer, int count) {
  require(drawBuffer >= 0 && drawBuffer < count, GL_INVALID_VALUE,
          "there is no draw buffer {} of that kind: there are {}", drawBuffer, count);
}

template <class Number>
void clearColorBuffer(Context& context, GLenum buffer, GLint drawBuffer, const Number* value) {
  if (buffer != GL_COLOR) refuseEnum("buffer for such a value", buffer);
  requireDrawBuffer(drawBuffer, kMaxColorAttachments);
  clearAttachments(context, 1U << drawBuffer, {.color = {value[0], value[1], value[2], value[3]}});
}

constexpr auto& ClearBufferuiv = clearColorBuffer<GLuint>;

void ClearBufferfv(Context& context, GLenum buffer, GLint drawBuffer, const GLfloat* value) {
  if (buffer != GL_DEPTH) return clearColorBuffer(context, buffer, drawBuffer, value);
  requireDrawBuffer(drawBuffer, 1);
  clearAttachments(context, kDepthBit, {.depth = clampToUnit(*value)});
}

void ClearBufferiv(Context& context, GLenum buffer, GLint drawBuffer, const GLint* value) {
  if (buffer != GL_STENCIL) return clearColorBuffer(context, buffer, drawBuffer, value);
  requireDrawBuffer(drawBuffer, 1);
  clearAttachments(context, kStencilBit, {.stencil = *value});
}

void ClearBufferfi(Context& context, GLenum buffer, GLint drawBuffer, GLfloat depth, GLint stencil) {
  if (buffer != GL_DEPTH_STENCIL) refuseEnum("buffer for a depth and a stencil value", buffer);
  requireDrawBuffer(drawBuffer, 1);
  clearAttachments(context, kDepthBit | kStencilBit, {.depth = clampToUnit(depth), .stencil = stencil});
}

// It is not clamped, for the sake of float attachments (EXT_color_buffer_float).
void ClearColor(Context& context, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
  context.fixed.clearColor = {red, green, blue, alpha};
}
// EXT_texture_integer.
template <class Integer>
void clearColorTo(Context& context, Integer red, Integer green, Integer blue, Integer alpha) {
  context.fixed.clearColor = {red, green, blue, alpha};
}
constexpr auto& ClearColorIiEXT = clearColorTo<GLint>;
constexpr auto& ClearColorIuiEXT = clearColorTo<GLuint>;

void ClearDepthf(Context& context, GLfloat depth) { context.fixed.clearDepth = clampToUnit(depth); }
void ClearDepth(Context& context, GLdouble depth) { ClearDepthf(context, float(depth)); }
void ClearStencil(Context& context, GLint stencil) { context.fixed.clearStencil = stencil; }

std::optional<StateValue> clearState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  const glm::dvec4 color = context.fixed.clearColor;
  switch (name) {
    case GL_COLOR_CLEAR_VALUE:
      return StateValue({color.r, color.g, color.b, color.a}, StateValue::Kind::Normalized);
    case GL_DEPTH_CLEAR_VALUE: return StateValue(context.fixed.clearDepth, StateValue::Kind::Normalized);
    case GL_STENCIL_CLEAR_VALUE: return context.fixed.clearStencil;
    default: return std::nullopt;
  }
}

const EntryPoint kClearCalls[] = {RASTRUM_CALL(Clear),
                                  RASTRUM_CALL(ClearBufferfv),
                                  RASTRUM_CALL(ClearBufferiv),
                                  RASTRUM_CALL(ClearBufferuiv),
                                  RASTRUM_CALL(ClearBufferfi),
                                  RASTRUM_CALL(ClearColor),
                                  RASTRUM_CALL(ClearDepthf),
                                  RASTRUM_CALL(ClearStencil),
                                  RASTRUM_DESKTOP_CALL(ClearDepth),
                                  RASTRUM_DESKTOP_CALL(ClearColorIiEXT),
                                  RASTRUM_DESKTOP_CALL(ClearColorIuiEXT)};

}  // namespace

const Chapter kClearing{kClearCalls, clearState};

}  // namespace rastrum::gl
