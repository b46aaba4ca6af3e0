// The words that stand for each enumeration in a capture. Stored files depend on them: add to them, but
// change none.
#pragma once

#include "gl/capture/capture.h"

namespace rastrum::capture {

template <class Enum>
struct Named {
  Enum value;
  std::string_view name;
};

template <class Enum>
inline constexpr std::nullptr_t kNames = nullptr;

template <class Enum>
constexpr std::string_view nameOf(Enum value) {
  for (const Named<Enum>& entry : kNames<Enum>)
    if (entry.value == value) return entry.name;
  throw Error("a capture has no name for the value {}", int(value));
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RASTRUM_NAMES(Enum, ...)                      \
  template <>                                         \
  inline constexpr auto kNames<Enum> = [] {           \
    using enum Enum;                                  \
    return std::to_array<Named<Enum>>({__VA_ARGS__}); \
  }()
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
RASTRUM_NAMES(FrameEnd, {Swap, "swap"}, {ReadBack, "read-back"});
RASTRUM_NAMES(Role, {Color, "color"}, {Depth, "depth"}, {Stencil, "stencil"});
RASTRUM_NAMES(glsl::Stage, {Vertex, "vertex"}, {Geometry, "geometry"}, {Fragment, "fragment"});

RASTRUM_NAMES(TextureType, {TwoD, "2d"}, {Cube, "cube"}, {Array, "array"}, {ThreeD, "3d"}, {Multisample, "multisample"});
RASTRUM_NAMES(TextureFault, {None, "none"}, {Unbound, "unbound"}, {NoImage, "no image"}, {NoMipLevels, "no mip levels"},
  {Unsuitable, "unsuitable"});
RASTRUM_NAMES(Filter, {Nearest, "nearest"}, {Linear, "linear"});
RASTRUM_NAMES(MipFilter, {None, "none"}, {Nearest, "nearest"}, {Linear, "linear"});
RASTRUM_NAMES(Wrap, {Repeat, "repeat"}, {ClampToEdge, "clamp to edge"}, {MirroredRepeat, "mirrored repeat"},
  {MirrorClampToEdge, "mirror clamp to edge"}, {ClampToBorder, "clamp to border"});
RASTRUM_NAMES(glsl::Swizzle, {Red, "r"}, {Green, "g"}, {Blue, "b"}, {Alpha, "a"}, {Zero, "0"}, {One, "1"});
RASTRUM_NAMES(Format,
  {Rgba8, "rgba8"}, {Rgb8, "rgbx8"}, {Rg8, "rg8"}, {R8, "r8"}, {Bgra8, "bgra8"},
  {Rgba16, "rgba16"}, {Rg16, "rg16"}, {R16, "r16"},
  {Rgb565, "rgb565"}, {Rgba4, "rgba4"}, {Rgb5A1, "rgb5a1"}, {Rgb10A2, "rgb10a2"},
  {Rgba8Snorm, "rgba8 snorm"}, {Rg8Snorm, "rg8 snorm"}, {R8Snorm, "r8 snorm"},
  {Rgba16Snorm, "rgba16 snorm"}, {Rg16Snorm, "rg16 snorm"}, {R16Snorm, "r16 snorm"},
  {Srgb8Alpha8, "srgba8"}, {Srgb8, "srgbx8"},
  {Rgba16f, "rgba16f"}, {Rgb16f, "rgbx16f"}, {Rg16f, "rg16f"}, {R16f, "r16f"},
  {Rgba32f, "rgba32f"}, {Rgb32f, "rgb32f"}, {Rg32f, "rg32f"}, {R32f, "r32f"}, {R11fG11fB10f, "r11g11b10f"},
  {Rgba8ui, "rgba8ui"}, {Rg8ui, "rg8ui"}, {R8ui, "r8ui"}, {Rgba16ui, "rgba16ui"}, {Rg16ui, "rg16ui"}, {R16ui, "r16ui"},
  {Rgba32ui, "rgba32ui"}, {Rg32ui, "rg32ui"}, {R32ui, "r32ui"}, {Rgb10A2ui, "rgb10a2ui"},
  {Rgba8i, "rgba8i"}, {Rg8i, "rg8i"}, {R8i, "r8i"}, {Rgba16i, "rgba16i"}, {Rg16i, "rg16i"}, {R16i, "r16i"},
  {Rgba32i, "rgba32i"}, {Rg32i, "rg32i"}, {R32i, "r32i"});

RASTRUM_NAMES(Topology, {Points, "points"}, {Lines, "lines"}, {LineLoop, "line loop"}, {LineStrip, "line strip"},
  {Triangles, "triangles"}, {TriangleStrip, "triangle strip"}, {TriangleFan, "triangle fan"},
  {LinesAdjacency, "lines adjacency"}, {LineStripAdjacency, "line strip adjacency"},
  {TrianglesAdjacency, "triangles adjacency"}, {TriangleStripAdjacency, "triangle strip adjacency"});
RASTRUM_NAMES(ComponentType, {Float, "float"}, {Half, "half"},
  {Unorm8, "unorm8"}, {Snorm8, "snorm8"}, {Unorm16, "unorm16"}, {Snorm16, "snorm16"},
  {Uint8, "uint8"}, {Sint8, "sint8"}, {Uint16, "uint16"}, {Sint16, "sint16"}, {Uint32, "uint32"}, {Sint32, "sint32"},
  {PackedUnorm, "packed unorm"}, {PackedSnorm, "packed snorm"}, {PackedUint, "packed uint"}, {PackedSint, "packed sint"});

RASTRUM_NAMES(ProvokingVertex, {Last, "last"}, {First, "first"});
RASTRUM_NAMES(ClipDepth, {MinusWToW, "-w to w"}, {ZeroToW, "0 to w"});
RASTRUM_NAMES(Cull, {None, "none"}, {Back, "back"}, {Front, "front"});
RASTRUM_NAMES(Winding, {CounterClockwise, "counter-clockwise"}, {Clockwise, "clockwise"});
RASTRUM_NAMES(PolygonMode, {Fill, "fill"}, {Line, "line"}, {Point, "point"});
RASTRUM_NAMES(PointOrigin, {UpperLeft, "upper left"}, {LowerLeft, "lower left"});
RASTRUM_NAMES(Compare, {Never, "never"}, {Less, "less"}, {Equal, "equal"}, {LessEqual, "less or equal"},
  {Greater, "greater"}, {NotEqual, "not equal"}, {GreaterEqual, "greater or equal"}, {Always, "always"});
RASTRUM_NAMES(StencilOp, {Keep, "keep"}, {Zero, "zero"}, {Replace, "replace"}, {Increment, "increment"},
  {Decrement, "decrement"}, {Invert, "invert"}, {IncrementWrap, "increment wrap"}, {DecrementWrap, "decrement wrap"});
RASTRUM_NAMES(BlendEquation, {Add, "add"}, {Subtract, "subtract"}, {ReverseSubtract, "reverse subtract"},
  {Min, "min"}, {Max, "max"});
RASTRUM_NAMES(BlendFactor, {Zero, "zero"}, {One, "one"}, {SourceAlphaSaturate, "source alpha saturate"},
  {SourceColor, "source color"}, {OneMinusSourceColor, "1 - source color"},
  {SourceAlpha, "source alpha"}, {OneMinusSourceAlpha, "1 - source alpha"},
  {DestinationColor, "destination color"}, {OneMinusDestinationColor, "1 - destination color"},
  {DestinationAlpha, "destination alpha"}, {OneMinusDestinationAlpha, "1 - destination alpha"},
  {ConstantColor, "constant color"}, {OneMinusConstantColor, "1 - constant color"},
  {ConstantAlpha, "constant alpha"}, {OneMinusConstantAlpha, "1 - constant alpha"},
  {SecondColor, "second color"}, {OneMinusSecondColor, "1 - second color"},
  {SecondAlpha, "second alpha"}, {OneMinusSecondAlpha, "1 - second alpha"});
RASTRUM_NAMES(LogicOp, {Clear, "clear"}, {And, "and"}, {AndReverse, "and reverse"}, {Copy, "copy"},
  {AndInverted, "and inverted"}, {Noop, "noop"}, {Xor, "xor"}, {Or, "or"}, {Nor, "nor"}, {Equiv, "equiv"},
  {Invert, "invert"}, {OrReverse, "or reverse"}, {CopyInverted, "copy inverted"}, {OrInverted, "or inverted"},
  {Nand, "nand"}, {Set, "set"});
// clang-format on

#undef RASTRUM_NAMES

}  // namespace rastrum::capture
