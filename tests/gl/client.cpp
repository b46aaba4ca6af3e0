// A program that knows nothing of rastrum. It compiles a shader, makes one wrong call, prints its renderer
// and cleans nothing up.
#include <EGL/egl.h>
#include <GLES3/gl3.h>

#include <cstdio>

int main() {
  EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
  if (!eglInitialize(display, nullptr, nullptr) ||
      !eglMakeCurrent(display, nullptr, nullptr, eglCreateContext(display, nullptr, nullptr, version)))
    return 1;
  const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
  const char* const source = "void main() {}";
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glBindTexture(GL_BLEND, 7);
  std::puts(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
}
