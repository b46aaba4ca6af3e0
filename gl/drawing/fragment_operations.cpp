// Sample coverage, the stencil and depth tests, blending and the write masks (sections 4.1 and 4.2.2).
#include "gl/drawing/chapters.h"

namespace rastrum::gl {
namespace {

// OpenGL's names for the values of one of the pipeline's enumerations, in its order.
template <class Enum, size_t kCount>
struct EnumNames {
  GLenum operator[](Enum value) const { return names[size_t(value)]; }

  Enum parse(GLenum name) const {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) refuseEnum(what, name);
    return Enum(found - names.begin());
  }

  std::string_view what;
  std::array<GLenum, kCount> names;
};

constexpr EnumNames<Compare, 8> kCompareNames{
    "comparison", {GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS}};
constexpr EnumNames<StencilOp, 8> kStencilOpNames{
    "stencil operation",
    {GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP}};
constexpr EnumNames<BlendEquation, 5> kEquationNames{
    "blend equation", {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX}};
constexpr EnumNames<BlendFactor, 20> kFactorNames{"blend factor",
                                                  {GL_ZERO,
                                                   GL_ONE,
                                                   GL_SRC_COLOR,
                                                   GL_ONE_MINUS_SRC_COLOR,
                                                   GL_SRC_ALPHA,
                                                   GL_ONE_MINUS_SRC_ALPHA,
                                                   GL_DST_COLOR,
                                                   GL_ONE_MINUS_DST_COLOR,
                                                   GL_DST_ALPHA,
                                                   GL_ONE_MINUS_DST_ALPHA,
                                                   GL_CONSTANT_COLOR,
                                                   GL_ONE_MINUS_CONSTANT_COLOR,
                                                   GL_CONSTANT_ALPHA,
                                                   GL_ONE_MINUS_CONSTANT_ALPHA,
                                                   GL_SRC_ALPHA_SATURATE,
                                                   GL_ZERO,
                                                   GL_SRC1_COLOR,
                                                   GL_ONE_MINUS_SRC1_COLOR,
                                                   GL_SRC1_ALPHA,
                                                   GL_ONE_MINUS_SRC1_ALPHA}};

BlendFactor parseFactor(const Context& context, GLenum name) {
  const BlendFactor factor = kFactorNames.parse(name);
  if (factor >= BlendFactor::SecondColor && !context.isDesktop()) refuseEnum(kFactorNames.what, name);
  return factor;
}

void SampleCoverage(Context& context, GLfloat value, GLboolean invert) {
  context.fixed.coverage = clampToUnit(value);
  context.fixed.invertsCoverage = invert != GL_FALSE;
}

template <class Change>
void changeStencil(Context& context, GLenum face, const Change& change) {
  if (checkedFace(face) != GL_BACK) change(context.fixed.frontStencil);
  if (face != GL_FRONT) change(context.fixed.backStencil);
}

void StencilFuncSeparate(Context& context, GLenum face, GLenum compare, GLint reference, GLuint mask) {
  changeStencil(context, face, [&](StencilFace& stencil) {
    std::tie(stencil.compare, stencil.reference, stencil.compareMask) =
        std::tuple(kCompareNames.parse(compare), reference, mask);
  });
}

void StencilOpSeparate(Context& context, GLenum face, GLenum onFail, GLenum onDepthFail, GLenum onPass) {
  const std::tuple operations(kStencilOpNames.parse(onFail), kStencilOpNames.parse(onDepthFail),
                              kStencilOpNames.parse(onPass));
  changeStencil(context, face, [&](StencilFace& stencil) {
    std::tie(stencil.onFail, stencil.onDepthFail, stencil.onPass) = operations;
  });
}

void StencilMaskSeparate(Context& context, GLenum face, GLuint mask) {
  changeStencil(context, face, [&](StencilFace& stencil) { stencil.writeMask = mask; });
}

void StencilFunc(Context& context, GLenum compare, GLint reference, GLuint mask) {
  StencilFuncSeparate(context, GL_FRONT_AND_BACK, compare, reference, mask);
}
void StencilOp(Context& context, GLenum onFail, GLenum onDepthFail, GLenum onPass) {
  StencilOpSeparate(context, GL_FRONT_AND_BACK, onFail, onDepthFail, onPass);
}
void StencilMask(Context& context, GLuint mask) { StencilMaskSeparate(context, GL_FRONT_AND_BACK, mask); }

void DepthFunc(Context& context, GLenum compare) {
  context.fixed.depthCompare = kCompareNames.parse(compare);
}
void DepthMask(Context& context, GLboolean writes) { context.fixed.depthMask = writes != GL_FALSE; }

void BlendEquationSeparate(Context& context, GLenum color, GLenum alpha) {
  BlendState& blend = context.fixed.blend;
  std::tie(blend.color.equation, blend.alpha.equation) =
      std::tuple(kEquationNames.parse(color), kEquationNames.parse(alpha));
}

void BlendFuncSeparate(Context& context, GLenum source, GLenum destination, GLenum sourceAlpha,
                       GLenum destinationAlpha) {
  BlendState& blend = context.fixed.blend;
  std::tie(blend.color.source, blend.color.destination, blend.alpha.source, blend.alpha.destination) =
      std::tuple(parseFactor(context, source), parseFactor(context, destination),
                 parseFactor(context, sourceAlpha), parseFactor(context, destinationAlpha));
}

void BlendEquation(Context& context, GLenum equation) { BlendEquationSeparate(context, equation, equation); }
void BlendFunc(Context& context, GLenum source, GLenum destination) {
  BlendFuncSeparate(context, source, destination, source, destination);
}

void BlendColor(Context& context, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
  const glm::vec4 color(red, green, blue, alpha);
  context.fixed.blend.constant = context.isDesktop() ? color : clampToUnit(color);
}

void LogicOp(Context& context, GLenum operation) {
  if (operation < GL_CLEAR || operation > GL_SET) refuseEnum("logic operation", operation);
  context.fixed.logicOp = rastrum::LogicOp(operation - GL_CLEAR);
}

void ColorMask(Context& context, GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha) {
  context.fixed.colorMasks.fill(glm::bvec4(red, green, blue, alpha));
}

void ColorMaski(Context& context, GLuint index, GLboolean red, GLboolean green, GLboolean blue,
                GLboolean alpha) {
  context.fixed.colorMasks[checkedDrawBuffer(index)] = glm::bvec4(red, green, blue, alpha);
}

GLbitfield& sampleMaskWord(Context& context, GLuint index) {
  require(index == 0, GL_INVALID_VALUE, "the sample mask has only one word");
  return context.fixed.desktop.sampleMask;
}

void SampleMaski(Context& context, GLuint index, GLbitfield mask) { sampleMaskWord(context, index) = mask; }

std::optional<StateValue> stencilQuery(const FixedFunction& fixed, GLenum name) {
  const StencilFace &front = fixed.frontStencil, &back = fixed.backStencil;
  switch (name) {
    case GL_STENCIL_FUNC: return kCompareNames[front.compare];
    case GL_STENCIL_REF: return front.reference;
    case GL_STENCIL_VALUE_MASK: return front.compareMask;
    case GL_STENCIL_WRITEMASK: return front.writeMask;
    case GL_STENCIL_FAIL: return kStencilOpNames[front.onFail];
    case GL_STENCIL_PASS_DEPTH_FAIL: return kStencilOpNames[front.onDepthFail];
    case GL_STENCIL_PASS_DEPTH_PASS: return kStencilOpNames[front.onPass];
    case GL_STENCIL_BACK_FUNC: return kCompareNames[back.compare];
    case GL_STENCIL_BACK_REF: return back.reference;
    case GL_STENCIL_BACK_VALUE_MASK: return back.compareMask;
    case GL_STENCIL_BACK_WRITEMASK: return back.writeMask;
    case GL_STENCIL_BACK_FAIL: return kStencilOpNames[back.onFail];
    case GL_STENCIL_BACK_PASS_DEPTH_FAIL: return kStencilOpNames[back.onDepthFail];
    case GL_STENCIL_BACK_PASS_DEPTH_PASS: return kStencilOpNames[back.onPass];
    default: return std::nullopt;
  }
}

std::optional<StateValue> fragmentOperationState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  const FixedFunction& fixed = context.fixed;
  const glm::dvec4 constant = fixed.blend.constant, mask = fixed.colorMasks[0];
  switch (name) {
    case GL_SAMPLE_COVERAGE_VALUE: return fixed.coverage;
    case GL_SAMPLE_COVERAGE_INVERT: return fixed.invertsCoverage;
    case GL_DEPTH_FUNC: return kCompareNames[fixed.depthCompare];
    case GL_DEPTH_WRITEMASK: return fixed.depthMask;
    case GL_BLEND_EQUATION_RGB: return kEquationNames[fixed.blend.color.equation];
    case GL_BLEND_EQUATION_ALPHA: return kEquationNames[fixed.blend.alpha.equation];
    case GL_BLEND_SRC_RGB: return kFactorNames[fixed.blend.color.source];
    case GL_BLEND_DST_RGB: return kFactorNames[fixed.blend.color.destination];
    case GL_BLEND_SRC_ALPHA: return kFactorNames[fixed.blend.alpha.source];
    case GL_BLEND_DST_ALPHA: return kFactorNames[fixed.blend.alpha.destination];
    case GL_BLEND_COLOR:
      return StateValue({constant.r, constant.g, constant.b, constant.a}, StateValue::Kind::Normalized);
    case GL_COLOR_WRITEMASK: return std::vector{mask.r, mask.g, mask.b, mask.a};
    default: return stencilQuery(fixed, name);
  }
}

std::optional<StateValue> desktopFragmentOperationState(Context& context, GLenum name,
                                                        std::optional<GLuint> index) {
  if (index && name == GL_SAMPLE_MASK_VALUE) return GLint(sampleMaskWord(context, *index));
  if (index && name == GL_COLOR_WRITEMASK) {
    const glm::dvec4 mask = context.fixed.colorMasks[checkedDrawBuffer(*index)];
    return std::vector{mask.r, mask.g, mask.b, mask.a};
  }
  if (index) return std::nullopt;
  switch (name) {
    case GL_LOGIC_OP_MODE: return GL_CLEAR + int(context.fixed.logicOp);
    case GL_MAX_DUAL_SOURCE_DRAW_BUFFERS:
    case GL_MAX_SAMPLE_MASK_WORDS: return 1;
    case GL_BLEND_SRC: return kFactorNames[context.fixed.blend.color.source];
    case GL_BLEND_DST: return kFactorNames[context.fixed.blend.color.destination];
    default: return std::nullopt;
  }
}

const EntryPoint kFragmentOperationCalls[] = {RASTRUM_CALL(SampleCoverage),
                                              RASTRUM_CALL(StencilFunc),
                                              RASTRUM_CALL(StencilFuncSeparate),
                                              RASTRUM_CALL(StencilOp),
                                              RASTRUM_CALL(StencilOpSeparate),
                                              RASTRUM_CALL(StencilMask),
                                              RASTRUM_CALL(StencilMaskSeparate),
                                              RASTRUM_CALL(DepthFunc),
                                              RASTRUM_CALL(DepthMask),
                                              RASTRUM_CALL(BlendEquation),
                                              RASTRUM_CALL(BlendEquationSeparate),
                                              RASTRUM_CALL(BlendFunc),
                                              RASTRUM_CALL(BlendFuncSeparate),
                                              RASTRUM_CALL(BlendColor),
                                              RASTRUM_DESKTOP_CALL(LogicOp),
                                              RASTRUM_CALL(ColorMask),
                                              RASTRUM_DESKTOP_CALL(ColorMaski),
                                              RASTRUM_DESKTOP_CALL(SampleMaski)};

}  // namespace

const Chapter kFragmentOperations{kFragmentOperationCalls, fragmentOperationState,
                                  desktopFragmentOperationState};

}  // namespace rastrum::gl
