// Buffers that change, many draws, costly shaders, and whole frames.
#include <fmt/format.h>

#include <array>
#include <cstring>

#include "bench/gl_calls/context.h"

namespace rastrum::gl_calls {
namespace {

constexpr int kSide = 512, kVertexBytes = 16;

// A triangle of a few pixels, or one that is spread over the viewport by its instance.
constexpr const char* kSmallTriangle = R"(
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(place.xy + uv * 0.03 + vertex.xy, 0, 1);)";
constexpr const char* kScatteredInstances = R"(
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(fract(vertex.xy * 1e6) * 2.0 - 1.0 + uv * 0.01, 0, 1);)";

GLuint makeVertices(size_t bytes) {
  const GLuint name = makeBuffer(GL_ARRAY_BUFFER, bytes);
  glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
  return name;
}

// A way to give a buffer of `size` its next `bytes`. All but the rings have room for only those.
struct Streaming {
  const char* name;
  void (*write)(GLintptr offset, GLsizeiptr bytes, GLsizeiptr size);
  bool isRing = false;
};

void writeMapped(GLintptr offset, GLsizeiptr bytes, GLbitfield access) {
  std::memcpy(glMapBufferRange(GL_ARRAY_BUFFER, offset, bytes, GL_MAP_WRITE_BIT | access), noise(), bytes);
  glUnmapBuffer(GL_ARRAY_BUFFER);
}

void writePart(GLintptr offset, GLsizeiptr bytes, GLsizeiptr) {
  glBufferSubData(GL_ARRAY_BUFFER, offset, bytes, noise());
}

constexpr Streaming kStreamings[] = {
    {"data", [](auto, auto bytes, auto) { glBufferData(GL_ARRAY_BUFFER, bytes, noise(), GL_STREAM_DRAW); }},
    {"subdata", writePart},
    {"subdata-ring", writePart, true},
    {"orphan",
     [](auto offset, auto bytes, auto size) {
       glBufferData(GL_ARRAY_BUFFER, size, nullptr, GL_STREAM_DRAW);
       writePart(offset, bytes, size);
     }},
    {"map", [](auto offset, auto bytes, auto) { writeMapped(offset, bytes, GL_MAP_INVALIDATE_BUFFER_BIT); }},
    {"map-ring",
     [](auto offset, auto bytes, auto size) {
       if (offset == 0) glBufferData(GL_ARRAY_BUFFER, size, nullptr, GL_STREAM_DRAW);
       writeMapped(offset, bytes, GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_INVALIDATE_RANGE_BIT);
     },
     true},
    {"create", [](auto, auto bytes, auto) {
       GLuint name = 0;
       glGenBuffers(1, &name);
       glBindBuffer(GL_COPY_WRITE_BUFFER, name);
       glBufferData(GL_COPY_WRITE_BUFFER, bytes, noise(), GL_STATIC_DRAW);
       glDeleteBuffers(1, &name);
     }}};

// Every vertex is drawn, in triangles too small to cover a pixel.
Work streamVertices(const Streaming& way, int vertices, int draws) {
  const GLsizeiptr bytes = vertices * kVertexBytes, size = way.isRing ? bytes * draws : bytes;
  makeFramebuffer(kSide, kSide);
  useProgram("color = tint;", "uv = vertex.zw; gl_Position = vec4(vertex.xy, 0, 1);");
  makeVertices(size);
  return repeated(draws, [=](int index) {
    const int first = way.isRing ? index * vertices : 0;
    way.write(first * kVertexBytes, bytes, size);
    glDrawArrays(GL_TRIANGLES, first, vertices);
  });
}

enum class Change : uint8_t { Uniform, Texture, Buffer, Program, Blending };

// Each draw has a place of its own, and perhaps one more change.
Work drawWithChanges(Change change, int draws) {
  makeFramebuffer(kSide, kSide);
  const std::array programs{useProgram("color = texture(image, uv) + tint;", kSmallTriangle),
                            useProgram("color = texture(image, uv) * tint;", kSmallTriangle)};
  std::array<GLuint, 8> textures{}, buffers{};
  for (GLuint& buffer : buffers) buffer = makeVertices(size_t{3} * kVertexBytes);
  for (GLuint& texture : textures) {
    texture = makeTexture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 16, 16, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise());
  }
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  return repeated(draws, [=](int index) {
    const Program& program = programs[change == Change::Program ? index % 2 : 1];
    if (change == Change::Program) glUseProgram(program.name);
    if (change == Change::Texture) glBindTexture(GL_TEXTURE_2D, textures[index % textures.size()]);
    if (change == Change::Blending) (index % 2 == 0 ? glEnable : glDisable)(GL_BLEND);
    if (change == Change::Buffer) {
      glBindBuffer(GL_ARRAY_BUFFER, buffers[index % buffers.size()]);
      glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    }
    glUniform4f(program.place, float(index % 141) / 71 - 1, float(index % 139) / 70 - 1, 0, 0);
    drawTriangle();
  });
}

Work drawInstances(int instances) {
  makeFramebuffer(kSide, kSide);
  useProgram("color = vec4(uv, 0, 1);", kScatteredInstances);
  makeVertices(size_t(instances) * kVertexBytes);
  glVertexAttribDivisor(0, 1);
  return [=] { glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, instances); };
}

std::string longShader() {
  std::string body = "color = uv.xyxy;";
  for (int step = 1; step <= 60; ++step)
    body += fmt::format("color = fract(color.yzwx * tint + color * 1.{});", step);
  return body;
}

constexpr const char* kBranchingShader = R"(
  vec2 z = uv;
  for (int i = 0; i < 24 && dot(z, z) < 9.0; ++i) {
    if (z.x > z.y) z = z.yx * 1.3 - tint.xy;
    else if (z.x < -0.5) z = sin(z) + tint.zw;
    else z = z * z - tint.wx * uv;
  }
  color = z.xyxy;)";

Work shade(const std::string& body, int side) {
  makeFramebuffer(side, side);
  useProgram(body);
  return drawTriangle;
}

// Each is cleared, shaded and then handed on.
Work drawFrames(int frames, void (*endFrame)()) {
  useProgram("color = vec4(uv, 0, 1);");
  glEnable(GL_DEPTH_TEST);
  return repeated(frames, [=](int) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    drawTriangle();
    endFrame();
  });
}

void addFrames(std::vector<Case>& cases) {
  constexpr int kTiny = 64;
  const auto readBack = +[] {
    std::array<uint32_t, size_t{kTiny} * kTiny> pixels;
    glReadPixels(0, 0, kTiny, kTiny, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  };
  for (const auto& ending : {std::pair{"finish", &glFinish}, {"read", readBack}})
    cases.push_back({fmt::format("frames-64/{}", ending.first), [=] {
                       makeFramebuffer(kTiny, kTiny, GL_RGBA8, GL_DEPTH_COMPONENT24);
                       return drawFrames(50, ending.second);
                     }});
  for (const int height : {72, 450, 1080})
    cases.push_back({fmt::format("swap/{}p", height),
                     [=] {
                       resizeWindow(height * 16 / 9, height);
                       return drawFrames(4, swapWindow);
                     },
                     Setting::Window});
}

}  // namespace

void addDrawCases(std::vector<Case>& cases) {
  for (const Streaming& way : kStreamings) {
    cases.push_back({fmt::format("stream/{}/small", way.name), [=] { return streamVertices(way, 6, 1000); }});
    cases.push_back(
        {fmt::format("stream/{}/large", way.name), [=] { return streamVertices(way, 60000, 4); }});
  }
  constexpr std::array kChanges{"uniform", "texture", "buffer", "program", "blending"};
  for (size_t change = 0; change < kChanges.size(); ++change)
    for (const int draws : {200, 20000})
      cases.push_back({fmt::format("draws/{}/{}", kChanges[change], draws),
                       [=] { return drawWithChanges(Change(change), draws); }});
  for (const int instances : {100, 50000})
    cases.push_back({fmt::format("instances/{}", instances), [=] { return drawInstances(instances); }});
  for (const int side : {64, kSide}) {
    cases.push_back({fmt::format("shader/long/{}", side), [=] { return shade(longShader(), side); }});
    cases.push_back(
        {fmt::format("shader/branching/{}", side), [=] { return shade(kBranchingShader, side); }});
  }
  addFrames(cases);
}

}  // namespace rastrum::gl_calls
