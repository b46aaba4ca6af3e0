// What each stage does to a recorded frame: to one vertex, one primitive, one pixel, or all of them.
//
// Each function here runs the frame's draws through the pipeline itself, with an observer attached, and keeps
// only what was asked for. None changes the frame or its targets. Call them from Renderer::inspect:
//
//   renderer.inspect(target, {}, [&](Frame& frame) {
//     paint(frame);
//     const trace::PixelHistory history = trace::pixel(frame, {x, y});
//   });
//
// Pixels and images count from the top left. Window positions are OpenGL's: pixels from the bottom left.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "raster/clip_volume.h"
#include "raster/frame.h"
#include "raster/texture.h"

namespace rastrum::trace {

// A varying, or a value that a shader passed to inspect().
struct Value {
  std::string name;
  int components = 0;
  glm::vec4 value{0};
};

// ---- Vertices and primitives

struct Vertex {
  uint32_t index = 0;
  std::vector<Value> attributes;
  glm::vec4 clipPosition{0};
  std::vector<Value> varyings, named;
  uint32_t outsidePlanes = 0;  // A bit for each ClipPlane.
};

// Where a primitive's way through the geometry stages ends.
enum class Fate : uint8_t {
  NotFinite,
  BeforeNear,  // Behind the eye, or between it and the near plane.
  BeyondFar,
  OffScreen,    // Outside the guard band, the viewport or the scissor.
  ClippedAway,  // It crossed planes, and nothing was left.
  NoArea,       // Or for a line, no length.
  FacesAway,
  BetweenSamples,  // Its bounding box holds no sample.
  Binned,
};
constexpr int kFates = int(Fate::Binned) + 1;

struct WindowCorner {
  glm::dvec2 position;  // Snapped to 1/256.
  float depth, inverseW;
};

// A sample at window position (x, y) is inside where a x + b y + c is positive, or zero on an edge that owns
// its ties. The unit is square pixels.
struct EdgeFunction {
  double a, b, c;
  bool ownsTies;
};

// A primitive as the rasterizer gets it: itself, or one triangle of the fan that clipping left.
struct Piece {
  std::vector<WindowCorner> corners;
  Fate fate = Fate::Binned;
  double signedArea = 0;  // In square pixels; positive when it runs counter-clockwise.
  bool facesBack = false;
  // These are set if it was binned.
  PixelBox box{};
  std::vector<glm::ivec2> tiles;  // Counted from the bottom left, each kTileSide pixels.
  std::vector<EdgeFunction> edges;
};

struct Primitive {
  std::vector<Vertex> vertices;
  Fate fate = Fate::Binned;
  bool wasClipped = false;
  std::vector<ClippedVertex> polygon;  // What clipping left.
  std::vector<Piece> pieces;
};

Primitive primitive(const Frame& frame, size_t draw, uint32_t number);

// Enough of each of many primitives to draw a diagram. Corners past the topology's are unused.
struct Outline {
  uint32_t number;
  Fate fate;
  bool wasClipped, facesBack;
  std::array<uint32_t, 3> vertices;
  std::array<glm::vec4, 3> clipPositions;
};

// All of a draw's primitives, or if there are more than `most`, an even spread of them.
std::vector<Outline> outlines(const Frame& frame, size_t draw, size_t most);

// ---- Counts and pictures

// A stretch of the frame's primitives, in order of submission, with both ends included.
struct Part {
  size_t firstDraw = 0;
  uint32_t firstPrimitive = 0;
  size_t lastDraw = std::numeric_limits<size_t>::max();
  uint32_t lastPrimitive = std::numeric_limits<uint32_t>::max();
};

struct GeometryCounts {
  uint64_t vertices = 0, primitives = 0;
  std::array<uint64_t, kFates> fates{};  // They add up to `primitives`.
  uint64_t clipped = 0, newVertices = 0;
  uint64_t pieces = 0, binEntries = 0;  // What was binned, and in how many tiles altogether.

  GeometryCounts& operator+=(const GeometryCounts& other);
};

// One for each draw. This costs only the geometry stages.
std::vector<GeometryCounts> countGeometry(const Frame& frame);

// What becomes of a covered sample.
enum class Outcome : uint8_t { Discarded, FailedStencil, FailedDepth, Passed };
constexpr int kOutcomes = int(Outcome::Passed) + 1;

struct SampleCounts {
  std::vector<std::array<uint64_t, kOutcomes>> ofDraws;
  Grid<std::array<uint16_t, kOutcomes>> ofPixels;  // Their sum is the overdraw, times the samples.
  Grid<uint8_t> coverage;  // The samples that `counted` covers in each pixel, as bits.
  Grid<uint8_t> stencil;   // Each pixel's first sample, after `drawn`.
};

// Draws `drawn` and counts the samples of `counted`. Hidden ones count too.
SampleCounts countSamples(const Frame& frame, const Part& drawn = {}, const Part& counted = {});

// The picture, with its depth, as it stands after only part of the frame.
Framebuffer picture(const Frame& frame, const Part& part = {});

// Likewise any colour attachment, resolved but in its own format.
Texture attachment(const Frame& frame, int index, const Part& part = {});

enum class Quantity : uint8_t {
  Barycentrics,        // Perspective-correct; the last vertex's weight comes first.
  AffineBarycentrics,  // Linear on the screen.
  InverseW,
  Varying,        // By name.
  AffineVarying,  // What it would be without perspective correction.
  Named,          // By the name that the fragment shader gave inspect().
  Output,         // The fragment shader's first, before it is clamped or blended. It must be of floats.
  MipLevel,       // Of the first texture that the shader reads.
  Area,           // Of the triangle, in square pixels.
  EdgeDistance,   // To the triangle's nearest edge, in pixels.
};

// A quantity of the frontmost fragment at each pixel's centre. Blended surfaces count as opaque.
struct Measured {
  Grid<glm::vec4> values;
  Grid<int32_t> draws;  // Which draw it came from; -1 where there is no fragment, or it has no such quantity.
  int components = 0;
};

Measured measure(const Frame& frame, Quantity quantity, std::string_view name = {}, const Part& part = {});

struct TileWork {
  uint32_t primitives = 0;
  double seconds = 0;
  int thread = 0;
};

// Tiles in rows from the bottom left, each kTileSide pixels.
Grid<TileWork> tiles(const Frame& frame);

// ---- Pixels

// One bilinear read. The four texels run from `texel` to `texel + 1`, where -1 and the size are the border.
struct Tap {
  int level;
  glm::ivec2 texel;
  glm::vec2 fraction;  // The weight of the second column and of the second row.
  float weight;        // Of this level.
};

struct TextureRead {
  const Texture* texture;  // Lasts as long as the texture does.
  int face;                // Of a cube map.
  glm::vec2 uv;            // After wrapping, or on that face.
  float levelOfDetail;     // Before the sampler's mip filter clamps or rounds it.
  std::vector<Tap> taps;
};

// A texel's stored value; sRGB textures hold linear light.
glm::vec4 texelValue(const Texture& texture, int level, int face, glm::ivec2 texel);

struct SampleEvent {
  int sample;
  Outcome outcome;
  float depth, depthBefore;
  uint8_t stencilBefore, stencilAfter;  // 0 in a frame that has no use for the stencil.
  Rgba8 colorBefore, colorAfter;        // In the first attachment: its own bytes, or its values as such.
};

// A primitive that reached the pixel, or would have.
struct PixelEvent {
  enum class Kind : uint8_t {
    Clipped,  // The pixel's ray meets it before the near plane or beyond the far one.
    Culled,   // It covers the pixel, but faces away.
    Missed,   // The pixel is in its bounding box, but it covers no sample there.
    Shaded,   // The rest of this struct says what came of it.
  };

  size_t draw = 0;
  uint32_t primitive = 0;
  Kind kind = Kind::Shaded;
  ClipPlane plane = ClipPlane::Near;  // If clipped.

  bool facesBack = false;
  glm::vec3 barycentrics{0}, affineBarycentrics{0};  // As in Quantity, within the piece.
  float inverseW = 0;
  std::vector<Value> varyings, named;
  std::vector<TextureRead> textureReads;
  Rgba8 shaded{0};  // What the shader returned.
  std::vector<SampleEvent> samples;
  bool isVisible = false;  // Some of its colour is in the final pixel.
};

struct PixelHistory {
  Rgba8 clearColor{0};
  std::vector<PixelEvent> events;  // In the order in which they reach the colour.
  std::vector<Rgba8> samples;      // Before the resolve.
  Rgba8 color{0};                  // What Renderer::render leaves in the framebuffer.
};

PixelHistory pixel(const Frame& frame, glm::ivec2 fromTopLeft);

}  // namespace rastrum::trace
