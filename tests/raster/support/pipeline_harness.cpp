// The half of pipeline_shaders.h that runs on any CPU.
#include "tests/raster/support/pipeline_shaders.h"

namespace rastrum::test {

std::array<oracle::Point, 3> randomCorners(Random& random, glm::ivec2 size, int reach) {
  const oracle::Point centre{random.between(0, 256 * size.x), random.between(0, 256 * size.y)};
  std::array<oracle::Point, 3> corners;
  for (oracle::Point& corner : corners)
    corner = {centre.x + random.between(-reach, reach), centre.y + random.between(-reach, reach)};
  return corners;
}

void paint(Frame& frame, const Triangles& triangles, const DrawState& state, const oracle::Shading& shading) {
  const Geometry geometry{.attributes = {triangles.positions, triangles.colors}};
  const auto& color = frame.pass().color;
  // A shader that returns its colour has fast forms of its own.
  const bool isPlain = !shading.redIsDepth && !oracle::hasTwoSources(state) &&
                       !oracle::ruleOf(color[0].target.view.format).isInteger() &&
                       std::none_of(color.begin() + 1, color.end(),
                                    [](const ColorAttachment& other) { return bool(other.target); });
  if (isPlain) return draw(frame, geometry, {Shows::FlatValue, shading.discardsStripes}, state);
  dispatch(frame.simd(),
           [&]<Simd target>() { PipelineShaders<target>::paint(frame, geometry, state, shading); });
}

Inputs drawInputs(Renderer& renderer, const Geometry& geometry, const InputOptions& options) {
  Inputs found(options.size);
  const RenderPass pass{.color = {{{.target = found.ids, .clear = glm::dvec4(-1)},
                                   {.target = found.integers, .clear = glm::dvec4(-1)},
                                   {.target = found.noPerspective},
                                   {.target = found.centroid}}},
                        .samples = options.samples};
  renderer.render(pass, [&](Frame& frame) {
    dispatch(frame.simd(),
             [&]<Simd target>() { PipelineShaders<target>::showInputs(frame, geometry, options); });
    found.draws = frame.draws().size();
  });
  return found;
}

}  // namespace rastrum::test
