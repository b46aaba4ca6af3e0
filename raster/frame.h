#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "raster/draw.h"
#include "raster/draw_state.h"
#include "raster/framebuffer.h"
#include "raster/geometry.h"
#include "raster/memory/arena.h"
#include "raster/render_pass.h"
#include "raster/simd/target.h"

namespace rastrum {

class Renderer;

// A clear among a frame's draws, as glClear is under a scissor and masks. What has no value is left alone.
struct ClearRegion {
  std::optional<Rect> scissor;
  std::optional<glm::dvec4> color;
  uint8_t attachments = 0xff;  // A bit for each colour attachment that gets it.
  glm::bvec4 colorMask{true};
  std::optional<float> depth;
  std::optional<uint8_t> stencil;
  uint8_t stencilMask = 0xff;
};

// The draws of one pass. Recording checks each draw and copies its shader and state; nothing is drawn until
// the whole list is known. Renderer::render hands one out.
class Frame {
 public:
  // Throws if the draw could not be carried out. Defined in raster/shader.h.
  template <class Shader>
  void draw(const Geometry& geometry, const Shader& shader, const DrawState& state = {});

  // The same for a program that was not made from a C++ shader. Its uniforms must outlast the frame.
  // Very many instances become several draws, and so does what a geometry shader emits.
  void record(const Geometry& geometry, const BoundShader& shader, const DrawState& state);

  // Calls record(frame, index) for each index below `count`. If there are very many, and each call makes just
  // one draw, they run on all threads. So a call must do nothing but record, and may be made twice.
  void recordEach(size_t count, const std::function<void(Frame&, size_t)>& record);

  // This is a draw, into every layer. A whole attachment is cleared more cheaply as it is loaded.
  void clearRegion(const ClearRegion& region);

  // Names the draws that follow, for error messages and the inspector. The text must outlast the frame.
  void label(std::string_view text) { label_ = text; }

  // A copy that lasts until the frame has been rendered, for vertices that are made on the spot.
  template <std::ranges::contiguous_range Array>
  auto keep(const Array& array) {
    return arena_.copy(std::span<const std::ranges::range_value_t<Array>>(array));
  }

  // Room that lasts as long, left unwritten.
  template <class T>
  std::span<T> allocate(size_t count) {
    return count > 0 ? arena_.allocate<T>(count) : std::span<T>();
  }

  const RenderPass& pass() const { return pass_; }
  glm::ivec2 size() const { return summary_.size; }
  float aspect() const { return float(size().x) / float(size().y); }
  int samples() const { return pass_.samples; }
  Simd simd() const;

  // These let what is drawn choose what the pass starts from. The colour is the first attachment's.
  void setClearColor(const glm::dvec4& color);
  void setClearDepth(float depth);

  // Takes the first attachment's bytes as sRGB, if it has four plain ones: shaders then return linear light,
  // and blending and the mean of samples are linear too. Call it before the first draw.
  void useSrgb();

  // For a pass that this frame needs first, such as a shadow map: render() may be called while recording.
  Renderer& renderer() const { return *renderer_; }

  std::span<const Draw> draws() const { return std::span(draws_).first(drawCount_); }

  bool usesStencil() const { return usesStencil_; }

  // Records a draw again with other settings.
  void restate(size_t index, const DrawState& state);
  // Records a draw again with other vertices and another shader, which has no geometry stage.
  void replace(size_t index, const Geometry& geometry, const BoundShader& shader, const DrawState& state);

  // Makes this the pass of one of its layers, which is what a trace needs.
  void keepOnlyLayer(int layer);

  // Makes the frame's fragment shaders read only the largest level of each texture, to show what mip maps are
  // for.
  void ignoreMips() { ignoresMips_ = true; }
  bool ignoresMips() const { return ignoresMips_; }

 private:
  friend class Renderer;

  void begin(Renderer& renderer, const RenderPass& pass);
  bool recordOnAllThreads(size_t count, const std::function<void(Frame&, size_t)>& record);
  Draw& append();  // With whatever it held in an earlier frame.
  void describe(Draw& draw, const Geometry& geometry);
  void applyState(Draw& draw, const DrawState& state);
  void splitInstances(const Geometry& geometry);
  // Replaces the draws from this one on by what they emit.
  void runGeometryShader(size_t firstDraw);

  Renderer* renderer_ = nullptr;
  RenderPass pass_;
  PassSummary summary_;
  bool usesStencil_ = false;
  bool ignoresMips_ = false;
  std::string_view label_;
  std::vector<Draw> draws_;  // It never shrinks, so that threads can fill it without its being cleared first.
  size_t drawCount_ = 0;
  std::vector<uint32_t> listedIndices_;
  Arena arena_;
  std::vector<Arena> threadArenas_;  // For what geometry shaders emit.
  std::atomic<size_t> emittedBytes_ = 0;

  // For recordEach(), each thread has a frame that holds one draw at a time, and keeps what those refer to.
  std::vector<std::unique_ptr<Frame>> threadFrames_;
  bool isThreadFrame_ = false;
};

}  // namespace rastrum
