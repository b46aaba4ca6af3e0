// Times fragment shaders of several kinds, on whichever OpenGL ES driver it is started with.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <string>
#include <vector>

namespace {

constexpr int kSide = 1024, kTextureSide = 512, kFrames = 10;

struct Case {
  const char *name, *source;
};

constexpr std::array kCases{Case{"gradient", "void main() { color = vec4(uv, 0, 1); }"},
                            Case{"one texture", "void main() { color = texture(image, uv); }"},
                            Case{"nine taps", R"(
      void main() {
        vec4 sum = vec4(0);
        for (int y = -1; y <= 1; ++y)
          for (int x = -1; x <= 1; ++x) sum += texture(image, uv + vec2(x, y) * 0.002);
        color = sum / 9.0;
      })"},
                            Case{"four lights", R"(
      uniform vec3 lights[4];
      void main() {
        vec3 point = vec3(uv, scale), normal = normalize(vec3(uv - 0.5, 1)), sum = vec3(0);
        for (int i = 0; i < 4; ++i) {
          vec3 toLight = lights[i] + 1.0 - point;
          float range = length(toLight);
          toLight /= range;
          float highlight = pow(max(dot(normal, normalize(toLight - normalize(point))), 0.0), scale * 30.0);
          sum += (max(dot(normal, toLight), 0.0) * vec3(0.8, 0.5, 0.3) + highlight) / (1.0 + range * range);
        }
        color = vec4(pow(sum, vec3(1.0 / 2.2)), 1);
      })"},
                            Case{"a chain of 16 sines", R"(
      void main() {
        float x = uv.x + uv.y;
        for (int i = 0; i < 16; ++i) x = sin(x * scale + 1.0);
        color = vec4(x);
      })"},
                            Case{"Mandelbrot set", R"(
      void main() {
        vec2 c = uv * 3.0 - vec2(2, 1.5), z = vec2(0);
        int i = 0;
        for (; i < 128 && dot(z, z) <= 4.0; ++i) z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        color = vec4(float(i) / 128.0);
      })"},
                            Case{"ray marching", R"(
      float field(vec3 p) { return min(length(mod(p, 2.0) - 1.0) - 0.4, p.y + 1.0 + 0.1 * sin(p.x)); }
      void main() {
        vec3 ray = normalize(vec3(uv - 0.5, scale));
        float along = 0.0;
        for (int i = 0; i < 48; ++i) {
          float gap = field(ray * along);
          if (gap < 0.002 || along > 20.0) break;
          along += gap;
        }
        color = vec4(along / 20.0);
      })"}};

bool makeContext() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  const std::array<EGLint, 9> wanted{EGL_SURFACE_TYPE,
                                     EGL_PBUFFER_BIT,
                                     EGL_RENDERABLE_TYPE,
                                     EGL_OPENGL_ES3_BIT,
                                     EGL_RED_SIZE,
                                     8,
                                     EGL_ALPHA_SIZE,
                                     8,
                                     EGL_NONE};
  const std::array<EGLint, 5> size{EGL_WIDTH, kSide, EGL_HEIGHT, kSide, EGL_NONE};
  const std::array<EGLint, 3> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  eglInitialize(display, nullptr, nullptr);
  eglChooseConfig(display, wanted.data(), &config, 1, &count);
  EGLSurface surface = eglCreatePbufferSurface(display, config, size.data());
  return eglMakeCurrent(display, surface, surface,
                        eglCreateContext(display, config, nullptr, version.data())) != 0;
}

void useProgram(const std::string& fragment) {
  const GLuint program = glCreateProgram();
  const auto attach = [&](GLenum stage, const std::string& body) {
    const std::array parts{"#version 300 es\nprecision highp float;\n", body.c_str()};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  };
  attach(GL_VERTEX_SHADER, R"(out vec2 uv;
    void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; gl_Position = vec4(uv * 2.0 - 1.0, 0, 1); })");
  attach(GL_FRAGMENT_SHADER,
         "in vec2 uv; out vec4 color; uniform sampler2D image; uniform float scale;" + fragment);
  glLinkProgram(program);
  glUseProgram(program);
  glUniform1f(glGetUniformLocation(program, "scale"), 1.1F);
}

void draw(int side) {
  glViewport(0, 0, side, side);
  glClear(GL_COLOR_BUFFER_BIT);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glFinish();
}

template <class Work>
double cpuMilliseconds(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return double(std::clock() - start) * 1000 / CLOCKS_PER_SEC;
}

}  // namespace

int main() {
  if (!makeContext()) {
    fmt::print(stderr, "there is no OpenGL ES 3.0 context\n");
    return 1;
  }
  const std::vector<GLubyte> texels(size_t{3} * kTextureSide * kTextureSide, 77);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, kTextureSide, kTextureSide, 0, GL_RGB, GL_UNSIGNED_BYTE,
               texels.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);

  fmt::print("{}\n{:20} {:>10} {:>10}\n", reinterpret_cast<const char*>(glGetString(GL_RENDERER)), "shader",
             "frame, ms", "first use");
  for (const Case& each : kCases) {
    const double firstUse = cpuMilliseconds([&] { useProgram(each.source), draw(1); });
    std::array<double, kFrames> frames{};
    for (double& frame : frames) frame = cpuMilliseconds([] { draw(kSide); });
    fmt::print("{:20} {:10.2f} {:10.0f}\n", each.name, std::ranges::min(frames), firstUse);
  }
  return glGetError() == GL_NO_ERROR ? 0 : 1;
}
