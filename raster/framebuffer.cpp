#include "raster/framebuffer.h"

#include "raster/error.h"

namespace rastrum {

Framebuffer::Framebuffer(glm::ivec2 size, const FramebufferOptions& options)
    : options_(options), color_(size) {
  if (options.samples != 1 && options.samples != 4)
    throw Error("a framebuffer has 1 or 4 samples, not {}", options.samples);
  if (options.dataPlanes < 0 || options.dataPlanes > kMaxDataPlanes)
    throw Error("a framebuffer has 0 to {} data planes, not {}", kMaxDataPlanes, options.dataPlanes);
  if (options.keepDepth) depth_ = Grid<float>(size);
  for (int plane = 0; plane < options.dataPlanes; ++plane) data_.emplace_back(size);
}

}  // namespace rastrum
