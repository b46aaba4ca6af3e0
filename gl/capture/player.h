// Draws a captured frame again.
#pragma once

#include <functional>
#include <glm/mat4x4.hpp>

#include "gl/capture/capture.h"
#include "raster/renderer.h"

namespace rastrum::capture {

// As much of a glsl::Program as is needed. The caller compiles, since it may load the compiler only on
// demand.
struct LinkedProgram {
  const glsl::Interface* interface;
  std::function<BoundShader(Frame&, const glsl::Bindings&)> bind;  // It keeps the program.
};
using Linker = std::function<LinkedProgram(const ProgramRecord&, const glsl::LinkOptions&)>;

// A draw as the pipeline takes it. A copy can be altered, to see what that changes.
struct PlayedDraw {
  // This must last until the frame has been rendered.
  void addTo(Frame& frame) const;
  // If it is one mat4, in no block.
  std::optional<glm::mat4> matrixOf(const glsl::Uniform& uniform) const;

  const DrawRecord* record;
  const LinkedProgram* program;
  Geometry geometry;
  std::vector<std::byte> uniforms;
  std::vector<std::span<const std::byte>> blocks;
  std::vector<glsl::SamplerBinding> samplers;
  DrawState state;
};

class Player {
 public:
  // The capture must have been checked. Throws if a program or an attachment cannot be used.
  Player(Capture capture, const Linker& link);
  Player(const Player&) = delete;

  // Renders each pass, from the textures as the frame found them. ObservedPasses sees them all.
  void play(Renderer& renderer);
  // After that, what the program showed or read, as Rgba8.
  const Texture& picture() const { return picture_; }

  const Capture& capture() const { return capture_; }
  // What a frame, a texture or a draw that play() recorded was made from. Null for any other, and for a
  // clear.
  const PassRecord* recordOf(const Frame& frame) const;
  const TextureRecord* recordOf(const Texture* texture) const;
  const PlayedDraw* playedAs(const Draw& draw) const;

 private:
  RenderTarget targetOf(const ImageReference& image);
  RenderPass describe(const PassRecord& record);
  PlayedDraw prepare(const DrawRecord& record) const;
  void restore(size_t texture);
  void resolvePicture(Renderer& renderer);

  Capture capture_;
  std::vector<Texture> textures_;
  std::vector<bool> isDrawnInto_;
  std::vector<LinkedProgram> programs_;
  std::unordered_map<const char*, PlayedDraw> draws_;  // By the address of the label, which a Draw keeps.
  Texture picture_;
};

}  // namespace rastrum::capture
