// Framebuffer objects and renderbuffers (section 4.4).
#pragma once

#include <array>

#include "gl/core/objects.h"
#include "gl/images/pixel_transfer.h"
#include "gl/images/texture_object.h"

namespace rastrum::gl {

struct Context;
class Recorder;

// What EGL or GLX gives a context to draw into and read from. It replaces the images when a window changes
// its size.
struct Surface {
  virtual ~Surface() = default;
  // To be called before each use of the images.
  virtual void update() {}
  // The next update() should look at the window, even in the middle of a frame.
  virtual void expectResize() {}
  // After glFlush and glFinish, if the program draws into the front buffer.
  virtual void showFront(Recorder&) {}

  Image color, depthStencil;  // The second may be none.
  bool isDoubleBuffered = true;
  bool isSrgbCapable = false;  // Its plain bytes are taken as sRGB under GL_FRAMEBUFFER_SRGB.
};

struct Renderbuffer : Object {
  Image image{.format = findInternalFormat(GL_RGBA4)};  // It has no storage while a side is 0.
  GLenum givenFormat = GL_NONE;
};

// Part of a texture, a renderbuffer, or neither.
struct AttachmentPoint {
  bool operator==(const AttachmentPoint&) const = default;
  const Object* object() const { return texture ? static_cast<Object*>(texture.get()) : renderbuffer.get(); }
  // None if the object has no such image.
  Image image() const;
  // How many are attached, from that image on. 0 if a cube lacks a face.
  int layerCount() const;

  std::shared_ptr<TextureObject> texture;
  std::shared_ptr<Renderbuffer> renderbuffer;
  int level = 0, layer = 0;  // A cube's layers are its faces.
  bool isLayered = false;    // All of the level's layers are attached.
};

// What glDrawBuffers or glReadBuffer chose. A surface has one colour image, whichever name it goes by.
struct ColorBuffer {
  GLenum name = GL_NONE;
  int point = -1;  // For GL_NONE.
};

struct FramebufferObject : Object {
  static constexpr int kDepth = kMaxColorAttachments, kStencil = kDepth + 1, kPoints = kStencil + 1;

  std::array<AttachmentPoint, kPoints> points;  // The colours come first.
  // Until the program chooses, the default framebuffer's have the name of an attachment too.
  std::array<ColorBuffer, kMaxColorAttachments> drawBuffers{ColorBuffer{GL_COLOR_ATTACHMENT0, 0}};
  ColorBuffer readBuffer{GL_COLOR_ATTACHMENT0, 0};
};

// The images that a draw or a clear goes to.
struct DrawTargets {
  bool operator==(const DrawTargets&) const = default;

  std::array<Image, kMaxColorAttachments> color;  // By draw buffer. One that is GL_NONE has none.
  Image depth, stencil;
  glm::ivec2 size{0};  // What all the attachments have in common.
  int samples = 1;
  int layers = 1;  // Each image is the first of so many.
};

// Those of the last draw, for as long as only calls that cannot change them follow: see Call.
struct KnownTargets {
  void forget() {
    if (isValid) *this = {};
  }

  DrawTargets targets;
  bool isValid = false, encodesSrgb = false;
};

struct FramebufferState {
  // Takes a texture or renderbuffer that is being deleted from the framebuffers that are bound.
  void detach(const Object& object) const;

  // Whether what is drawn should be seen without a swap.
  bool drawsToFront() const;

  NameTable<FramebufferObject> objects;
  // That of name 0 has no attachments: its images are a surface's.
  std::shared_ptr<FramebufferObject> defaultFramebuffer = std::make_shared<FramebufferObject>();
  std::shared_ptr<FramebufferObject> draw = defaultFramebuffer, read = defaultFramebuffer;
  std::shared_ptr<Renderbuffer> renderbuffer;
  PixelStore pack;
  GLenum clampsReadColor = GL_FIXED_ONLY, clampsVertexColor = GL_TRUE, clampsFragmentColor = GL_FIXED_ONLY;
  std::shared_ptr<Surface> drawSurface, readSurface;  // Null for a context without surfaces.
  KnownTargets known;
};

// Throws GL_INVALID_ENUM.
void checkFramebufferTarget(GLenum target);

// A framebuffer as one of the two targets has it: an object's attachments, or the images of a surface.
struct BoundFramebuffer {
  // GL_FRAMEBUFFER means the draw framebuffer.
  BoundFramebuffer(Context& context, GLenum target);

  bool isDefault() const { return object.name == 0; }
  // None if nothing is attached there.
  Image image(int point) const;
  // The same, as GL_FRAMEBUFFER_SRGB has draws, clears and blits take it.
  Image imageInUse(int point) const;
  Image readImage() const {
    return object.readBuffer.point >= 0 ? imageInUse(object.readBuffer.point) : Image();
  }
  // Of the first attachment, or 1.
  int samples() const;

  // Section 4.4.4.
  GLenum status() const;
  // Throws GL_INVALID_FRAMEBUFFER_OPERATION unless it is.
  void requireComplete() const;

  const Context& context;
  FramebufferObject& object;
  Surface* surface;  // Null for an object, and for a context without surfaces.
  bool encodesSrgb, isSrgbCapable;
};

// The points that a name such as GL_DEPTH_ATTACHMENT stands for. Only GL_DEPTH_STENCIL_ATTACHMENT has two.
struct PointRange {
  // Throws unless a framebuffer object has that attachment.
  explicit PointRange(GLenum attachment);

  int first, last;
};

constexpr Aspect aspectAt(int point) {
  return point == FramebufferObject::kDepth     ? Aspect::Depth
         : point == FramebufferObject::kStencil ? Aspect::Stencil
                                                : Aspect::Color;
}

// Throws GL_INVALID_FRAMEBUFFER_OPERATION unless the draw framebuffer is complete.
DrawTargets drawTargets(Context& context);
// The same, at no cost if they are known.
const DrawTargets& knownDrawTargets(Context& context);

// The read buffer's image, or that of depth or stencil, with one sample and with all that was drawn into it.
// Throws if there is none, or if it has several samples and is not a surface's.
Image imageToRead(Context& context, Aspect aspect);

// Such images, for the aspects that a call reads.
struct ReadImages {
  Image& operator[](Aspect aspect) { return images[size_t(aspect)]; }
  const Image& operator[](Aspect aspect) const { return images[size_t(aspect)]; }
  // What they have in common.
  glm::ivec2 size() const;

  std::array<Image, kAspects.size()> images;
};

// The image itself if it has one sample, and else a new one with their mean. All that was drawn is in it.
Image singleSampled(Context& context, const Image& image, Aspect aspect);

// For KHR_debug. Null if there is none.
Object* findFramebuffer(Context& context, GLuint name);

}  // namespace rastrum::gl
