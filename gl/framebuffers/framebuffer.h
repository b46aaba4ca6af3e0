// Framebuffer objects and renderbuffers (section 4.4).
#pragma once

#include <array>

#include "gl/core/objects.h"
#include "gl/images/image.h"

namespace rastrum::gl {

struct Context;

// What EGL gives a context to draw into and read from. It replaces the images when a window changes its size.
struct Surface {
  Image color, depthStencil;  // The second may be none.
};

struct Renderbuffer : Object {};

struct FramebufferState {
  std::shared_ptr<Surface> drawSurface, readSurface;  // Null for a context without surfaces.
};

// The images that a draw or a clear goes to.
struct DrawTargets {
  bool operator==(const DrawTargets&) const = default;

  std::array<Image, kMaxColorAttachments> color;  // By draw buffer. One that is GL_NONE has none.
  Image depth, stencil;
  glm::ivec2 size{0};  // What all the attachments have in common.
  int samples = 1;
};

// Throws GL_INVALID_FRAMEBUFFER_OPERATION unless the draw framebuffer is complete.
DrawTargets drawTargets(Context& context);

// For KHR_debug. Null if there is none.
Object* findFramebuffer(Context& context, GLuint name);

}  // namespace rastrum::gl
