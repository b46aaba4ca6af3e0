// The members of each JSON object in a capture, for writing and reading alike. Stored files depend on these
// keys: a member that is added later must be optional.
#pragma once

#include <tuple>

#include "gl/capture/capture.h"

namespace rastrum::capture {

template <class Object, class Member>
struct Field {
  const char* key;
  Member Object::* member;
};
template <class Object, class Member>
Field(const char*, Member Object::*) -> Field<Object, Member>;

template <class Object>
inline constexpr std::nullptr_t kFields = nullptr;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RASTRUM_FIELDS(Object, ...)            \
  template <>                                  \
  inline constexpr auto kFields<Object> = [] { \
    using T = Object;                          \
    return std::tuple{__VA_ARGS__};            \
  }()
#define F(key, member) \
  Field { key, &T::member }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
RASTRUM_FIELDS(DataRange, F("offset", offset), F("size", size));
RASTRUM_FIELDS(Rect, F("x", x), F("y", y), F("width", width), F("height", height));

RASTRUM_FIELDS(TextureDescription, F("type", type), F("format", format), F("size", size), F("layers", layers),
  F("levels", levels));
RASTRUM_FIELDS(StoredImage, F("level", level), F("layer", layer), F("texels", texels));
RASTRUM_FIELDS(TextureRecord, F("name", name), F("shape", description), F("images", images), F("from_blit", isFromBlit));
RASTRUM_FIELDS(ImageReference, F("texture", texture), F("level", level), F("layer", layer), F("format", format));

RASTRUM_FIELDS(ShaderRecord, F("stage", stage), F("source", source));
RASTRUM_FIELDS(NamedLocation, F("name", name), F("location", location), F("index", index));
RASTRUM_FIELDS(UniformPlace, F("name", name), F("offset", offset), F("size", size));
RASTRUM_FIELDS(ProgramRecord, F("name", name), F("glsl_version", glslVersion), F("shaders", shaders),
  F("attributes", attributes), F("outputs", outputs), F("uniforms", uniforms));

RASTRUM_FIELDS(DepthRange, F("near", near), F("far", far));
RASTRUM_FIELDS(PolygonOffset, F("factor", factor), F("units", units));
RASTRUM_FIELDS(DepthState, F("compare", compare), F("write", write), F("offset", offset));
RASTRUM_FIELDS(StencilState, F("compare", compare), F("reference", reference), F("compare_mask", compareMask),
  F("write_mask", writeMask), F("on_fail", onFail), F("on_depth_fail", onDepthFail), F("on_pass", onPass));
RASTRUM_FIELDS(BlendFunction, F("source", source), F("destination", destination), F("equation", equation));
RASTRUM_FIELDS(BlendState, F("color", color), F("alpha", alpha), F("logic_op", logicOp), F("constant", constant));
RASTRUM_FIELDS(AttachmentState, F("blend", blend), F("color_mask", colorMask));
RASTRUM_FIELDS(DrawState, F("provoking_vertex", provokingVertex), F("clip_depth", clipDepth),
  F("depth_clamp", depthClamp), F("clip_distances", clipDistances), F("depth_range", depthRange),
  F("viewport", viewport), F("flips_y", flipsY), F("scissor", scissor), F("cull", cull), F("front_face", frontFace),
  F("polygon_mode", polygonMode), F("point_origin", pointOrigin), F("point_size", pointSize),
  F("line_width", lineWidth), F("ignores_shader_point_size", ignoresShaderPointSize), F("multisamples", multisamples), F("sample_mask", sampleMask),
  F("alpha_to_coverage", alphaToCoverage), F("alpha_to_one", alphaToOne),
  F("stencil", stencil), F("back_stencil", backStencil), F("depth", depth),
  F("encodes_srgb", encodesSrgb));

RASTRUM_FIELDS(ArraySource, F("buffer", buffer), F("buffer_size", bufferSize), F("offset", offset),
  F("stride", stride), F("element_size", elementSize));
RASTRUM_FIELDS(AttributeRecord, F("location", location), F("array", array), F("type", type),
  F("components", components), F("divisor", divisor), F("first", first), F("elements", elements));
RASTRUM_FIELDS(BlockRecord, F("name", name), F("bytes", bytes));
RASTRUM_FIELDS(Sampling, F("magnify", magnify), F("minify", minify), F("mip", mip), F("wrap_u", wrapU),
  F("wrap_v", wrapV), F("wrap_w", wrapW), F("anisotropy", maxAnisotropy), F("base_level", baseLevel),
  F("max_level", maxLevel), F("seamless", isSeamless), F("lod_bias", lodBias), F("min_lod", minLod), F("max_lod", maxLod));
RASTRUM_FIELDS(SamplerRecord, F("name", name), F("element", element), F("unit", unit), F("bound", bound),
  F("fault", fault), F("texture", texture), F("sampling", sampling), F("compare", compare), F("swizzle", swizzle),
  F("clamps_reference", clampsReference), F("buffer_texels", bufferTexels), F("border_bits", borderBits));
RASTRUM_FIELDS(IdleTexture, F("unit", unit), F("name", name));
RASTRUM_FIELDS(DrawRecord, F("label", label), F("program", program), F("topology", topology), F("first", first),
  F("count", count), F("instances", instances), F("index_size", indexSize), F("indices", indices),
  F("base_vertex", baseVertex), F("restart_index", restartIndex), F("attributes", attributes), F("uniforms", uniforms),
  F("unset_uniforms", unsetUniforms), F("blocks", blocks), F("samplers", samplers), F("idle_textures", idleTextures),
  F("state", state), F("attachments", attachments));
RASTRUM_FIELDS(ClearRegion, F("scissor", scissor), F("color", color), F("attachments", attachments),
  F("color_mask", colorMask), F("depth", depth), F("stencil", stencil), F("stencil_mask", stencilMask));

RASTRUM_FIELDS(AttachmentRecord, F("role", role), F("index", index), F("image", image), F("clear", clear),
  F("written", isWritten), F("copy", copy));
RASTRUM_FIELDS(PassRecord, F("name", name), F("size", size), F("samples", samples), F("layers", layers),
  F("attachments", attachments), F("commands", commands));
RASTRUM_FIELDS(Message, F("text", text), F("of_frame", isOfFrame));
RASTRUM_FIELDS(Capture, F("program", program), F("frame", frame), F("end", end), F("picture", picture),
  F("messages", messages), F("textures", textures), F("programs", programs), F("passes", passes));
// clang-format on

#undef F
#undef RASTRUM_FIELDS

}  // namespace rastrum::capture
