// The shortest useful program: a context, one lit and textured triangle, and its pixels read back. It is
// timed from outside, on whichever OpenGL ES driver it is started with.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <array>
#include <cstdio>
#include <utility>
#include <vector>

namespace {

constexpr int kSide = 256;

constexpr const char* kVertexShader = R"(#version 300 es
  uniform mat4 projection, view;
  out vec3 position, normal;
  out vec2 uv;
  void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    position = (view * vec4(uv * 2.0 - 1.0, -0.5, 1)).xyz;
    normal = mat3(view) * vec3(uv - 0.5, 1);
    gl_Position = projection * vec4(position, 1);
  })";

constexpr const char* kFragmentShader = R"(#version 300 es
  precision highp float;
  uniform sampler2D image;
  uniform vec3 light;
  uniform float shininess;
  in vec3 position, normal;
  in vec2 uv;
  out vec4 color;
  void main() {
    vec3 n = normalize(normal), l = normalize(light - position), h = normalize(l - normalize(position));
    float diffuse = max(dot(n, l), 0.0), specular = pow(max(dot(n, h), 0.0), shininess + 1.0);
    color = vec4(texture(image, uv).rgb * (0.2 + 0.8 * diffuse) + specular, 1);
  })";

bool makeContext() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  constexpr std::array kWanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8,
                               EGL_NONE};
  constexpr std::array kSize{EGL_WIDTH, kSide, EGL_HEIGHT, kSide, EGL_NONE};
  constexpr std::array kVersion{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  if (!eglInitialize(display, nullptr, nullptr) ||
      !eglChooseConfig(display, kWanted.data(), &config, 1, &count))
    return false;
  EGLSurface surface = eglCreatePbufferSurface(display, config, kSize.data());
  EGLContext context = eglCreateContext(display, config, nullptr, kVersion.data());
  return context != EGL_NO_CONTEXT && eglMakeCurrent(display, surface, surface, context);
}

void useProgram() {
  const GLuint program = glCreateProgram();
  for (const auto& [type, source] :
       {std::pair(GL_VERTEX_SHADER, kVertexShader), {GL_FRAGMENT_SHADER, kFragmentShader}}) {
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  glUseProgram(program);
  constexpr std::array<float, 16> kIdentity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  for (const char* name : {"projection", "view"})
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, kIdentity.data());
}

}  // namespace

int main() {
  if (!makeContext()) {
    std::fputs("there is no OpenGL ES 3.0 context\n", stderr);
    return 1;
  }
  std::vector<GLubyte> pixels(size_t{4} * kSide * kSide, 200);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, kSide, kSide, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  useProgram();
  glClear(GL_COLOR_BUFFER_BIT);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glReadPixels(0, 0, kSide, kSide, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  return glGetError() == GL_NO_ERROR && pixels[3] == 255 ? 0 : 1;
}
