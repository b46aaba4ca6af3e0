#include <doctest/doctest.h>

#include "tests/raster/support/pipeline_shaders.h"

namespace rastrum::test {

TEST_CASE(
    "a logic operation joins the bits of the new pixel and of the stored one as the specification's table "
    "says") {
  const glm::ivec2 size(5, 3);
  Random random(1);
  for (const Format format : {Format::Rgba8, Format::R8, Format::Rgb565, Format::Rgb10A2, Format::Rgba16,
                              Format::Rg8ui, Format::Rgba32i}) {
    for (int operation = 0; operation < 16; ++operation) {
      CAPTURE(name(format));
      CAPTURE(operation);
      std::array<Triangles, 2> covers;
      for (Triangles& cover : covers)
        cover.add({{{{0, 0}, {9000, 0}, {0, 9000}}}, {}, glm::vec4(random.color()) / 255.0F}, size);
      const auto bytesAfter = [&](const Triangles& first, const Triangles& second, LogicOp logicOp) {
        Texture image({.format = format, .size = size});
        everyRenderer()[operation % everyRenderer().size()]->render(
            {.color = {{{image}}}}, [&](Frame& frame) {
              paint(frame, first, {.depth = kNoDepthTest});
              paint(frame, second, {.depth = kNoDepthTest, .blend = {.logicOp = logicOp}});
            });
        return std::vector(image.view().at(4, 2), image.view().at(5, 2));
      };
      const std::vector<std::byte> stored = bytesAfter(covers[1], covers[0], LogicOp::Copy),
                                   source = bytesAfter(covers[0], covers[1], LogicOp::Copy),
                                   found = bytesAfter(covers[0], covers[1], LogicOp(operation));
      for (size_t i = 0; i < found.size(); ++i) {
        const int s = int(source[i]), d = int(stored[i]);
        const std::array table{0,        s & d,    s & ~d, s,      ~s & d, d,      s ^ d,    s | d,
                               ~(s | d), ~(s ^ d), ~d,     s | ~d, ~s,     ~s | d, ~(s & d), ~0};
        CHECK(int(found[i]) == (table[operation] & 0xff));
      }
    }
  }
}

}  // namespace rastrum::test
