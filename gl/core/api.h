// OpenGL's types and constants, and the way in which a call fails.
#pragma once

#include <GLES3/gl32.h>
// The extensions need the core's types.
#include <GLES2/gl2ext.h>
// Desktop OpenGL adds its own.
#include <GL/gl.h>

#include "raster/error.h"

namespace rastrum::gl {

// A wrong call throws one of these before it changes anything. Its entry point sets the GL error, and the
// message goes to the debug output.
class CallError : public Error {
 public:
  template <class... Values>
  CallError(GLenum code, fmt::format_string<Values...> message, Values&&... values)
      : Error(message, std::forward<Values>(values)...), code(code) {}

  GLenum code;
};

// Throws unless `holds`.
template <class... Values>
void require(bool holds, GLenum code, fmt::format_string<Values...> message, Values&&... values) {
  if (!holds) [[unlikely]]
    throw CallError(code, message, std::forward<Values>(values)...);
}

// Such as "GL_TEXTURE_2D", for a message. It searches, so call it only once a call has failed.
std::string enumName(GLenum value);

// GL_INVALID_ENUM, for a `value` that is no `what`, such as "texture target".
[[noreturn]] void refuseEnum(std::string_view what, GLenum value);

}  // namespace rastrum::gl
