#include "tests/raster/support/harness.h"

#include <deque>

namespace rastrum::test {

std::span<Renderer* const> everyRenderer() {
  static std::deque<Renderer> renderers;
  static std::vector<Renderer*> pointers;
  if (renderers.empty())
    for (const Simd simd : supportedSimd())
      pointers.push_back(
          &renderers.emplace_back(RendererOptions{.threads = 3 - int(pointers.size()), .simd = simd}));
  return pointers;
}

void draw(Frame& frame, const Geometry& geometry, const Probe& probe, const DrawState& state) {
  dispatch(frame.simd(), [&]<Simd target>() { drawProbe<target>(frame, geometry, probe, state); });
}

std::vector<glm::vec4> evaluate(Renderer& renderer, const Probe& probe,
                                const std::vector<glm::vec4>& values) {
  const int count = int(values.size());
  Picture target({64, count / 64 + 1});
  std::vector<glm::vec4> positions(count), results(count);
  for (int i = 0; i < count; ++i)
    positions[i] = clipAt(oracle::samplePoint(i % 64, i / 64, 1, 0), target.size());
  renderer.render(target.pass(), [&](Frame& frame) {
    draw(frame, {.topology = Topology::Points, .attributes = {positions, values}}, probe);
  });
  for (int i = 0; i < count; ++i) results[i] = vectorAt(target, i % 64, i / 64);
  return results;
}

glm::vec4 evaluateWithSteps(Renderer& renderer, const Probe& probe, glm::vec4 start, glm::vec4 across,
                            glm::vec4 up) {
  const std::vector<glm::vec2> corners{{-1, -1}, {3, -1}, {-1, 3}};
  start -= (across + up) / 2.0F;
  const std::vector<glm::vec4> values{start, start + 4.0F * across, start + 4.0F * up};
  Picture target({2, 2});
  renderer.render(target.pass(),
                  [&](Frame& frame) { draw(frame, {.attributes = {corners, values}}, probe); });
  return vectorAt(target, 0, 0);
}

Picture drawOne(Renderer& renderer, glm::ivec2 size, const Geometry& geometry, const Probe& probe,
                const DrawState& state, float clearDepth) {
  Picture target(size);
  renderer.render(target.pass({.depth = clearDepth}),
                  [&](Frame& frame) { draw(frame, geometry, probe, state); });
  return target;
}

Grid<int> countCoverage(Renderer& renderer, glm::ivec2 size, int samples, Geometry geometry,
                        DrawState state) {
  Framebuffer target(size, {.samples = samples});
  geometry.attributes[1] = Attribute::constant({4 / 255.0F, 0, 0, 0});
  state.depth = kNoDepthTest;
  state.blend.color = {BlendFactor::One, BlendFactor::One};
  renderer.render(target, {}, [&](Frame& frame) { draw(frame, geometry, {Shows::FlatValue}, state); });
  Grid<int> counts(size);
  for (int y = 0; y < size.y; ++y)
    for (int x = 0; x < size.x; ++x) counts(x, y) = colorAt(target.color(), x, y).r;
  return counts;
}

}  // namespace rastrum::test
