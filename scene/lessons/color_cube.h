// Indices build a cube from 8 vertices, but faces of one colour need 24.
//
// A vertex has one colour. With 8 of them, three faces share each, so colours run across the faces. With 24,
// each face has its own four. Turn on both careless-winding and cull: two faces of the small cube are then
// listed clockwise, and go missing, a mistake that stays hidden for as long as nothing is culled.
#pragma once

#include "scene/lessons/kit.h"

namespace rastrum::lessons::color_cube {

constexpr vec3 kCorners[] = {{-0.5F, 0.5F, 0.5F},   {-0.5F, -0.5F, 0.5F}, {0.5F, -0.5F, 0.5F},
                             {0.5F, 0.5F, 0.5F},    {0.5F, 0.5F, -0.5F},  {0.5F, -0.5F, -0.5F},
                             {-0.5F, -0.5F, -0.5F}, {-0.5F, 0.5F, -0.5F}};
constexpr vec3 kCornerColors[] = {{1, 1, 1}, {1, 1, 0}, {1, 1, 1}, {1, 0, 1},
                                  {0, 1, 1}, {0, 0, 1}, {1, 1, 0}, {0, 1, 1}};

// clang-format off
//   front          right          back           left           top            bottom
constexpr uint8_t kIndices[] =
    {0,1,2, 0,2,3,  3,2,5, 3,5,4,  4,5,6, 4,6,7,  7,6,0, 0,6,1,  0,3,4, 0,4,7,  1,5,2, 1,6,5};
constexpr uint8_t kCareless[] =
    {0,1,2, 0,2,3,  3,2,5, 3,5,4,  4,5,6, 4,6,7,  7,0,6, 0,1,6,  0,3,4, 0,4,7,  1,2,5, 1,5,6};
// clang-format on

constexpr vec3 kFaceColors[] = {{0.98F, 0.86F, 0.078F}, kViolet, {0.45F, 0.82F, 0.24F}, kCyan, kRed, kBlue};

struct Vertex {
  vec3 position, color;
};

RASTRUM_WIDE_BEGIN

struct Demo : Lesson {
  Choice<> vertices{this, "vertices", "8 24", 0, "Shared corners, or four for each face."};
  Toggle depthTest{this, "depth-test", true, "Without it, later faces cover earlier ones."};
  Toggle cull{this, "cull", false, "Skip triangles that appear clockwise."};
  Toggle careless{this, "careless-winding", false,
                  "List the left and bottom faces of the 8 vertices clockwise."};

  std::array<Vertex, 24> solid;

  Demo() {
    for (int i = 0; i < 24; ++i) solid[i] = {kCube.positions[i], kFaceColors[i / 4]};
  }

  void draw(Frame& frame) override {
    const Geometry gradient{.attributes = {kCorners, kCornerColors},
                            .indices = careless ? kCareless : kIndices};
    const Geometry faces{
        .attributes = {Attribute(solid, &Vertex::position), Attribute(solid, &Vertex::color)},
        .indices = kCube.indices};
    const Shot shot = lookAt({-1.6F, 1.4F, 2.4F}, kOrigin, perspectiveOf(40, frame.aspect()));

    frame.label("cube");
    frame.draw(vertices == 0 ? gradient : faces,
               Painted{shot.worldToClip * rotation(25 * time(), {0.3F, 1, 0})},
               {.cull = cull ? Cull::Back : Cull::None, .depth = depthTest ? DepthState{} : kNoDepthTest});
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::color_cube
