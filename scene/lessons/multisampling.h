// One sample in each pixel, on the left, beside four.
//
// Both are tiny pictures, enlarged. The dots are the samples and the outline is the true triangle. With one
// sample a pixel is either in or out. With four, it gets a quarter of the colour for each one that is
// covered. The fragment shader still runs only once for the pixel, which is what makes this cheap.
#pragma once

#include "scene/lessons/textures.h"

namespace rastrum::lessons::multisampling {

constexpr vec2 kTriangle[] = {{-0.8F, -0.45F}, {0.85F, -0.25F}, {-0.2F, 0.85F}};

// Within a pixel, from its bottom left. No two share a row or a column, which helps nearly level edges.
constexpr vec2 kFourSamples[] = {{0.375F, 0.125F}, {0.875F, 0.375F}, {0.125F, 0.625F}, {0.625F, 0.875F}};

inline std::vector<vec2> samplePlaces(int side, int samples) {
  std::vector<vec2> places;
  for (int pixel = 0; pixel < side * side; ++pixel)
    for (int sample = 0; sample < samples; ++sample) {
      const vec2 place =
          vec2(pixel % side, pixel / side) + (samples == 1 ? vec2(0.5F) : kFourSamples[sample]);
      places.push_back(place * (2.0F / side) - 1.0F);
    }
  return places;
}

RASTRUM_WIDE_BEGIN

struct Demo : Lesson {
  Slider<int> pixels{this, "pixels", {2, 64}, 10, "The width of the tiny pictures."};
  Slider<> angle{this, "angle", {-180, 180}, 0, "Turns the triangle."};
  Toggle guides{this, "guides", true, "Show the samples and the outline."};

  std::array<Texture, 2> results;

  void draw(Frame& frame) override {
    drawSide(frame, 0, 1);
    drawSide(frame, 1, 4);
  }

  void drawSide(Frame& frame, int side, int samples) {
    const mat4 turn = rotation(angle, kAxisZ);
    results[side] = Texture({.size = glm::ivec2(pixels, pixels)});
    const ColorAttachment tiny{.target = results[side], .clear = {0, 0, 0, 1}};
    frame.renderer().render({.color = {tiny}, .samples = samples}, [&](Frame& pass) {
      pass.label("triangle");
      pass.draw({.attributes = {kTriangle, allOver(kYellow)}}, Painted{turn});
    });

    const Rect viewport = gridCell(frame, {2, 1}, side);
    const mat4 toClip = fitSquare(aspectOf(viewport)) * scaling(vec3(0.92F));
    const DrawState state{.viewport = viewport, .pointSize = 3, .lineWidth = 2, .depth = kNoDepthTest};
    frame.label("enlarged picture");
    frame.draw(square(), textures::Textured{toClip, 1, {results[side], {.magnify = Filter::Nearest}}}, state);
    if (!guides) return;

    frame.label("outline");
    frame.draw({Topology::LineLoop, {kTriangle, allOver(kRed)}}, Painted{toClip * turn}, state);
    if (std::min(viewport.width, viewport.height) < 16 * pixels) return;  // The dots would hide the picture.
    frame.label("samples");
    frame.draw({Topology::Points, {frame.keep(samplePlaces(pixels, samples)), allOver(kBlue)}},
               Painted{toClip}, state);
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum::lessons::multisampling
