// A program that asks for the major version of desktop OpenGL that it is given, prints what it got, and makes
// calls that the driver lacks. With a second argument, it draws with settings that the driver ignores
// instead.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/gl.h>

#include <cstdio>
#include <initializer_list>

namespace {

void attach(GLuint program, GLenum type, const char* source) {
  const GLuint shader = glCreateShader(type);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

void drawWithIgnoredSettings() {
  const GLuint program = glCreateProgram();
  attach(program, GL_VERTEX_SHADER, "void main() { gl_Position = vec4(0); }");
  attach(program, GL_FRAGMENT_SHADER,
         "uniform sampler2D t; void main() { gl_FragColor = texture2D(t, vec2(0)); }");
  glLinkProgram(program);
  glUseProgram(program);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glBindFramebuffer(GL_FRAMEBUFFER, 1);
  glBindRenderbuffer(GL_RENDERBUFFER, 1);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 1);

  glEnable(GL_LINE_SMOOTH);
  glEnable(GL_POLYGON_SMOOTH);
  glPointParameterf(GL_POINT_FADE_THRESHOLD_SIZE, 2);
  for (const int samples : {0, 4, 0}) {
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, 4, 4);
    for (const GLenum mode : {GL_POINTS, GL_LINES, GL_TRIANGLES}) {
      std::fprintf(stderr, "%u", mode);
      glDrawArrays(mode, 0, 3);
    }
  }
  glPolygonMode(GL_BACK, GL_LINE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace

int main(int count, char** arguments) {
  EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, arguments[1][0] - '0', EGL_NONE};
  if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return 1;
  EGLContext context = eglCreateContext(display, nullptr, nullptr, version);
  if (context == nullptr || !eglMakeCurrent(display, nullptr, nullptr, context)) return 1;
  if (count > 2) {
    drawWithIgnoredSettings();
    return 0;
  }
  std::fprintf(stderr, "%.9s\n", reinterpret_cast<const char*>(glGetString(GL_VERSION)));
  for (int i = 0; i < 2; ++i) {
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glDispatchCompute(1, 1, 1);
  }
  std::fprintf(stderr, "%#x\n", glGetError());
}
