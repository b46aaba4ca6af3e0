// A student's first textured cube. Its argument names one mistake to make in it.
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <vector>

#include "support.h"

namespace {

std::string mistake;

bool makes(const char* name) { return mistake == name; }

struct Vertex {
  glm::vec3 position, color;
};

// The face towards +z comes first.
std::vector<Vertex> cube() {
  std::vector<Vertex> vertices;
  for (int face = 0; face < 6; ++face) {
    const float side = face % 2 == 0 ? 1 : -1;
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}) {
      const glm::vec3 onFace(corner.x * side, corner.y, side);
      const int turn = face / 2;
      vertices.push_back({{onFace[turn], onFace[(turn + 1) % 3], onFace[(turn + 2) % 3]}, {1, 0.5F, 0.25F}});
    }
  }
  return vertices;
}

void setUpArrays() {
  const std::vector<Vertex> vertices = cube();
  glObjectLabel(GL_BUFFER, makeBuffer(GL_ARRAY_BUFFER, vertices.data(), vertices.size() * sizeof(Vertex)), -1,
                "cube");
  const int stride = makes("stride in floats")  ? 6
                     : makes("stride of 0")     ? 0
                     : makes("stride too long") ? 96
                                                : sizeof(Vertex);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, stride, nullptr);
  glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, stride, offsetOf(sizeof(glm::vec3)));
  if (makes("two buffers with one label")) {
    const std::vector colors(vertices.size(), glm::vec3(1));
    glObjectLabel(GL_BUFFER, makeBuffer(GL_ARRAY_BUFFER, colors.data(), colors.size() * sizeof(glm::vec3)),
                  -1, "cube");
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
  }
  if (!makes("position disabled")) glEnableVertexAttribArray(0);
  if (!makes("colour disabled")) glEnableVertexAttribArray(1);
}

void setUpTexture() {
  const std::array<uint32_t, 4> texels{0xffffffff, 0xff808080, 0xff808080, 0xffffffff};
  glActiveTexture(makes("wrong unit") ? GL_TEXTURE1 : GL_TEXTURE0);
  glObjectLabel(GL_TEXTURE, makeTexture(GL_TEXTURE_2D), -1, "crate.png");
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  if (!makes("no mip levels")) glGenerateMipmap(GL_TEXTURE_2D);
}

void setUpProgram() {
  const GLuint program = makeProgram(
      "layout(location = 0) in vec3 position; layout(location = 1) in vec3 color; out vec3 shade; out vec2 "
      "uv;\n"
      "uniform mat4 projection, view; uniform vec3 spare;\n"
      "void main() { shade = color; uv = position.xy / 2.0; gl_Position = projection * view * vec4(position "
      "+ spare, 1); }",
      std::string(
          "in vec3 shade; in vec2 uv; out vec4 result; uniform sampler2D crate; uniform vec3 light, "
          "toLight;\n"
          "void main() { result = vec4(light * normalize(toLight).z * shade * texture(crate, uv).rgb, 1)") +
          (makes("syntax") ? "}" : "; }"));
  glObjectLabel(GL_PROGRAM, program, -1, "cube");
  glUseProgram(program);
  const auto at = [&](const char* name) { return glGetUniformLocation(program, name); };

  const float distance = makes("camera inside") ? 0
                         : makes("camera past") ? -5
                         : makes("camera far")  ? 500
                                                : 5;
  const glm::mat4 projection = glm::perspective(1.0F, 4.0F / 3, 0.1F, 100.0F),
                  view = glm::translate(glm::mat4(makes("zero matrix") ? 0 : 1), {0, 0, -distance});
  const GLboolean transposes = makes("all transposed");
  if (!makes("no matrices")) {
    glUniformMatrix4fv(at("projection"), 1, transposes, &projection[0][0]);
    glUniformMatrix4fv(at("view"), 1, transposes || makes("view transposed"), &view[0][0]);
  }
  glUniform3f(at(makes("misspelt uniform") ? "lihgt" : "light"), 1, 1, 1);
  glUniform3f(at("toLight"), 0, 0, makes("normalized zero") ? 0 : 1);
}

}  // namespace

int main(int count, char** arguments) {
  mistake = count > 1 ? arguments[1] : "";
  makeContext();
  setUpArrays();
  setUpTexture();
  setUpProgram();
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  if (makes("winding")) glFrontFace(GL_CW);
  if (makes("zero viewport")) glViewport(0, 0, 0, 0);

  if (makes("swaps unused surface")) {
    const GLuint target = makeTexture(GL_TEXTURE_RECTANGLE);
    glTexStorage2D(GL_TEXTURE_RECTANGLE, 1, GL_RGBA8, kWidth, kHeight);
    makeFramebuffer();
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, 0);
  }

  if (makes("reads first")) savePixels("student.rgba");
  for (int frame = 1; frame <= 2; ++frame) {
    glClear(GL_COLOR_BUFFER_BIT | (makes("depth not cleared") ? 0 : GL_DEPTH_BUFFER_BIT));
    // A closed cube with the wrong winding would still show its far side.
    glDrawArrays(GL_TRIANGLES, 0, makes("winding") ? 6 : makes("counts triangles") ? 2 : 36);
    if (makes("too many draws") && frame == 1)
      for (int draw = 0; draw < 100'000; ++draw) glDrawArrays(GL_POINTS, 0, 1);
    if (makes("cleared last")) glClear(GL_COLOR_BUFFER_BIT);
    if (makes("swaps unused surface")) eglSwapBuffers(eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW));
    savePixels("student.rgba");
  }
}
