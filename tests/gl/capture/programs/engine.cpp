// Three frames that use much of OpenGL, with random data and state. Its first argument is the seed.
// With a second, each frame ends by wiping its picture.
#include <random>
#include <vector>

#include "support.h"

namespace {

std::mt19937 generator;

int below(int end) { return int(generator() % end); }
float signedUnit() { return float(below(2001)) / 1000 - 1; }
GLenum oneOf(std::initializer_list<GLenum> choices) { return choices.begin()[below(int(choices.size()))]; }
void enableAtRandom(GLenum capability) { below(2) == 0 ? glEnable(capability) : glDisable(capability); }

std::vector<uint8_t> noise(size_t bytes) {
  std::vector<uint8_t> values(bytes);
  for (uint8_t& value : values) value = uint8_t(generator());
  return values;
}

constexpr int kVertices = 40, kMapSide = 16;

constexpr const char* kVertexShader = R"(
layout(location = 2) in vec3 position; layout(location = 0) in vec4 color; layout(location = 5) in vec2 shift;
layout(location = 7) in ivec2 constant;
layout(std140) uniform Frame { vec4 scale; };
out vec4 shade; out vec3 place;
void main() {
  shade = color + float(gl_VertexID + constant.x) / 300.0;
  place = position;
  gl_Position = vec4(position * scale.xyz + vec3(shift, 0) / 4.0, 1);
})";

constexpr const char* kFragmentShader = R"(
in vec4 shade; in vec3 place; out vec4 result;
uniform sampler2D maps[2]; uniform samplerCubeShadow shadows; uniform vec4 tints[2];
void main() {
  result = shade * (texture(maps[0], 3.0 * place.xy) * tints[0] + texture(maps[1], place.xy) * tints[1]);
  result.rgb *= 0.5 + texture(shadows, vec4(place, 0.5));
})";

constexpr const char* kToEveryFace = R"(
layout(triangles) in; layout(triangle_strip, max_vertices = 18) out;
void main() {
  for (int face = 0; face < 6; ++face) {
    for (int i = 0; i < 3; ++i) { gl_Layer = face; gl_Position = gl_in[i].gl_Position + vec4(face, 0, 0, 0) / 8.0; EmitVertex(); }
    EndPrimitive();
  }
})";

void setUpArrays() {
  std::vector<float> positions(size_t{4} * kVertices);
  for (float& value : positions) value = signedUnit();
  glObjectLabel(GL_BUFFER, makeBuffer(GL_ARRAY_BUFFER, positions.data(), positions.size() * sizeof(float)),
                -1, "positions");
  glVertexAttribPointer(2, 3, GL_FLOAT, GL_FALSE, 16, nullptr);
  const std::vector<uint8_t> bytes = noise(size_t{4} * kVertices);
  makeBuffer(GL_ARRAY_BUFFER, bytes.data(), bytes.size());
  glVertexAttribPointer(0, GL_BGRA, GL_UNSIGNED_BYTE, GL_TRUE, 0, nullptr);
  makeBuffer(GL_ARRAY_BUFFER, bytes.data(), bytes.size());
  glVertexAttribPointer(5, 2, GL_SHORT, GL_TRUE, 0, offsetOf(8));
  glVertexAttribDivisor(5, 1);
  for (const GLuint location : {0, 2, 5}) glEnableVertexAttribArray(location);
  glVertexAttribI2i(7, -9, 0);

  std::vector<uint16_t> indices(24);
  for (uint16_t& index : indices) index = below(8) == 0 ? 0 : uint16_t(5 + below(25));
  makeBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.data(), indices.size() * sizeof(uint16_t));
  glEnable(GL_PRIMITIVE_RESTART);
  const std::array<float, 4> scale{1, 1, 0.9F, 0};
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, makeBuffer(GL_UNIFORM_BUFFER, scale.data(), sizeof scale));
}

void drawAtRandom(GLuint program) {
  for (const GLenum capability :
       {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL, GL_FRAMEBUFFER_SRGB})
    enableAtRandom(capability);
  glBlendFunc(oneOf({GL_SRC_ALPHA, GL_ONE, GL_CONSTANT_COLOR}),
              oneOf({GL_ONE_MINUS_SRC_ALPHA, GL_DST_COLOR}));
  glBlendColor(0.2F, 0.9F, 0.5F, 1);
  glDepthFunc(oneOf({GL_LESS, GL_LEQUAL, GL_ALWAYS}));
  glStencilFunc(oneOf({GL_ALWAYS, GL_GEQUAL}), 1, 0xff);
  glStencilOpSeparate(GL_BACK, GL_KEEP, GL_INVERT, GL_INCR);
  glPolygonOffset(signedUnit(), 3);
  const std::array<float, 8> tints{1, signedUnit(), 1, 1, 0.5F, 0.5F, signedUnit(), 0.5F};
  glUniform4fv(glGetUniformLocation(program, "tints"), 2, tints.data());
  // Between two draws, so that each must keep its own texels.
  glTexSubImage2D(GL_TEXTURE_2D, 0, below(4), 0, 4, 4, GL_RGBA, GL_UNSIGNED_BYTE, noise(64).data());

  const GLenum mode = oneOf({GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN, GL_LINE_LOOP});
  if (below(2) == 0) return glDrawArraysInstanced(mode, below(20), 12, 1 + below(3));
  glDrawElementsInstancedBaseVertex(mode, 18, GL_UNSIGNED_SHORT, offsetOf(size_t{2} * below(6)), 2,
                                    below(10) - 4);
}

GLuint attachRenderbuffer(GLenum attachment, GLenum format) {
  GLuint buffer = 0;
  glGenRenderbuffers(1, &buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, format, kWidth, kHeight);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  return buffer;
}

// On unit 2.
GLuint makeShadowFramebuffer() {
  glActiveTexture(GL_TEXTURE2);
  const GLuint cube = makeTexture(GL_TEXTURE_CUBE_MAP), framebuffer = makeFramebuffer();
  glObjectLabel(GL_TEXTURE, cube, -1, "shadow cube");
  glObjectLabel(GL_FRAMEBUFFER, framebuffer, -1, "shadows");
  glTexStorage2D(GL_TEXTURE_CUBE_MAP, 1, GL_DEPTH_COMPONENT24, kMapSide, kMapSide);
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, cube, 0);
  glDrawBuffer(GL_NONE);
  return framebuffer;
}

// On unit 1. Each frame reads what the last one left there.
GLuint makeHistoryFramebuffer(GLenum format) {
  glActiveTexture(GL_TEXTURE1);
  const GLuint texture = makeTexture(GL_TEXTURE_2D), framebuffer = makeFramebuffer();
  glTexStorage2D(GL_TEXTURE_2D, 1, format, kWidth, kHeight);
  glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
  return framebuffer;
}

void blit(GLuint from, GLuint to, int width) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, kWidth, kHeight, 0, 0, width, kHeight, GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

}  // namespace

int main(int count, char** arguments) {
  const int seed = count > 1 ? std::atoi(arguments[1]) : 0;
  generator.seed(seed);
  makeContext();
  setUpArrays();
  const GLuint caster = makeProgram(kVertexShader, "void main() {}", kToEveryFace),
               surface = makeProgram(kVertexShader, kFragmentShader);
  glObjectLabel(GL_PROGRAM, surface, -1, "<surface>");
  glUseProgram(surface);
  glUniform1iv(glGetUniformLocation(surface, "maps"), 2, std::array{0, 1}.data());
  glUniform1i(glGetUniformLocation(surface, "shadows"), 2);

  const GLenum format = std::array<GLenum, 3>{GL_RGBA8, GL_RGBA16F, GL_SRGB8_ALPHA8}[seed % 3];
  const GLuint shadows = makeShadowFramebuffer(), history = makeHistoryFramebuffer(format),
               scene = makeFramebuffer();
  attachRenderbuffer(GL_COLOR_ATTACHMENT0, format);
  attachRenderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
  glActiveTexture(GL_TEXTURE0);
  makeTexture(GL_TEXTURE_2D);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise(256).data());
  glGenerateMipmap(GL_TEXTURE_2D);

  for (int frame = 1; frame <= 3; ++frame) {
    glBindFramebuffer(GL_FRAMEBUFFER, shadows);
    glViewport(0, 0, kMapSide, kMapSide);
    glUseProgram(caster);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, frame, 12);

    glBindFramebuffer(GL_FRAMEBUFFER, scene);
    glViewport(0, 0, kWidth, kHeight);
    glUseProgram(surface);
    glClearColor(0.1F, 0.2F, 0.3F, 0.5F);
    glClear(GL_DEPTH_BUFFER_BIT | (seed % 2 == 0 ? GL_COLOR_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : 0));
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "world");
    drawAtRandom(surface);
    glPopDebugGroup();
    glEnable(GL_SCISSOR_TEST);
    glScissor(below(30), below(30), 20, 10);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    for (int draw = 0; draw < 3; ++draw) drawAtRandom(surface);

    blit(scene, history, kWidth);
    blit(history, 0, seed % 2 == 0 ? kWidth : kWidth - 9);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_DEPTH_BUFFER_BIT);
    drawAtRandom(surface);
    if (count > 2) glClear(GL_COLOR_BUFFER_BIT);
    savePixels("engine" + std::to_string(frame) + ".rgba");
  }
  return glGetError() == GL_NO_ERROR ? 0 : 1;
}
