// Draws a lesson with pictures whose colours are known, and reads single pixels of the result.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <glm/glm.hpp>

#include "raster/renderer.h"
#include "scene/lessons/catalogue.h"

namespace rastrum::test {

using glm::vec2, glm::vec3;

// The lessons' palette.
constexpr vec3 kRed(0.95F, 0.3F, 0.3F), kGreen(0.35F, 0.8F, 0.4F), kBlue(0.3F, 0.5F, 1),
    kYellow(1, 0.8F, 0.25F), kViolet(0.7F, 0.4F, 0.95F), kWhite(1), kBackdrop(0.08F, 0.09F, 0.12F);

// The quarters of the test's texture.
constexpr vec3 kTopLeft(0.8F, 0.2F, 0), kTopRight(0.2F, 0.6F, 0.4F), kBottomLeft(0, 0.2F, 0.8F),
    kBottomRight(0.6F, 0.6F, 0.6F);

// The halves of each face of the test's sky, as its image file would show them.
inline vec3 skyColor(int face, bool rightHalf) { return {0.2F * float(face), rightHalf, 0.4F}; }
enum Face { kPosX, kNegX, kPosY, kNegY, kPosZ, kNegZ };

// What the `Lit` shader makes of a colour.
inline vec3 litAs(const vec3& color, const vec3& normal) {
  return color * (0.4F + 0.6F * std::max(dot(normal, vec3(0.36F, 0.8F, 0.48F)), 0.0F));
}

struct Color {
  vec3 value;

  // Within 3 of 255, after clamping as the framebuffer does.
  bool operator==(const vec3& expected) const {
    return all(lessThanEqual(abs(value - clamp(expected, 0.0F, 1.0F)), vec3(3 / 255.0F)));
  }
};

inline std::shared_ptr<LessonMedia> knownMedia() {
  const auto paint = [](const auto& colorAt) {
    Image image({64, 64});
    for (int y = 0; y < 64; ++y)
      for (int x = 0; x < 64; ++x) image(x, y) = Rgba8(colorAt(x >= 32, y >= 32) * 255.0F + 0.5F, 255);
    return image;
  };
  Sky sky;
  for (int face = 0; face < kCubeFaces; ++face)
    sky.faces[face] = paint([&](bool right, bool) { return skyColor(face, right); });
  return std::make_shared<LessonMedia>(sky, paint([](bool right, bool low) {
                                         return low ? (right ? kBottomRight : kBottomLeft)
                                                    : (right ? kTopRight : kTopLeft);
                                       }));
}

class Shown {
 public:
  explicit Shown(std::string_view name, glm::ivec2 size = {400, 400}, const RendererOptions& options = {1})
      : renderer_(options), target_(size), lesson(findLesson(name).make(renderer_.simd())) {
    lesson->media = knownMedia();
    draw();
  }

  Shown& draw() {
    renderer_.render(target_, {}, [&](Frame& frame) { lesson->record(frame); });
    return *this;
  }
  // Switches keep their values until they are set again.
  template <class... Text>
  Shown& with(const Text&... assignments) {
    (lesson->set(assignments), ...);
    return draw();
  }
  Shown& after(double seconds) {
    lesson->seconds = seconds;
    return draw();
  }

  const Image& image() const { return target_.color(); }

  // From (-1, -1) at the bottom left to (1, 1).
  Color onScreen(vec2 place) const {
    REQUIRE(all(lessThan(abs(place), vec2(1))));
    const glm::ivec2 pixel = (vec2(place.x, -place.y) * 0.5F + 0.5F) * vec2(image().size());
    return {vec3(image()(pixel.x, pixel.y)) / 255.0F};
  }
  // Where the lesson's camera sees this point.
  Color at(const vec3& point) const {
    const View view = lesson->view().value();
    const glm::dvec4 clip = view.viewToClip * view.worldToView * glm::dvec4(point, 1);
    return onScreen(glm::dvec2(clip) / clip.w);
  }

 private:
  Renderer renderer_;
  Framebuffer target_;

 public:
  std::unique_ptr<Lesson> lesson;
};

}  // namespace rastrum::test

template <>
struct doctest::StringMaker<glm::vec3> {
  static String convert(const glm::vec3& v) {
    return fmt::format("({:.3f}, {:.3f}, {:.3f})", v.x, v.y, v.z).c_str();
  }
};
template <>
struct doctest::StringMaker<rastrum::test::Color> {
  static String convert(const rastrum::test::Color& color) {
    return StringMaker<glm::vec3>::convert(color.value);
  }
};
