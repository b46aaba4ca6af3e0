// From OpenGL's fixed-function state to the pipeline's. What can have no effect is switched off on the way,
// since a draw's route depends on it.
#pragma once

#include "gl/drawing/pending_pass.h"

namespace rastrum::gl {

// The colour attachments that have an image. Where two have the same, only the first counts.
AttachmentSet colorAttachments(const DrawTargets& targets);

// A bit for each channel that the format has, and the same for a mask.
unsigned channelsOf(const InternalFormat& format);
unsigned channelsOf(glm::bvec4 mask);

// The same mask with the other channels let through, so that they cost nothing.
glm::bvec4 maskOnly(unsigned channels, glm::bvec4 mask);

// Whether the draw may cover any pixel, as far as the state can tell.
bool mayRasterize(const FixedFunction& fixed, const DrawTargets& targets, Topology topology);

// Names each setting of desktop OpenGL that should change this draw's picture, and will not.
void reportIgnoredState(const FixedFunction& fixed, const DrawTargets& targets, Topology topology);

struct TranslatedState {
  TranslatedState(const FixedFunction& fixed, const DrawTargets& targets, const glsl::Interface& program);
  void addDesktop(const DesktopSettings& desktop, const DrawTargets& targets);

  DrawState state;  // Its `attachments` are these.
  std::array<AttachmentState, kMaxColorAttachments> attachments;
  AttachmentAccess access;
};

}  // namespace rastrum::gl
