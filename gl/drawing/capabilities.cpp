// glEnable, glDisable and hints (section 5.3).
#include "gl/drawing/chapters.h"

namespace rastrum::gl {
namespace {

bool* findDesktopCapability(Context& context, GLenum name) {
  FixedFunction& fixed = context.fixed;
  switch (name) {
    case GL_POLYGON_OFFSET_LINE: return &fixed.offsetsLines;
    case GL_POLYGON_OFFSET_POINT: return &fixed.offsetsPoints;
    case GL_COLOR_LOGIC_OP: return &fixed.usesLogicOp;
    case GL_TEXTURE_CUBE_MAP_SEAMLESS: return &fixed.seamlessCubeMaps;
    case GL_POINT_SPRITE: return context.isCore() ? nullptr : &fixed.pointSprites;
    default: return nullptr;
  }
}

// Null if there is no such capability.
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
    case GL_BLEND: return &fixed.blends;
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

void Enable(Context& context, GLenum name) { capability(context, name) = true; }
void Disable(Context& context, GLenum name) { capability(context, name) = false; }
GLboolean IsEnabled(Context& context, GLenum name) { return capability(context, name); }

GLenum* findHint(Context& context, GLenum name) {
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
  if (index) return std::nullopt;
  if (const bool* const isEnabled = findCapability(context, name)) return *isEnabled;
  if (const GLenum* const hint = findHint(context, name)) return *hint;
  return std::nullopt;
}

const EntryPoint kCapabilityCalls[] = {RASTRUM_CALL(Enable), RASTRUM_CALL(Disable), RASTRUM_CALL(IsEnabled),
                                       RASTRUM_CALL(Hint)};

}  // namespace

const Chapter kCapabilities{kCapabilityCalls, capabilityState};

}  // namespace rastrum::gl
