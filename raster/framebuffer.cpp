#include "raster/framebuffer.h"

#include "raster/error.h"

namespace rastrum {

Framebuffer::Framebuffer(glm::ivec2 size, const FramebufferOptions& options)
    : options_(options), color_(size) {
  if (options.samples != 1 && options.samples != 4)
    throw Error("a framebuffer has 1 or 4 samples, not {}", options.samples);
  if (options.keepDepth) depth_ = Texture({.format = Format::Depth, .size = size});
}

RenderPass Framebuffer::pass(const Clear& clear) {
  RenderPass pass{
      .depth = {.clear = clear.depth}, .stencil = {.clear = clear.stencil}, .samples = options_.samples};
  pass.color[0] = {color_, clear.color ? Load::Clear : Load::Keep, clear.color.value_or(glm::vec4(0))};
  if (options_.keepDepth) pass.depth.target = depth_;
  return pass;
}

}  // namespace rastrum
