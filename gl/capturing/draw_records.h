// From OpenGL's objects to what a capture keeps of a program and of a draw.
#pragma once

#include "gl/capturing/frame_builder.h"

namespace rastrum::gl {

struct ProgramObject;

// It must be linked.
capture::ProgramRecord programRecord(const Context& context, const ProgramObject& program);

// Adds what the draw reads to the builder. None if the driver skips it.
std::optional<capture::DrawRecord> drawRecord(FrameBuilder& builder, Context& context, const DrawCall& call,
                                              const BoundTextures& textures, const DrawState& state);

}  // namespace rastrum::gl
