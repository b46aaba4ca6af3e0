// All that a window system's interface, such as EGL, needs of OpenGL.
#pragma once

#include "gl/core/chapter.h"

namespace rastrum::gl {

// Every chapter of every folder.
std::span<const Chapter* const> allChapters();
std::span<const char* const> allExtensions(const Context& context);

// For a call that the driver lacks, this is a stand-in that says so.
void* findEntryPoint(std::string_view name);

// `sharing` may be null. The request must be one that is supported.
std::shared_ptr<Context> makeContext(Context* sharing, const ContextRequest& request);
void setCurrentContext(Context* context);

}  // namespace rastrum::gl
