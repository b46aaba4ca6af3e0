// What the programs that are captured have in common. They know nothing of rastrum.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <string>

constexpr int kWidth = 64, kHeight = 48;

// Of OpenGL 3.3 core, on a pbuffer with depth and stencil. A vertex array is bound.
inline void makeContext() {
  EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
                           EGL_ALPHA_SIZE,   8,
                           EGL_DEPTH_SIZE,   24,
                           EGL_STENCIL_SIZE, 8,
                           EGL_NONE},
               size[] = {EGL_WIDTH, kWidth, EGL_HEIGHT, kHeight, EGL_NONE},
               version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API) ||
      !eglChooseConfig(display, wanted, &config, 1, &count))
    std::exit(1);
  EGLSurface surface = eglCreatePbufferSurface(display, config, size);
  if (!eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, nullptr, version)))
    std::exit(1);
  GLuint array = 0;
  glGenVertexArrays(1, &array);
  glBindVertexArray(array);
}

inline GLuint makeProgram(const std::string& vertex, const std::string& fragment,
                          const std::string& geometry = {}) {
  const GLuint program = glCreateProgram();
  for (const auto& [type, body] : {std::pair(GL_VERTEX_SHADER, vertex),
                                   {GL_FRAGMENT_SHADER, fragment},
                                   {GL_GEOMETRY_SHADER, geometry}}) {
    if (body.empty()) continue;
    const GLuint shader = glCreateShader(type);
    const char* const parts[] = {"#version 330\n", body.c_str()};
    glShaderSource(shader, 2, parts, nullptr);
    glCompileShader(shader);
    glShaderSource(shader, 1, parts, nullptr);  // A source counts only once it is compiled.
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  return program;
}

// Each of these leaves it bound.
inline GLuint makeBuffer(GLenum target, const void* bytes, size_t size) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, GLsizeiptr(size), bytes, GL_STATIC_DRAW);
  return buffer;
}

inline GLuint makeTexture(GLenum target) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(target, texture);
  return texture;
}

inline GLuint makeFramebuffer() {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  return framebuffer;
}

inline const void* offsetOf(uintptr_t bytes) { return reinterpret_cast<const void*>(bytes); }

// This ends a frame. The file has the top row first.
inline void savePixels(const std::string& name) {
  std::array<std::array<char, size_t{4} * kWidth>, kHeight> rows{};
  glReadPixels(0, 0, kWidth, kHeight, GL_RGBA, GL_UNSIGNED_BYTE, rows.data());
  std::ofstream file(name, std::ios::binary);
  for (int y = kHeight - 1; y >= 0; --y) file.write(rows[y].data(), std::ssize(rows[y]));
}
