// A program that asks for the major version of desktop OpenGL that it is given, prints what it got, and makes
// calls that the driver lacks.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/gl.h>

#include <cstdio>

int main(int, char** arguments) {
  EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, arguments[1][0] - '0', EGL_NONE};
  if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return 1;
  EGLContext context = eglCreateContext(display, nullptr, nullptr, version);
  if (context == nullptr || !eglMakeCurrent(display, nullptr, nullptr, context)) return 1;
  std::fprintf(stderr, "%.9s\n", reinterpret_cast<const char*>(glGetString(GL_VERSION)));
  for (int i = 0; i < 2; ++i) {
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glDispatchCompute(1, 1, 1);
  }
  std::fprintf(stderr, "%#x\n", glGetError());
}
