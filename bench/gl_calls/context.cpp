#include "bench/gl_calls/context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <X11/Xlib.h>

#include <array>
#include <bit>
#include <map>
#include <random>

namespace rastrum::gl_calls {
namespace {

struct Context {
  Setting setting;
  Display* server = nullptr;
  Window window = 0;
  EGLDisplay display = nullptr;
  EGLSurface surface = nullptr;
  EGLContext handle = nullptr;
  std::map<std::string, Program> programs;
};

Context* current = nullptr;

struct Made {
  void (*remove)(GLsizei, const GLuint*);
  GLuint name;
};
std::vector<Made> made;

GLuint make(void (*generate)(GLsizei, GLuint*), void (*remove)(GLsizei, const GLuint*)) {
  generate(1, &made.emplace_back(Made{remove, 0}).name);
  return made.back().name;
}

Context makeContext(Setting setting) {
  Context context{setting};
  const bool hasWindow = setting == Setting::Window, isEs = setting != Setting::Desktop;
  if (hasWindow) {
    context.server = XOpenDisplay(nullptr);
    if (context.server == nullptr) return context;
    context.window =
        XCreateSimpleWindow(context.server, DefaultRootWindow(context.server), 0, 0, 1, 1, 0, 0, 0);
    XMapWindow(context.server, context.window);
    XSync(context.server, False);
  }
  context.display = eglGetPlatformDisplay(hasWindow ? EGL_PLATFORM_X11_KHR : EGL_PLATFORM_SURFACELESS_MESA,
                                          context.server, nullptr);
  const std::array<EGLint, 9> wanted{EGL_SURFACE_TYPE,
                                     hasWindow ? EGL_WINDOW_BIT : EGL_PBUFFER_BIT,
                                     EGL_RENDERABLE_TYPE,
                                     isEs ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                                     EGL_RED_SIZE,
                                     8,
                                     EGL_DEPTH_SIZE,
                                     24,
                                     EGL_NONE};
  const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, isEs ? 0 : 3,
                                      EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  eglInitialize(context.display, nullptr, nullptr);
  eglBindAPI(isEs ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  eglChooseConfig(context.display, wanted.data(), &config, 1, &count);
  if (hasWindow) context.surface = eglCreateWindowSurface(context.display, config, context.window, nullptr);
  context.handle = eglCreateContext(context.display, config, nullptr, version.data());
  return context;
}

}  // namespace

bool enter(Setting setting) {
  static std::map<Setting, Context> contexts;
  for (; !made.empty(); made.pop_back()) made.back().remove(1, &made.back().name);
  if (!contexts.contains(setting)) contexts[setting] = makeContext(setting);
  current = &contexts[setting];
  if (current->handle == nullptr) return false;
  eglMakeCurrent(current->display, current->surface, current->surface, current->handle);
  for (const GLenum capability : {GL_BLEND, GL_DEPTH_TEST}) glDisable(capability);
  glBindVertexArray(make(glGenVertexArrays, glDeleteVertexArrays));
  return true;
}

GLuint makeTexture() {
  const GLuint name = make(glGenTextures, glDeleteTextures);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  return name;
}

GLuint makeBuffer(GLenum target, size_t bytes) {
  const GLuint name = make(glGenBuffers, glDeleteBuffers);
  glBindBuffer(target, name);
  glBufferData(target, GLsizeiptr(bytes), noise(), GL_STREAM_DRAW);
  return name;
}

GLuint makeFramebuffer(int width, int height, GLenum color, GLenum depth, int samples) {
  const GLuint name = make(glGenFramebuffers, glDeleteFramebuffers);
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  const auto attach = [&](GLenum point, GLenum format) {
    const GLuint image = make(glGenRenderbuffers, glDeleteRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, image);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, image);
  };
  attach(GL_COLOR_ATTACHMENT0, color);
  if (depth != GL_NONE) attach(GL_DEPTH_ATTACHMENT, depth);
  glViewport(0, 0, width, height);
  return name;
}

Program useProgram(const std::string& fragmentBody, const std::string& vertexBody) {
  Program& program = current->programs[vertexBody + fragmentBody];
  if (program.name == 0) {
    const GLuint name = glCreateProgram();
    const auto attach = [&](GLenum stage, const char* interface, const std::string& body) {
      const std::array parts{
          current->setting == Setting::Desktop ? "#version 330\n" : "#version 300 es\n",
          "precision highp float; uniform highp sampler2D image; uniform vec4 place, tint;",
          interface,
          "void main() {",
          body.c_str(),
          "}"};
      const GLuint shader = glCreateShader(stage);
      glShaderSource(shader, parts.size(), parts.data(), nullptr);
      glCompileShader(shader);
      glAttachShader(name, shader);
    };
    attach(GL_VERTEX_SHADER, "layout(location = 0) in vec4 vertex; out vec2 uv;", vertexBody);
    attach(GL_FRAGMENT_SHADER, "in vec2 uv; out vec4 color;", fragmentBody);
    glLinkProgram(name);
    program = {name, glGetUniformLocation(name, "place"), glGetUniformLocation(name, "tint")};
  }
  glUseProgram(program.name);
  glUniform4f(program.tint, 0.9F, 0.8F, 0.7F, 0.5F);
  return program;
}

const float* noise() {
  static const auto kValues = [] {
    std::vector<float> values(size_t{4} << 20);
    std::mt19937 random;
    for (float& value : values) value = std::bit_cast<float>(uint32_t(random() & 0x03ff03ff) | 0x38003800);
    return values;
  }();
  return kValues.data();
}

void resizeWindow(int width, int height) {
  XResizeWindow(current->server, current->window, width, height);
  XSync(current->server, False);
  glViewport(0, 0, width, height);
}

void swapWindow() { eglSwapBuffers(current->display, current->surface); }

}  // namespace rastrum::gl_calls
