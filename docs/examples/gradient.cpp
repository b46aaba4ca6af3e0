#include <glsl/program.h>
#include <raster/renderer.h>

#include <iostream>

using namespace rastrum;

int main() {
  const glsl::Shader vertex(glsl::Stage::Vertex, R"(
    attribute vec2 position;
    void main() { gl_Position = vec4(position, 0, 1); })");
  const glsl::Shader fragment(glsl::Stage::Fragment, R"(
    uniform highp float slope;
    void main() { gl_FragColor = vec4(gl_FragCoord.x * slope); })");
  const glsl::Program program(vertex, fragment);  // Throws if they do not link.

  // Interface::uniforms gives each uniform's offset in these bytes.
  const float uniforms[] = {20.0F / 255};
  const glm::vec2 positions[] = {{-1, -1}, {3, -1}, {-1, 3}};

  Renderer renderer;
  Framebuffer target({4, 1});
  renderer.render(target, {}, [&](Frame& frame) {
    frame.record({.attributes = {positions}},
                 program.bind(frame, {.uniforms = std::as_bytes(std::span(uniforms))}), {});
  });
  for (const Rgba8 pixel : target.color().pixels()) std::cout << int(pixel.r) << '\n';
}
