#include "gl/drawing/state_translation.h"

#include <cmath>

namespace rastrum::gl {
namespace {

// What a program writes into an attachment of another kind, or does not write at all, is undefined. Such an
// attachment is left alone.
AttachmentSet attachmentsSuitedTo(const glsl::Interface& program, const DrawTargets& targets) {
  AttachmentSet floats = program.broadcastsColor ? kColorBits : 0, integers = 0, suited = 0;
  for (const glsl::LocatedVariable& output : program.outputs)
    if (output.location >= 0)
      (output.type.scalar == glsl::Scalar::Float ? floats : integers) |=
          ((1U << std::max(output.arraySize, 1)) - 1) << output.location;
  for (AttachmentSet rest = colorAttachments(targets); rest != 0; rest &= rest - 1) {
    const int point = std::countr_zero(rest);
    suited |= (layoutOf(targets.color[point].format->storage).isInteger() ? integers : floats) & 1U << point;
  }
  return suited;
}

// The stored alpha stands for 1, whatever it is (section 4.1.7).
BlendState withoutDestinationAlpha(BlendState blend) {
  for (BlendFactor* const factor : {&blend.color.source, &blend.color.destination}) {
    if (*factor == BlendFactor::DestinationAlpha) *factor = BlendFactor::One;
    if (*factor == BlendFactor::OneMinusDestinationAlpha || *factor == BlendFactor::SourceAlphaSaturate)
      *factor = BlendFactor::Zero;
  }
  // Nothing reads the result's alpha, so it is made in the way that is fastest.
  blend.alpha = blend.color == BlendFunction{} ? BlendFunction{} : kAlphaBlend.alpha;
  return blend;
}

// A logic operation switches blending off, even where it has no effect itself (OpenGL 4.6, section 17.3.9).
BlendState blendInto(const InternalFormat& format, const FixedFunction& fixed, bool blends,
                     const DrawState& state) {
  if (fixed.usesLogicOp) {
    const Encoding encoding = layoutOf(state.formatSeen(format.storage)).encoding;
    return {.logicOp =
                encoding == Encoding::Float || encoding == Encoding::Srgb ? LogicOp::Copy : fixed.logicOp};
  }
  if (!blends) return {};
  return format.alphaBits == 0 ? withoutDestinationAlpha(fixed.blend) : fixed.blend;
}

// Both faces get that of the front, unless it is culled.
rastrum::PolygonMode polygonModeOf(const FixedFunction& fixed) {
  return fixed.culls && fixed.cullFace == GL_FRONT ? fixed.backMode : fixed.frontMode;
}

bool offsetsDepth(const FixedFunction& fixed, rastrum::PolygonMode mode) {
  return std::array{fixed.offsetsPolygons, fixed.offsetsLines, fixed.offsetsPoints}[size_t(mode)];
}

StencilState stencilState(const StencilFace& face) {
  return {face.compare,
          uint8_t(std::clamp(face.reference, 0, UINT8_MAX)),
          uint8_t(face.compareMask),
          uint8_t(face.writeMask),
          face.onFail,
          face.onDepthFail,
          face.onPass};
}

bool writesStencil(const StencilState& stencil) {
  return stencil.writeMask != 0 &&
         std::max({stencil.onFail, stencil.onDepthFail, stencil.onPass}) != StencilOp::Keep;
}

uint8_t coverageMask(const FixedFunction& fixed) {
  const unsigned mask = (1U << std::lround(fixed.coverage * kMaxSamples)) - 1;
  return uint8_t(fixed.invertsCoverage ? ~mask : mask);
}

}  // namespace

AttachmentSet colorAttachments(const DrawTargets& targets) {
  AttachmentSet set = 0;
  for (const Image& image : targets.color)
    if (image && &*std::ranges::find(targets.color, image) == &image)
      set |= 1U << (&image - targets.color.data());
  return set;
}

unsigned channelsOf(glm::bvec4 mask) {
  return unsigned(mask.r) | unsigned(mask.g) << 1 | unsigned(mask.b) << 2 | unsigned(mask.a) << 3;
}

unsigned channelsOf(const InternalFormat& format) {
  return channelsOf(glm::bvec4(format.redBits, format.greenBits, format.blueBits, format.alphaBits));
}

glm::bvec4 maskOnly(unsigned channels, glm::bvec4 mask) {
  for (int i = 0; i < 4; ++i) mask[i] = mask[i] || (channels >> i & 1) == 0;
  return mask;
}

bool mayRasterize(const FixedFunction& fixed, const DrawTargets& targets, Topology topology) {
  // A viewport whose corner is farther off than its largest size misses every image.
  const Rect& view = fixed.viewport;
  const bool isInReach =
      std::min(view.x, view.y) >= -kMaxImageSide && std::max(view.x, view.y) <= kMaxImageSide;
  const bool isCulled = fixed.culls && fixed.cullFace == GL_FRONT_AND_BACK && cornerCount(topology) == 3;
  return !fixed.rasterizerDiscard && !isCulled && isInReach && std::min(targets.size.x, targets.size.y) > 0;
}

void reportIgnoredState(const FixedFunction& fixed, const DrawTargets& targets, Topology topology) {
  const DesktopSettings& desktop = fixed.desktop;
  int corners = cornerCount(topology);
  if (corners == 3) {
    if (fixed.frontMode != fixed.backMode && !fixed.culls) reportLacking("glPolygonMode for one face alone");
    corners -= int(polygonModeOf(fixed));
  }
  // Multisampling takes the place of the two switches for smoothing (OpenGL 3.3, sections 3.5.4 and 3.6.6).
  if (desktop.multisamples && targets.samples > 1) {
    if (desktop.alphaToOne && (colorAttachments(targets) > 1 || fixed.blend.color.readsSecondOutput()))
      reportLacking("GL_SAMPLE_ALPHA_TO_ONE for outputs after the first");
    if (corners == 1 && fixed.pointFadeSize > 1) reportLacking("GL_POINT_FADE_THRESHOLD_SIZE");
  } else {
    if (corners == 2 && desktop.smoothsLines) reportLacking("GL_LINE_SMOOTH");
    if (corners == 3 && desktop.smoothsPolygons) reportLacking("GL_POLYGON_SMOOTH");
  }
}

TranslatedState::TranslatedState(const FixedFunction& fixed, const DrawTargets& targets,
                                 const glsl::Interface& program) {
  state.depthRange = fixed.depthRange;
  state.viewport = fixed.viewport;
  if (fixed.scissorTest) state.scissor = fixed.scissor;
  if (fixed.culls) state.cull = fixed.cullFace == GL_FRONT ? Cull::Front : Cull::Back;
  state.frontFace = fixed.frontFace == GL_CW ? Winding::Clockwise : Winding::CounterClockwise;
  state.polygonMode = polygonModeOf(fixed);
  state.pointOrigin = fixed.pointOrigin;
  state.lineWidth = fixed.lineWidth;
  if (fixed.sampleCoverage) state.sampleMask = coverageMask(fixed);
  state.alphaToCoverage = fixed.alphaToCoverage && targets.samples > 1;

  // Without its buffer, a test always passes (sections 4.1.4 and 4.1.5).
  if (fixed.stencilTest && targets.stencil) {
    state.stencil = stencilState(fixed.frontStencil);
    if (fixed.backStencil != fixed.frontStencil) state.backStencil = stencilState(fixed.backStencil);
    if (state.usesStencil()) access.tested |= kStencilBit;
    if (writesStencil(state.stencilOf(false)) || writesStencil(state.stencilOf(true)))
      access.written |= kStencilBit;
  }
  state.depth = kNoDepthTest;
  if (fixed.depthTest && targets.depth) {
    state.depth = {fixed.depthCompare, fixed.depthMask};
    access.tested |= kDepthBit;
    if (fixed.depthMask) access.written |= kDepthBit;
  }
  if (offsetsDepth(fixed, state.polygonMode) &&
      std::isfinite(fixed.polygonOffset.factor + fixed.polygonOffset.units))
    state.depth.offset = fixed.polygonOffset;

  const AttachmentSet suited = attachmentsSuitedTo(program, targets);
  state.colorMask = glm::bvec4(false);
  state.attachments = std::span(attachments).first(std::bit_width(suited));
  for (int point = 0; point < int(state.attachments.size()); ++point) {
    const unsigned channels = contains(suited, point) ? channelsOf(*targets.color[point].format) : 0;
    attachments[point].colorMask = glm::bvec4(false);
    if ((channels & channelsOf(fixed.colorMasks[point])) == 0) continue;
    attachments[point].colorMask = maskOnly(channels, fixed.colorMasks[point]);
    attachments[point].blend = blendInto(*targets.color[point].format, fixed, fixed.blends[point], state);
    access.written |= 1U << point;
  }
}

void TranslatedState::addDesktop(const DesktopSettings& desktop, const DrawTargets& targets) {
  state.provokingVertex = desktop.provokingVertex;
  state.clipDistances = 0;
  for (int plane = 0; plane < kMaxClipDistances; ++plane)
    state.clipDistances |= int(desktop.clipsByDistance[plane]) << plane;
  if (desktop.clipDepth == GL_ZERO_TO_ONE) state.clipDepth = ClipDepth::ZeroToW;
  state.depthClamp = desktop.clampsDepth;
  // What faces the front still does once it is flipped.
  state.flipsY = desktop.clipOrigin == GL_UPPER_LEFT;
  if (state.flipsY)
    state.frontFace = state.frontFace == Winding::Clockwise ? Winding::CounterClockwise : Winding::Clockwise;
  state.pointSize = desktop.pointSize;
  state.ignoresShaderPointSize = !desktop.usesProgramPointSize;

  if (desktop.masksSamples) state.sampleMask &= uint8_t(desktop.sampleMask);
  state.multisamples = desktop.multisamples;
  state.alphaToOne = desktop.alphaToOne && desktop.multisamples && targets.samples > 1;
  if (!desktop.multisamples) {
    state.sampleMask = UINT8_MAX;
    state.alphaToCoverage = false;
  }
  for (size_t point = 0; point < state.attachments.size(); ++point)
    if (const Image& image = targets.color[point]; image && image.format->componentType() != GL_FLOAT)
      attachments[point].blend.constant = clampToUnit(attachments[point].blend.constant);
}

}  // namespace rastrum::gl
