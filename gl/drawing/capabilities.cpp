// glEnable, glDisable and hints (section 5.3).
#include "gl/drawing/chapters.h"

namespace rastrum::gl {
namespace {

bool isFixedFunctionSwitch(GLenum name) {
  constexpr auto kNames = std::to_array<GLenum>({GL_ALPHA_TEST,
                                                 GL_AUTO_NORMAL,
                                                 GL_COLOR_MATERIAL,
                                                 GL_COLOR_SUM,
                                                 GL_FOG,
                                                 GL_LIGHTING,
                                                 GL_LINE_STIPPLE,
                                                 GL_NORMALIZE,
                                                 GL_POINT_SMOOTH,
                                                 GL_POINT_SPRITE,
                                                 GL_POLYGON_STIPPLE,
                                                 GL_RESCALE_NORMAL,
                                                 GL_TEXTURE_1D,
                                                 GL_TEXTURE_2D,
                                                 GL_TEXTURE_3D,
                                                 GL_TEXTURE_CUBE_MAP,
                                                 GL_TEXTURE_RECTANGLE,
                                                 GL_TEXTURE_GEN_S,
                                                 GL_TEXTURE_GEN_T,
                                                 GL_TEXTURE_GEN_R,
                                                 GL_TEXTURE_GEN_Q,
                                                 GL_VERTEX_PROGRAM_TWO_SIDE});
  return std::ranges::count(kNames, name) > 0 || (name >= GL_LIGHT0 && name <= GL_LIGHT7);
}

bool* findDesktopCapability(Context& context, GLenum name) {
  DesktopSettings& desktop = context.fixed.desktop;
  if (name - GL_CLIP_DISTANCE0 < kMaxClipDistances) return &desktop.clipsByDistance[name - GL_CLIP_DISTANCE0];
  switch (name) {
    case GL_POLYGON_OFFSET_LINE: return &context.fixed.offsetsLines;
    case GL_POLYGON_OFFSET_POINT: return &context.fixed.offsetsPoints;
    case GL_COLOR_LOGIC_OP: return &context.fixed.usesLogicOp;
    case GL_TEXTURE_CUBE_MAP_SEAMLESS: return &context.fixed.seamlessCubeMaps;
    case GL_PRIMITIVE_RESTART: return &desktop.restartsAtIndex;
    case GL_PROGRAM_POINT_SIZE: return &desktop.usesProgramPointSize;
    case GL_DEPTH_CLAMP: return &desktop.clampsDepth;
    case GL_LINE_SMOOTH: return &desktop.smoothsLines;
    case GL_POLYGON_SMOOTH: return &desktop.smoothsPolygons;
    case GL_MULTISAMPLE: return &desktop.multisamples;
    case GL_SAMPLE_MASK: return &desktop.masksSamples;
    case GL_SAMPLE_ALPHA_TO_ONE: return &desktop.alphaToOne;
    case GL_FRAMEBUFFER_SRGB: return &desktop.encodesSrgb;
    default:
      return !context.isCore() && isFixedFunctionSwitch(name) ? &desktop.fixedFunctionSwitches[name]
                                                              : nullptr;
  }
}

// Null if there is no such capability. One that has an index gives its first.
bool* findCapability(Context& context, GLenum name) {
  FixedFunction& fixed = context.fixed;
  switch (name) {
    case GL_PRIMITIVE_RESTART_FIXED_INDEX: return &fixed.primitiveRestart;
    case GL_RASTERIZER_DISCARD: return &fixed.rasterizerDiscard;
    case GL_CULL_FACE: return &fixed.culls;
    case GL_POLYGON_OFFSET_FILL: return &fixed.offsetsPolygons;
    case GL_SCISSOR_TEST: return &fixed.scissorTest;
    case GL_SAMPLE_ALPHA_TO_COVERAGE: return &fixed.alphaToCoverage;
    case GL_SAMPLE_COVERAGE: return &fixed.sampleCoverage;
    case GL_STENCIL_TEST: return &fixed.stencilTest;
    case GL_DEPTH_TEST: return &fixed.depthTest;
    case GL_BLEND: return fixed.blends.data();
    case GL_DITHER: return &fixed.dithers;  // Rounding to the nearest is one of the ways to dither.
    case GL_DEBUG_OUTPUT: return &context.debug.isEnabled;
    case GL_DEBUG_OUTPUT_SYNCHRONOUS: return &context.debug.isSynchronous;
    default: return context.isDesktop() ? findDesktopCapability(context, name) : nullptr;
  }
}

bool& capability(Context& context, GLenum name) {
  bool* const found = findCapability(context, name);
  if (found == nullptr) refuseEnum("capability", name);
  return *found;
}

bool& indexedCapability(Context& context, GLenum name, GLuint index) {
  if (name != GL_BLEND) refuseEnum("capability with an index", name);
  return context.fixed.blends[checkedDrawBuffer(index)];
}

void setCapability(Context& context, GLenum name, bool isOn) {
  std::fill_n(&capability(context, name), name == GL_BLEND ? kMaxColorAttachments : 1, isOn);
}

void Enable(Context& context, GLenum name) {
  setCapability(context, name, true);
  // Every point is a sprite anyway.
  if (context.api == Api::Compatibility && name != GL_POINT_SPRITE && isFixedFunctionSwitch(name))
    reportFixedFunction(fmt::format("glEnable({})", enumName(name)));
}

void Disable(Context& context, GLenum name) { setCapability(context, name, false); }
GLboolean IsEnabled(Context& context, GLenum name) { return capability(context, name); }

void Enablei(Context& context, GLenum name, GLuint index) { indexedCapability(context, name, index) = true; }
void Disablei(Context& context, GLenum name, GLuint index) {
  indexedCapability(context, name, index) = false;
}
GLboolean IsEnabledi(Context& context, GLenum name, GLuint index) {
  return indexedCapability(context, name, index);
}

bool isDesktopHint(const Context& context, GLenum name) {
  if (name == GL_LINE_SMOOTH_HINT || name == GL_POLYGON_SMOOTH_HINT || name == GL_TEXTURE_COMPRESSION_HINT)
    return context.isDesktop();
  return context.api == Api::Compatibility &&
         (name == GL_PERSPECTIVE_CORRECTION_HINT || name == GL_POINT_SMOOTH_HINT || name == GL_FOG_HINT);
}

GLenum* findHint(Context& context, GLenum name) {
  if (isDesktopHint(context, name))
    return &context.fixed.desktop.hints.try_emplace(name, GL_DONT_CARE).first->second;
  if (name == GL_GENERATE_MIPMAP_HINT) return &context.fixed.mipmapHint;
  return name == GL_FRAGMENT_SHADER_DERIVATIVE_HINT ? &context.fixed.derivativeHint : nullptr;
}

void Hint(Context& context, GLenum name, GLenum mode) {
  GLenum* const hint = findHint(context, name);
  if (hint == nullptr) refuseEnum("hint", name);
  if (mode != GL_FASTEST && mode != GL_NICEST && mode != GL_DONT_CARE) refuseEnum("hint's mode", mode);
  *hint = mode;
}

std::optional<StateValue> capabilityState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index && name == GL_BLEND && context.isDesktop()) return indexedCapability(context, name, *index);
  if (index) return std::nullopt;
  if (const bool* const isEnabled = findCapability(context, name)) return *isEnabled;
  if (const GLenum* const hint = findHint(context, name)) return *hint;
  return std::nullopt;
}

const EntryPoint kCapabilityCalls[] = {RASTRUM_CALL(Enable),
                                       RASTRUM_CALL(Disable),
                                       RASTRUM_CALL(IsEnabled),
                                       RASTRUM_CALL(Hint),
                                       RASTRUM_DESKTOP_CALL(Enablei),
                                       RASTRUM_DESKTOP_CALL(Disablei),
                                       RASTRUM_DESKTOP_CALL(IsEnabledi)};

}  // namespace

const Chapter kCapabilities{kCapabilityCalls, capabilityState};

}  // namespace rastrum::gl
