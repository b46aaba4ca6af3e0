// All that a window system's interface, such as EGL, needs of OpenGL.
#pragma once

#include "gl/core/chapter.h"

namespace rastrum::gl {

// Every chapter of every folder.
std::span<const Chapter* const> allChapters();
std::span<const char* const> allExtensions();

// Null if there is no such call.
void* findEntryPoint(std::string_view name);

// `sharing` may be null.
std::shared_ptr<Context> makeContext(Context* sharing, bool isDebug);
void setCurrentContext(Context* context);

}  // namespace rastrum::gl
