// A context for each Setting, and short ways to make what the cases need.
#pragma once

#include <GLES3/gl3.h>

#include "bench/gl_calls/cases.h"

namespace rastrum::gl_calls {

// Makes that context current, with nothing left of the last case. Returns false if there can be none.
bool enter(Setting setting);

// These are bound too.
GLuint makeTexture();
GLuint makeBuffer(GLenum target, size_t bytes);
// With the viewport set. `depth` may be GL_NONE.
GLuint makeFramebuffer(int width, int height, GLenum color = GL_RGBA8, GLenum depth = GL_NONE,
                       int samples = 0);

// A program, linked only once. Both stages have `uv`, `image`, `place` and `tint`, and the second gives
// `color`.
struct Program {
  GLuint name;
  GLint place, tint;
};
inline constexpr const char* kCoverViewport =
    "uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; gl_Position = vec4(uv * 2.0 - 1.0, uv.x * 0.4, 1);";
Program useProgram(const std::string& fragmentBody, const std::string& vertexBody = kCoverViewport);

inline void drawTriangle() { glDrawArrays(GL_TRIANGLES, 0, 3); }

// 16 MiB of noise, which read as floats or halves lie between 0 and 1.
const float* noise();

void resizeWindow(int width, int height);
void swapWindow();

}  // namespace rastrum::gl_calls
